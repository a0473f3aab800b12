import itertools

import pytest
from sandtimer import orders, scenes
from sandtimer.layouts import layout_for
from sandtimer.power import levels

from companion.devices.pico.preview import HourglassPreview
from companion.devices.pico.wanted import Wanted, setup_from
from companion.engine.view import Hourglass, Lights
from companion.settings.pico import LAYOUTS, WIRINGS
from companion.table.frame import Countdown, Press
from tests.pico.frames import frame, settings

MATRICES = LAYOUTS[2:]
NEVER = -9999
SCENES = {
    "idle": [NEVER, orders.IDLE],
    "ready": [NEVER, orders.READY],
    "running": [NEVER, orders.RUNNING, 30_000, 20_000],
    "last seconds": [NEVER, orders.RUNNING, 30_000, 4000],
    "paused": [NEVER, orders.PAUSED, 30_000, 20_000],
    "time up": [NEVER, orders.TIME_UP, 0],
    "summon": [0, orders.IDLE],
    "meters": [NEVER, orders.METERS, 100, 100, 100],
    "test": [NEVER, orders.TEST, 1],
    "no host": None,
}


def layout(name, **pico):
    return layout_for(setup_from(settings(layout=name, **pico)))


def drawn(shape, scene, now=0):
    return scenes.picture(shape, scene and orders.Look([100, 0, *scene]), now)


def sand(shape, leds):
    """The places of the LEDs that are brighter than any glass."""
    return {shape.places[led] for led, colour in enumerate(leds) if max(colour.to_bytes(3)) > 40}


@pytest.mark.parametrize("name", MATRICES)
@pytest.mark.parametrize("total", [5000, 30_000, 299_999])
def test_the_top_drains_steadily_and_empties_exactly_as_the_time_ends(name, total):
    shape = layout(name)

    def above(now):
        leds = drawn(shape, [NEVER, orders.RUNNING, total, total], now)
        return sum(y < 0 for _, y in sand(shape, leds))

    for now in range(0, total, total // 97):
        assert 0 <= above(now) - shape.grains * (total - now) / total < 1.0001
    assert (above(0), above(total - 1), above(total)) == (shape.grains, 1, 0)


@pytest.mark.parametrize("name", MATRICES)
def test_grains_fall_from_the_neck_and_rest_on_the_heap(name):
    shape = layout(name)
    for grain in range(shape.grains):
        path = [shape.places[led] for led in shape.path(grain)]
        heap = {shape.places[led] for led in shape.bottom[:grain]}
        assert path[0][1] == 1 and not heap & set(path)
        assert all(y <= next_y for (_, y), (_, next_y) in itertools.pairwise(path))
        x, y = path[-1]
        assert (x, y) == shape.places[shape.bottom[grain]]
        assert (x, y + 2) in heap or (x, y + 2) not in map(shape.places.__getitem__, shape.glass)
    for now in range(0, 30_000, 70):
        leds = drawn(shape, [NEVER, orders.RUNNING, 30_000, 30_000], now)
        assert len(sand(shape, leds)) == shape.grains


@pytest.mark.parametrize("name", ["strip", "ring"])
def test_a_bar_drains_to_its_first_led(name):
    shape = layout(name, leds=10)
    scene = [NEVER, orders.RUNNING, 30_000, 30_000]
    assert [len(sand(shape, drawn(shape, scene, now))) for now in (0, 15_000)] == [10, 5]
    assert max(range(10), key=drawn(shape, scene, 29_999).__getitem__) == 0


@pytest.mark.parametrize("name", MATRICES)
def test_the_picture_is_the_same_however_the_matrices_are_wired_and_turned(name):
    pictures = []
    for wiring, rotation in itertools.product(WIRINGS, (0, 90, 180, 270)):
        shape = layout(name, wiring=wiring, rotation=rotation)
        pictures.append(
            [dict(zip(shape.places, drawn(shape, s, 130), strict=True)) for s in SCENES.values()]
        )
        del pictures[-1][list(SCENES).index("test")]
    assert all(picture == pictures[0] for picture in pictures)


def test_the_leds_are_where_the_docs_say():
    assert layout("matrix").places[7:9] == [(7, -7), (-7, -5)]
    assert layout("matrix", wiring="zigzag").places[7:9] == [(7, -7), (7, -5)]
    corners = [layout("matrix", rotation=turn).places[0] for turn in (0, 90, 180, 270)]
    assert corners == [(-7, -7), (7, -7), (7, 7), (-7, 7)]
    assert [layout("diamonds").places[led] for led in (0, 63, 64)] == [(0, -15), (0, -1), (0, 1)]
    assert layout("strip", rotation=180).neck == 23
    ring = layout("ring", rotation=90)
    assert (ring.places[0], ring.places[ring.neck]) == ((1000, 0), (0, -1000))


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_scene_looks_different(name):
    shape = layout(name)
    films = {
        tuple(tuple(drawn(shape, scene, now)) for now in (100, 300, 1000))
        for scene in SCENES.values()
    }
    assert len(films) == len(SCENES)


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("count", range(1, 9))
def test_each_meter_has_leds_of_its_own_and_a_closed_one_is_dark(name, count):
    shape = layout(name)

    def lit(number, percent):
        meters = [percent if other == number else orders.CLOSED for other in range(count)]
        return sand(shape, drawn(shape, [NEVER, orders.METERS, *meters]))

    full = [lit(number, 100) for number in range(count)]
    assert len(set(map(len, full))) == 1 and len(set().union(*full)) == count * len(full[0])
    assert lit(0, 0) == set() < lit(0, 1) <= lit(0, 99) < full[0]
    assert not any(drawn(shape, [NEVER, orders.METERS, *[orders.CLOSED] * count]))


@pytest.mark.parametrize(("name", "leds"), [*((name, 144) for name in LAYOUTS), ("strip", 4)])
@pytest.mark.parametrize("milliamps", [200, 400, 4000])
def test_no_picture_passes_the_current_budget_or_goes_dark(name, leds, milliamps):
    shape = layout(name, leds=leds)
    pictures = [drawn(shape, s, now) for s in SCENES.values() for now in range(0, 1000, 130)]
    for picture in [*pictures, [scenes.WHITE] * len(shape.places)]:
        for brightness in (1, 100):
            sent = levels(picture, milliamps, brightness)
            drawn_current = sum(1 + sum(sent[colour]) * 20 / 255 for colour in picture)
            assert len(picture) < drawn_current <= milliamps


def scene_of(*frames):
    wanted = Wanted()
    for now, shown in enumerate(frames):
        wanted = wanted.after(shown, now)
    look = orders.Look(wanted.look(lambda moment: round(moment * 1000)))
    return [look.scene, *look.details]


def test_frames_become_scenes():
    assert scene_of(frame()) == [orders.IDLE]
    assert scene_of(frame(panels=(Hourglass(30),))) == [orders.READY]
    assert scene_of(frame(timer=Countdown(30, 30, 42.5))) == [orders.RUNNING, 30_000, 42_500]
    assert scene_of(frame(timer=Countdown(30, 7.25, None))) == [orders.PAUSED, 30_000, 7250]
    assert scene_of(frame(Lights("meters", (0.5, None, 1.2)))) == [orders.METERS, 50, -1, 100]
    assert scene_of(frame(Lights("meters"))) == [orders.IDLE]
    assert scene_of(frame(Lights("test", lit=3), timer=Countdown(9, 9, 9))) == [orders.TEST, 3]


def test_the_alarm_is_raised_once():
    ended, rang = frame(Lights("time_up")), frame(Lights("time_up"), cues=("time_up",))
    assert scene_of(frame(), rang, ended) == [orders.TIME_UP, 1000]
    assert scene_of(frame(), rang, frame(), ended)[1] < -scenes.ALARM_LASTS


def test_the_lamp_and_the_brightness_follow_the_frame():
    rest, down, dim = (
        Wanted().after(shown, 0)
        for shown in (frame(), frame(press=Press(0, 1, 2)), frame(dimmed=True))
    )
    assert (rest.lamp, down.lamp, dim.lamp) == (100, 0, 0)
    assert levels([scenes.WHITE], 400, dim.brightness) == {scenes.WHITE: (0, 0, 0)}
    alarm = orders.Look([100, 100, NEVER, orders.TIME_UP, 0])
    assert [scenes.lamp(alarm, False, now) for now in (0, 250, 500)] == [100, 0, 100]
    assert scenes.lamp(alarm, True, 0) == scenes.lamp(None, False, 0) == 0
    assert Wanted().after(frame(settings=settings(brightness=25)), 0).brightness == 25


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_preview_plays_a_summon_once_within_the_unit_square(name):
    preview, summon = HourglassPreview(settings(layout=name)), frame(cues=("summon",))
    resting = preview(frame(), 9)
    assert all(0 <= x <= 1 and 0 <= y <= 1 for x, y, _ in resting)
    preview(summon, 10)
    assert (255, 255, 255) in [colour for _, _, colour in preview(summon, 10.4)]
    assert preview(summon, 11.4) == resting
