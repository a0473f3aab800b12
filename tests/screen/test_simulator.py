import pygame
import pytest

from companion.devices.pico.preview import HourglassPreview
from companion.table.frame import Countdown
from companion.table.inputs import Gesture, Key, Quit
from companion.table.part import PartFault
from companion.ui.screen.simulator import Simulator
from tests.screen.samples import SAMPLES, SETTINGS


class Desktop:
    def __init__(self, size=(480, 320)):
        self.posted, self.pin = [], []
        self.lamp, self.leds = 0.0, [0.0] * 8
        self.now, self.frame = 0.0, SAMPLES["dare"]
        self.simulator = Simulator(
            size,
            self.posted.append,
            lambda down: self.pin.append((down, self.now)),
            lambda: self.lamp,
            lambda: self.leds,
            HourglassPreview(SETTINGS),
            unseen=True,
        )
        self.simulator.show(self.frame, 0.0)

    def send(self, *events):
        for kind, details in events:
            pygame.event.post(pygame.event.Event(kind, details))
        end = self.now + 0.2
        while self.now < end:
            self.now = self.simulator.tick(self.frame, self.now)

    @property
    def levels(self):
        return [down for down, _ in self.pin]

    @property
    def pixels(self):
        return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


@pytest.fixture
def desktop():
    opened = Desktop()
    yield opened
    opened.simulator.close()


def key(code, down=True, mod=0):
    return pygame.KEYDOWN if down else pygame.KEYUP, {"key": code, "mod": mod}


def mouse(position, down):
    kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
    return kind, {"pos": position, "button": pygame.BUTTON_LEFT}


def test_a_window_that_nobody_could_see_is_a_fault():
    with pytest.raises(PartFault, match="no desktop"):
        Simulator((480, 320), print, print, float, list, None)


def test_a_click_within_one_poll_outlasts_the_debounce(desktop):
    centre = desktop.simulator.surround.button.center
    desktop.send(mouse(centre, True), mouse(centre, False))
    assert desktop.levels == [True, False]
    assert desktop.pin[1][1] - desktop.pin[0][1] > SETTINGS.number("times.debounce")


def test_the_button_is_down_while_either_the_mouse_or_space_holds_it(desktop):
    centre = desktop.simulator.surround.button.center
    desktop.send(key(pygame.K_SPACE), mouse(centre, True), key(pygame.K_SPACE, False))
    assert desktop.levels == [True]
    desktop.send(mouse((0, 0), False))
    assert desktop.levels == [True, False]


def test_losing_focus_releases_the_button(desktop):
    desktop.send(key(pygame.K_SPACE), (pygame.WINDOWFOCUSLOST, {}))
    assert desktop.levels == [True, False]


def test_keys_and_closing(desktop):
    codes = (pygame.K_UP, pygame.K_DOWN, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_BACKSPACE)
    desktop.send(
        *map(key, (*codes, pygame.K_TAB, pygame.K_z)),
        key(pygame.K_TAB, mod=pygame.KMOD_LALT),
        key(pygame.K_z, mod=pygame.KMOD_LCTRL),
        key(pygame.K_y, mod=pygame.KMOD_LCTRL),
        (pygame.TEXTINPUT, {"text": "é "}),
        (pygame.QUIT, {}),
    )
    names = ("up", "down", "enter", "back", "erase", "menu", "undo", "redo", "é")
    assert desktop.posted == [*map(Key, names), Quit()]


@pytest.mark.parametrize("size", [(240, 240), (480, 320), (1920, 1080)])
def test_a_click_on_the_screen_is_a_touch_at_any_zoom(size):
    desktop = Desktop(size)
    area = desktop.simulator.surround.screen
    place = (area.right - area.w // 20, area.bottom - area.h // 20)
    desktop.send(mouse(place, True), mouse(place, False))
    window, room = pygame.display.get_window_size(), pygame.display.get_desktop_sizes()[0]
    desktop.simulator.close()
    assert desktop.posted[-1] == Gesture("long", "p1")
    assert desktop.pin == []
    assert window[0] <= room[0] and window[1] <= room[1]


def test_the_lamp_the_leds_and_the_hourglass_are_shown(desktop):
    desktop.frame = desktop.frame._replace(timer=Countdown(30, 30, None))
    desktop.send()
    pictures = {desktop.pixels}
    for name, value in (
        ("lamp", 1.0),
        ("leds", [1.0] * 3 + [0.0] * 5),
        ("frame", desktop.frame._replace(timer=Countdown(30, 10, None))),
    ):
        setattr(desktop, name, value)
        desktop.now += 60 - desktop.now % 60  # the same moment of any slow pulse
        desktop.send()
        pictures.add(desktop.pixels)
    assert len(pictures) == 4
