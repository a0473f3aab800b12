"""Maps with their titles and legends, one above another, as a PNG."""

from collections.abc import Sequence
from io import BytesIO

import pygame

from companion.engine.view import BoardMap, Text
from companion.ui.screen.marks import Mark, moved, rounded_rect
from companion.ui.screen.painter import Painter
from companion.ui.screen.panels.board_map import legend_of, map_mark
from companion.ui.screen.panels.room import BARE, Room, Strip
from companion.ui.screen.panels.words import lay_text
from companion.ui.screen.theme import NIGHT, scale_for

_WIDTH, _MARGIN = 1000, 20


def map_sheet(maps: Sequence[tuple[str, BoardMap]]) -> bytes:
    scale, side = scale_for(640, 480), _WIDTH - 2 * _MARGIN
    room = Room(side, side, scale, scale.body, BARE)
    marks: list[Mark] = []
    y = _MARGIN
    for title, board in maps:
        picture = map_mark(board, pygame.Rect(0, 0, side, side), scale)._replace(y=0)
        strips = [*lay_text(Text(title), room), Strip(picture.h + scale.gap, [picture])]
        for strip in (*strips, *(s for text in legend_of(board) for s in lay_text(text, room))):
            marks += moved(strip.marks, _MARGIN, y)
            y += strip.height
        y += _MARGIN
    sheet, file = pygame.Surface((_WIDTH, y), 0, 32), BytesIO()
    Painter(sheet).paint([rounded_rect(sheet.get_rect(), NIGHT), *marks])
    pygame.image.save(sheet, file, "map.png")
    return file.getvalue()
