"""A plain-minded table that plays a scenario through the real rules, walking its real distances.

Ricks walk to the nearest thing that victory needs, and otherwise shoot. They take no cover and use
no items. Meeseeks walk and shoot, and escape at the end of a route to an exit.
`python -m tests.content.bot` prints how the shipped boards go.
"""

from itertools import pairwise
from math import ceil, dist
from statistics import median

from companion.engine.match import Match
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.games.me_destroys.definition import ME_DESTROYS
from companion.games.me_destroys.model.house_rules import HouseRules
from companion.games.me_destroys.rules import campaign
from companion.games.me_destroys.scenarios import load_scenario
from tests.playing import Playing

RICK_MOVE, MEESEEKS_MOVE = 5, 4
TOUCHING = 2  # cm between the centres of two bases
NEEDED = ("close_chamber", "unlock")


class Game(Playing):
    def __init__(self, material, mode, seed, players=None):
        rules = ME_DESTROYS.modes[mode].rules(material, Values(HouseRules.declared))
        self.match, turn = Match.start(rules, Setup("me-destroys", mode, players=players), seed)
        self.events = turn.events
        self.boards = material["boards"]

    @property
    def summary(self):
        return self.match.summary

    @property
    def board(self):
        return self.boards[self.summary["board"] - 1]

    def answer(self, key, value):
        self.match, turn = self.match.answer(self.prompt(key), value)
        self.events += turn.events

    def offers(self, tool):
        options = self.prompt("tools").options
        return any(option.id == tool and not option.disabled for option in options)

    def use(self, tool, **answers):
        """A question without an answer here gets its default."""
        self.answer("tools", tool)
        while (prompt := self.match.view.prompts[0]).key != "next":
            self.answer(prompt.key, answers.get(prompt.key, prompt.default))

    def usable(self):
        fixtures = self.match.state["fixtures"]
        return [f for f in fixtures if f["kind"] != "exit" and not f["locked"] and not f["used"]]

    def work(self, fixture, **answers):
        tool = "hack" if fixture["kind"] == "terminal" else "press"
        self.use(tool, fixture=fixture["id"], terminal=fixture["id"], **answers)


def places_of(board):
    places = board["layout"]["places"]
    return {p["name"]: (p["x"], p["y"]) for p in places if p["kind"] != "arrival"}


def rounds_to_escape(board):
    """From the nearest chamber, along the route of the objective "escape"."""
    places = places_of(board)
    (goal,) = (o for o in board["objectives"] if o["id"] == "escape")
    (route,) = (r for r in board["routes"] if r["id"] == goal["route"])
    way = [places[f"Marker {n}"] for n in route["markers"]] + [places[board["exits"][0]["name"]]]
    starts = (places[chamber["name"]] for chamber in board["chambers"])
    cm = min(sum(dist(a, b) for a, b in pairwise([start, *way])) for start in starts)
    return ceil(cm / MEESEEKS_MOVE)


def needed_fixtures(board):
    required = {o["id"] for o in board["objectives"] if o["required"]}
    return {
        fixture["id"]
        for fixture in (*board["terminals"], *board["buttons"])
        if any(e["do"] in NEEDED or e["target"] in required for e in fixture["effects"])
    }


class BoardPlayer:
    def __init__(self, game):
        self.game = game
        self.places = places_of(game.board)
        self.needed = needed_fixtures(game.board)
        self.at = {}
        self.claims = {}
        self.born = {}

    def play(self):
        game = self.game
        while not game.summary["result"]:
            assert game.summary["round"] < 60
            if game.offers("victory"):
                game.use("victory")
                continue
            game.answer("next", True)
            phase = game.summary["phase"]
            if phase == "meeseeks_move":
                self._escape()
            elif phase == "meeseeks_act":
                self._shoot_ricks()
            elif phase == "players_move":
                while game.offers("respawn"):
                    game.use("respawn")
            elif phase == "players_act" and campaign.is_clear(self._world()):
                while game.offers("exit"):
                    game.use("exit")
            elif phase == "players_act":
                for rick in self._ricks():
                    self._act(rick)
        return game.summary["result"]

    def _world(self):
        return self.game.match.rules.world(self.game.match.state)

    def _ricks(self):
        party = self.game.summary["characters"]
        party = [unit for unit in party if not unit["exited"]]
        for dead in (unit["id"] for unit in party if not unit["hp"]):
            self.at.pop(dead, None)
            self.claims.pop(dead, None)
        return [unit["id"] for unit in party if unit["kind"] == "rick" and unit["hp"]]

    def _escape(self):
        game, now = self.game, self.game.summary["round"]
        for meeseeks in game.summary["meeseeks"]:
            walked = now - self.born.setdefault(meeseeks["id"], now) + 1
            arrives = meeseeks["objective"] == "escape" and walked >= rounds_to_escape(game.board)
            if arrives and self._ricks():
                game.use("escape", who=meeseeks["id"])

    def _shoot_ricks(self):
        while self._ricks() and self.game.offers("shoot"):
            ricks = self._ricks()
            self._shoot(MEESEEKS_MOVE, target=ricks[len(self.game.events) % len(ricks)])

    def _act(self, rick):
        game = self.game
        if rick not in self._ricks():
            return
        here = self.at.setdefault(rick, self.places["Entrance"])
        taken = {fixture for other, fixture in self.claims.items() if other != rick}
        jobs = [f for f in game.usable() if f["id"] in self.needed - taken]
        moved = 0
        if jobs:
            job = min(jobs, key=lambda job: dist(here, self.places[job["name"]]))
            self.claims[rick] = job["id"]
            there = self.places[job["name"]]
            if dist(here, there) <= RICK_MOVE + TOUCHING:
                self.at[rick] = there
                game.work(job, who=rick)
                return
            part, moved = RICK_MOVE / dist(here, there), RICK_MOVE
            self.at[rick] = tuple(a + (b - a) * part for a, b in zip(here, there, strict=True))
        if crowd := game.summary["meeseeks"]:
            target = min(crowd, key=lambda meeseeks: meeseeks["objective"] != "escape")
            self._shoot(moved, who=rick, target=target["id"])

    def _shoot(self, moved, **answers):
        self.game.use("shoot", range="adjust", moved=moved, adjusted_range="band2", **answers)


if __name__ == "__main__":
    for number in (1, 2, 3):
        material = load_scenario(f"campaign:{number}", [])
        for ricks in (2, 3, 4):
            games = [Game(material, "full", seed, ricks) for seed in range(40)]
            won = [game.summary["round"] for game in games if BoardPlayer(game).play() == "victory"]
            print(f"board {number}, {ricks} Ricks: {len(won)} of 40 won, in {median(won):g} rounds")
