"""Somebody at the box and somebody on a phone go for the same prompt."""

import time

import pytest

from companion.app.simulated import harness_of
from companion.table.inputs import Gesture, Key
from companion.testing import SimulatedTable


def by_button(table):
    table.down()
    table.wait(0.1)
    table.up()


def by_key(table):
    harness_of(table).table.post(Key("enter"))


def by_touch(table):
    box = harness_of(table).table
    box.post(Gesture("tap", box.frame.controls.prompt_id))


@pytest.fixture
def table():
    with SimulatedTable("box-o-fun", seed=1) as simulated:
        simulated.hold()
        simulated.wait(5)
        yield simulated


def start_timer_by_hand(table):
    box = harness_of(table).table
    box.answer_offered(box.frame.phones.players.prompts[0], True, "phone", by_hand=True)


@pytest.mark.parametrize("press", [by_button, by_key, by_touch])
def test_a_press_just_after_a_phones_does_not_end_the_dare(table, press):
    start_timer_by_hand(table)
    table.wait(0.2)
    press(table)
    reply = table.wait(0.05)
    assert reply["timer"]["running"]
    assert "A phone was first." in reply["screen"]
    assert table.tap()["timer"] is None


@pytest.mark.parametrize("press", [by_button, by_key, by_touch])
def test_a_press_with_time_to_look_counts(table, press):
    start_timer_by_hand(table)
    table.wait(0.31)
    press(table)
    assert table.wait(0.05)["timer"] is None


@pytest.mark.parametrize("from_page", [True, False])
def test_only_a_pages_answer_holds_the_button_back(box, player, monkeypatch, from_page):
    told = []
    monkeypatch.setattr(box.table, "answer_offered", lambda *given: told.append(given[-1]))
    body = {"prompt": player.prompt("summon")["id"], "value": True}
    player.post("/api/answer", body | ({"sent": time.monotonic()} if from_page else {}))
    assert told == [from_page]
