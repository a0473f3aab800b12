"""Seeded games of auto mode in which every proposal is accepted, for balancing a board."""

from statistics import median
from typing import Any, NamedTuple

from companion.engine.actions import Attempt
from companion.engine.calls import ActionCall
from companion.engine.dice import Dice
from companion.engine.pending import BOX, new_pending
from companion.engine.prompts import GM_ONLY
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.games.me_destroys.model.house_rules import HouseRules
from companion.games.me_destroys.model.scenario import Board
from companion.games.me_destroys.model.state import State
from companion.games.me_destroys.modes.auto import AutoMode

MOST_ROUNDS = 60  # a game that goes on longer counts as lost


class Outcome(NamedTuple):
    won: bool
    rounds: int
    meeseeks: int
    escapes: int
    deaths: int
    finished: bool


class BoardTrial:
    """One board, played alone. It raises a Refusal if auto mode cannot run it."""

    def __init__(self, board: Board, settings: Values, setup: Setup, seed: int) -> None:
        house = HouseRules(settings)
        house.real_dice = False
        self._rules = AutoMode({"boards": [board]}, house)
        self._title, self._setup, self._seed = board["title"], setup, seed
        self._rules.start(setup)
        self.outcomes: list[Outcome] = []

    def play(self) -> None:
        # Each game has its own seed, so a longer run begins with the games of a shorter one.
        dice = Dice(Dice(self._seed, len(self.outcomes)).below(2**64))
        state, opening = self._rules.start(self._setup)
        self._do(opening, state, dice)
        while state["phase"] not in ("won", "lost") and state["round"] <= MOST_ROUNDS:
            self._do(self._rules.tap_call(self._rules.world(state)), state, dice)
        counts = (state["tally"].get(key, 0) for key in ("spawned", "escaped", "deaths"))
        spawned, escaped, deaths = counts
        won, finished = state["phase"] == "won", state["phase"] in ("won", "lost")
        self.outcomes.append(Outcome(won, state["round"], spawned, escaped, deaths, finished))

    def _do(self, call: ActionCall, state: State, dice: Dice) -> None:
        """A proposal asks nothing, so the state needs no copy to roll back to."""
        play = self._rules.context(state, Attempt(new_pending(call, 0, BOX, GM_ONLY, ""), dice))
        self._rules.action(call.name).run(play, *call.arguments)
        play.settle()

    def report(self) -> dict[str, Any]:
        games = self.outcomes
        return {
            "title": self._title,
            "games": len(games),
            "win_rate": sum(game.won for game in games) / len(games),
            "median_rounds": median(game.rounds for game in games),
            "median_meeseeks": median(game.meeseeks for game in games),
            "escapes": sum(game.escapes for game in games) / len(games),
            "deaths": sum(game.deaths for game in games) / len(games),
            "unfinished": sum(not game.finished for game in games),
        }
