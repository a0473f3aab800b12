import time

import pytest

from companion.testing import SimulatedTable
from tests.driving import choose, kinds, menu


def start_dare(table):
    table.hold()
    return table.tap()["timer"]["remaining"]


def test_the_timer_ends_on_time_after_five_ticks(box):
    left = start_dare(box)
    assert left == pytest.approx(30, abs=0.05)
    assert box.wait(left - 5.01)["sounds"] == []
    nearly = box.wait(5)
    assert (nearly["sounds"], nearly["events"]) == (["tick"] * 5, [])
    ended = box.wait(0.01)
    assert (kinds(ended), ended["sounds"], ended["timer"]) == (["time_up"], ["time_up"], None)


def test_the_leds_drain_with_the_timer_and_flash_at_the_end(box):
    left = start_dare(box)
    for _ in range(9):
        left -= 3
        assert sum(box.wait(3)["leds"]) == pytest.approx(8 * left / 30, abs=0.08)
    box.wait(3)
    assert {tuple(box.wait(0.25)["leds"]) for _ in range(4)} == {(0.0,) * 8, (1.0,) * 8}
    assert box.tap()["leds"] == [0.0] * 8


def test_too_few_leds_show_the_fullest_meter(configured):
    with configured("[pins]\nleds = [20, 21]", "me-destroys") as table:
        table.dice(1, 3, 2)
        assert table.tap()["leds"] == [1.0, 0.0]


@pytest.mark.parametrize("jump", [-86400, 86400])
def test_the_wall_clock_does_not_move_the_timer(box, monkeypatch, jump):
    left = start_dare(box)
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + jump)
    assert box.wait(1)["timer"]["remaining"] == pytest.approx(left - 1)


def test_the_menu_pauses_the_timer_until_a_tap(box):
    start_dare(box)
    paused = box.long()["timer"]
    assert not paused["running"]
    choose(box, "Back to the game")
    assert box.wait(100)["timer"] == paused
    assert box.tap()["timer"]["running"]
    assert kinds(box.wait(paused["remaining"])) == ["time_up"]


def test_a_hold_stops_a_paused_timer(box):
    start_dare(box)
    menu(box, "Back to the game")
    assert box.hold()["timer"] is None


def test_a_hold_means_the_same_whether_or_not_the_timer_is_paused():
    with SimulatedTable("box-o-fun", "scored", seed=1) as table:
        while not (running := table.tap())["timer"]:
            assert running["ok"]
        paused = menu(table, "Back to the game")
    prompts = running["prompts"] + paused["prompts"]
    assert [it["text"] for it in prompts if it["place"] == "hold"] == ["Did not"] * 2


def test_undoing_a_stop_brings_back_the_time_that_was_left(box):
    start_dare(box)
    box.wait(10)
    assert box.tap()["timer"] is None
    assert box.undo()["timer"] == {"remaining": pytest.approx(19.35, abs=0.02), "running": False}


def test_undoing_the_end_gives_the_whole_time_again(box):
    start_dare(box)
    box.wait(31)
    assert box.undo()["timer"] == {"remaining": 30, "running": False}


def test_the_timer_comes_back_paused_after_a_restart(tmp_path):
    with SimulatedTable("box-o-fun", data=tmp_path) as table:
        start_dare(table)
        left = table.wait(12.3)["timer"]["remaining"]
    with SimulatedTable(data=tmp_path) as table:
        assert table.wait(50)["timer"] == {"remaining": left, "running": False}


def test_a_running_timer_keeps_the_box_awake(configured):
    with configured("[times]\ndim_after = 5") as table:
        start_dare(table)
        assert table.wait(20)["lamp"] == 1


@pytest.mark.parametrize(
    ("rows", "asked", "presses"),
    [
        (["Scores"], "Close", ["tap"]),
        (["How to play"], "Next page", ["tap", "hold"]),
        (["Correct a score", "Player 2"], "Player 2: fix what?", ["hold", "hold"]),
        (["Name a player", "Player 2"], "Name for Player 2", ["tap", "hold"]),
    ],
)
def test_a_paused_timer_waits_for_the_menus_errands(rows, asked, presses):
    with SimulatedTable("box-o-fun", "scored", seed=1) as table:
        while not table.tap()["timer"]:
            pass
        opened = menu(table, *rows)
        assert opened["prompts"][0]["text"] == asked
        closed = [getattr(table, name)() for name in presses][-1]
        assert (closed["prompts"][0]["text"], closed["timer"]) == ("Resume timer", opened["timer"])
