"""A QR code, with whole-pixel modules and the quiet zone that scanners need."""

from functools import lru_cache

import pygame

from companion.engine.view import QrCode, Text
from companion.ui.screen.marks import Mark
from companion.ui.screen.panels.room import Room, Strip
from companion.ui.screen.panels.words import lay_text

QUIET_ZONE = 4


@lru_cache(maxsize=4)
def _modules(text: str) -> tuple[bytes, ...]:
    """Rows of 1 for dark and 0 for light, quiet zone included; none if no code can hold `text`."""
    import segno

    try:
        code = segno.make(text, micro=False)
    except ValueError:
        return ()
    return tuple(bytes(row) for row in code.matrix_iter(border=QUIET_ZONE))


def _picture(width: int, height: int, text: str) -> pygame.Surface:
    rows = _modules(text)
    shades = b"".join(b"\0\0\0" if dark else b"\xff\xff\xff" for row in rows for dark in row)
    small = pygame.image.frombuffer(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale(small, (width, height))


def qr_mark(code: QrCode, area: pygame.Rect) -> Mark | None:
    """The largest drawing that fits in the middle of `area`, if any does."""
    count = len(_modules(code.text))
    side = count and min(area.size) // count * count
    if not side:
        return None
    return Mark(
        area.centerx - side // 2, area.centery - side // 2, side, side, _picture, (code.text,)
    )


def lay_qr(code: QrCode, room: Room) -> list[Strip]:
    area = pygame.Rect(0, 0, room.width, min(room.width, room.height))
    mark = qr_mark(code, area)
    return lay_text(Text(code.text), room) if mark is None else [Strip(area.h, [mark])]
