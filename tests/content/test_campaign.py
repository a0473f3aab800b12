import random
from itertools import combinations
from math import dist

import pytest

from companion.games.me_destroys.model.geometry.lattice import free_spots
from companion.games.me_destroys.model.geometry.legs import leg_toward
from companion.games.me_destroys.model.geometry.terrain import terrain_of
from companion.games.me_destroys.scenarios import load_scenario, read_scenario
from companion.games.me_destroys.scenarios.advice import advice_on
from tests.content.bot import BoardPlayer, Game, places_of, rounds_to_escape
from tests.content.samples import BOARD

CAMPAIGN = load_scenario("campaign", [])
ALONE = {name: load_scenario(name, []) for name in ("campaign:1", "campaign:2", "campaign:3")}
ALONE["the example in the docs"] = read_scenario(BOARD.encode(), "a.toml")
each_board = pytest.mark.parametrize("board", CAMPAIGN["boards"], ids=lambda board: board["title"])


def stories(game):
    return " ".join(event.text for event in game.events if event.kind == "story")


def use_everything(game, rng):
    while usable := game.usable():
        game.answer("next", True)
        game.work(rng.choice(usable))


@pytest.mark.parametrize("name", ALONE)
@pytest.mark.parametrize("seed", range(5))
def test_quick_mode_can_be_won_whatever_is_used_first(name, seed):
    game = Game(ALONE[name], "quick", seed)
    use_everything(game, random.Random(seed))
    if not game.offers("victory"):
        exits = [f["id"] for f in game.match.state["fixtures"] if f["kind"] == "exit"]
        game.use("press", fixture=exits[-1])
    game.use("victory")
    assert (game.summary["result"], game.summary["over"]) == ("victory", True)


@pytest.mark.parametrize("name", ALONE)
def test_four_ricks_win_each_board_in_full_mode_without_an_overrule(name):
    game = Game(ALONE[name], "full", seed=1, players=4)
    assert BoardPlayer(game).play() == "victory"
    assert "overrule" not in {event.kind for event in game.events}


def test_the_campaign_carries_its_survivors_to_the_end_of_the_story():
    game = Game(CAMPAIGN, "full", seed=1, players=4)
    assert BoardPlayer(game).play() == "victory"
    survivors = [unit | {"exited": False} for unit in game.summary["characters"] if unit["hp"]]
    game.answer("next", True)
    assert any(unit["hp"] < 20 for unit in survivors)
    assert [unit for unit in game.summary["characters"] if unit in survivors] == survivors

    assert BoardPlayer(game).play() == "victory"
    assert "say sorry" not in stories(game)
    game.answer("next", True)
    assert (game.summary["board"], game.summary["over"]) == (3, False)
    assert "Our Morty" in [unit["name"] for unit in game.summary["characters"]]

    assert BoardPlayer(game).play() == "victory"
    assert "get Rick to say sorry" in stories(game)
    assert game.summary["over"]


@each_board
def test_an_escape_is_a_threat_that_can_be_met(board):
    assert 7 <= rounds_to_escape(board) <= 10


@each_board
def test_everything_has_a_place_with_room_for_a_base(board):
    places = places_of(board)
    kinds = ("chambers", "terminals", "buttons", "exits")
    assert {thing["name"] for kind in kinds for thing in board[kind]} <= places.keys()
    del places["Entrance"]  # It may be an exit too.
    assert [(a, b) for a, b in combinations(places, 2) if dist(places[a], places[b]) < 3] == []


def test_the_campaign_is_ready_for_auto_mode():
    assert advice_on(CAMPAIGN["boards"], "campaign") == []
    assert all(b["mob"] and b["require_exit"] and b["layout"]["walls"] for b in CAMPAIGN["boards"])


@pytest.mark.parametrize(
    ("number", "errands", "hacking"),
    [
        (1, ["visitor_log", "lift_call", "lift"], 1),
        (1, ["fuse_box", "front_door"], 0),
        (2, ["catalogue", "locker", "plug", "stairs"], 1),
        (2, ["stock_computer", "stairs"], 1),
        (3, ["archive", "microphone", "fire_exit"], 2),
    ],
)
def test_a_rick_can_do_his_share_and_leave_in_good_time(number, errands, hacking):
    terrain = terrain_of(CAMPAIGN["boards"][number - 1])
    places = {site.id: site.at for site in terrain.sites}
    (at,), rounds = free_spots(terrain, terrain.find("entrance")), hacking
    for goal in map(places.get, errands):
        while rounds < 30 and not terrain.touches(at, goal):
            at, rounds = leg_toward(terrain, at, goal, 5), rounds + 1
    assert 8 <= rounds <= 12


@each_board
def test_no_hint_gives_the_secret_away(board):
    hints = " ".join(hint["text"] for hint in board["hints"]).lower()
    assert [word for word in ("sorry", "apolog", "morty") if word in hints] == []


@each_board
def test_passages_are_short_enough_for_a_small_screen(board):
    owners = (*board["objectives"], *board["terminals"], *board["buttons"])
    shown = [effect["text"] for owner in owners for effect in owner["effects"]]
    assert max(map(len, [board["read_aloud"], board["ending"], *shown])) <= 190
