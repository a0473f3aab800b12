"""What must hold after every step of auto mode, measured without the game's own geometry."""

import random
from contextlib import suppress
from itertools import combinations
from math import dist

import pytest

from companion.engine.prompts import Refusal
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.text.saving import decode
from tests.me_destroys.games import Game
from tests.me_destroys.maps import changed, staged
from tests.me_destroys.test_random_play import (
    CAMPAIGN,
    HOUSE_RULES,
    any_answer,
    check_state,
    check_view,
)


def crosses_a_wall(game, start, end):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    walls = [(wall[:2], wall[2:]) for wall in game.summary["layout"]["walls"]]
    return any(
        side(a, b, start) * side(a, b, end) < 0 and side(start, end, a) * side(start, end, b) < 0
        for a, b in walls
    )


def check_places(game):
    assert game.match.state == decode(game.match.position.state), "it would resume otherwise"
    layout, units = game.summary["layout"], game.match.state["units"]
    assert all(("at" in unit) == (unit["hp"] > 0 and "exited" not in unit) for unit in units)
    places = [unit["at"] for unit in units if "at" in unit]
    assert all(1 <= x <= layout["width"] - 1 and 1 <= y <= layout["depth"] - 1 for x, y in places)
    assert all(x % 2 == y % 2 == 1 for x, y in places)
    assert all(a != b for a, b in combinations(places, 2))


def check_step(before, game):
    world = before.match.rules.world(before.match.state)
    after = {unit["id"]: unit for unit in game.match.state["units"]}
    moved = set()
    for unit in world.standing():
        now = after.get(unit["id"], {}).get("at", unit["at"])
        if now != unit["at"] and not any(unit["name"] in text for text in game.told("passage")):
            allowed = max(move_allowance(world, unit), world.stats(unit)["move"])
            assert dist(unit["at"], now) <= allowed + 1e-6
            assert not crosses_a_wall(game, unit["at"], now)
            moved.add(unit["id"])
    if game.told("shot") and not game.told("grenade"):
        shots = [it[4:] for it in game.match.state["shown"]["happened"] if it[0] in ("hit", "miss")]
        assert shots
        assert not any(crosses_a_wall(game, *shot) for shot in shots)
    return moved


@pytest.mark.parametrize("seed", range(8))
def test_nobody_outruns_their_move_overlaps_or_goes_or_shoots_through_a_wall(seed):
    def legal(option):
        return not option.id.startswith(
            ("correct", "OVERRULE", "place:front", "rolls", "map", "hint", "goals")
        )

    rng, boards = random.Random(seed), CAMPAIGN[seed % 4 : seed % 4 + 1]
    game = Game(
        "auto",
        boards,
        players=4,
        morties=1,
        seed=seed,
        incomplete_percent=30,
        purposeless_percent=20,
    )
    movers, shots = set(), 0
    while not game.summary["result"] and game.summary["round"] < 12:
        before, prompt = game.copy(), game.question
        with suppress(Refusal):
            if prompt.key == "more" and not any(map(legal, prompt.options)):
                game.answer("back", True, None)
            elif game.asking or (prompt.key == "change" and rng.random() < 0.4):
                game.answer(prompt.name, any_answer(prompt, rng, legal), None)
            else:
                game.answer("next", True, None)
            if before.view.prompts[0].text != "Finish":
                movers |= check_step(before, game)
            shots += len(game.told("shot"))
        check_places(game)
    assert len(movers) > 5
    assert shots > 5


@pytest.mark.parametrize("seed", range(5))
def test_a_crowd_with_a_way_to_go_all_gets_there(seed):
    rng = random.Random(seed)
    squares = [(x, y) for x in range(1, 29, 2) for y in (*range(7, 15, 2), *range(19, 29, 2))]
    crowd = [(at, "flee") for at in rng.sample(squares, 20)]
    game = staged([(39, 1)], crowd, top='spared = ["rick"]')
    game.do("GM tools", "Close or reopen", key="tools")
    game.do("GM tools", "Change a number", "Rick 1", "HP", 999, key="tools")
    changed(game, "c1", items={}, stats={"move": 0})
    game.accept_until(lambda: not game.summary["meeseeks"])
    assert game.match.state["tally"]["escaped"] == 20
    assert game.summary["round"] <= 20 + 15  # one a round, after the longest walk


@pytest.mark.parametrize("seed", range(4))
def test_any_answer_to_any_prompt_under_changing_house_rules(seed):
    rng = random.Random(seed)
    game = Game("auto", CAMPAIGN[seed:], ask=True, phones=seed % 2 == 1, seed=seed)
    for _ in range(500):
        if rng.random() < 0.03:
            game.set_rules(**{key: rng.choice(values) for key, values in HOUSE_RULES.items()})
        prompt = rng.choice(game.view.prompts)
        with suppress(Refusal):
            game.answer(prompt.name, any_answer(prompt, rng), None)
        check_view(game)
        check_state(game)
        check_places(game)
