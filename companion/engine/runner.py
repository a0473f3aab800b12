"""Running an action to its end or its next question, and keeping the others that wait in step."""

from typing import Any, NamedTuple

from companion.engine.actions import ActionContext, Asking, Attempt, Impossible
from companion.engine.calls import ActionCall, ToPending
from companion.engine.definition import Rules
from companion.engine.dice import Dice
from companion.engine.events import Event, StepEffects
from companion.engine.pending import GAME, OVERRULE, Pending, identity, new_pending, overrule_key
from companion.engine.prompts import ANYONE, GM_ONLY, Refusal, Value
from companion.text.messages import msg
from companion.text.saving import copied, decode, encode


class Position(NamedTuple):
    """All that is saved of a moment."""

    state: str  # JSON
    dice: int = 0
    pending: str = "[]"  # JSON
    actions: int = 0  # how many have begun, which numbers the next


class Runner:
    """One step. Each attempt works on its own copy of the state, so a question rolls it back."""

    def __init__(
        self,
        rules: Rules[Any],
        position: Position,
        state: Any,
        seed: int = 0,
        queued: tuple[int, ...] = (),
    ) -> None:
        """`state` is the position's, decoded. It is only ever replaced, so others may share it."""
        self._rules = rules
        self.effects = StepEffects(Dice(seed, position.dice, queued))
        self.state = state
        self._waiting: list[Pending] = decode(position.pending)
        self._actions = position.actions

    @property
    def position(self) -> Position:
        dice = self.effects.dice.position
        return Position(encode(self.state), dice, encode(self._waiting), self._actions)

    def begin(self, call: ActionCall, owner: str, seat: str = GM_ONLY, label: str = "") -> None:
        self._actions += 1
        self.effects.action_id = self._actions
        pending = new_pending(call, self._actions, owner, seat, label)
        self.effects.seat = _seat_of(pending)
        self._waiting.append(pending)
        self._carry_on(pending)
        owners = [other["owner"] for other in self._waiting]
        if owner != GAME and owners.count(owner) > 1:
            raise Refusal(msg("Answer or leave the open question first."))

    def answer(self, to: ToPending, value: Value) -> None:
        pending = next(it for it in self._waiting if it["owner"] == to.owner)
        question = pending.pop("question")
        key = question["key"]
        self.effects.action_id, self.effects.seat = pending["id"], _seat_of(pending)
        if to.meaning == "back":
            self._go_back(pending)
            return
        if to.meaning == "overrule" or (question["kind"] != "text" and value == OVERRULE.id):
            pending["answers"][overrule_key(key)] = True
        else:
            pending["answers"][key] = value
        self._carry_on(pending)

    def withdraw(self, action_id: int) -> None:
        self._waiting = [it for it in self._waiting if it["id"] != action_id]

    def ask_the_unasked(self) -> None:
        """An upgrade may leave it to the action to word its question."""
        for pending in [it for it in self._waiting if "question" not in it]:
            self._check_again(pending)

    def _carry_on(self, pending: Pending) -> None:
        try:
            context = self._attempt(pending, self.effects.dice)
        except Asking as asking:
            pending["question"] = asking.question
            self.effects.outcome = "asked"
        except Impossible as impossible:
            self._give_up(pending, str(impossible))
        else:
            self._finish(pending, context)
            self.effects.outcome = "kept" if context.kept else "done"

    def _go_back(self, pending: Pending) -> None:
        answers, chosen = pending["answers"], pending["chosen"]
        way_out = self._rules.action(pending["action"]).way_out
        if answers and way_out.retraces:
            answers.popitem()
            pending["chosen"] = {key: choice for key, choice in chosen.items() if key in answers}
            self._check_again(pending)
        else:
            self._waiting.remove(pending)
            if way_out.logged:
                self.effects.events.append(Event("skipped", way_out.logged))
        if pending in self._waiting:
            self.effects.outcome = "asked"
        elif pending["owner"] == GAME:
            self.effects.outcome = "done"

    def _attempt(self, pending: Pending, dice: Dice) -> ActionContext[Any]:
        action = self._rules.action(pending["action"])
        context = self._rules.context(copied(self.state), Attempt(pending, dice, self.state))
        action.run(context, *pending["arguments"])
        context.settle()
        return context

    def _finish(self, pending: Pending, context: ActionContext[Any]) -> None:
        effects = self.effects
        self.state = copied(context.state)
        overrules = (
            msg("The GM overrules: {rule}", rule=rule) for rule in dict.fromkeys(context.overruled)
        )
        events = [*context.events, *(Event("overrule", text) for text in overrules)]
        seat = _seat_of(pending)
        effects.events += [event._replace(seat=seat) for event in events] if seat else events
        effects.kept += [*context.kept, *context.after_undo]
        effects.seen += context.seen
        if context.timer != "keep":
            effects.timer = context.timer
        others = [
            other
            for other in self._waiting
            if other is not pending
            and not (context.ends_all_pending or other["action"] in context.called_off)
            and identity(other) not in context.withdrawn
        ]
        # A follow-up of the game's own question takes its place at the head of the queue.
        at = 0 if pending["owner"] == GAME else len(others)
        self._waiting = [*others[:at], *context.follow_ups, *others[at:]]
        for other in list(self._waiting):
            if any(other is it for it in self._waiting):
                self._check_again(other)

    def _check_again(self, pending: Pending) -> None:
        """Bring its question up to date. A person's action is never finished behind their back."""
        try:
            self._attempt(pending, Dice(0))
        except Asking as asking:
            pending["question"] = asking.question
        except (Impossible, Refusal) as reason:
            self._drop(pending, str(reason))
        else:
            if pending["owner"] == GAME:
                self._carry_on(pending)
            else:
                self._drop(pending, msg("There is nothing left to ask."))

    def _give_up(self, pending: Pending, reason: str) -> None:
        context = self._rules.context(copied(self.state), Attempt(pending, Dice(0), self.state))
        context.explain(reason)
        self.state = copied(context.state)
        self._drop(pending, reason)

    def _drop(self, pending: Pending, reason: str) -> None:
        self._waiting.remove(pending)
        text = msg('"{action}" is called off. {reason}', action=pending["label"], reason=reason)
        self.effects.events.append(Event("dropped", text, seat=_seat_of(pending)))


def _seat_of(pending: Pending) -> str:
    return "" if pending["seat"] == ANYONE else pending["seat"]
