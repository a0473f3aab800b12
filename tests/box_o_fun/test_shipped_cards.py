from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from companion.games.box_o_fun.bots import Simulation
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.cards import is_spoiler
from companion.games.box_o_fun.model.effects import EFFECT_KINDS, effect_of
from companion.games.box_o_fun.model.house_rules import SHIPPED_TAGS, BoxOFunSettings
from tests.box_o_fun.game import house_rules, shipped

GAMES = 40


@pytest.fixture(scope="module")
def report():
    simulation = Simulation(
        CardSet({"cards": shipped()}, BoxOFunSettings(house_rules({})), rolls_dice=True), seed=1
    )
    for players in range(2, 7):
        for _ in range(GAMES):
            simulation.play(players)
    return simulation.report()


def test_the_decks_are_whole_with_no_repeats():
    cards = shipped()
    assert Counter(card["deck"] for card in cards) == {"request": 35, "meeseeks": 50, "dare": 120}
    assert {card["copies"] for card in cards} == {1}
    assert len({card["title"] for card in cards}) == len({card["text"] for card in cards}) == 205
    assert sum(map(is_spoiler, cards)) == 1


def test_cards_are_short_enough_for_the_smallest_screen():
    assert all(len(card["text"]) <= 100 and 0 < len(card["title"]) <= 22 for card in shipped())


def test_every_kind_of_effect_and_every_tag_in_the_menu_is_used():
    effects = {effect_of(card["effect"]).kind for card in shipped() if card["deck"] == "meeseeks"}
    assert effects == set(EFFECT_KINDS)
    dares = [card for card in shipped() if card["deck"] == "dare"]
    assert all(card["tags"] for card in dares)
    assert {tag for card in dares for tag in card["tags"]} == set(SHIPPED_TAGS)


def test_vp_rises_with_difficulty(report):
    by_vp = defaultdict(list)
    for request in sorted(report["requests"], key=lambda request: request["vp"]):
        by_vp[request["vp"]].append(request)

    def turns(requests):
        return sum(r["turns_played"] for r in requests) / sum(r["completions"] for r in requests)

    assert list(by_vp) == [1, 2, 3, 4, 5, 6]
    for easier, harder in pairwise(by_vp.values()):
        assert turns(easier) < turns(harder)
        hardest_of_easier = min(request["first_roll_chance"] for request in easier)
        assert all(request["first_roll_chance"] < hardest_of_easier for request in harder)


def test_games_are_the_right_length_and_anger_kills(report):
    for table in report["tables"]:
        assert 4 <= table["median_rounds"] <= 14
        assert 0 < table["games_with_a_death"] < GAMES / 2
        assert sum(table["wins_by_seat"]) == GAMES


def test_most_dares_are_not_acting():
    tags = Counter(tag for card in shipped() if card["deck"] == "dare" for tag in card["tags"])
    assert tags["acting"] < 40
    assert all(tags[tag] >= 10 for tag in ("dexterity", "memory", "words", "drawing", "everyone"))
