"""The game on the table. A change is worked out as a new moment, saved, and only then entered.

The loop turns during any call to the journal or library (see `states`), and sees the old moment.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from companion.engine.calls import CLOSE_PAGE, PageCall
from companion.engine.definition import GameDefinition, Material
from companion.engine.dice import BadQueuedDie
from companion.engine.events import Event
from companion.engine.match import Carried, Match
from companion.engine.prompts import Prompt, Refusal, Value, destination
from companion.engine.settings import Values
from companion.engine.view import View
from companion.storage.format import SavedGame
from companion.storage.journal import Journal
from companion.table.bookmarks import Bookmarks
from companion.table.frame import Countdown
from companion.table.history import NOTE, History, LastAction, notes_after_move
from companion.table.inputs import Clock
from companion.table.library import Library
from companion.table.moment import RESUME, Answer, GameMoment, Prepared, Views
from companion.table.showable import check_match, check_prompt
from companion.table.steps import Steps, saved_material
from companion.table.timer import Timer
from companion.text.messages import brief, msg


class ActiveGame:
    moment: GameMoment
    view: View  # these three are the moment's `Views`
    players_view: View
    box_view: View

    def __init__(
        self,
        journal: Journal,
        library: Library,
        clock: Clock,
        definition: GameDefinition[Any],
        saved: SavedGame,
        settings: Values,
        phones: bool,
    ) -> None:
        """Take up a saved game. Its timer, if it had one, is paused."""
        self.definition = definition
        self.material = saved_material(journal, library, definition, saved.id)
        self.taken_up_at = saved.revision
        self.timer = Timer(clock)
        self._journal = journal
        self._foreseen: Prepared | None = None
        # Sorting 10,000 cards into decks is slow too.
        rules = library.read(partial(definition.modes[saved.mode].rules, self.material, settings))
        self._steps = Steps(journal, definition, saved, self.material, rules)
        self._history = History(self._steps.at)
        step, page = self._steps.with_page(saved.head)
        # With no bookmarks it is new, or from format 1, where an open page was part of the step.
        marks = Bookmarks.decoded(saved.bookmarks) if saved.bookmarks else None
        marks = marks or Bookmarks(page=page, page_revision=saved.revision)
        match = Match(rules, int(saved.seed), step.position, phones).carrying(marks.in_force)
        redo_to = journal.redo_target(saved.id, saved.head)
        self._enter_paused(GameMoment(saved, marks, step, check_match(match), redo_to))

    @property
    def saved(self) -> SavedGame:
        return self.moment.saved

    @property
    def match(self) -> Match:
        return self.moment.match

    @property
    def has_gm(self) -> bool:
        """Known only while phones are on."""
        runs_itself = self.definition.modes[self.saved.mode].runs_gm
        return bool(self.players_view.phone.gm) and not runs_itself

    # Answers.

    def answer(
        self, prompt: Prompt, value: Value, queued: list[int], phone: str = ""
    ) -> list[Event]:
        """Take a checked answer that leads to no page, using what it needs of the `queued` dice."""
        if prompt.key == RESUME.key and self.timer.countdown:
            moment = self.moment.revised(self.match, prompt, self._is_on_box(prompt))
            self._journal.update(moment.saved)
            self.timer.resume()
            self._enter(moment)
            return []
        prepared = self._prepare_or_drop(prompt, value, queued, phone)
        self.commit(prepared)
        del queued[: len(prepared.moment.step.queued)]
        return prepared.effects.events

    def prepare(
        self, prompt: Prompt | None, value: Value, queued: list[int], phone: str = ""
    ) -> Prepared:
        """With no prompt, the timer has run out. Nothing is changed."""
        on_box = prompt is None or self._is_on_box(prompt)
        answer = Answer(prompt, value, on_box, tuple(queued), phone)
        if not queued and self.moment.redo_to is not None:
            # Repeating an undone roll gives the dice that were queued for it.
            undone = self._steps.at(self.saved.head + 1)
            answer = answer._replace(dice=undone.queued if undone.answer == answer.as_saved else ())
        if self._foreseen and self._foreseen.answer == answer:
            return self._foreseen
        return self.moment.prepare(answer, self.timer.paused)

    def commit(self, prepared: Prepared) -> None:
        moment = self._timed(prepared)
        with nullcontext() if prepared.timer == "keep" else self.timer.held():
            self._append(moment, prepared)
        self.timer.set(self.timer.after(prepared.timer))
        self._enter(moment, prepared.views)

    def foresee(
        self, prompt: Prompt, value: Value, queued: list[int]
    ) -> tuple[View, Countdown | None]:
        """What this answer would bring on the box. If it is then given, it has only to be saved."""
        if isinstance(page := destination(prompt, value), PageCall):
            return self.view if page == CLOSE_PAGE else self.match.page(page), self.timer.countdown
        prepared = self._foreseen = self.prepare(prompt, value, queued)
        self._journal.expect(self._timed(prepared).step)
        return prepared.views.box, self.timer.after(prepared.timer)

    def time_up(self, queued: list[int], show: Callable[[list[Event]], None]) -> None:
        """The one result that is shown before it is saved. If it cannot be, the timer waits."""
        self.pause_timer()
        before, countdown = self.moment, self.timer.countdown
        prepared = self._prepare_or_drop(None, True, queued)
        moment = self._timed(prepared)
        self.timer.set(self.timer.after(prepared.timer))
        self._enter(moment, prepared.views)
        try:
            show(prepared.effects.events)
            self._append(moment, prepared)
        except Exception:
            self.timer.set(countdown)
            self._enter(before)
            raise
        del queued[: len(moment.step.queued)]

    # Undo and Redo.

    @property
    def undo_label(self) -> str | None:
        return self.moment.step.label if self.saved.head else None

    @property
    def last_action(self) -> LastAction | None:
        """What `undo_action` would take back."""
        return self._history.last_action(self.moment)

    @property
    def redo_label(self) -> str | None:
        return self._history.redo_label(self.moment)

    def undo(self) -> str:
        """Take back one answer. This and the next three give the line that they log."""
        if (label := self.undo_label) is None:
            raise Refusal(msg("There is nothing to undo."))
        note = Event(NOTE, msg("Undid: {action}", action=brief(label)))
        return self._move_to(self.saved.head - 1, note, self.moment.step.timer_before)

    def undo_action(self) -> str:
        action = self._to_undo()
        note = Event(NOTE, msg("Undid: {action}", action=brief(action.label)))
        return self._move_to(action.before, note, action.timer_left, action.carried)

    def take_back(self, seat: str) -> str:
        """The same, by whoever acted."""
        action = self._to_undo()
        note = Event(NOTE, msg("Took back: {action}", action=brief(action.label)), seat=seat)
        return self._move_to(action.before, note, action.timer_left, action.carried)

    def redo(self) -> str:
        """Bring back as much as the last Undo took."""
        label, number = self.redo_label, self.moment.redo_to
        if label is None or number is None:
            raise Refusal(msg("There is nothing to redo."))
        return self._move_to(number, Event(NOTE, msg("Redid: {action}", action=brief(label))), None)

    def _to_undo(self) -> LastAction:
        if (action := self.last_action) is None:
            raise Refusal(msg("There is nothing to undo."))
        return action

    # Changes that are no step.

    def make_current(self, revision: int) -> None:
        """The highest revision is the game on the table. All its prompts get new ids."""
        self._update(self.moment.renumbered(revision))
        self.taken_up_at = revision

    def open_prompt(self, key: str) -> None:
        """Note which side prompt the button is working on; an empty key for the main one."""
        for prompt in self.box_view.prompts:
            if prompt.key == key:
                check_prompt(prompt)
        self._update(self.moment._replace(saved=self.saved._replace(opened=key)))

    def turn_to(self, page: PageCall, answered: Prompt) -> None:
        """Open or close a page on the box."""
        ended = answered.name if answered in self.view.prompts else None
        self._update(self.moment.turned_to(page, ended))

    def reconfigure(self, settings: Values, phones: bool) -> None:
        self._enter(self.moment._replace(match=self.match_under(settings, phones)))

    def restock(self, material: Material, settings: Values) -> None:
        """As it is no step, Undo never brings back what the host has removed."""
        match = self.match_under(settings, self.match.phones, material)
        moment = self.moment.next_revision()._replace(match=match)
        self._journal.update_material(moment.saved, material, self.definition.state_version)
        self.material = material
        self._enter(moment)

    def match_under(
        self, settings: Values, phones: bool, material: Material | None = None
    ) -> Match:
        """Raises if the game could not be shown with these."""
        rules = self.definition.modes[self.saved.mode].rules(material or self.material, settings)
        match = Match(rules, self.match.seed, self.match.position, phones)
        return check_match(match, self.moment.marks.page)

    def pause_timer(self) -> None:
        if self.timer.countdown and not self.timer.paused:
            self.timer.pause()
            self._enter(self.moment)

    def save_timer(self) -> None:
        if (stopped := self.timer.stopped()) and stopped.left != self.saved.timer_left:
            self.moment = self.moment.with_time_left(stopped.left)
            self._journal.note_timer(self.saved)

    def _is_on_box(self, prompt: Prompt) -> bool:
        return prompt.place != "phone" and prompt in self.box_view.prompts

    def _prepare_or_drop(
        self, prompt: Prompt | None, value: Value, queued: list[int], phone: str = ""
    ) -> Prepared:
        """A queued die that does not fit would otherwise refuse every later answer too."""
        try:
            return self.prepare(prompt, value, queued, phone)
        except BadQueuedDie:
            queued.clear()
            raise

    def _timed(self, prepared: Prepared) -> GameMoment:
        before, after = self.timer.stopped(), self.timer.saved_after(prepared.timer)
        moment = prepared.moment.with_time_left(after[1] if after else None)
        step = moment.step._replace(timer=after, timer_before=before.left if before else None)
        return moment._replace(step=step)

    def _append(self, moment: GameMoment, prepared: Prepared) -> None:
        self._journal.append(moment.saved, moment.step, prepared.logged, prepared.effects.seen)
        self._steps.note_last(moment.saved.head, moment.step)

    def _update(self, moment: GameMoment) -> None:
        self._journal.update(moment.saved)
        self._enter(moment)

    def _move_to(
        self,
        number: int,
        note: Event,
        timer_left: float | None,
        carried: Sequence[tuple[int, Carried]] = (),
    ) -> str:
        head, step = self.saved.head, self._steps.at(number)
        with self.timer.held():
            redo_to = head if number < head else self._journal.redo_target(self.saved.id, number)
            passed = self._logged_between(*sorted((number, head)))
            notes = notes_after_move(self.moment.marks.notes, passed, number < head, note)
            moment = self.moment.moved_to(number, step, redo_to, carried, notes)
            moment = moment.with_time_left((timer_left or step.timer[1]) if step.timer else None)
            if number < head:
                self._journal.rewind(moment.saved, head)
            else:
                self._journal.update(moment.saved)
        self._enter_paused(moment)
        return note.text

    def _logged_between(self, after: int, up_to: int) -> list[Event]:
        told = reversed(self._journal.told(self.saved.id, up_to, up_to - after))
        return [event for number, events in told if number > after for event in events]

    def _enter_paused(self, moment: GameMoment) -> None:
        timer, left = moment.step.timer, moment.saved.timer_left
        self.timer.set(Countdown(timer[0], left, None) if timer and left is not None else None)
        self._enter(moment)

    def _enter(self, moment: GameMoment, views: Views | None = None) -> None:
        self.view, self.players_view, self.box_view = views or moment.views(self.timer.paused)
        self.moment, self._foreseen = moment, None
