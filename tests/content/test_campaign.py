import random
from itertools import combinations
from math import dist

import pytest

from companion.games.me_destroys.scenarios import load_scenario, read_scenario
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
    survivors = [unit for unit in game.summary["characters"] if unit["hp"]]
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


@each_board
def test_passages_are_short_enough_for_a_small_screen(board):
    owners = (*board["objectives"], *board["terminals"], *board["buttons"])
    shown = [effect["text"] for owner in owners for effect in owner["effects"]]
    assert max(map(len, [board["read_aloud"], board["ending"], *shown])) <= 190
