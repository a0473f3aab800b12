"""Single characters from the font that pygame bundles.

Lines are set from these, because the bundled font's kerning opens gaps inside common words.
"""

import os
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

# Font(None, n) would draw at about two thirds of n.
_BUNDLED = os.path.join(os.path.dirname(pygame.__file__), pygame.font.get_default_font())
# What it has of the scripts that need no shaping, as the inside of a regular expression's set.
REPERTOIRE = (
    " -~\xa1-\xac\xae-\u017f\u0192\u0218-\u021b"
    "\u0385-\u038a\u038c\u038e\u038f\u0391-\u03a1\u03a3-\u03ce"
    "\u0400-\u045f\u048c-\u04c4\u04d0-\u04f5"
    "–—‘’‚“”„†‡•…‰‹›€™−√≠≤≥"
)
_MOST_GLYPHS = 400


class Glyph(NamedTuple):
    ink: pygame.Surface  # black, and cropped
    left: int
    top: int  # from the top of the line; a tall accent rises above it
    advance: int


class Face(dict[str, Glyph]):
    """The glyphs of one size, each made when first asked for."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._ascent = _font(size).get_ascent()

    def __missing__(self, character: str) -> Glyph:
        if len(self) >= _MOST_GLYPHS:
            self.clear()
        font = _font(self._size)
        least_x, _, _, most_y, advance = font.metrics(character)[0] or (0, 0, 0, 0, 0)
        drawn = font.render(character if advance else " ", True, (0, 0, 0))
        area = drawn.get_bounding_rect()
        baseline = max(font.get_ascent(), most_y)
        left, top = area.x + min(0, least_x), area.y - baseline + self._ascent
        glyph = self[character] = Glyph(drawn.subsurface(area).copy(), left, top, advance)
        return glyph


@lru_cache(maxsize=16)
def face_of(size: int) -> Face:
    return Face(size)


def _font(size: int) -> pygame.font.Font:
    """One font is resized, as each that is open takes 120 KiB."""
    font = _open_font()
    if font.point_size != size:
        font.point_size = size
    return font


@cache
def _open_font() -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_open_font.cache_clear)  # using a font after pygame.quit() is a crash
    return pygame.font.Font(_BUNDLED)
