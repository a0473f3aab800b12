"""A Request's slots, and the ways that dice can go into them.

A slot holds 0 while it is empty, a face for a die, or minus a face for a Meeseeks' value.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from companion.games.box_o_fun.model.needs import ANY_FACE, Group
from companion.games.box_o_fun.model.odds import chance

FIRST_ROLL = 5

# For each group of the Request, the face and the number of slots to fill with it.
Placement: TypeAlias = tuple[tuple[int, int], ...]
_NONE = (0, 0)


class RequestSlots(NamedTuple):
    """One player's Request and all that they could put on it."""

    groups: tuple[Group, ...]
    slots: tuple[int, ...]
    hand: tuple[int, ...] = ()  # the loose dice
    values: tuple[int, ...] = ()  # of Meeseeks that are not in a slot

    def by_group(self) -> Iterator[tuple[Group, tuple[int, ...]]]:
        start = 0
        for group in self.groups:
            yield group, self.slots[start : start + group.size]
            start += group.size

    def missing(self) -> tuple[Group, ...]:
        """Each group's open slots. A chosen face lasts only while its group holds something."""
        return _missing(self.groups, self.slots)

    def complete(self) -> bool:
        return 0 not in self.slots

    def first_roll(self) -> int:
        return max(FIRST_ROLL - dice_in(self.slots), 0)

    def wants(self, face: int) -> bool:
        """Whether one more die showing `face` would fill a slot or match a loose one."""
        missing = self.missing()
        for group in missing:
            if group.face == face:
                return group.size > 0
        free = any(group.face == ANY_FACE for group in missing)
        return free and face in self.hand + self.values

    def after(self, placement: Placement) -> "RequestSlots":
        """Values go in before dice: they cannot be stolen, and leave a die to roll."""
        hand, values, slots = list(self.hand), list(self.values), list(self.slots)
        start = 0
        for group, (face, count) in zip(self.groups, placement, strict=True):
            for _ in range(count):
                source = values if face in values else hand
                source.remove(face)
                slots[slots.index(0, start)] = -face if source is values else face
            start += group.size
        return RequestSlots(self.groups, tuple(slots), tuple(hand), tuple(values))


def dice_in(slots: Sequence[int]) -> int:
    return sum(slot > 0 for slot in slots)


@lru_cache(maxsize=256)
def _missing(groups: tuple[Group, ...], slots: tuple[int, ...]) -> tuple[Group, ...]:
    return tuple(
        Group(group.face or max(map(abs, filled)), filled.count(0))
        for group, filled in RequestSlots(groups, slots).by_group()
    )


@lru_cache(maxsize=16)
def placements(board: RequestSlots) -> tuple[Placement, ...]:
    """Every different legal placement, placing nothing included, the best first.

    The best leaves the highest chance that a first roll alone would complete the Request.
    With fixed faces that is always the one that fills most slots.
    """
    missing = board.missing()
    supply = board.hand + board.values
    open_faces = sorted(set(supply) - {group.face for group in missing}, reverse=True)
    choices = [
        [
            *(
                (face, count)
                for face in ([group.face] if group.face else open_faces)
                for count in range(min(group.size, supply.count(face)), 0, -1)
            ),
            _NONE,
        ]
        for group in missing
    ]
    found = list(product(*choices))
    if len(missing) == 2 and missing[0].face == missing[1].face == ANY_FACE:
        twins = missing[0].size == missing[1].size
        found = [
            (first, second)
            for first, second in found
            if (first[0] != second[0] or first == _NONE) and not (twins and first < second)
        ]
    found.sort(key=lambda placement: -sum([count for _, count in placement]))
    if board.groups[0].face == ANY_FACE:
        dice = board.first_roll()
        found.sort(key=lambda placement: -_chance_after(missing, dice, board.values, placement))
    return tuple(found)


def _chance_after(
    missing: tuple[Group, ...], dice: int, values: tuple[int, ...], placement: Placement
) -> float:
    shape = []
    for group, (face, count) in zip(missing, placement, strict=True):
        dice -= max(count - values.count(face), 0)
        shape.append((bool(face or group.face), group.size - count))
    return _chance_of_shape(tuple(shape), max(dice, 0))


@lru_cache(maxsize=256)
def _chance_of_shape(shape: tuple[tuple[bool, int], ...], dice: int) -> float:
    """Which faces were chosen makes no difference, so few cases are ever worked out."""
    groups = (Group(face * chosen, size) for face, (chosen, size) in enumerate(shape, 1))
    return chance(tuple(groups), dice)
