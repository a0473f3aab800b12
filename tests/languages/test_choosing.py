"""Choosing one of the shipped languages, and playing in it."""

import random

import pytest

from companion.app.simulated import harness_of
from companion.cli.main import main
from companion.settings import language as setting
from companion.testing import SimulatedTable
from companion.text.languages import language, language_codes, language_name
from companion.text.messages import msg, plural
from tests.driving import choose, kinds, labels, menu, run_script, text_of
from tests.languages.test_unmarked import wander
from tests.screen.test_games import MODES
from tests.screen.viewer import assert_legible

OTHERS = language_codes()[1:]


@pytest.mark.linux
@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "pt_PT.UTF-8"}, "pt-BR"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "ja_JP.UTF-8"}, "ja"),
        ({"LANGUAGE": "fi:ru"}, "ru"),
        ({"LANG": "fi_FI.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_box_takes_the_systems_language(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert setting._system_code.__wrapped__() == code


def test_a_script_is_english_unless_it_is_given_a_language(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    assert "Which game?" in text_of(run_script("state")[1][0])
    asked = language("fr").word(msg("Which game?"))
    assert run_script("state", "--language", "fr")[1][0]["prompts"][0]["text"] == asked


def test_the_first_screen_offers_each_language_in_itself_after_the_games():
    with SimulatedTable() as table:
        assert labels(table.state())[0] == "Box o' Fun"
        assert labels(choose(table, "Language")) == list(map(language_name, language_codes()))
        assert "Which game?" not in text_of(choose(table, "Русский"))
        assert labels(table.state())[2].endswith("Русский")


@pytest.mark.parametrize("size", ["240x240", "320x240", "480x320"])
def test_a_new_box_shows_its_language_row_before_any_press(size):
    with SimulatedTable(screen=size) as table:
        assert "Language: English" in table.state()["screen"]


def test_a_change_applies_to_the_game_in_play_and_its_log_and_is_kept(tmp_path):
    def dare_in(code):
        with SimulatedTable("box-o-fun", seed=1, language=code) as table:
            return table.hold()

    german, english = dare_in("de"), dare_in("en")
    with SimulatedTable("box-o-fun", seed=1, data=tmp_path) as table:
        assert table.hold()["screen"] == english["screen"] != german["screen"]
        menu(table, "Settings", "Language", "Deutsch")
        assert harness_of(table).table.frame.language is language("de")
        log = menu(table, "Log")
        assert german["events"][-1]["text"] in text_of(log)
    with SimulatedTable(data=tmp_path, language="de") as table:
        assert table.state()["screen"] == german["screen"]
        assert harness_of(table).table.session.journal.recall("settings").count('"de"') == 1


class Proofreader:
    def __init__(self, table):
        self.screen = harness_of(table).screen

    def read(self, reply):
        assert reply["faults"] == {}
        assert_legible(self.screen.marks, (320, 240), accents_may_touch=True)


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_nothing_is_clipped_in_a_shipped_language(game, mode, code):
    with SimulatedTable(game, mode, seed=1, screen="320x240", language=code) as table:
        wander(table, Proofreader(table), random.Random(1), 40)


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_ids_kinds_and_dice_are_the_same_in_every_language(game, mode):
    def played(code):
        steps = []
        with SimulatedTable(game, mode, seed=2, language=code) as table:
            reply = table.state()
            for _ in range(30):
                prompt = reply["prompts"][0]
                ids = [it["id"] for it in prompt["options"] if "disabled" not in it]
                reply = table.answer(prompt["id"], prompt.get("default", ids[0] if ids else True))
                steps.append((prompt["id"], ids, reply["ok"], kinds(reply), reply["sounds"]))
            return steps, harness_of(table).table.session.play.match.state

    assert played("ru") == played("ja") == played("en")


def test_russian_has_three_plural_forms():
    words = [language("ru").word(plural(n, "{count} copy", "{count} copies")) for n in (21, 22, 25)]
    assert len({text.split()[1] for text in words}) == 3


@pytest.mark.parametrize("code", OTHERS)
def test_the_shipped_cards_are_a_good_pack_in_each_language(code, tmp_path):
    pack = tmp_path / "cards.csv"
    assert main(["cards", "export", str(pack), "--spoilers", "--language", code]) == 0
    assert "Open This Jar" not in pack.read_text("utf-8")
    assert main(["cards", "check", str(pack)]) == 0
