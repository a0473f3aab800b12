"""Rectangles with smooth round corners."""

from functools import lru_cache

import pygame

from companion.ui.screen.theme import Colour

_TILE_WIDTH, _TILE_HEIGHT = 480, 8
_SMALL_PIXELS = 2500  # less than this is not worth a tile, which takes 15 KiB


def blending(target: pygame.Surface) -> int:
    """pygame's own blend is the quicker at 32 bits, and 16 times slower than SDL's at 16."""
    return 0 if target.get_bitsize() == 32 else pygame.BLEND_ALPHA_SDL2


def rounded(width: int, height: int, colour: Colour, radius: int) -> pygame.Surface:
    sprite = pygame.Surface((width, height), pygame.SRCALPHA)
    fill_rounded(sprite, 0, 0, width, height, colour, radius)
    return sprite


def fill_rounded(
    surface: pygame.Surface, x: int, y: int, w: int, h: int, colour: Colour, radius: int
) -> None:
    _fill(surface, colour, pygame.Rect(x, y + radius, w, h - 2 * radius))
    if not radius:
        return
    corners, blend = disc(colour, radius), blending(surface)
    for top, source_y in ((y, 0), (y + h - radius, radius)):
        _fill(surface, colour, pygame.Rect(x + radius, top, w - 2 * radius, radius))
        surface.blit(corners, (x, top), (0, source_y, radius, radius), blend)
        surface.blit(corners, (x + w - radius, top), (radius, source_y, radius, radius), blend)


def _fill(surface: pygame.Surface, colour: Colour, area: pygame.Rect) -> None:
    """On x86 SDL's fill bypasses the processor's cache, so copying a tile is much quicker."""
    x, y, w, h = area = area.clip(surface.get_clip())
    if w * h < _SMALL_PIXELS or surface.get_bitsize() != 32:
        surface.fill(colour, area)
        return
    tile = _tile(colour)
    for left in range(x, x + w, _TILE_WIDTH):
        for top in range(y, y + h, _TILE_HEIGHT):
            surface.blit(tile, (left, top), (0, 0, x + w - left, y + h - top))


@lru_cache(maxsize=16)
def _tile(colour: Colour) -> pygame.Surface:
    tile = pygame.Surface((_TILE_WIDTH, _TILE_HEIGHT), 0, 32)
    tile.fill(colour)
    return tile


@lru_cache(maxsize=64)
def disc(colour: Colour, radius: int) -> pygame.Surface:
    fine = radius * (4 if radius < 24 else 2)
    large = pygame.Surface((fine * 2, fine * 2), pygame.SRCALPHA)
    large.fill((*colour, 0))  # or the edge would blend toward black
    pygame.draw.circle(large, colour, (fine, fine), fine)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))
