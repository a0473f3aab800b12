"""The keys along the bottom. They say what each gesture does, and are the gauge of a press."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine.view import Text, View
from companion.table.frame import Controls, Press
from companion.table.inputs import GestureName
from companion.ui.screen.art import emblems
from companion.ui.screen.lettering import line_height, width_of, wrap
from companion.ui.screen.marks import CENTRE, Area, Mark, label, paragraph, rounded_rect
from companion.ui.screen.theme import (
    GREEN,
    INK,
    MUTED,
    PINK,
    RAISED,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
    Scale,
    mix,
)

READ_ON = "Read on"
_LET_GO = "Let go"
_NOTHING = "nothing"
_SPILLED = "See above"
_CAPTIONS = {"tap": "Tap", "hold": "Hold", "long": "Long hold"}
_COLOURS = {"tap": GREEN, "hold": VIOLET, "success": GREEN, "failure": PINK}
_SIGNS = {"success": emblems.tick, "failure": emblems.cross}
_MOST_LINES = 3


class KeyHint(NamedTuple):
    gesture: GestureName
    text: str
    size: int
    lines: tuple[str, ...]
    area: Area
    verdict: str = ""


class Hints(NamedTuple):
    keys: tuple[KeyHint, ...]
    top: int
    spilled: tuple[Text, ...]  # hints too long for their keys, to be paged with the panels


def verdicts_of(view: View, controls: Controls) -> tuple[str, str]:
    """Which outcome a tap gives, and which a hold. Each is empty if it gives neither."""
    if controls.rows or not view.prompts:
        return "", ""
    held = (prompt.verdict for prompt in view.prompts if prompt.place == "hold")
    return view.prompts[0].verdict, next(held, "")


@lru_cache(maxsize=32)
def lay_hints(
    tap: str, hold: str, size: tuple[int, int], scale: Scale, verdicts: tuple[str, str] = ("", "")
) -> Hints:
    gap = scale.gap
    across = size[0] - 2 * gap
    menu = width_of(_CAPTIONS["long"].upper(), scale.tiny) + 2 * gap
    stacked = size[1] >= max(size[0] * 1.3, scale.body * 20)  # the tap key has a row of its own
    texts = [tap or _NOTHING, hold or _NOTHING]
    spilled = []
    while True:
        for type_size in (scale.body, scale.small):
            sizes = [scale.small if text == _NOTHING else type_size for text in texts]
            if stacked:
                widths = [across, across - menu - gap]
            else:
                widths = _shares(texts, sizes, across - menu - 2 * gap, scale)
            lines = [wrap(texts[i], sizes[i], widths[i] - 2 * gap) for i in (0, 1)]
            if max(map(len, lines)) <= 1:
                break
        longer = int(len(lines[1]) > len(lines[0]))
        if len(lines[longer]) <= _MOST_LINES - stacked:
            break
        spilled.append(Text(f"{('Tap', 'Hold')[longer]}: {texts[longer]}"))
        texts[longer] = _SPILLED

    frame = line_height(scale.tiny) + gap + gap // 2
    heights = [
        frame + max(line_height(scale.body), len(key) * line_height(scale.small)) for key in lines
    ]
    low = heights[1] if stacked else max(heights)
    y = size[1] - gap - low
    if stacked:
        first = (gap, y - gap - heights[0], across, heights[0])
        second = (gap, y, widths[1], low)
    else:
        first = (gap, y, widths[0], low)
        second = (2 * gap + widths[0], y, widths[1], low)
    keys = (
        KeyHint("tap", texts[0], sizes[0], lines[0], first, verdicts[0]),
        KeyHint("hold", texts[1], sizes[1], lines[1], second, verdicts[1]),
        KeyHint("long", "Menu", type_size, ("Menu",), (size[0] - gap - menu, y, menu, low)),
    )
    return Hints(keys, first[1], tuple(spilled))


def _shares(texts: list[str], sizes: list[int], width: int, scale: Scale) -> list[int]:
    """Split `width` between the tap and hold keys: evenly if both then fit, else by need."""
    pad = 2 * scale.gap
    least = (width_of(READ_ON, scale.small), width_of(_LET_GO.upper(), scale.tiny))
    tap, hold = (max(width_of(texts[i], sizes[i]), least[i]) + pad for i in (0, 1))
    if tap + hold <= width:
        tap = min(max(tap, width * 11 // 20), width - hold)
    elif hold <= width * 2 // 5:
        tap = width - hold
    else:
        tap = min(tap, max(width * 2 // 5, min(width * 3 // 5, width * tap // (tap + hold))))
    words = [
        max([least[i], *(width_of(word, sizes[i]) for word in texts[i].split())]) + pad
        for i in (0, 1)
    ]
    if sum(words) <= width:  # no word need be split
        tap = min(max(tap, words[0]), width - words[1])
    return [tap, width - tap]


def stage_of(press: Press, now: float) -> tuple[GestureName, float]:
    """What letting go would do, and how near the press is to becoming the next gesture."""
    if now < press.hold_at:
        return "tap", (now - press.since) / max(press.hold_at - press.since, 1e-6)
    if now < press.long_at:
        return "hold", (now - press.hold_at) / (press.long_at - press.hold_at)
    return "long", 1.0


def hint_marks(
    hints: Hints, scale: Scale, read_on: bool, stage: tuple[GestureName, float] | None
) -> list[Mark]:
    """The key that letting go would press is white, and fills as the next one comes nearer."""
    marks: list[Mark] = []
    for key in hints.keys:
        if read_on and key.gesture == "tap":
            fits = width_of(READ_ON, scale.body) <= key.area[2] - 2 * scale.gap
            size = scale.body if fits else scale.small
            key = key._replace(text=READ_ON, lines=(READ_ON,), size=size, verdict="")
        if stage and stage[0] == key.gesture:
            gauge = rounded_rect(key.area, YELLOW, 2 * scale.gap)
            filled = gauge._replace(crop=(0, 0, int(gauge.w * max(0.0, stage[1])), gauge.h))
            marks += [rounded_rect(key.area, WHITE, 2 * scale.gap), filled]
            marks += _words(key, _LET_GO, INK, scale)
        else:
            marks += _resting(key, scale)
    return marks


@lru_cache(maxsize=32)
def _resting(key: KeyHint, scale: Scale) -> tuple[Mark, ...]:
    x, y, w, h = key.area
    gap = scale.gap
    quiet = key.gesture == "long" or key.text == _NOTHING
    colour, ink = (RAISED, MUTED) if quiet else (_COLOURS[key.verdict or key.gesture], INK)
    return (
        rounded_rect((x, y + h - 4 * gap, w, 4 * gap), mix(colour, INK, 0.45), 2 * gap),
        rounded_rect((x, y, w, h - gap // 2 - 1), colour, 2 * gap),
        *_words(key, _CAPTIONS[key.gesture], ink, scale),
    )


def _words(key: KeyHint, caption: str, ink: Colour, scale: Scale) -> list[Mark]:
    x, y, w, h = key.area
    middle, top = x + w // 2, y + scale.gap // 2
    heading = label(caption.upper(), scale.tiny, ink, middle, top, CENTRE, f"{caption}: {key.text}")
    top += heading.h
    top += (y + h - scale.gap - top - len(key.lines) * line_height(key.size)) // 2
    words = paragraph(key.lines, key.size, ink, middle, top, CENTRE, "")
    return [heading, *words, *_signs(key, heading, ink, scale)]


def _signs(key: KeyHint, heading: Mark, ink: Colour, scale: Scale) -> list[Mark]:
    """A tick or a cross each side of the caption, where they take no room from the words."""
    if not key.verdict:
        return []
    side, y = heading.h, key.area[1] + scale.gap // 2
    places = (heading.x - side - scale.gap // 2, heading.x + heading.w + scale.gap // 2)
    return [Mark(x, y, side, side, _SIGNS[key.verdict], (ink,)) for x in places]
