"""The loop. It sleeps until an input or a deadline, acts, saves, and then shows.

Work that needs the disk is written as a plain call. While a storage thread does it, `_meanwhile`
keeps the loop turning: presses are heard and judged, the timer runs and parts are ticked. Anything
that could change the game becomes `QueuedWork`, and is done afterwards, in order.
"""

import logging
import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from companion.engine.events import Cue
from companion.engine.prompts import Refusal
from companion.storage.errors import StorageError
from companion.storage.jobs import Job, JobKind, ThreadedWorkers
from companion.table.faults import Faults
from companion.table.frame import LAST_SECONDS, Countdown, Frame
from companion.table.framing import Framing
from companion.table.input.buttons import Buttons, Down, Stuck, Up
from companion.table.input.controller import Controller
from companion.table.input.judge import IGNORED, Intent, Judge
from companion.table.inputs import (
    Call,
    Clock,
    Edge,
    Gesture,
    Input,
    JobDone,
    Key,
    Notice,
    Pick,
    Point,
    Quit,
    Report,
    SourceLost,
    Touched,
)
from companion.table.menu.menu import Menu
from companion.table.session import Session
from companion.table.supervisor import Supervisor
from companion.table.waiting import QueuedWork, Wait

_FRONTS = ("screen", "window", "console")
_CANNOT_DRAW = "This screen of the game cannot be drawn. Undo, or start another."
_log = logging.getLogger(__name__)


class EventLoop:
    frame: Frame

    def __init__(self, session: Session, clock: Clock) -> None:
        self.clock = clock
        self.session = session
        self.inbox: SimpleQueue[Input] = SimpleQueue()
        self._faults = Faults(session.news, clock)
        self.faults = self._faults.current
        self.refusal = ""  # why the last gesture, key or touch was refused
        self.stopping = False
        self._supervisor = Supervisor(self._report, self._cannot_draw)
        self._menu = Menu(session, self.faults)
        self._controller = Controller(session, self._menu, self._supervisor.turn_page)
        self._framing = Framing(session, self._menu, self._controller, self._show_failure)
        times = session.settings
        self._debounce = times.number("times.debounce")
        self._buttons = Buttons(self._debounce, times.number("times.stuck"))
        self._judge = Judge(times)
        self._gestures = self._judge.gestures
        self._dim_after = times.number("times.dim_after") or math.inf
        self._dimmed = False
        self._active_at = self._touched_at = clock()
        self._next_second = math.inf
        self._end_sounded: float | None = None  # the timer's `ends_at`, if it came during a wait
        self._turns: deque[QueuedWork] = deque()
        self._draws_nothing = False
        self._acting = False  # on a press, key or touch
        self._wait: Wait | None = None
        self._save_seconds = 0.0  # how long the last one took
        self._outdated = True
        session.journal.scheduler.meanwhile = self._meanwhile

    def post(self, happening: Input) -> None:
        self.inbox.put(happening)

    def cue(self, cue: Cue) -> None:
        self.session.news.cues.append(cue)
        self._invalidate()

    def use_storage_threads(self) -> None:
        """Without this the loop does the disk's work itself, as a simulated table wants."""
        # A run's first commit takes three syncs. Make it now, so that it is no press's.
        _ = self.session.boot
        self.session.journal.scheduler.workers = ThreadedWorkers(partial(self.post, JobDone()))

    def run(self) -> None:
        self.pump()
        while not self.stopping:
            self.wait(max(0.0, self.next_deadline() - self.clock()))

    def wait(self, seconds: float = math.inf) -> None:
        """Block until there is an input or the time is up, then do all that is due."""
        self._take_input(seconds)
        self.pump()

    def pump(self) -> None:
        """Do all that is due."""
        self._do(lambda: None)
        now = self._attend()
        for _ in range(len(self._turns)):
            self._do(self._take_turn, self._turns.popleft())
        if now >= self._touched_at + self._menu.idle_limit:
            self._menu.close()
            self._do(self._invalidate)
        if not self._dimmed and now >= self._active_at + self._dim_after:
            self._dimmed = True
            self._do(self._invalidate)
        self._supervisor.tick(self.frame, self.clock())
        self._do(self._look_ahead)
        self._do(self._tidy)

    def next_deadline(self) -> float:
        if self._outdated or self._turns or not self.inbox.empty():
            return self.clock()
        dims_at = math.inf if self._dimmed else self._active_at + self._dim_after
        menu_closes_at = self._touched_at + self._menu.idle_limit
        return min(dims_at, menu_closes_at, self._gestures.next_stage_at, self._next_due())

    def close(self) -> None:
        self.session.save_timer()
        self.session.journal.close()
        self._supervisor.close()

    def _invalidate(self) -> None:
        """The only way to say that the frame is out of date."""
        self._outdated = True

    def _do(self, work: Callable[..., object], *arguments: object) -> None:
        """The only way that work is done and a frame goes out. A failure is put on show."""
        try:
            work(*arguments)
        except Exception as error:
            self._show_failure(error)
        if self._outdated:
            self._publish()

    # What goes on whether or not the disk is busy.

    def _take_input(self, seconds: float) -> None:
        with suppress(Empty):
            self._do(self._handle, self.inbox.get(timeout=None if seconds == math.inf else seconds))

    def _attend(self) -> float:
        # Queued edges come before deadlines, or a busy loop would take a spike for a press.
        now = self.clock()
        self._supervisor.catch_up(now)
        for _ in range(self.inbox.qsize()):
            self._take_input(0)
        for change in self._buttons.due(now):
            self._do(self._button, change)
        if now >= self._next_second:
            self._do(self._count_second, now)
        return now

    def _next_due(self) -> float:
        return min([self._next_second, *self._buttons.deadlines(), *self._supervisor.deadlines()])

    def _meanwhile(self, job: Job[Any], purpose: JobKind) -> None:
        if self._wait or not hasattr(self, "frame"):
            return  # the caller blocks: there is nothing on show yet, or a part is the caller
        wait = self._wait = Wait(purpose, self.clock())
        self._supervisor.may_open = False
        try:
            while not job.done:
                self._do(self._watch_wait, wait, self._attend())
                self._supervisor.tick(self.frame, self.clock())
                if not job.done:
                    self._take_input(max(0.0, min(self._next_due(), wait.slow_at) - self.clock()))
        finally:
            self._wait, self._supervisor.may_open = None, True
            if purpose == "save":
                self._save_seconds = self.clock() - wait.since
            if wait.shown:
                self._invalidate()

    def _watch_wait(self, wait: Wait, now: float) -> None:
        timer = self._timer
        if timer and timer.ends_at not in (None, self._end_sounded) and not timer.remaining(now):
            # A press that was made in time may yet stop it.
            presses = (turn.at for turn in self._turns if turn.from_box)
            if not any(map(timer.remaining, presses)):
                self._end_sounded = timer.ends_at
                self.cue("time_up")
        if wait.turns_slow(now):
            self._invalidate()

    def _handle(self, happening: Input) -> None:
        match happening:
            case JobDone():
                return
            case Edge():
                for change in self._buttons.edge(happening):
                    self._button(change)
                return
        self._invalidate()
        match happening:
            case Key() | Gesture() | Pick() | Point() | Touched():
                if not self._touch() and not isinstance(happening, Touched):
                    self._obey(self._judge.of_input(happening, self.clock()))
            case SourceLost(source):
                self._buttons.forget(source)
                self._gestures.cancel(source)
                self._report(f"button on {source}", "")
            case Notice(text, cue):
                self._wake()
                self.session.news.announce(text, cue)
            case Report(part, problem):
                self._report(part, problem)
            case Call(function, then):
                self._in_turn(QueuedWork(function, self.clock() if self._wait else -math.inf, then))
            case Quit():
                self.stopping = True

    def _button(self, change: Down | Up | Stuck) -> None:
        self._invalidate()
        name = f"button on {change.source}"
        if isinstance(change, Stuck):
            self._gestures.cancel(change.source)
            self._report(name, f"The {name} is stuck down. Free it, or check its wiring.")
            return
        if isinstance(change, Up):
            self._report(name, "")
        elif self._touch():
            return
        else:
            self.cue("click")
        # The wiring test is in the menu, and trying Undo there must not take back a step.
        if change.button == "undo" and self._menu.showing:
            return
        if intent := self._judge.of_button(change):
            self._obey(intent)

    def _obey(self, intent: Intent) -> None:
        answered = self._acting and self._wait is not None and self._wait.purpose == "save"
        if intent.prompt_id == IGNORED or (answered and intent.prompt_id):
            self._refuse()
        else:
            self._in_turn(QueuedWork(partial(self._act, intent), intent.at, from_box=True))

    def _refuse(self) -> None:
        if self._judge.phone_was_first:
            self.session.news.announce("A phone was first.")
        self.cue("refuse")

    def _count_second(self, now: float) -> None:
        timer = self._timer
        self._next_second = _next_second(timer, now)
        if timer is None or timer.ends_at is None:
            self._invalidate()  # the step that stops it is being saved
            return
        self._wake()
        if not (left := timer.remaining(now)):
            self._next_second = math.inf
            self._in_turn(QueuedWork(lambda: None, timer.ends_at))
            return
        if round(left) <= LAST_SECONDS:
            self.cue("tick")
        if round(left) > 1 and not self._wait:
            self.session.save_timer()

    @property
    def _timer(self) -> Countdown | None:
        return self.session.play.timer if self.session.play else None

    def _wake(self) -> bool:
        """Note that somebody is there, and return whether the box was dimmed."""
        was_dimmed, self._dimmed = self._dimmed, False
        self._active_at = self.clock()
        return was_dimmed

    def _touch(self) -> bool:
        """The same, for somebody who is at the box itself."""
        self._touched_at = self.clock()
        return self._wake()

    # What has to wait its turn.

    def _in_turn(self, turn: QueuedWork) -> None:
        if self._wait or self._turns:
            self._turns.append(turn)
        else:
            self._take_turn(turn)

    def _take_turn(self, turn: QueuedWork) -> None:
        if (timer := self._timer) and timer.ends_at is not None and timer.ends_at <= turn.at:
            self._do(self._end_timer, timer.ends_at == self._end_sounded)
        self._invalidate()
        self._do(turn.work)
        if turn.then:
            turn.then()

    def _act(self, intent: Intent) -> None:
        if intent.prompt_id not in (None, self._controller.controls.prompt_id):
            self._refuse()
            return
        self.session.news.notice = ""
        self._acting = True
        try:
            with self.session.asked_at(intent.at + self._debounce):
                getattr(self._controller, intent.kind)(intent.argument)
        finally:
            self._acting = False

    def _end_timer(self, sounded: bool) -> None:
        def show() -> None:
            if sounded:
                self.session.news.cues = [it for it in self.session.news.cues if it != "time_up"]
            self._do(self._invalidate)

        self._menu.close()
        try:
            self.session.time_up(show)
        except Refusal:
            self.cue("time_up")
            raise

    def _look_ahead(self) -> None:
        """Use the time that the button is down, so that letting go has only to save and paint."""
        gesture = self._gestures.reached_stage(self.clock())
        if gesture and (foreseen := self._controller.foresee(gesture)):
            view, controls, timer = foreseen
            frame = self.frame._replace(
                view=view, controls=controls, timer=timer, press=None, notice=""
            )
            self._supervisor.prepare(frame, self.clock())

    def _tidy(self) -> None:
        """Chores give way to a press, and to the end of a timer."""
        timer, journal = self._timer, self.session.journal
        left = timer.remaining(self.clock()) if timer and timer.running else math.inf
        wanted = self._gestures.press or self._turns or left < self._save_seconds + 0.5
        journal.tidy(may_write=not wanted)
        self._report("storage", journal.database.problem)
        if journal.database.recovery:
            self._invalidate()

    # Showing.

    def _show_failure(self, error: Exception) -> None:
        if isinstance(error, Refusal | StorageError):
            self.refusal = str(error)
            self.session.news.announce(self.refusal, "refuse")
            self._invalidate()
        else:
            # Nothing was saved, so the game stands where it was and the table can play on.
            _log.error("A step failed.", exc_info=error)
            self.refusal = f"That did not work ({error!r}). It is a bug, and the game is safe."
            self._report("software", self.refusal)

    def _report(self, part: str, problem: str) -> None:
        if self._faults.report(part, problem):
            self._invalidate()

    def _cannot_draw(self, part: str) -> None:
        """Try the menu. If that fails too the game is not at fault, and is played on unseen."""
        if part not in _FRONTS or self._draws_nothing:
            return
        self._draws_nothing = self._menu.showing
        if not self._menu.showing:
            self._menu.open()
            self._touch()
            self.session.fault = _CANNOT_DRAW
        elif self.session.fault == _CANNOT_DRAW:
            self._menu.close()
            self.session.fault = ""
        self._invalidate()

    def _publish(self) -> None:
        news, wait = self.session.news, self._wait
        if wait is None:
            view, controls, phones = self._framing.refresh()
            for part, problem in self._framing.problems():
                self._report(part, problem)
            frame = Frame(
                view, controls, phones, self.session.settings,
                notice=news.notice, events=tuple(news.events), cues=tuple(news.cues),
            )  # fmt: skip
            news.events.clear()
            news.cues.clear()
        else:
            timer = self._timer
            ended = timer is not None and timer.running and timer.ends_at == self._end_sounded
            frame = wait.frame_from(self.frame, news.cues, ended, self._acting or bool(self._turns))
        self._outdated = False
        now, timer = self.clock(), self._timer
        if not hasattr(self, "frame") or timer != self.frame.timer:
            self._next_second = _next_second(timer, now)
        self._judge.note_shown(frame.controls, now)
        self.frame = frame._replace(
            timer=timer, press=self._gestures.press, faults=tuple(self.faults), dimmed=self._dimmed
        )
        self._supervisor.show(self.frame, now)


def _next_second(timer: Countdown | None, now: float) -> float:
    """When a running timer next has a whole number of seconds left."""
    if timer is None or timer.ends_at is None:
        return math.inf
    return timer.ends_at - max(0, math.ceil(timer.ends_at - now - 1e-3) - 1)
