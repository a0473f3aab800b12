"""Giving back the memory that Python and glibc would keep for later."""

import ctypes
import gc

from companion.table.frame import Frame
from companion.table.part import Part

FRAMES_BETWEEN_SWEEPS = 50
PAUSE_SECONDS = 0.4  # by when the frame has reached the phones, and its pictures are at rest
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LIBC = ctypes.CDLL(None)


def return_large_blocks() -> None:
    """Left alone, glibc learns to keep freed sprites and sounds, which costs over 1 MiB."""
    if mallopt := getattr(_LIBC, "mallopt", None):  # macOS has none
        mallopt(_M_MMAP_THRESHOLD, 32 * 1024)
        mallopt(_M_ARENA_MAX, 1)


def sweep() -> None:
    """Python keeps 2,000 dead tuples of each length, over 1 MiB, until a full collection."""
    gc.collect()
    if malloc_trim := getattr(_LIBC, "malloc_trim", None):
        malloc_trim(0)


class Sweeper(Part):
    """Sweeps now and then, in a pause: a sweep stops every thread, the phones' server too."""

    def __init__(self) -> None:
        self._frames = 0

    def show(self, frame: Frame, now: float) -> float | None:
        self._frames += 1
        busy = frame.press or (frame.timer and frame.timer.running)
        return now + PAUSE_SECONDS if self._frames >= FRAMES_BETWEEN_SWEEPS and not busy else None

    def tick(self, frame: Frame, now: float) -> None:
        self._frames = 0
        sweep()
