"""Damaged files give cards, boards or problems, and nothing else. FUZZ_ROUNDS runs it longer."""

import json
import os
import random
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.files.reading import BadFile
from companion.games.box_o_fun.model.cards import CardError, make_card
from companion.games.box_o_fun.packs import read_pack
from companion.games.box_o_fun.packs.spreadsheet import as_csv
from companion.games.me_destroys.scenarios import read_scenario
from tests.content.lists import LISTS
from tests.content.samples import BOARD, CAMPAIGN, PACKS
from tests.me_destroys.games import Game

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
SCRAPS = [bytes([byte]) for byte in b"\"'[]{}=,.;#\\\n\r\t \0\x1b\xff\xe9-"] + [b'"""', b"[["]
VALUES = ['""', '" "', '"_"', '"all"', '"\\u001b"', '"²"', '"٣"', "0", "-1", "1.5", "nan", "inf",
          "1e300", "true", "[]", "[[]]", "[{}]", "{}", "[1, 2]", '["a", {}]', "1979-05-27",
          "0x" + "f" * 5000, "[" * 400 + "]" * 400]  # fmt: skip


def damaged(text, rng):
    for _ in range(rng.randint(0, 3)):
        if values := list(re.finditer(r'(?<== )("[^"\n]*"|[\w-]+|\[.*\]$)', text, re.MULTILINE)):
            value = rng.choice(values)
            other = rng.choice([rng.choice(VALUES), rng.choice(values)[0]])
            text = text[: value.start()] + other + text[value.end() :]
    lines = text.encode().split(b"\n")
    for _ in range(rng.randint(0, 2)):
        place = rng.randrange(len(lines))
        lines[place : place + 1] = rng.choice([[b""], [lines[place], rng.choice(lines)]])
    data = b"\n".join(lines)
    for _ in range(rng.choice([0, 0, 1, 4])):
        place = rng.randrange(len(data) + 1)
        data = data[:place] + rng.choice(SCRAPS) + data[place + rng.randint(0, 2) :]
    return data


def assert_well_placed(problems, data):
    for problem in problems:
        assert problem.line is None or 1 <= problem.line <= len(data.splitlines()) + 1
        assert "\x1b" not in str(problem)
        assert len(problem.message) < 500


SAMPLES = PACKS | {f"{kind}/{name}": text for kind, (name, text, _) in LISTS.items()}


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_packs(name):
    rng = random.Random(name)
    for _ in range(ROUNDS if name in PACKS else ROUNDS // 20):
        data = damaged(SAMPLES[name], rng)
        cards, problems = read_pack(data, name)
        assert cards or problems
        assert [make_card(card) for card in cards] == cards
        assert_well_placed(problems, data)


def set_everything_off(material):
    """The rules trust what the reader accepts."""
    game = Game("full", material["boards"])
    for fixture in game.usable():
        if not game.summary["result"]:
            game.use("gm", gm="board", board="set_off", fixture=fixture["id"])
    game.answer("next", True, None)
    assert game.summary["chambers"]


@pytest.mark.parametrize("text", [BOARD, CAMPAIGN], ids=["board", "campaign"])
def test_damaged_scenarios(text):
    rng = random.Random(1)
    accepted = 0
    for _ in range(ROUNDS):
        data = damaged(text, rng)
        try:
            material = read_scenario(data, "a.toml")
        except BadFile as bad:
            assert bad.problems
            assert_well_placed(bad.problems, data)
        else:
            accepted += 1
            assert json.loads(json.dumps(material, allow_nan=False)) == material
            set_everything_off(material)
    assert 0 < accepted < ROUNDS


words = st.text("ab'\"=+-@,;|#` \t\né👨", max_size=12)


@given(title=words, text=words, tags=words)
def test_any_card_survives_export(title, text, tags):
    try:
        card = make_card({"deck": "dare", "title": title, "text": text, "tags": tags})
    except CardError:
        assume(False)
    assert read_pack(as_csv([card]).encode("utf-8-sig"), "a.csv") == ([card], [])
