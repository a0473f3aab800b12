"""Puts marks on a surface, touching only the pixels that differ from the last picture."""

from collections import OrderedDict

import pygame

from companion.ui.screen.art.rounded_rect import blending, fill_rounded, rounded
from companion.ui.screen.lettering import render
from companion.ui.screen.marks import Mark

_LEAST_CACHE_PIXELS = 160_000
_LARGE_SLAB_PIXELS = 2500  # quicker to fill than to blend, and not worth keeping
_DIMMED = (100, 100, 100)


class _Sprites:
    """The sprites last used, up to a number of pixels."""

    def __init__(self, pixels: int) -> None:
        self._kept: OrderedDict[object, pygame.Surface] = OrderedDict()
        self._spare = pixels

    def of(self, mark: Mark) -> pygame.Surface:
        key = mark[2:6]
        sprite = self._kept.get(key)
        if sprite is not None:
            self._kept.move_to_end(key)
            return sprite
        sprite = self._kept[key] = mark.art(mark.w, mark.h, *mark.args)
        self._spare -= _cost(sprite)
        while self._spare < 0:
            self._spare += _cost(self._kept.popitem(last=False)[1])
        return sprite


class Painter:
    """The first mark of every picture must be a rectangle that covers the surface."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self._shown: dict[Mark, pygame.Rect] = {}
        self._dimmed = False
        pixels = max(_LEAST_CACHE_PIXELS, surface.get_width() * surface.get_height())
        # Apart, or a stream of cheap new lines would push out the costly drawings.
        self._drawings, self._lines = _Sprites(pixels), _Sprites(pixels // 4)

    def paint(self, marks: list[Mark], dimmed: bool = False) -> list[pygame.Rect]:
        """Return the areas that were drawn."""
        old = self._shown if dimmed == self._dimmed else {}
        new: dict[Mark, pygame.Rect] = {}
        changed = []
        for mark in marks:
            area = old.pop(mark, None)
            if area is None:
                area = new.get(mark)
            if area is None:
                area = _bounds(mark)
                changed.append(area)
            new[mark] = area
        changed += old.values()
        self._shown, self._dimmed = new, dimmed
        if not changed:
            return []
        marks, bounds = list(new), list(new.values())
        patches = _patches(changed)
        for patch in patches:
            self._repaint(patch, [marks[index] for index in patch.collidelistall(bounds)])
            if dimmed:
                self.surface.fill(_DIMMED, patch, pygame.BLEND_RGB_MULT)
        return patches

    def understudy(self) -> "Painter":
        """A painter of an unseen surface like this one, which shares these sprites."""
        other = Painter(pygame.Surface(self.surface.get_size(), 0, self.surface))
        other._drawings, other._lines = self._drawings, self._lines
        return other

    def adopt(self, other: "Painter") -> pygame.Rect:
        """Take over another's picture, so that `paint` has only the differences left to do."""
        self._shown, self._dimmed = dict(other._shown), other._dimmed
        return self.surface.blit(other.surface, (0, 0))

    def _repaint(self, patch: pygame.Rect, marks: list[Mark]) -> None:
        surface, blend = self.surface, blending(self.surface)
        surface.set_clip(patch)
        for mark in marks:
            x, y, w, h, art, args, _, _, crop = mark
            if crop:
                surface.set_clip(patch.clip(self._shown[mark]))
            if art is rounded and w * h > _LARGE_SLAB_PIXELS:
                fill_rounded(surface, x, y, w, h, *args)  # type: ignore[arg-type]
            else:
                sprite = (self._lines if art is render else self._drawings).of(mark)
                surface.blit(sprite, (x, y), (0, 0, w, h), blend)
            if crop:
                surface.set_clip(patch)
        surface.set_clip(None)


def _cost(sprite: pygame.Surface) -> int:
    return sprite.get_width() * sprite.get_height() + 200  # the key and the bookkeeping


def _bounds(mark: Mark) -> pygame.Rect:
    if mark.crop is None:
        return pygame.Rect(mark[:4])
    return pygame.Rect(mark.crop).move(mark.x, mark.y)


def _patches(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover `areas` and do not overlap."""
    patches: list[pygame.Rect] = []
    for area in filter(None, areas):
        while (index := area.collidelist(patches)) >= 0:
            area = area.union(patches.pop(index))
        patches.append(area)
    return patches
