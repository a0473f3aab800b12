"""What an action is given: it can ask, roll and tell, and change the state freely.

An action is a plain function. A question with no answer yet raises `Asking`; its changes are then
thrown away, and it is run again from the top when the answer comes. So an action asks all its
questions before it rolls, and one that must ask about a roll's outcome names a `follow_up`.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from companion.engine.calls import Action, ActionCall
from companion.engine.dice import Dice
from companion.engine.events import Event
from companion.engine.pending import GAME, OVERRULE, Pending, Question, new_pending, overrule_key
from companion.engine.prompts import GM_ONLY, Kind, Option, Value
from companion.engine.typed_text import clipped
from companion.text.messages import english, msg

State = TypeVar("State")
_T = TypeVar("_T")


class Asking(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Impossible(Exception):
    """The action cannot go on, and no overrule could help. It is dropped with this reason."""


class Attempt(NamedTuple):
    """One run of an action."""

    pending: Pending
    dice: Dice
    before: Any = None  # the state that it starts from, to read. Bots, which only try it, give none


class ActionContext(Generic[State]):
    def __init__(self, state: State, attempt: Attempt) -> None:
        self.state = state
        self.dice = attempt.dice
        self.seat = attempt.pending["seat"]  # who is acting
        self.answers = attempt.pending["answers"]
        self.lifted = False  # the GM is overruling, so forbidden choices are allowed
        self._pending = attempt.pending
        # For the runner, which uses them only if the action finishes.
        self.events: list[Event] = []
        self.overruled: list[str] = []
        self.timer: float | Literal["keep", "stop"] = "keep"
        self.follow_ups: list[Pending] = []
        self.called_off: set[str] = set()
        self.withdrawn: list[list[Any]] = []  # the `identity` of each pending action to end
        self.ends_all_pending = False
        self.kept: list[ActionCall] = []
        self.after_undo: list[ActionCall] = []
        self.seen: list[tuple[str, str]] = []

    def settle(self) -> None:
        """Draw the consequences that any action may have. It may ask too."""

    def explain(self, reason: str) -> None:
        """Run in place of an action that was impossible, to put the reason on show."""

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def start_timer(self, seconds: float) -> None:
        self.timer = seconds

    def stop_timer(self) -> None:
        self.timer = "stop"

    def follow_up(self, call: ActionCall, seat: str = GM_ONLY) -> Pending:
        """Once this action is done and shown, begin another that `seat` must answer."""
        pending = new_pending(call, self._pending["id"], GAME, seat, self._pending["label"])
        self.follow_ups.append(pending)
        return pending

    def call_off(self, *actions: Action[Any, ...]) -> None:
        """End these pending actions, whoever began them, without a word."""
        self.called_off.update(action.name for action in actions)

    def call_off_all(self) -> None:
        self.ends_all_pending = True
        self.follow_ups.clear()

    def keep_through_undo(self, call: ActionCall) -> None:
        """Undo passes over this action, as it does a typed name. `call` does it again."""
        self.kept.append(call)

    def on_undo(self, call: ActionCall) -> None:
        """If this action is undone, `call` is done on the older state. It must keep itself."""
        self.after_undo.append(call)

    def note_seen(self, name: str, item: str) -> None:
        """Put a short text last in a list that later games get as `Setup.seen[name]`."""
        self.seen.append((name, item))

    def choose(
        self,
        key: str,
        text: str,
        choices: Sequence[tuple[Option, _T]],
        default: str = "",
        hint: str = "",
        ask_anyway: bool = False,
    ) -> _T:
        """Ask for one choice, unless there is only one. A disabled option names its rule."""
        if overrule_key(key) in self.answers:
            self.lifted = True
        earlier = self._pending["chosen"].get(key)
        answer = self.answers.get(key, earlier and earlier[0])
        only_one = len(choices) == 1 and (self.lifted or not choices[0][0].disabled)
        # A question that is on show stays, even when others leave it with one answer.
        if answer is None and only_one and not (ask_anyway or self._is_on_show(key)):
            answer = choices[0][0].id
        if answer is None:
            raise self._asking_for_one(key, text, [option for option, _ in choices], default, hint)
        for option, thing in choices:
            if option.id == answer:
                if option.disabled and not self.lifted:
                    raise Impossible(option.disabled)
                if option.disabled:
                    self.overruled.append(option.disabled)
                self._pending["chosen"][key] = option.id, option.label
                return thing
        if earlier:
            raise Impossible(msg("{choice} can no longer be chosen.", choice=earlier[1]))
        raise Impossible(msg("That can no longer be chosen."))

    def choose_label(
        self, key: str, text: str, labels: Mapping[str, str], default: str = ""
    ) -> str:
        choices = [(Option(name, label), name) for name, label in labels.items()]
        return self.choose(key, text, choices, default)

    def choose_several(self, key: str, text: str, choices: Sequence[tuple[Option, _T]]) -> list[_T]:
        """Ask for any number of choices, none included."""
        answer = self.answers.get(key)
        if isinstance(answer, list):
            return [thing for option, thing in choices if option.id in answer]
        if not choices:
            return []
        options = [option for option, _ in choices]
        raise self._asking(key, "several", text, options, high=len(options), default=[])

    def point(
        self,
        key: str,
        text: str,
        choices: Sequence[tuple[Option, _T]],
        default: str = "",
        hint: str = "",
    ) -> _T | tuple[float, float]:
        """Ask for a place on the map, or one of `choices`. Raise a Refusal if a place won't do."""
        answer = self.answers.get(key)
        if isinstance(answer, list):
            self.lifted |= overrule_key(key) in self.answers
            return float(answer[0]), float(answer[1])
        try:
            return self.choose(key, text, choices, default, hint, ask_anyway=True)
        except Asking as asking:
            asking.question["kind"] = "point"
            raise

    def number(self, key: str, text: str, low: int, high: int, default: int, hint: str = "") -> int:
        answer = self.answers.get(key)
        if isinstance(answer, int) and low <= answer <= high:
            return answer
        if low == high:
            return low
        start = min(max(default, low), high)
        raise self._asking(key, "number", text, (), low, high, start, hint)

    def words(
        self, key: str, text: str, longest: int, ready_made: Sequence[str], default: str = ""
    ) -> str:
        answer = self.answers.get(key)
        if isinstance(answer, str):
            return next((line for line in ready_made if line == answer), answer)  # as its message
        fitting = {english(clipped(line, longest)): line for line in ready_made}
        options = [Option(it, line if it == line else it) for it, line in fitting.items()]
        raise self._asking(key, "text", text, options, 0, longest, default or options[0].label)

    def _is_on_show(self, key: str) -> bool:
        return "question" in self._pending and self._pending["question"]["key"] == key

    def _asking_for_one(
        self, key: str, text: str, options: list[Option], default: str, hint: str
    ) -> Asking:
        if not options:
            raise Impossible(msg("There is nothing to choose from."))
        if self.lifted:
            options = [option._replace(disabled="") for option in options]
        elif self.seat == GM_ONLY and any(option.disabled for option in options):
            options.append(OVERRULE)
        ids = [option.id for option in options if not option.disabled]
        if not ids:
            raise Impossible(options[0].disabled)
        start = default if default in ids else ids[0]
        return self._asking(key, "one", text, options, default=start, hint=hint)

    def _asking(
        self,
        key: str,
        kind: Kind,
        text: str,
        options: Sequence[Option],
        low: int = 0,
        high: int = 0,
        default: Value | None = None,
        hint: str = "",
    ) -> Asking:
        rows = [(option.id, option.label, option.disabled) for option in options]
        question = Question(
            key=key, kind=kind, text=text, options=rows, min=low, max=high, default=default,
            seat=GM_ONLY if self.lifted else self.seat, hint=hint,
        )  # fmt: skip
        if cautions := {option.id: option.caution for option in options if option.caution}:
            question["cautions"] = cautions
        return Asking(question)
