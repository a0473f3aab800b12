from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.prompts import Option, Prompt, Refusal, checked_answer
from companion.table.input.picker import GoBack, Picker

OPTIONS = (Option("a", "Apple"), Option("b", "Bean", "Out of season"), Option("c", "Cress"))


def pick(picker, *labels):
    for label in labels:
        for _ in picker.controls.rows:
            if picker.controls.rows[picker.controls.cursor].label == label:
                break
            picker.move(1)
        else:
            raise AssertionError(f"{label} cannot be reached")
        outcome = picker.choose()
    return outcome


def test_the_cursor_starts_on_the_default_and_passes_over_what_is_disabled():
    picker = Picker(Prompt("k", "one", "?", OPTIONS, default="c"), "Back")
    visited = []
    for _ in range(4):
        visited.append(picker.controls.cursor)
        picker.move(1)
    assert visited == [2, 3, 0, 2]
    assert isinstance(pick(picker, "Back"), GoBack)


def test_touching_a_disabled_row_gives_its_reason():
    with pytest.raises(Refusal, match="Out of season"):
        Picker(Prompt("k", "one", "?", OPTIONS), None).choose(1)


def test_several_are_ticked_then_done():
    picker = Picker(Prompt("k", "several", "?", OPTIONS, 2, 2), None)
    pick(picker, "Cress")
    assert picker.controls.rows[-1].disabled == "Tick 2"
    pick(picker, "Apple")
    assert picker.choose() == ["c", "a"]


def test_a_default_of_several_is_one_hold_away():
    assert Picker(Prompt("k", "several", "?", OPTIONS, 0, 2, ["a"]), None).choose() == ["a"]


@given(st.integers(-120, 120), st.integers(0, 400), st.data())
def test_the_button_can_give_any_number_in_range(low, span, data):
    wanted, default = (data.draw(st.integers(low, low + span)) for _ in range(2))
    prompt = Prompt("k", "number", "?", min=low, max=low + span, default=default)
    assert Picker(prompt, "Back").choose() == default
    picker = Picker(prompt, "Back")
    keys = [str(wanted)] if picker.controls.entry is None else [*str(wanted), "OK"]
    assert pick(picker, *keys) == wanted


def test_the_button_spells_a_name():
    picker = Picker(Prompt("k", "text", "?", max=12, default="Player 1"), None)
    assert picker.choose() == "Player 1"
    pick(picker, "Spell it", "CJVQ", "J", "AIEUOY", "O", "HZFWX", "X", "Del", "CJVQ", "Back")
    assert pick(picker, "_ 123", "_", "RNTLBP", "B", "OK") == "Jo B"


def presses_to_spell(name):
    """From the question, as someone who reads the screen would, and what came of it."""
    offered = tuple(Option(it, it) for it in ("Ace", "Boss", "Champ", "Doc"))
    picker, presses = Picker(Prompt("k", "text", "?", offered, max=12, default="P"), "Back"), 0

    def choose(wanted):
        nonlocal presses
        while not wanted(picker.controls.rows[picker.controls.cursor].label):
            picker.move(1)
            presses += 1
            assert presses < 200
        presses += 1
        return picker.choose()

    choose("Spell it".__eq__)
    for letter in name.upper():
        choose(lambda label, letter=letter: letter in label and label not in ("OK", "Del"))
        choose(letter.__eq__)
    answer = choose("OK".__eq__)
    return presses, answer


FIRST_NAMES = """
Aaron Abdul Ahmed Aisha Alice Amara Anita Becky Benny Betty Bjorn Bobby Boris Brian Bruce Buffy
Carol Cathy Chloe Chuck Cindy Cliff Craig Daisy David Diego Dylan Eddie Elena Emily Ethan Faith
Felix Fiona Frank Freya Gavin Geoff Giles Grace Hamza Harry Hazel Heidi Helen Holly Hyuna Imran
Isaac Jacky Jacob James Jenny Jerry Jimmy Jorge Joyce Jozef Julia Karen Kathy Keith Kevin Kitty
Kwame Laura Lizzy Louis Lucas Maria Mandy Molly Morty Nancy Naomi Nigel Oscar Pablo Patty Pedro
Peggy Peter Polly Poppy Priya Quinn Rahul Ralph Ricky Roger Sally Sarah Scott Simon Sofia Steve
Susan Tariq Terry Timmy Tommy Tracy Tyler Vicky Vijay Vince Wayne Wendy Woody Wyatt Xiang Young
Yusuf Zelda Ziggy
""".split()  # noqa: SIM905


def test_a_five_letter_name_takes_at_most_forty_presses():
    spelled = [presses_to_spell(name) for name in FIRST_NAMES]
    assert [answer for _, answer in spelled] == FIRST_NAMES
    assert max(presses for presses, _ in spelled) <= 40
    assert presses_to_spell("Steve")[0] == 33


def test_every_letter_is_on_the_keypad():
    assert [presses_to_spell(letter)[1] for letter in ascii_uppercase] == list(ascii_uppercase)


def test_enter_gives_a_typed_name_after_a_slip_is_erased():
    picker = Picker(Prompt("k", "text", "?", max=12, default="x"), None)
    for character in "Annx":
        picker.type(character)
    picker.erase()
    assert picker.choose() == "Ann"


@pytest.mark.parametrize(
    ("prompt", "typed", "answer"),
    [
        (Prompt("k", "text", "?", max=3, default="x"), "Zoë!", "Zoë"),
        (Prompt("k", "number", "?", min=1, max=20, default=5), "17", 17),
        (Prompt("k", "one", "?", OPTIONS), "3", "c"),
        (Prompt("k", "one", "?", OPTIONS), "c", "c"),
    ],
)
def test_a_keyboard_types_the_answer(prompt, typed, answer):
    picker = Picker(prompt, None)
    for character in typed:
        picker.type(character)
    assert picker.choose() == answer


@pytest.mark.parametrize(
    ("prompt", "value", "reason"),
    [
        (Prompt("k", "one", "?", OPTIONS), "z", '"a", "b", "c"'),
        (Prompt("k", "one", "?", OPTIONS), "b", "Out of season"),
        (Prompt("k", "several", "?", OPTIONS, 1, 2), ["a", "a"], "only once"),
        (Prompt("k", "several", "?", OPTIONS, 1, 2), [], "Choose 1 to 2"),
        (Prompt("k", "several", "?", OPTIONS, 1, 2), [["a"]], "not one of the choices"),
        (Prompt("k", "number", "?", min=1, max=6), True, "from 1 to 6"),
        (Prompt("k", "number", "?", min=1, max=6), 7, "from 1 to 6"),
        (Prompt("k", "text", "?", max=3), "long", "at most 3"),
        (Prompt("k", "text", "?", max=9), "\x1b[2J", "cannot be shown"),
        (Prompt("k", "text", "?", max=9), "\ud800", "cannot be shown"),
    ],
)
def test_a_bad_answer_says_what_would_do(prompt, value, reason):
    with pytest.raises(Refusal, match=reason):
        checked_answer(prompt, value)


def test_a_digit_too_many_begins_the_number_again():
    picker = Picker(Prompt("k", "number", "?", min=5, max=103), None)
    assert pick(picker, *"33142", "OK") == 42


def test_enter_on_a_typed_number_out_of_range_says_the_range():
    picker = Picker(Prompt("k", "number", "?", min=5, max=103), None)
    picker.type("3")
    with pytest.raises(Refusal, match="5 to 103"):
        picker.choose()


@pytest.mark.parametrize("back", ["Back", None])
def test_back_from_spelling_returns_to_the_names(back):
    picker = Picker(Prompt("k", "text", "?", OPTIONS, max=12, default="Ann"), back)
    assert pick(picker, "Spell it", "CJVQ", "J", "Back") is None
    assert picker.choose() == "Ann"
