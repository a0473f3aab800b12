"""The keys along the bottom. They say what each gesture does, and are the gauge of a press."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine.view import Text, View
from companion.table.frame import Controls, Press
from companion.table.inputs import GestureName
from companion.text.messages import joined, labelled, msg_in
from companion.ui.screen.art import emblems
from companion.ui.screen.lettering import largest_size, line_height, width_of, wrap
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

# Translators: these stand on narrow keys, so keep each to about nine letters.
_READ_ON = msg_in("key", "Read on")
_LET_GO = msg_in("key", "Let go")
_NOTHING = msg_in("key", "nothing")
_SPILLED = msg_in("key", "See above")
_MENU = msg_in("key", "Menu")
_CAPTIONS = {
    "tap": msg_in("key", "Tap"),
    "hold": msg_in("key", "Hold"),
    "long": msg_in("key", "Long hold"),
}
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
    quiet: bool = False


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


def hint_lines(tap: str, hold: str) -> str:
    """For a screen with no room for the keys."""
    said = (_said("tap", tap), _said("hold", hold or _NOTHING), _said("long", _MENU))
    return joined("\n", said)


def _said(gesture: GestureName, text: str) -> str:
    return labelled(_CAPTIONS[gesture], text)


@lru_cache(maxsize=32)
def lay_hints(
    tap: str, hold: str, size: tuple[int, int], scale: Scale, verdicts: tuple[str, str] = ("", "")
) -> Hints:
    gap = scale.gap
    across = size[0] - 2 * gap
    menu_label = scale.word(_MENU)
    menu = max(_caption_width("long", scale), width_of(menu_label, scale.small)) + 2 * gap
    stacked = size[1] >= max(size[0] * 1.3, scale.body * 20)  # the tap key has a row of its own
    texts = [tap or scale.word(_NOTHING), hold or scale.word(_NOTHING)]
    spilled = []
    while True:
        for type_size in (scale.body, scale.small):
            sizes = [type_size if text else scale.small for text in (tap, hold)]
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
        spilled.append(Text(scale.word(_said("hold" if longer else "tap", texts[longer]))))
        if texts[longer] == scale.word(_SPILLED):  # even that is too long for its key
            spilled.pop()
            break
        texts[longer] = scale.word(_SPILLED)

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
    menu_size = largest_size(menu_label, (type_size, scale.small), menu - gap, low)
    last = (size[0] - gap - menu, y, menu, low)
    keys = (
        KeyHint("tap", texts[0], sizes[0], lines[0], first, verdicts[0], not tap),
        KeyHint("hold", texts[1], sizes[1], lines[1], second, verdicts[1], not hold),
        KeyHint("long", menu_label, menu_size, (menu_label,), last, quiet=True),
    )
    return Hints(keys, first[1], tuple(spilled))


def _caption_width(gesture: GestureName, scale: Scale) -> int:
    captions = (_CAPTIONS[gesture], _LET_GO)
    return max(width_of(scale.word(caption).upper(), scale.tiny) for caption in captions)


def _shares(texts: list[str], sizes: list[int], width: int, scale: Scale) -> list[int]:
    """Split `width` between the tap and hold keys: evenly if both then fit, else by need."""
    pad = 2 * scale.gap
    read_on = width_of(scale.word(_READ_ON), scale.small)
    least = (max(read_on, _caption_width("tap", scale)), _caption_width("hold", scale))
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
    elif sum(least) + 2 * pad <= width:
        tap = min(max(tap, least[0] + pad), width - least[1] - pad)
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
            text = scale.word(_READ_ON)
            fits = width_of(text, scale.body) <= key.area[2] - 2 * scale.gap
            size = scale.body if fits else scale.small
            key = key._replace(text=text, lines=(text,), size=size, verdict="", quiet=False)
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
    colour, ink = (RAISED, MUTED) if key.quiet else (_COLOURS[key.verdict or key.gesture], INK)
    return (
        rounded_rect((x, y + h - 4 * gap, w, 4 * gap), mix(colour, INK, 0.45), 2 * gap),
        rounded_rect((x, y, w, h - gap // 2 - 1), colour, 2 * gap),
        *_words(key, _CAPTIONS[key.gesture], ink, scale),
    )


def _words(key: KeyHint, caption: str, ink: Colour, scale: Scale) -> list[Mark]:
    x, y, w, h = key.area
    middle, top = x + w // 2, y + scale.gap // 2
    says = scale.word(labelled(caption, key.text))
    heading = label(scale.word(caption).upper(), scale.tiny, ink, middle, top, CENTRE, says)
    top += line_height(scale.tiny)
    top += (y + h - scale.gap - top - len(key.lines) * line_height(key.size)) // 2
    words = paragraph(key.lines, key.size, ink, middle, top, CENTRE, "")
    return [heading, *words, *_signs(key, heading, ink, scale)]


def _signs(key: KeyHint, heading: Mark, ink: Colour, scale: Scale) -> list[Mark]:
    """A tick or a cross each side of the caption, where they take no room from the words."""
    side, y = line_height(scale.tiny), key.area[1] + scale.gap // 2
    if not key.verdict or heading.w + 2 * side + scale.gap > key.area[2]:
        return []
    places = (heading.x - side - scale.gap // 2, heading.x + heading.w + scale.gap // 2)
    return [Mark(x, y, side, side, _SIGNS[key.verdict], (ink,)) for x in places]
