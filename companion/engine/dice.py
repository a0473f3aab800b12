"""Seeded dice whose whole state is one position, so that it can be saved with every step."""

from collections.abc import Iterable

from companion.engine.prompts import Refusal

_MASK = 2**64 - 1


class BadQueuedDie(Refusal):
    """A queued result does not fit the die that was rolled."""


class Dice:
    def __init__(self, seed: int, position: int = 0, queued: Iterable[int] = ()) -> None:
        self._seed = _mixed(seed & _MASK)
        self.position = position
        self.queued = list(queued)

    def roll(self, sides: int) -> int:
        """Roll a die that the table sees. Queued results come first."""
        seeded = self.below(sides) + 1
        if not self.queued:
            return seeded
        result = self.queued.pop(0)
        if not 1 <= result <= sides:
            raise BadQueuedDie(
                f"A D{sides} cannot roll the queued {result}. Queue results from 1 to {sides}."
            )
        return result

    def below(self, count: int) -> int:
        """Pick from 0 to count - 1 unseen, as a shuffle does. It takes no queued result."""
        self.position += 1
        return _mixed((self._seed + self.position * 0x9E3779B97F4A7C15) & _MASK) * count >> 64


def _mixed(bits: int) -> int:
    """SplitMix64's finaliser. `random.Random` would add 2.5 KB of state to each saved step."""
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
