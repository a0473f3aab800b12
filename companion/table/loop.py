"""The loop. It blocks until an input or a deadline, acts, saves, and then shows."""

import logging
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from companion.engine.events import Cue, Event
from companion.engine.prompts import Prompt, Refusal
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.storage.errors import StorageError
from companion.storage.format import SavedGame
from companion.table import phone_prompts
from companion.table.faults import Faults
from companion.table.frame import LAST_SECONDS, Countdown, Frame
from companion.table.input.buttons import Buttons, Down, Stuck, Up
from companion.table.input.controller import Controller
from companion.table.input.gestures import Gestures
from companion.table.inputs import (
    ButtonName,
    Call,
    Clock,
    Edge,
    Gesture,
    Input,
    Key,
    Notice,
    Pick,
    Quit,
    Report,
    SourceLost,
    Touched,
)
from companion.table.menu.menu import Menu
from companion.table.menu.page import MenuEntry, MenuPage
from companion.table.part import Part
from companion.table.session import Session
from companion.table.supervisor import Supervisor

_log = logging.getLogger(__name__)


class Stale(Refusal):
    """The prompt has already been answered, or taken back."""


class Table:
    """Any thread may call `post` and `clock`. Everything else belongs to the loop's thread."""

    frame: Frame

    def __init__(self, session: Session, clock: Clock) -> None:
        self.clock = clock
        self.session = session
        self._faults = Faults(session.news, clock)
        self.faults = self._faults.current
        self.refusal = ""  # why the last gesture, key or touch was refused
        self.stopping = False
        self._inbox: SimpleQueue[Input] = SimpleQueue()
        self._supervisor = Supervisor(self._report)
        self._menu = Menu(session, self.faults)
        self._controller = Controller(session, self._menu, self._supervisor.turn_page)
        times = session.settings
        self._buttons = Buttons(times.number("times.debounce"), times.number("times.stuck"))
        self._gestures = Gestures(times)
        self._dim_after = times.number("times.dim_after") or math.inf
        self._dimmed = False
        self._active_at = self._shown_since = clock()
        self._next_second = math.inf
        self._shown: tuple[str, int] = ("", 0)
        self._outdated = True

    # For parts and pages.

    def post(self, happening: Input) -> None:
        self._inbox.put(happening)

    @property
    def settings(self) -> Values:
        return self.session.settings

    @property
    def active_at(self) -> float:
        """When somebody was last there, or the timer last ran."""
        return self._active_at

    @property
    def held(self) -> set[tuple[str, ButtonName]]:
        return self._buttons.held

    def add_part(self, name: str, open_part: Callable[[], Part]) -> None:
        self._supervisor.add(name, open_part)
        self._invalidate()

    def remove_part(self, name: str) -> None:
        self._supervisor.remove(name)

    def part(self, name: str) -> Part | None:
        """None while it is not open."""
        return self._supervisor.part(name)

    @property
    def menu_entries(self) -> list[MenuEntry]:
        return self._menu.entries

    def add_menu_entry(self, entry: MenuEntry) -> None:
        self._menu.entries.append(entry)

    def open_page(self, page: MenuPage) -> None:
        self._menu.open(page)
        self._invalidate()

    def close_page(self, page: MenuPage) -> None:
        """Go back to the game, if this page is open."""
        if self._menu.holds(page):
            self._menu.close()
            self._invalidate()

    def cue(self, cue: Cue) -> None:
        self.session.news.cues.append(cue)
        self._invalidate()

    def remember(self, key: str, value: object) -> None:
        self.session.remember(key, value)
        self._invalidate()

    def want_phone_views(self, wanted: bool) -> None:
        self.session.want_phone_views(wanted)
        self._invalidate()

    def keep(self, name: str, text: str) -> None:
        self.session.journal.keep(name, text)

    def recall(self, name: str) -> str | None:
        return self.session.journal.recall(name)

    def log(self, game_id: int | None = None, limit: int | None = None) -> list[Event]:
        return self.session.log(game_id, limit)

    def saved_games(self) -> list[SavedGame]:
        return self.session.journal.games()

    def start(self, setup: Setup) -> None:
        self.session.start(setup)
        self._invalidate()

    def resume(self, game_id: int) -> None:
        found = [saved for saved in self.saved_games() if saved.id == game_id]
        if not found:
            raise Refusal("There is no such saved game. Choose one from the list.")
        with self._answering():
            self.session.resume(found[0])
            self._menu.close()

    def answer(self, prompt_id: str, value: object) -> None:
        """Answer at the box, by id. The result is saved and shown when this returns."""
        on_box = [prompt for prompt in self._controller.view.prompts if prompt.id == prompt_id]
        offered = [prompt for prompt in self.frame.phones.gm.prompts if prompt.id == prompt_id]
        if not on_box and not offered:
            raise Stale("That prompt is no longer open. Answer one of the current prompts.")
        if on_box and on_box[0].place != "phone":
            with self._answering():
                self._controller.answer(on_box[0], value)
        else:
            self.answer_offered((on_box or offered)[0], value, None)

    def answer_offered(self, prompt: Prompt, value: object, reader: Hashable) -> None:
        """Answer one of `frame.phones`' prompts, likewise. A page opens for `reader` alone."""
        with self._answering():
            if not phone_prompts.answer_from_phone(self.session, prompt, value):
                self.session.answer(prompt, value, reader)
                self.session.news.cues = self.session.news.cues or ["choose"]

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """The caller hears of a refusal, so the box's screen does not."""
        news = self.session.news
        notice, news.notice = news.notice, ""
        try:
            yield
        except (Refusal, StorageError) as error:
            news.notice = notice if isinstance(error, Refusal) else str(error)
            raise
        finally:
            self._wake()
            self._do(self._invalidate)

    # The loop.

    def run(self) -> None:
        self.pump()
        while not self.stopping:
            self.wait(max(0.0, self.next_deadline() - self.clock()))

    def wait(self, seconds: float = math.inf) -> None:
        """Block until there is an input or the time is up, then do all that is due."""
        with suppress(Empty):
            self._do(
                self._handle, self._inbox.get(timeout=None if seconds == math.inf else seconds)
            )
        self.pump()

    def pump(self) -> None:
        """Do all that is due, without blocking."""
        self._do(lambda: None)
        # Queued edges come before deadlines, or a busy loop would take a spike for a press.
        now = self.clock()
        self._supervisor.catch_up(now)
        for _ in range(self._inbox.qsize()):
            self._do(self._handle, self._inbox.get())
        for change in self._buttons.due(now):
            self._do(self._button, change)
        if now >= self._next_second:
            self._do(self._count_second, now)
            self._do(self._save_second, now)
        if not self._dimmed and now >= self._active_at + self._dim_after:
            self._do(self._dim)
        self._supervisor.tick(self.frame, self.clock())
        self._do(self._look_ahead)
        self._do(self.session.journal.database.tidy)

    def next_deadline(self) -> float:
        if self._outdated or not self._inbox.empty():
            return self.clock()
        dims_at = math.inf if self._dimmed else self._active_at + self._dim_after
        own = (dims_at, self._next_second, self._gestures.next_stage_at)
        return min(*own, *self._buttons.deadlines(), *self._supervisor.deadlines())

    def close(self) -> None:
        self.session.save_timer()
        self.session.journal.database.close()
        self._supervisor.close()

    def _invalidate(self) -> None:
        """The only way to say that the frame is out of date."""
        self._outdated = True

    def _do(self, work: Callable[..., object], *arguments: object) -> None:
        """The only way that work is done and a frame goes out. A failure is put on show."""
        with self._refusals_shown():
            work(*arguments)
        if self._outdated:
            self._publish()

    def _handle(self, happening: Input) -> None:
        if isinstance(happening, Edge):
            for change in self._buttons.edge(happening):
                self._button(change)
            return
        self._invalidate()
        match happening:
            case Key() | Gesture() | Pick() | Touched():
                if not self._wake():
                    self._touch_or_key(happening)
            case SourceLost(source):
                self._buttons.forget(source)
                self._gestures.cancel(source)
                self._report(f"button on {source}", "")
            case Notice(text, cue):
                self._wake()
                self.session.news.announce(text, cue)
            case Report(part, problem):
                self._report(part, problem)
            case Call(function):
                function()
            case Quit():
                self.stopping = True

    def _touch_or_key(self, happening: Key | Gesture | Pick | Touched) -> None:
        controls = self._controller.controls
        at = (
            self.clock() if isinstance(happening, Touched) or happening.at is None else happening.at
        )
        match happening:
            case Key(name) if name != "enter" or self._gestures.admit(at, controls):
                self._act(self._controller.key, name)
            case Gesture("long" as name) | Gesture(name, controls.prompt_id, mashable=False):
                self._act(self._controller.gesture, name)
            case Gesture(name, controls.prompt_id) if self._gestures.admit(at, controls):
                self._act(self._controller.gesture, name)
            case Pick(row, controls.prompt_id):
                self._gestures.admit(at, controls)
                self._act(self._controller.pick, row)

    def _button(self, change: Down | Up | Stuck) -> None:
        self._invalidate()
        name = f"button on {change.source}"
        if isinstance(change, Stuck):
            self._gestures.cancel(change.source)
            self._report(name, f"The {name} is stuck down. Free it, or check its wiring.")
        elif isinstance(change, Up):
            self._report(name, "")
            if change.button == "main" and (
                gesture := self._gestures.up(change.source, change.at, self._controller.controls)
            ):
                self._act(self._controller.gesture, gesture)
        elif not self._wake():
            self.cue("click")
            if change.button == "main":
                self._gestures.down(
                    change.source, change.at, self._controller.controls, self._shown_since
                )
            # The wiring test is in the menu, and trying Undo there must not take back a step.
            elif change.button == "back" or not self._menu.showing:
                self._act(self._controller.key, change.button)

    def _act(self, action: Callable[..., None], argument: object) -> None:
        self.session.news.notice = ""
        action(argument)

    def _wake(self) -> bool:
        """Note that somebody is there, and return whether the box was dimmed."""
        was_dimmed, self._dimmed = self._dimmed, False
        self._active_at = self.clock()
        return was_dimmed

    def _dim(self) -> None:
        self._dimmed = True
        self._invalidate()

    def _look_ahead(self) -> None:
        """Use the time that the button is down, so that letting go has only to save and paint."""
        gesture = self._gestures.reached_stage(self.clock())
        if gesture and (foreseen := self._controller.foresee(gesture)):
            view, controls = foreseen
            frame = self.frame._replace(view=view, controls=controls, press=None, notice="")
            self._supervisor.prepare(frame, self.clock())

    def _count_second(self, now: float) -> None:
        play = self.session.play
        assert play and play.timer
        self._wake()
        left = play.timer.remaining(now)
        self._next_second = _next_second(play.timer, now)
        if left > 0:
            if round(left) <= LAST_SECONDS:
                self.cue("tick")
            return
        self._invalidate()
        # If the end cannot be saved it is still heard, and the timer waits, empty.
        play.pause_timer()
        self._menu.close()
        try:
            self.session.time_up()
        except (Refusal, StorageError):
            self.cue("time_up")
            raise

    def _save_second(self, now: float) -> None:
        timer = self.session.play and self.session.play.timer
        # A slow card could hold up the end, so the last second is not saved.
        if timer and round(timer.remaining(now)) > 1:
            self.session.save_timer()

    @contextmanager
    def _refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, StorageError) as refusal:
            self.refusal = str(refusal)
            self.session.news.announce(self.refusal, "refuse")
            self._invalidate()
        except Exception as error:
            # Nothing was saved, so the game stands where it was and the table can play on.
            _log.exception("A step failed.")
            self.refusal = f"That did not work ({error!r}). It is a bug, and the game is safe."
            self._report("software", self.refusal)

    def _report(self, part: str, problem: str) -> None:
        if self._faults.report(part, problem):
            self._invalidate()

    def _publish(self) -> None:
        session, news = self.session, self.session.news
        shown = False
        with self._refusals_shown():
            self._refresh()
            shown = True
        if not shown:
            # A page that cannot be drawn gives way to the game.
            self._menu.close()
            session.readers.close_all()
            self._refresh()
        self._report("storage", session.journal.database.problem)
        self._outdated = False
        now = self.clock()
        timer = session.play.timer if session.play else None
        if not hasattr(self, "frame") or timer != self.frame.timer:
            self._next_second = _next_second(timer, now)
        self.frame = Frame(
            self._controller.view,
            self._controller.controls,
            self._phone_views,
            session.settings,
            timer,
            self._gestures.press,
            news.notice,
            tuple(self.faults),
            self._dimmed,
            tuple(news.events),
            tuple(news.cues),
        )
        news.events.clear()
        news.cues.clear()
        self._supervisor.show(self.frame, now)

    def _refresh(self) -> None:
        self.session.follow_database()
        revision = self.session.play.saved.revision if self.session.play else 0
        if revision != self._shown[1]:
            self._menu.game_changed()
        self._controller.refresh()
        self._phone_views = phone_prompts.phone_views(self.session)
        if self._controller.controls.prompt_id != self._shown[0]:
            self._shown_since = self.clock()
        self._shown = (self._controller.controls.prompt_id, revision)


def _next_second(timer: Countdown | None, now: float) -> float:
    """When a running timer next has a whole number of seconds left."""
    if timer is None or timer.ends_at is None:
        return math.inf
    return timer.ends_at - max(0, math.ceil(timer.ends_at - now - 1e-3) - 1)
