"""Turns a keyboard's or a clicker's keys into the table's inputs. Letters are as on QWERTY."""

from collections.abc import Callable

from companion.devices.input.evdev import EV_KEY, PRESSED, RELEASED, REPEATED
from companion.table.inputs import ButtonName, Edge, Key, Post, SourceLost

_SPACE = 57
# Presenters send page or arrow keys, and camera remotes a volume key.
BUTTON_KEYS: dict[int, ButtonName] = {
    _SPACE: "main",
    109: "main",  # page down
    106: "main",  # right
    115: "main",  # volume up
    163: "main",  # next track
    164: "main",  # play
    104: "back",  # page up
    105: "back",  # left
    165: "back",  # previous track
}
MEDIA_KEYS = frozenset({115, 163, 164, 165})
_NAMED_KEYS = {
    1: "back",
    14: "erase",
    15: "menu",  # tab
    28: "enter",
    96: "enter",
    103: "up",
    108: "down",
    127: "menu",
}
_REPEATING = {"up", "down", "erase"}
_SHIFT, _CONTROL, _ALT = {42, 54}, {29, 97}, {56, 100}
_WITH_CONTROL = {44: "undo", 21: "redo"}  # z and y
_ROWS = (
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'", 'ASDFGHJKL:"'),
    (44, "zxcvbnm,./", "ZXCVBNM<>?"),
    (71, "789-456+1230", "789-456+1230"),  # the number pad
)
_CHARACTERS = {
    first + offset: pair
    for first, plain, shifted in _ROWS
    for offset, pair in enumerate(zip(plain, shifted, strict=True))
}
USED_KEYS = frozenset({*BUTTON_KEYS, *_NAMED_KEYS, *_CHARACTERS})


class Keyboard:
    def __init__(
        self,
        source: str,
        post: Post,
        entry: Callable[[], str],
        ignored: frozenset[int] = frozenset(),
    ) -> None:
        """`entry` gives the id of the prompt that is being spelled, or nothing."""
        self._source = source
        self._post = post
        self._entry = entry
        self._ignored = ignored
        self._typed_into = ""
        self._modifiers: set[int] = set()
        self._buttons_down: set[int] = set()

    def handle(self, kind: int, code: int, value: int, at: float) -> None:
        if kind != EV_KEY or code in self._ignored:
            return
        if code in _SHIFT | _CONTROL | _ALT:
            (self._modifiers.discard if value == RELEASED else self._modifiers.add)(code)
        elif code == _SPACE and value == PRESSED and self._is_typing():
            self._post(Key(" ", at))
        elif code in BUTTON_KEYS:
            self._move_button(code, value, at)
        elif value != RELEASED and (name := self._name_of(code)):
            if len(name) == 1:
                self._typed_into = self._entry()
            if value != REPEATED or name in _REPEATING:
                self._post(Key(name, at))

    def lose_track(self) -> None:
        self._modifiers.clear()
        if self._buttons_down:
            self._buttons_down.clear()
            self._post(SourceLost(self._source))

    def _is_typing(self) -> bool:
        """The space bar is the button, except between the words of a name being typed."""
        return self._typed_into != "" and self._typed_into == self._entry()

    def _move_button(self, code: int, value: int, at: float) -> None:
        button = BUTTON_KEYS[code]
        was_down = self._is_down(button)
        if value == PRESSED:
            self._buttons_down.add(code)
        elif value == RELEASED:
            self._buttons_down.discard(code)
        if self._is_down(button) != was_down:
            self._post(Edge(self._source, not was_down, at, button))

    def _is_down(self, button: ButtonName) -> bool:
        return any(BUTTON_KEYS[code] == button for code in self._buttons_down)

    def _name_of(self, code: int) -> str | None:
        if self._modifiers & _ALT:
            return None
        if self._modifiers & _CONTROL:
            return _WITH_CONTROL.get(code)
        if code in _CHARACTERS:
            return _CHARACTERS[code][bool(self._modifiers & _SHIFT)]
        return _NAMED_KEYS.get(code)
