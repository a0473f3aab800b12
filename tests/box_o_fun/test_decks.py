import json
from collections import Counter

import pytest

from companion.engine.dice import Dice
from companion.games.box_o_fun.model.decks import Deck, new_pile
from tests.box_o_fun.game import dare


def deck_of(size, copies=1):
    return Deck([dare(str(number), copies=copies) for number in range(size)], "dare")


@pytest.mark.parametrize(("size", "copies"), [(1, 1), (2, 1), (17, 1), (60, 1), (7, 3), (2000, 1)])
def test_each_pass_deals_every_copy_once(size, copies):
    deck, pile, dice = deck_of(size, copies), new_pile(), Dice(3)
    for _ in range(2):
        dealt = Counter(deck.draw(pile, (), dice) for _ in range(size * copies))
        assert dealt == dict.fromkeys(range(size), copies)
        assert len(json.dumps(pile)) < 80


def test_only_discards_are_shuffled_back():
    deck, pile, dice = deck_of(5), new_pile(), Dice(3)
    kept = [deck.draw(pile, (), dice) for _ in range(5)][:3]
    for _ in range(4):
        assert {deck.draw(pile, kept, dice) for _ in range(2)} == set(range(5)) - set(kept)
    assert deck.draw(pile, range(5), dice) is None


def test_every_order_is_about_as_likely():
    deck, dice = deck_of(4), Dice(5)
    orders = Counter()
    for _ in range(2400):
        pile = new_pile()
        orders[tuple(deck.draw(pile, (), dice) for _ in range(4))] += 1
    # 49.7 is the 99.9th percentile of chi-squared with 23 degrees of freedom.
    assert len(orders) == 24
    assert sum((count - 100) ** 2 / 100 for count in orders.values()) < 49.7


def test_a_shuffle_takes_no_queued_die():
    dice = Dice(1, queued=[6])
    deck_of(9).draw(new_pile(), (), dice)
    assert dice.queued == [6]


def test_a_saved_pile_deals_on_in_the_same_order_for_ever():
    pile = {"key": 123456789, "left": 8, "absent": [], "without": []}
    assert [deck_of(10).draw(pile, (), Dice(0)) for _ in range(8)] == [9, 5, 7, 1, 6, 8, 4, 3]
