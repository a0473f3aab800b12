"""The parts that use pins, on mock ones. `make test-pins` gives them a kernel's."""

import pytest

from companion.app.simulated import harness_of
from companion.devices import gpio
from companion.devices.gpio import GpioButton, mock_pin_factory
from companion.table.part import PartFault
from companion.testing import SimulatedTable


@pytest.mark.parametrize(("stamp", "at"), [(99.75, 99.75), (11, 11), (1.7e9, 100), (3, 100)])
def test_an_edge_keeps_its_stamp_at_any_age_unless_that_is_from_another_clock(stamp, at):
    factory, edges, now = mock_pin_factory(), [], 10
    button = GpioButton(factory, 16, "main", edges.append, lambda: now)
    now = 100
    factory.pin(16).when_changed(stamp, True)
    button.close()
    assert edges[0].at == at


def test_a_late_spike_is_posted_whole():
    factory, edges, now = mock_pin_factory(), [], 10
    button = GpioButton(factory, 16, "main", edges.append, lambda: now)
    now = 100
    factory.pin(16).when_changed(50, False)
    assert edges == []
    factory.pin(16).when_changed(50.001, True)
    assert [(edge.down, edge.at) for edge in edges] == [(True, 50), (False, 50.001)]
    button.close()


def test_a_long_hold_whose_edges_come_in_the_wrong_order_is_put_right():
    factory, edges, now = mock_pin_factory(), [], 10
    button = GpioButton(factory, 16, "main", edges.append, lambda: now)
    now = 100
    factory.pin(16).when_changed(53, True)
    factory.pin(16).when_changed(50, False)
    assert [(edge.down, edge.at) for edge in edges[-2:]] == [(True, 50), (False, 53)]
    button.close()


def test_a_busy_pin_names_its_holder(monkeypatch):
    def busy(_):
        raise OSError(16, "Device or resource busy")

    factory = mock_pin_factory()
    monkeypatch.setattr(factory, "pin", busy)
    monkeypatch.setattr(gpio, "held_pins", lambda: {16: "doorbell"})
    with pytest.raises(PartFault, match=r'GPIO 16 \(pins.button\) is held by "doorbell"'):
        GpioButton(factory, 16, "main", print, float)


def dimmed_pins(table):
    harness = harness_of(table)
    pins = harness.table.settings.integers("pins.leds")
    return sum(harness.pins.factory.pin(pin).frequency is not None for pin in pins)


def test_one_led_at_most_has_pwm_and_only_while_the_timer_runs():
    with SimulatedTable("box-o-fun", seed=1) as table:
        table.hold()
        assert dimmed_pins(table) == 0
        table.tap()
        counts = {table.wait(0.7) and dimmed_pins(table) for _ in range(14)}
        assert max(counts) == 1
        paused = table.long()
        assert dimmed_pins(table) == 0
        assert paused["leds"] == [1.0] * 5 + [0.0] * 3


@pytest.mark.parametrize(
    ("meters", "count", "lit"),
    [
        ((0.5, 5 / 6, 1 / 6), 8, "10111000"),
        ((0.05, None, 1.0), 6, "100011"),
        ((0.4, 0.5), 2, "01"),
        ((0.1, 0.5, 0.3), 2, "10"),
    ],
)
def test_meters_are_shown_in_whole_leds(meters, count, lit):
    assert gpio._meters(meters, count) == [float(led) for led in lit]


def test_the_leds_show_the_spawn_meters():
    with SimulatedTable("me-destroys", seed=1) as table:
        table.dice(3, 5, 1)
        assert table.tap()["leds"] == [1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]
        assert dimmed_pins(table) == 0
