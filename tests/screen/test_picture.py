"""What is drawn, and when."""

import random
import subprocess
import sys

import pygame
import pytest
import segno

from companion.app.simulated import harness_of
from companion.engine.events import Event
from companion.engine.view import Card, DiceRow, Die, Hourglass, Pattern, QrCode, Text
from companion.table.frame import Choice, Countdown, Press
from companion.testing import SimulatedTable
from companion.ui.screen import glyphs
from companion.ui.screen.painter import Painter
from companion.ui.screen.theme import RED, WHITE
from tests.screen.samples import CROWD, DARE, SAMPLES, SIZES, frame_of, list_of
from tests.screen.viewer import Viewer, assert_legible, least_size_showing, texts

NEWS = (Event("meeseeks", "Something happened"),)
HINTS = ["Tap: Summon", "Hold: Dare", "Long hold: Menu"]


@pytest.mark.parametrize("size", SIZES)
def test_every_kind_of_frame_is_legible_and_says_what_the_button_does(size):
    viewer = Viewer(size)
    for name, frame in SAMPLES.items():
        viewer.show(frame)
        assert_legible(viewer.screen.marks, size)
        for hint in ("Tap: ", "Let go: " if frame.press else "Hold: ", "Long hold: Menu"):
            assert any(line.startswith(hint) for line in viewer.lines), name


def test_narrow_hints_wrap_between_words():
    viewer = Viewer((240, 240), frame_of(DARE, tap="Missed: summon", hold="Completed"))
    assert {"Missed:", "summon", "Completed"} <= {m.args[0] for m in texts(viewer.screen.marks)}


def test_lines_are_in_reading_order_with_dice_and_gauges():
    assert Viewer(frame=SAMPLES["gauges"]).lines == [
        "Me Destroys",
        "Round 3",
        *("Chamber 1", "4/6, rolled 3"),
        *("Chamber 2", "6/6, rolled 5, fired"),
        *("Chamber 3", "closed"),
        *("Tap: Next round", "Hold: GM tools", "Long hold: Menu"),
    ]
    assert Viewer(frame=SAMPLES["dice"]).lines[3:7] == ["Needs", "3 3 5 ?", "Rolled", "1 2 4 5 6"]
    assert Viewer(frame=SAMPLES["ticks"]).lines[2:5] == ["> [x] Rick 1", "[ ] Morty", "Done"]


@pytest.mark.parametrize("size", SIZES[1:])
def test_three_spawns_fit_under_their_gauges(size):
    pages = Viewer(size, SAMPLES["spawns"]).pages()
    assert len(pages) == 1
    assert least_size_showing("Chamber 3: heading for the north terminal", pages) >= 18


@pytest.mark.parametrize(
    ("size", "most_pages"), [((240, 240), 2), ((320, 240), 2), ((480, 320), 1), ((1920, 1080), 1)]
)
def test_eight_characters_and_forty_meeseeks(size, most_pages):
    pages = Viewer(size, SAMPLES["everyone"]).pages()
    said = {mark.says for marks in pages for mark in marks}
    assert len(pages) <= most_pages
    assert {"Rick 1 5/5 (active)", "Rick 3 3/5 (down)", "Cy 2/5"} <= said
    assert {f"{row.name} {row.hp}/3" for row in CROWD.rows} <= said


def test_drawing_only_changes_gives_the_same_picture_as_drawing_afresh():
    viewer = Viewer((480, 320))
    for name, frame in [*SAMPLES.items(), *reversed(SAMPLES.items())]:
        viewer.now = 0.0
        viewer.show(frame._replace(events=NEWS))
        viewer.wait(2)
        fresh = Viewer((480, 320))
        fresh.now = viewer.screen._now
        fresh.show(frame)
        assert viewer.pixels == fresh.pixels, name


def test_an_identical_frame_is_not_presented_and_nothing_wakes_at_rest():
    viewer = Viewer(frame=SAMPLES["mood 0"])
    viewer.show(SAMPLES["mood 0"]._replace(cues=("click",)))
    assert (viewer.display.presented, viewer.due) == (1, None)


def test_a_result_is_there_at_once_and_its_animation_is_brief(tmp_path):
    at_rest = Viewer(frame=SAMPLES["mood 1"])
    viewer = Viewer(frame=SAMPLES["mood 1"]._replace(events=NEWS))
    words = pygame.Rect(110, 0, 210, 240)
    assert viewer.pixels != at_rest.pixels
    first, last = (it.display.surface.subsurface(words) for it in (viewer, at_rest))
    assert pygame.image.tobytes(first, "RGB") == pygame.image.tobytes(last, "RGB")

    viewer.screen.save(tmp_path / "shot")
    assert (tmp_path / "shot").read_bytes().startswith(b"\x89PNG")
    assert pygame.image.tobytes(pygame.image.load(tmp_path / "shot"), "RGB") == at_rest.pixels

    viewer.wait(0.5)
    assert viewer.due is None
    assert viewer.pixels == at_rest.pixels


def shades(panel):
    """The picture without hue, in three shades."""
    pixels = Viewer(frame=frame_of(panel)).pixels
    return [sum(pixels[at : at + 3]) // 256 for at in range(0, len(pixels), 3)]


def test_moods_and_states_of_dice_differ_without_colour():
    moods = [Card("meeseeks", "Hello", mood=mood) for mood in range(4)]
    states = ("rolled", "marked", "wanted", "placed", "given")
    for panels in (moods, [DiceRow("", (Die(3, state=state),)) for state in states]):
        assert len({bytes(shades(panel)) for panel in panels}) == len(panels)


def test_the_gauge_of_a_press_names_what_letting_go_would_do():
    viewer = Viewer(frame=frame_of(DARE, press=Press(0, 0.6, 2.5)))
    for seconds, index, line in ((0, 0, "Summon"), (0.6, 1, "Dare"), (1.9, 2, "Menu")):
        before = viewer.pixels
        viewer.wait(seconds)
        assert viewer.lines[-3:] == [*HINTS[:index], f"Let go: {line}", *HINTS[index + 1 :]]
        assert not seconds or viewer.pixels != before
    assert viewer.due is None


def test_the_timer_counts_each_second_and_turns_red_for_the_last_five():
    viewer = Viewer(frame=frame_of(DARE, Hourglass(30), timer=Countdown(30, 30, 30)))
    for left in range(30, 0, -1):
        assert str(left) in viewer.lines
        assert (viewer.display.surface.get_at((6, 100))[:3] == RED) == (left <= 5)
        viewer.wait(1.000001)
    assert viewer.due is None
    assert viewer.ticks <= 150


def test_a_paused_timer_says_so_and_rests():
    viewer = Viewer(frame=SAMPLES["paused"])
    assert viewer.lines[1:3] == ["12", "Paused"]
    assert viewer.due is None


def test_the_time_is_shown_over_the_menu():
    viewer = Viewer(frame=SAMPLES["menu"])
    viewer.wait(10)
    assert "11 s" in viewer.lines
    assert viewer.ticks == 10


def test_time_up_flashes_then_stays_red_and_says_it_once():
    frame = frame_of(Card("dare", "Time's up!"), Hourglass(30, ended=True), events=NEWS)
    viewer = Viewer(frame=frame)
    viewer.wait(0.1)
    corners = []
    for _ in range(8):
        corners.append(viewer.display.surface.get_at((0, 0)).r > 150)
        viewer.wait(0.25)
    assert corners == [True, False] * 3 + [True, True]
    assert viewer.lines.count("Time's up!") == 1
    assert viewer.due is None


def test_dimming_darkens_and_waking_restores():
    viewer = Viewer(frame=SAMPLES["dare"])
    awake = viewer.pixels
    viewer.show(SAMPLES["dare"]._replace(dimmed=True))
    assert max(viewer.pixels) < 128
    viewer.show(SAMPLES["dare"])
    assert viewer.pixels == awake


@pytest.mark.parametrize("size", SIZES[:5])
def test_a_qr_code_has_whole_modules_and_a_quiet_zone(size):
    url = "http://192.168.1.20:8080/#abcdefghijklmnop"
    viewer = Viewer(size, list_of((Choice("Back"),), QrCode(url), Text("Scan to join")))
    modules = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=4)]
    mark = next(mark for mark in viewer.screen.marks if mark.args == (url,))
    pitch, remainder = divmod(mark.w, len(modules))
    assert pitch >= 3 and not remainder
    for y in range(mark.h):
        row = [viewer.display.surface.get_at((mark.x + x, mark.y + y)).r for x in range(mark.w)]
        assert row == [0 if dark else 255 for dark in modules[y // pitch] for _ in range(pitch)]


def test_the_target_is_centred_on_its_place():
    surface = Viewer((401, 301), frame_of(Pattern("target", 0.9, 0.1))).display.surface
    ring = [surface.get_at((360 + dx, 30 + dy))[:3] for dx in (-9, 8) for dy in (-9, 8)]
    assert ring == [RED] * 4


def test_the_test_card_reaches_every_edge():
    surface = Viewer(frame=SAMPLES["test card"]).display.surface
    assert {surface.get_at((x, y))[:3] for x in (0, 319) for y in (0, 239)} == {WHITE}


def test_a_display_that_changes_size_is_laid_out_again():
    viewer = Viewer(frame=SAMPLES["dare"])
    viewer.display._surface = pygame.Surface((240, 320), 0, 32)
    viewer.show(SAMPLES["dare"])
    assert viewer.pixels == Viewer((240, 320), SAMPLES["dare"]).pixels


def test_a_first_frame_loads_nothing_heavy_and_fonts_survive_a_quit():
    program = """
import sys, pygame
from tests.screen.samples import SAMPLES
from tests.screen.viewer import Viewer
Viewer(frame=SAMPLES["gauges"])
assert "segno" not in sys.modules and not pygame.display.get_init() and not pygame.mixer.get_init()
pygame.quit()
assert "Weather Report" in Viewer(frame=SAMPLES["dare"]).lines
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_using_many_sizes_leaves_one_quit_hook(monkeypatch):
    hooks = []
    glyphs._open_font.cache_clear()
    monkeypatch.setattr(pygame, "register_quit", hooks.append)
    for size in range(10, 40):
        assert glyphs.Face(size)["A"].advance
    glyphs._open_font.cache_clear()
    assert len(hooks) == 1


@pytest.mark.parametrize("game", ["box-o-fun", "me-destroys"])
def test_a_picture_painted_ahead_ends_up_the_same_as_one_painted_afresh(game):
    rng = random.Random(1)
    with SimulatedTable(game, "full", seed=2, screen="320x240") as table:
        screen = harness_of(table).screen
        for _ in range(60):
            rng.choice([table.tap, table.tap, table.hold])()
            table.wait(0.5)
            afresh = pygame.Surface((320, 240), 0, 32)
            Painter(afresh).paint(screen.marks)
            shown = screen._display.surface
            assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(afresh, "RGB")
