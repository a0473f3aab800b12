"""Work for the disk, and who does it: the caller, or threads that leave the caller free."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from companion.storage.errors import NotSaved

# Somebody waits for a read or a save. A chore is one sync that nobody waits for. These three use
# the one writing connection, in order. A copy is many syncs, and has a connection of its own.
DiskCallKind: TypeAlias = Literal["read", "save", "chore", "copy"]

# A good card is done by now, and then there was nothing else worth doing or showing.
LINGER_SECONDS = 0.015

_T = TypeVar("_T")


class DiskCall(Generic[_T]):
    _result: _T

    def __init__(self, kind: DiskCallKind, work: Callable[[], _T]) -> None:
        self.kind = kind
        self._work = work
        self._error: Exception | None = None
        self._unfinished = threading.Lock()
        self._unfinished.acquire()

    @property
    def done(self) -> bool:
        return not self._unfinished.locked()

    def run(self) -> None:
        try:
            self._result = self._work()
        except Exception as error:
            self._error = error
        finally:
            self._unfinished.release()

    def wait(self, seconds: float) -> None:
        if self._unfinished.acquire(timeout=seconds):
            self._unfinished.release()

    def result(self) -> _T:
        """Blocks until there is one."""
        with self._unfinished:
            if self._error:
                raise self._error
            return self._result


class Workers:
    """Does each job at once, which keeps a simulated table deterministic."""

    def start(self, disk_call: DiskCall[Any]) -> None:
        disk_call.run()

    def linger(self, disk_call: DiskCall[Any]) -> None:
        disk_call.wait(LINGER_SECONDS)

    def close(self) -> None:
        """Every job has finished, and no more will come."""


class ThreadedWorkers(Workers):
    def __init__(self, on_done: Callable[[], None]) -> None:
        """`on_done` is called on the thread that did the job."""
        self._on_done = on_done
        self._in_order: SimpleQueue[DiskCall[Any] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="storage", daemon=True).start()

    def start(self, disk_call: DiskCall[Any]) -> None:
        if disk_call.kind == "copy":
            threading.Thread(target=self._run, args=(disk_call,), name="spare", daemon=True).start()
        else:
            self._in_order.put(disk_call)

    def close(self) -> None:
        self._in_order.put(None)

    def _serve(self) -> None:
        while disk_call := self._in_order.get():
            self._run(disk_call)

    def _run(self, disk_call: DiskCall[Any]) -> None:
        disk_call.run()
        self._on_done()


class Scheduler:
    """Starts one job that nobody waits for at a time, so that few syncs come before a save."""

    def __init__(self) -> None:
        self.workers = Workers()
        # What the caller does until a job is done. It is told what the wait is for.
        self.meanwhile: Callable[[DiskCall[Any], DiskCallKind], None] = lambda disk_call, purpose: (
            None
        )
        self._background: DiskCall[None] | None = None

    def do(self, kind: DiskCallKind, work: Callable[[], _T]) -> _T:
        # A chore can find the file replaced, and then `work` is for a game that has gone.
        if self._background and self._background.kind == "chore":
            self._wait(self._background, kind)
            self.collect()
        self.workers.start(disk_call := DiskCall(kind, work))
        self._wait(disk_call, kind)
        return disk_call.result()

    @property
    def idle(self) -> bool:
        if self._background and self._background.done:
            self.collect()
        return self._background is None

    def begin(self, disk_call: DiskCall[None]) -> None:
        assert self._background is None
        self._background = disk_call
        self.workers.start(disk_call)

    def collect(self) -> None:
        """Block until the job that nobody waited for is done, and raise what it raised."""
        disk_call, self._background = self._background, None
        if disk_call:
            with suppress(NotSaved):  # the database keeps that problem on show
                disk_call.result()

    def _wait(self, disk_call: DiskCall[Any], purpose: DiskCallKind) -> None:
        self.workers.linger(disk_call)
        if not disk_call.done:
            self.meanwhile(disk_call, purpose)
