"""Seeded games of auto mode in which every proposal is accepted, for balancing a board."""

from collections import Counter
from statistics import median
from typing import Any, NamedTuple, cast

from companion.engine.dice import Dice
from companion.engine.match import Match
from companion.engine.pending import BOX
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.games.me_destroys.model.happenings import Happening
from companion.games.me_destroys.model.house_rules import HouseRules
from companion.games.me_destroys.model.scenario import Board
from companion.games.me_destroys.model.state import State
from companion.games.me_destroys.modes.auto import AutoMode

MOST_ROUNDS = 300  # a game that goes on longer is unfinished, and counts as lost
_ENDED = ("won", "lost")


class BotGame(NamedTuple):
    won: bool
    rounds: int
    finished: bool
    tally: Counter[str]
    falls: list[list[float]]  # where each of the party fell
    escapes: list[list[float]]


class BoardTrial:
    """One board, played alone. It raises a Refusal if auto mode cannot run it."""

    def __init__(self, board: Board, settings: Values, setup: Setup, seed: int) -> None:
        house = HouseRules(settings)
        house.real_dice = False
        self._rules = AutoMode({"boards": [board]}, house)
        self._title, self._setup, self._seed = board["title"], setup, seed
        self._rules.start(setup)
        self.games: list[BotGame] = []

    def play(self, number: int | None = None) -> State:
        """Through the runner that a person's taps go through. It returns the last state."""
        # Each game has its own seed, so a longer run begins with the games of a shorter one.
        seed = Dice(self._seed, len(self.games) if number is None else number).below(2**64)
        match, _ = Match.start(self._rules, self._setup, seed)
        where: dict[str, list[list[float]]] = {"down": [], "escape": []}
        while (state := match.state)["phase"] not in _ENDED and state["round"] <= MOST_ROUNDS:
            runner = match.runner()
            runner.begin(self._rules.tap_call(self._rules.world(state)), BOX)
            match = match.after(runner)
            if not (shown := match.state["shown"]).get("is_old"):
                for happening in map(Happening._make, shown.get("happened", ())):
                    if happening.kind in where and happening.end:
                        where[happening.kind].append(happening.end)
        won, finished, tally = state["phase"] == "won", state["phase"] in _ENDED, state["tally"]
        self.games.append(
            BotGame(won, state["round"], finished, Counter(tally), where["down"], where["escape"])
        )
        return cast(State, state)

    def report(self) -> dict[str, Any]:
        games = self.games
        total = sum((game.tally for game in games), Counter[str]())
        return {
            "title": self._title,
            "games": len(games),
            "win_rate": sum(game.won for game in games) / len(games),
            "median_rounds": median(game.rounds for game in games),
            "median_meeseeks": median(game.tally["spawned"] for game in games),
            "escapes": total["escaped"] / len(games),
            "deaths": total["deaths"] / len(games),
            "weapon_kills": total["weapon_kills"] / max(1, total["destroyed"]),
            "unfinished": sum(not game.finished for game in games),
        }
