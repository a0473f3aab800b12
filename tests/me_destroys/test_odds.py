"""Exact odds, found by playing every face of every die through the rules themselves."""

from collections import Counter
from fractions import Fraction as F
from functools import cache

import pytest

from companion.engine.view import ClockFace
from tests.me_destroys.games import Game, board, odds, skirmish


def test_rounds_to_a_spawn():
    game = Game("quick", [board(chambers=[{"id": "vat", "name": "Vat", "open": True}])])
    waiting, spawned = {0: (game, F(1))}, []
    while waiting:
        spawned.append(F(0))
        before, waiting = waiting, {}
        for start, chance in before.values():
            for face in range(1, 7):
                after = start.copy().tap(face)
                if after.told("spawn"):
                    spawned[-1] += chance / 6
                else:
                    meter = after.meters[0]
                    waiting[meter] = (after, waiting.get(meter, (None, 0))[1] + chance / 6)
    assert spawned == [F(1, 6), F(5, 9), F(25, 108), F(55, 1296), F(29, 7776), F(1, 7776)]
    assert sum(rounds * chance for rounds, chance in enumerate(spawned, 1)) == F(16807, 7776)


@pytest.mark.parametrize(
    ("hacker", "sides", "mean"), [("Rick 1", 10, F(11, 10) ** 9), ("Morty", 4, F(1153125, 262144))]
)
def test_mean_turns_to_hack_level_10(hacker, sides, mean):
    at = {0: Game("full", [board()]).join("Morty").to("players_act")}

    @cache
    def turns_from(meter):
        total = F(1)
        for face in range(1, sides + 1):
            game = at[meter].copy().do("Hack", hacker, dice=[face])
            if not game.told("terminal"):
                at[meter + face] = game.to("players_act")
                total += turns_from(meter + face) / sides
        return total

    assert turns_from(0) == mean


def test_mortys_second_action():
    game = Game("full", [board()]).join("Morty").to("players_move")
    lucky = [face for face in range(1, 101) if "2 ACT" in game.copy().tap(face).screen]
    assert lucky == [1, 21, 22, 33, 66, 99]
    assert F(len(lucky), 100) == F(3, 50)


def test_mortys_fumble():
    def fumbled(game, face):
        game.do("Throw", "Up to", dice=[face] if face == 1 else [face, 1, 1])
        return bool(game.told("fumble"))

    game = Game("full", [board()]).join("Morty").give("Grenade", "Morty").to("players_act")
    assert odds(game, [4], fumbled) == {True: F(1, 4), False: F(3, 4)}


def test_flattery():
    game = Game("full", [board()], players=1).join("Morty").do("Wound", "Rick", 10)
    change = odds(
        game.to("players_act"), [20], lambda game, d20: game.do("Flatter", dice=[d20]).hp("1") - 10
    )
    assert change == {-3: F(3, 20), 0: F(7, 20), 5: F(1, 2)}


def test_an_unhealed_rick_after_each_escape():
    alive = {20: (skirmish(5, "meeseeks_move", players=1), F(1))}
    down = [F(0)]
    for _ in range(4):
        chances, games = Counter(), {}
        for start, chance in alive.values():
            for face in range(1, 11):
                game = start.copy().do("Meeseeks escapes", "Meeseeks", dice=[face])
                games[game.hp("Rick 1")] = game
                chances[game.hp("Rick 1")] += chance / 10
        down.append(down[-1] + chances.pop(0, 0))
        alive = {hp: (games[hp], chance) for hp, chance in chances.items()}
    assert down[1:] == [0, F(16, 25), F(249, 250), 1]


def test_how_far_off_a_grenade_lands():
    def distance(game, *dice):
        return game.do("Grenade", dice=dice).panel(ClockFace).distance

    assert odds(Game("quick"), [12, 4], distance) == {0: F(1, 4), 1: F(1, 2), 2: F(1, 4)}


def test_the_objective_die_is_uniform():
    heading = odds(
        Game(chambers=1), [3], lambda game, d3: game.tap(6, d3).figure("#1")["objective"]
    )
    assert heading == {"exit": F(1, 3), "button": F(1, 3), "rick": F(1, 3)}


@pytest.mark.parametrize(("meters", "percent"), [((1, 1), 56), ((2, 3), 83), ((5, 1), 100)])
def test_the_forecast_is_the_true_chance_of_a_spawn(meters, percent):
    def spawns(game, *dice):
        game.answer("next", True, [*dice, 1, 1])
        return bool(game.told("spawn"))

    game = Game("quick", chambers=2).tap(*meters)
    assert round(odds(game, [6, 6], spawns)[True] * 100) == percent
    assert f"Spawn next round: {percent}%" in game.screen
