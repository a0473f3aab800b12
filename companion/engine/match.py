"""One game at one moment. Answering gives the next moment and leaves this one as it was."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeAlias

from companion.engine.calls import ActionCall, PageCall, ToPending
from companion.engine.definition import Rules, ViewContext
from companion.engine.events import StepEffects
from companion.engine.pending import BOX, GAME, Pending, prompts_of
from companion.engine.preview import PointPreview
from companion.engine.prompts import (
    ANYONE,
    GM_ONLY,
    Prompt,
    Refusal,
    answer_label,
    checked_answer,
    destination,
)
from companion.engine.runner import Position, Runner
from companion.engine.setup import Setup
from companion.engine.view import Text, View
from companion.text.messages import msg
from companion.text.saving import decode, encode

Stepped: TypeAlias = tuple["Match", StepEffects]
# What stays in force when Undo passes over it: a call to do again, or the id of an action that
# was taken back after others had begun theirs.
Carried: TypeAlias = ActionCall | int


class Match:
    def __init__(
        self, rules: Rules[Any], seed: int, position: Position, phones: bool = False
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.position = position
        self.phones = phones

    @classmethod
    def start(cls, rules: Rules[Any], setup: Setup, seed: int, phones: bool = False) -> Stepped:
        state, opening = rules.start(setup)
        unopened = cls(rules, seed, Position(encode(state)), phones)
        runner = unopened.runner()
        runner.begin(opening, GAME, label=msg("Set-up"))
        return unopened.after(runner), runner.effects

    def at(self, position: Position) -> "Match":
        return Match(self.rules, self.seed, position, self.phones)

    def runner(self, queued: tuple[int, ...] = ()) -> Runner:
        """For one step from here. `queued` are results for the next dice."""
        return Runner(self.rules, self.position, self.state, self.seed, queued)

    def after(self, runner: Runner) -> "Match":
        match = self.at(runner.position)
        match.state = runner.state  # which spares decoding it
        return match

    @cached_property
    def state(self) -> Any:
        """Only to be read, as the next step starts from a copy of it."""
        return decode(self.position.state)

    @cached_property
    def pending(self) -> list[Pending]:
        waiting: list[Pending] = decode(self.position.pending)
        return waiting

    @cached_property
    def summary(self) -> dict[str, Any]:
        return self.rules.summary(self.state)

    @cached_property
    def view(self) -> View:
        """What the box and the GM see."""
        return self._view(self._for_box[:1])

    @cached_property
    def players_view(self) -> View:
        """The same, but the game goes on for the players while the GM is asked something."""
        own = self._for_box[:1]
        if self.phones and own and own[0]["owner"] == BOX and own[0]["seat"] == GM_ONLY:
            view, asked = self._view(self._for_box[1:2]), own[0]["question"]["key"]
            # Two prompts of one name would share an id.
            return view._replace(prompts=tuple(it for it in view.prompts if it.name != asked))
        return self.view

    def page(self, call: PageCall) -> View:
        return self.rules.page(call.name).view(self.rules.world(self.state), *call.arguments)

    def answer(self, prompt: Prompt, value: object, queued: tuple[int, ...] = ()) -> Stepped:
        """Answer a prompt that leads to no page."""
        checked = checked_answer(prompt, value)
        runner = self.runner(queued)
        match destination(prompt, checked):
            case ToPending() as to:
                runner.answer(to, checked)
            case ActionCall() as call:
                own = prompt.place == "phone" and prompt.seat != ANYONE
                label = answer_label(prompt, checked) if prompt.action is None else prompt.text
                runner.begin(call, prompt.seat if own else BOX, prompt.seat, label)
            case PageCall():
                raise TypeError("A page is no step.")
        return self.after(runner), runner.effects

    def preview(self, prompt: Prompt, value: object) -> PointPreview:
        """What a point would do, or the Refusal that it would meet. It reveals no dice."""
        point = checked_answer(prompt, value)
        if prompt.kind != "point" or not isinstance(point, list):
            raise Refusal("Only a point on the map, as [x, y], has a preview.")
        at, leads_to = (float(point[0]), float(point[1])), destination(prompt, point)
        if isinstance(leads_to, ActionCall):
            return self.rules.preview(self.state, leads_to, at)
        assert isinstance(leads_to, ToPending)
        self.answer(prompt, point)  # only the waiting action knows what it accepts
        asked = next(it for it in self.pending if it["owner"] == leads_to.owner)
        return self.rules.preview(self.state, asked, at)

    def time_up(self, queued: tuple[int, ...] = ()) -> Stepped:
        runner = self.runner(queued)
        if self.rules.time_up:
            runner.begin(self.rules.time_up, GAME, label=msg("Time up"))
        return self.after(runner), runner.effects

    def carrying(self, carried: Iterable[Carried]) -> "Match":
        """This moment, with what outlasted an Undo. A name whose seat has gone is passed over."""
        position = self.position
        for each in carried:
            runner = self.at(position).runner()
            with suppress(Refusal):
                if isinstance(each, int):
                    runner.withdraw(each)
                else:
                    runner.begin(each, GAME)
                if isinstance(each, int) or runner.effects.outcome == "kept":
                    position = runner.position._replace(actions=position.actions)
        return self if position is self.position else self.at(position)

    @cached_property
    def _for_box(self) -> list[Pending]:
        """The box's own question, then the game's, then a seat's that the GM has taken over."""
        found = [
            pending
            for pending in self.pending
            if pending["owner"] in (BOX, GAME) or pending["question"]["seat"] == GM_ONLY
        ]
        return sorted(found, key=lambda pending: pending["owner"] != BOX)

    def _view(self, on_show: list[Pending]) -> View:
        asked = on_show[0] if on_show else None
        busy = frozenset(pending["seat"] for pending in self.pending)
        view = self.rules.view(self.state, ViewContext(asked, busy, self.phones, self.pending))
        if not self.pending:
            return view
        on_box = [prompt for prompt in view.prompts if prompt.place != "phone"]
        panels = view.panels
        if asked:
            # The box has one action at a time, so the menu offers none while it is in one.
            menu = [it for it in on_box if it.place == "menu" and asked["owner"] == GAME]
            on_box = [*self._prompts_of(asked, on_box=True), *menu]
            panels += (Text(hint, "note"),) if (hint := asked["question"]["hint"]) else ()
        seats = [it for it in self.pending if self.phones and it not in self._for_box]
        prompts = (
            *on_box,
            *(prompt for pending in seats for prompt in self._prompts_of(pending, on_box=False)),
            *(prompt for prompt in view.prompts if prompt.place == "phone"),
        )
        return view._replace(panels=panels, prompts=prompts)

    def _prompts_of(self, pending: Pending, on_box: bool) -> tuple[Prompt, ...]:
        return prompts_of(pending, self.rules.action(pending["action"]).way_out, on_box)
