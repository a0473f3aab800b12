"""What the actions of Me Destroys are given: the world, real or rolled dice, and the screen."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from companion.engine.actions import ActionContext, Attempt
from companion.engine.calls import ActionCall, action
from companion.engine.events import Cue, Event
from companion.engine.prompts import Option, Value
from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.happenings import Happening, Kind
from companion.games.me_destroys.model.state import Shown, State, Unit
from companion.games.me_destroys.model.wording import dice_formula, hp_label
from companion.games.me_destroys.model.world import Fixed, World
from companion.games.me_destroys.rules import clues, last_roll
from companion.games.me_destroys.rules.last_roll import LastRoll, ThrownDie
from companion.text.messages import commas, labelled, msg, msg_in, with_notes

BOX_ROLLS = 0
# The purpose and sides of each, by the key that saves know it by.
GRENADE_HOUR, GRENADE_CM = "Direction D12", "Distance D4"
SMALL_DICE = {
    GRENADE_HOUR: (msg_in("what a die is rolled for", "Direction"), 12),
    GRENADE_CM: (msg_in("what a die is rolled for", "Distance"), 4),
}


class BoardContext(World, ActionContext[State]):
    def __init__(
        self, fixed: Fixed, state: State, attempt: Attempt, settle: Callable[["BoardContext"], None]
    ) -> None:
        World.__init__(self, fixed, state)
        ActionContext.__init__(self, state, attempt)
        self.shown: Shown = {}
        self.rolls: list[int] = []
        self.own_dice = state["own_dice"]  # the table rolls for this one action
        self.just_covered: set[str] = set()  # given cover in this action, so after any move
        self.rolling_for = ""  # tells the table whose die it is, when a crowd acts at once
        self.kinds_of_lines: dict[str, str] = {}  # by their text
        self._settle = settle
        self._footnotes: list[Event] = []
        self._before = attempt.before
        self._thrown: list[ThrownDie] = []
        self._times_thrown: Counter[tuple[str, int]] = Counter()
        self._die_keys: set[str] = set()  # of the questions for the table's own dice
        self._rewound = False

    def settle(self) -> None:
        if self._rewound:
            return
        self.events += self._footnotes
        self._settle(self)
        if self.shown:
            self.state["shown"] = self.shown
        elif "happened" in self.state["shown"]:
            self.state["shown"]["is_old"] = True
        if self.rolls:
            if self.state["own_dice"]:
                self.on_undo(put_dice_away())
            self.state["own_dice"] = False
        done = self._pending.copy()
        done["answers"] = {key: it for key, it in self.answers.items() if key not in self._die_keys}
        last_roll.note(self.state, self._before, done, self._thrown, self.follow_ups)

    def play_again(self, last: LastRoll, dice: Sequence[ThrownDie]) -> None:
        """Take the last action back, and have it done again with these dice. Any more are new."""
        last_roll.rewind(self.state)
        self._rewound = True
        self.withdrawn += last["follow_ups"]
        old, times = last["pending"], Counter[tuple[str, int]]()
        again = self.follow_up(ActionCall(old["action"], tuple(old["arguments"])), old["seat"])
        again["chosen"], again["answers"] = old["chosen"], old["answers"]
        for purpose, sides, result in dice:
            again["answers"][_next_die(times, purpose, sides)] = result

    def explain(self, reason: str) -> None:
        self.state["shown"] = {"lines": [("!", reason)]}
        last_roll.forget(self.state)

    def choose_unit(
        self, key: str, text: str, units: Iterable[Unit], default: str = "", hint: str = ""
    ) -> Unit:
        return self.choose(key, text, [(unit_option(unit), unit) for unit in units], default, hint)

    def choose_units(self, key: str, text: str, units: Sequence[Unit]) -> list[Unit]:
        """Ask for any number of units, none included."""
        return self.choose_several(key, text, [(unit_option(unit), unit) for unit in units])

    @contextmanager
    def told(self, given: Mapping[str, Value]) -> Iterator[None]:
        """Answer some questions on the table's behalf. Back does not lead through them."""
        before = {key: self.answers[key] for key in given if key in self.answers}
        self.answers.update(given)
        try:
            yield
        finally:
            for key in given:
                del self.answers[key]
            self.answers.update(before)

    def roll(self, sides: int, purpose: str, subject: str = "", drawn: bool = True) -> int:
        """Roll, or ask for the table's own roll. One that is not `drawn` must be told in words."""
        subject = subject or self.rolling_for
        in_full = with_notes(purpose, [subject])
        given = self.answers.get(_next_die(self._times_thrown, in_full, sides))
        result = given if isinstance(given, int) else self._result(sides, in_full)
        self._thrown.append(ThrownDie(in_full, sides, result))
        self.rolls.append(result)
        if drawn:
            self.shown.setdefault("dice", []).append((result, sides, purpose))
        return result

    def roll_for_log(self, sides: int, purpose: str, working: list[str], subject: str = "") -> int:
        """The screen draws no die for it. Its result is added to `working`, for the log."""
        result = self.roll(sides, purpose, subject, drawn=False)
        working.append(labelled(_die_for(purpose, sides), str(result)))
        return result

    def roll_aside(self, key: str, working: list[str]) -> int:
        """One of SMALL_DICE. It is shown in small type, so that its outcome reads at a glance."""
        purpose, sides = SMALL_DICE[key]
        result = self.roll_for_log(sides, purpose, working)
        self.shown.setdefault("small_dice", {}).setdefault(key, []).append(result)
        return result

    def _result(self, sides: int, purpose: str) -> int:
        answers = self.answers
        key = f"roll{len(self.rolls) + 1}_d{sides}"
        self._die_keys.add(key)
        if answers.get(key) == BOX_ROLLS:
            answers[key] = self.dice.roll(sides)
        if key not in answers and not (self.own_dice or self.house.real_dice):
            return self.dice.roll(sides)
        hint = msg("So far: {rolls}", rolls=commas(map(str, self.rolls[-8:]))) if self.rolls else ""
        die = dice_formula(sides)
        if purpose == die:
            text = msg("Your {die}? 0 lets the box roll", die=die)
        else:
            text = msg("{purpose}: your {die}? 0 lets the box roll", purpose=purpose, die=die)
        return self.number(key, text, BOX_ROLLS, sides, BOX_ROLLS, hint)

    def log(self, kind: str, text: str, cue: Cue | None = None, speech: str = "") -> None:
        self.emit(Event(kind, text, cue, speech=speech))

    def log_afterwards(self, kind: str, text: str) -> None:
        """Logged after the action's own lines, since Undo names a step by its first line."""
        self._footnotes.append(Event(kind, text))

    def show(self, badge: str, text: str, kind: str = "") -> None:
        self.shown.setdefault("lines", []).append((badge, text))
        self.kinds_of_lines[text] = kind

    def tell(self, kind: str, badge: str, text: str, cue: Cue | None = None) -> None:
        self.log(kind, text, cue)
        self.show(badge, text, kind)

    def record(self, happening: Happening) -> None:
        self.shown.setdefault("happened", []).append(happening)

    def befall(self, kind: Kind, unit: Unit, amount: int = 0, by: Unit | None = None) -> None:
        self.record(
            Happening(kind, unit["id"], by["id"] if by else "", amount, None, unit.get("at"))
        )

    def record_attack(self, kind: Kind, attacker: Unit, target: Unit, needed: int = 0) -> None:
        points = attacker.get("at"), target.get("at")
        self.record(Happening(kind, attacker["id"], target["id"], needed, *points))

    def read_aloud(self, title: str, text: str) -> None:
        self.log("story", text, "card", speech=text)
        clues.remember(self, text)
        self.shown.setdefault("stories", []).append((title, text))

    def count(self, what: str) -> None:
        tally = self.state["tally"]
        tally[what] = tally.get(what, 0) + 1

    def new_id(self, prefix: str) -> str:
        self.state["ids_given"] += 1
        return f"{prefix}{self.state['ids_given']}"

    def ask_gm(self, call: ActionCall) -> None:
        """Ask for a judgement on this action's result, which stays on show beside the question."""
        self.follow_up(call)["scene"] = self.shown


def small_die_name(key: str) -> str:
    """An older release's save may hold other keys, which are their own names."""
    return _die_for(*SMALL_DICE[key]) if key in SMALL_DICE else key


def _die_for(purpose: str, sides: int) -> str:
    # Translators: what a die is rolled for, and the die, such as "Direction D12".
    return msg("{purpose} {die}", purpose=purpose, die=dice_formula(sides))


def _next_die(times: Counter[tuple[str, int]], purpose: str, sides: int) -> str:
    """A die's key among the answers.

    Dice are counted by purpose, so the others keep their keys when an overrule adds a damage roll.
    """
    times[purpose, sides] += 1
    return f"{purpose} D{sides} {times[purpose, sides]}"


@action("put_dice_away")
def put_dice_away(play: BoardContext) -> None:
    """Real dice were wanted for one roll, so undoing it does not pass them to the next player."""
    if play.state["own_dice"]:
        play.state["own_dice"] = False
        play.show(badges.GM, msg("The next roll is by the box"))
    play.keep_through_undo(put_dice_away())


def unit_option(unit: Unit, rule: str = "") -> Option:
    return Option(unit["id"], with_notes(unit["name"], [hp_label(unit["hp"])]), rule)
