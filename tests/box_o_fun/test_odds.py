from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.box_o_fun.model.needs import PATTERNS, groups_of
from companion.games.box_o_fun.model.odds import chance, completing_rolls, percent
from companion.games.box_o_fun.model.slots import RequestSlots, placements
from tests.box_o_fun.game import game_of

NEEDS = [*PATTERNS, "one 6", "1+2+3", "2+2+5", "5+5+5+5", "1+2+3+4+5"]
FACE = st.integers(1, 6)


def empty(needs, hand=(), values=()):
    groups = groups_of(needs)
    return RequestSlots(
        groups, (0,) * sum(group.size for group in groups), tuple(hand), tuple(values)
    )


def can_fill(missing, faces):
    """By trying every assignment of different faces to the groups."""
    have = Counter(faces)
    free = [group.size for group in missing if not group.face]
    others = set(range(1, 7)) - {group.face for group in missing}
    return all(have[group.face] >= group.size for group in missing if group.face) and any(
        all(have[face] >= size for face, size in zip(chosen, free, strict=True))
        for chosen in permutations(others & set(have), len(free))
    )


@pytest.mark.parametrize(
    ("needs", "rolls"), [("two pair", 2100), ("full house", 300), ("5+5+5+5", 26), ("1+2+3", 1230)]
)
def test_the_known_counts_by_formula_and_by_placing(needs, rolls):
    assert completing_rolls(groups_of(needs), 5) == rolls
    hands = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=5))
    boards = {empty(needs, hand): times for hand, times in hands.items()}
    assert sum(n for b, n in boards.items() if b.after(placements(b)[0]).complete()) == rolls


@settings(max_examples=250)
@given(
    st.sampled_from(NEEDS),
    st.lists(FACE, max_size=4),
    st.integers(0, 99),
    st.lists(FACE, max_size=4),
    st.integers(0, 4),
)
def test_the_count_matches_brute_force_from_any_position(needs, earlier, pick, held, dice):
    board = empty(needs, earlier)
    options = placements(board)
    missing = board.after(options[pick % len(options)]).missing()
    throws = product(range(1, 7), repeat=dice)
    expected = sum(can_fill(missing, (*throw, *held)) for throw in throws)
    assert completing_rolls(missing, dice, tuple(held)) == expected


@settings(max_examples=200)
@given(st.sampled_from(NEEDS), st.lists(FACE, max_size=6), st.lists(FACE, max_size=2))
def test_the_first_placement_leaves_the_best_chance(needs, hand, values):
    board = empty(needs, hand, values)
    results = [board.after(placement) for placement in placements(board)]
    chances = [chance(result.missing(), result.first_roll()) for result in results]
    assert chances[0] == max(chances)
    assert results[0].complete() == can_fill(board.missing(), hand + values)
    assert len({result.slots for result in results}) == len(results)
    assert board in results


@pytest.mark.parametrize("count", [1, 2, 3])
def test_anger_does_damage_on_any_six(count):
    hurt = 0
    game = game_of("scored", vp=count).arrange(effects=["nothing"] * (count - 1)).tap()
    for roll in product(range(1, 7), repeat=count):
        after, _ = game.match.answer(game.prompt("incomplete"), True, roll)
        assert after.summary["players"][0]["hp"] == 5 - roll.count(6)
        hurt += after.summary["players"][0]["hp"] < 5
    assert hurt == 6**count - 5**count


def test_percentages_never_round_to_a_false_certainty():
    shown = [percent(p) for p in (0, 1 / 7776, 26 / 7776, 0.0096, 0.27, 0.999, 1)]
    assert shown == ["0%", "<0.1%", "0.3%", "1%", "27%", ">99%", "100%"]
