"""Work for the disk, and who does it: the caller, or threads that leave the caller free."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from companion.storage.errors import NotSaved

# Somebody waits for a read or a save. A chore is one sync that nobody waits for. These three use
# the one writing connection, in order. A copy is many syncs, and has a connection of its own.
JobKind: TypeAlias = Literal["read", "save", "chore", "copy"]

# A good card is done by now, and then there was nothing else worth doing or showing.
LINGER_SECONDS = 0.015

_T = TypeVar("_T")


class Job(Generic[_T]):
    _result: _T

    def __init__(self, kind: JobKind, work: Callable[[], _T]) -> None:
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

    def start(self, job: Job[Any]) -> None:
        job.run()

    def linger(self, job: Job[Any]) -> None:
        job.wait(LINGER_SECONDS)

    def close(self) -> None:
        """Every job has finished, and no more will come."""


class ThreadedWorkers(Workers):
    def __init__(self, on_done: Callable[[], None]) -> None:
        """`on_done` is called on the thread that did the job."""
        self._on_done = on_done
        self._in_order: SimpleQueue[Job[Any] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="storage", daemon=True).start()

    def start(self, job: Job[Any]) -> None:
        if job.kind == "copy":
            threading.Thread(target=self._run, args=(job,), name="spare", daemon=True).start()
        else:
            self._in_order.put(job)

    def close(self) -> None:
        self._in_order.put(None)

    def _serve(self) -> None:
        while job := self._in_order.get():
            self._run(job)

    def _run(self, job: Job[Any]) -> None:
        job.run()
        self._on_done()


class Scheduler:
    """Starts one job that nobody waits for at a time, so a save has at most one sync before it."""

    def __init__(self) -> None:
        self.workers = Workers()
        # What the caller does until a job is done. It is told what the wait is for.
        self.meanwhile: Callable[[Job[Any], JobKind], None] = lambda job, purpose: None
        self._background: Job[None] | None = None

    def do(self, kind: JobKind, work: Callable[[], _T]) -> _T:
        # A chore can find the file replaced, and then `work` is for a game that has gone.
        if self._background and self._background.kind == "chore":
            self._wait(self._background, kind)
            self.collect()
        self.workers.start(job := Job(kind, work))
        self._wait(job, kind)
        return job.result()

    @property
    def idle(self) -> bool:
        if self._background and self._background.done:
            self.collect()
        return self._background is None

    def begin(self, job: Job[None]) -> None:
        assert self._background is None
        self._background = job
        self.workers.start(job)

    def collect(self) -> None:
        """Block until the job that nobody waited for is done, and raise what it raised."""
        job, self._background = self._background, None
        if job:
            with suppress(NotSaved):  # the database keeps that problem on show
                job.result()

    def _wait(self, job: Job[Any], purpose: JobKind) -> None:
        self.workers.linger(job)
        if not job.done:
            self.meanwhile(job, purpose)
