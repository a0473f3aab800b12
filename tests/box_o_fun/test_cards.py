import pytest

from companion.games.box_o_fun.model.cards import MAX_TEXT, CardError, is_spoiler, make_card
from companion.games.box_o_fun.model.effects import EFFECT_KINDS
from companion.games.box_o_fun.model.needs import PATTERNS

REQUEST = {"deck": "request", "text": "Help", "vp": 2, "needs": "1+2"}
MEESEEKS = {"deck": "meeseeks", "text": "Hello"}
DARE = {"deck": "dare", "text": "Moo"}


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("1+2+3", ["1 2 3", "1-2-3", "3,2,1", "123", 123, [1, 2, 3], "1, 2 and 3", "1–2–3"]),
        ("5+5+5+5", ["5,5,5,5", "5555", 5555, 5555.0, "four 5s", "Four 5's", "5; 5; 5; 5"]),
        ("5+5+5+5", ["4 5s", "4 x 5's", "4x5s", "four fives", "four 5", "⚄⚄⚄⚄"]),
        ("1+2+3", ["one, two, three", "1 to 3", "1.2.3", "(1, 2, 3)", "a 1, a 2 and a 3"]),
        ("1+2+3+4", ["1..4", "1...4", "1…4", "1 to 4", "1-2-3-4"]),
        ("5+6", ["5-6", "6-5"]),
        ("1+6+6", ["a pair of sixes and a one", "two 6s + 1"]),
        ("one 6", ["6", 6, "a 6", "a six"]),
        ("pair", ["any pair", "a pair", "doubles", "A A", "two of a kind"]),
        ("two pair", ["AABB", "A A B B", "aa+bb"]),
        ("two pair", ["Two Pair", "TWO PAIRS", "two-pair", "two_pair", "2 pair", "twopair"]),
        ("full house", ["Full House", " full  house ", "FullHouse"]),
        ("three of a kind", ["3 of a kind", "Three-of-a-kind"]),
        *((name, []) for name in PATTERNS),
    ],
)
def test_needs_as_people_type_them(canonical, spellings):
    for written in [canonical, *spellings]:
        assert make_card(REQUEST | {"needs": written})["needs"] == canonical


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("reroll", ["Re-roll", "re roll all dice", "REROLL"]),
        ("reroll 2", ["re-roll 2 dice", "reroll:2", "reroll2"]),
        ("reroll face 1", ["reroll 1s", "Re-roll 1's", "reroll_face:1", "reroll-face-1"]),
        ("value 3", ["Value: 3", "give 3", "value=3"]),
        ("extra 1", ["extra", "Extra die", "roll an extra die"]),
        ("kill", ["Kill a Meeseeks", "kill 1"]),
        ("heal 2", ["heal 2 HP"]),
        ("heal 1", ["+1 HP", "gain one HP"]),
        ("hurt 2", ["-2 HP", "Lose 2 HP"]),
        ("extra 2", ["+2 dice", "roll two more dice"]),
        ("reroll 1", ["re\u2011roll one die", "Re-roll a die.", "reroll any loose die"]),
        ("reroll", ["reroll any dice", "re-roll any number of dice"]),
        ("reroll 2", ["re-roll any 2 dice"]),
        ("reroll face 1", ["Re-roll any number of 1's", "reroll all 1s"]),
        ("hurt 1", ["Lose 1 Hit Point", "-1 hit point"]),
        ("reroll face 6", ["re-roll any loose sixes"]),
        ("value 3", ["counts as a three", "gives a 3"]),
        ("kill", ["kill one of your Meeseeks"]),
        ("", [None, "  ", "-", "N/A", "none", "text only"]),
    ],
)
def test_effects_as_people_type_them(canonical, spellings):
    for written in [canonical, *spellings]:
        assert make_card(MEESEEKS | {"effect": written})["effect"] == canonical


def test_every_usage_in_the_help_is_accepted():
    for name, kind in EFFECT_KINDS.items():
        for usage in kind.usage.replace("N", "2").replace("F", "4").split(", "):
            card = make_card(MEESEEKS | {"effect": usage})
            assert card["effect"] == usage
            assert is_spoiler(card) == (name == "peace")


def test_only_deck_and_text_are_always_needed():
    assert make_card({"deck": " Dares ", "text": " Say\u00a0 moo\u200b\n", "vp": ""}) == {
        "deck": "dare",
        "title": "",
        "text": "Say moo",
        "vp": 1,
        "needs": "",
        "effect": "",
        "tags": [],
        "copies": 1,
    }
    assert make_card({"deck": "Mr. Meeseeks", "text": 42})["text"] == "42"


@pytest.mark.parametrize("filler", ["-", "–", "n/a", "None"])
def test_a_cell_marked_as_not_applying_is_empty(filler):
    cells = dict.fromkeys(("vp", "needs", "effect", "tags", "copies"), filler)
    assert make_card(DARE | cells) == make_card(DARE)


@pytest.mark.parametrize("deck", ["mr_meeseeks", "Mister Meeseeks", "Meeseeks deck", "Meeseek's"])
def test_deck_names_as_people_type_them(deck):
    assert make_card(MEESEEKS | {"deck": deck})["deck"] == "meeseeks"


def test_the_list_of_effects_in_a_message_keeps_the_surprise():
    with pytest.raises(CardError) as caught:
        make_card(MEESEEKS | {"effect": "explode"})
    assert "hurt" in caught.value.message and "peace" not in caught.value.message


def test_tags_and_numbers_as_spreadsheets_save_them():
    card = make_card(
        REQUEST | {"tags": "#Loud; standing,loud/standing", "copies": "2,0", "vp": "3.0"}
    )
    assert (card["tags"], card["copies"], card["vp"]) == (["loud", "standing"], 2, 3)
    assert make_card(card) == card


@pytest.mark.parametrize(
    ("card", "field", "value", "says"),
    [
        (DARE, "deck", "dair", "request, meeseeks or dare"),
        (DARE, "deck", None, "no deck"),
        (DARE, "text", " ", "no text"),
        (DARE, "text", "x" * (MAX_TEXT + 1), "Shorten it to 400"),
        (DARE, "text", "\x1b[2J", "U+001B"),
        (DARE, "text", ["a"], "not text"),
        (DARE, "title", "x" * 61, "Shorten it to 60"),
        (DARE, "vp", 3, "always worth 1"),
        (DARE, "needs", "1 2", "only for a Request"),
        (DARE, "effect", "kill", "only for a Meeseeks"),
        (DARE, "copies", 0, "from 1 to 99"),
        (DARE, "copies", 100, "from 1 to 99"),
        (DARE, "copies", True, "not text or a number"),
        (DARE, "copies", 1 << 200, "very long number"),
        (DARE, "tags", "x" * 25, "at most"),
        (REQUEST, "vp", "", "no vp"),
        (REQUEST, "vp", "2.5", "whole number"),
        (REQUEST, "vp", "-1", "whole number"),
        (REQUEST, "vp", "1,000", "whole number"),
        (REQUEST, "vp", float("nan"), "whole number"),
        (REQUEST, "needs", "", "no needs"),
        (REQUEST, "needs", "1 7", "faces from 1 to 6"),
        (REQUEST, "needs", "banana", "faces from 1 to 6"),
        (REQUEST, "needs", "1111111", "at most 6"),
        (REQUEST, "needs", "1/2/2003", "date"),
        (REQUEST, "needs", "01.02.03", "date"),
        (REQUEST, "needs", "2-Jan", "date"),
        (REQUEST, "needs", "4x5", "either number could be the face"),
        (REQUEST, "needs", "Large straight", "needs its faces"),
        (REQUEST, "needs", "4 to 2", "faces from 1 to 6"),
        (REQUEST, "needs", "-", "no needs"),
        (REQUEST, "needs", "1-4", 'Write "1+4" or "1 to 4"'),
        (MEESEEKS, "effect", "explode", "Use one of"),
        (MEESEEKS, "effect", "kill all Meeseeks", "no such effect"),
        (MEESEEKS, "effect", "flip all dice", "no such effect"),
        (MEESEEKS, "effect", "add a Meeseeks", "no such effect"),
        (MEESEEKS, "effect", "drop a Meeseeks", "no such effect"),
        (MEESEEKS, "effect", "draw a die", "no such effect"),
        (MEESEEKS, "effect", "2 free dice", "no such effect"),
        (MEESEEKS, "effect", "re-roll a 2", "a count or a face"),
        (MEESEEKS, "effect", "add a three", "a count or a face"),
        (MEESEEKS, "effect", "re-roll one face", "which face"),
        (MEESEEKS, "effect", "value", "from 1 to 6"),
        (MEESEEKS, "effect", "value 7", "from 1 to 6"),
        (MEESEEKS, "effect", "heal -1", "from 1 to 5"),
        (MEESEEKS, "effect", "flip 3", "no number"),
    ],
)
def test_a_bad_card_is_named_by_field_with_the_fix(card, field, value, says):
    with pytest.raises(CardError) as caught:
        make_card(card | {field: value})
    assert caught.value.field == field
    assert says in caught.value.message
