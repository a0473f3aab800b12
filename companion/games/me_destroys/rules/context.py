"""What the actions of Me Destroys are given: the world, real or rolled dice, and the screen."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from companion.engine.actions import ActionContext, Attempt
from companion.engine.calls import ActionCall
from companion.engine.events import Cue, Event
from companion.engine.prompts import Option, Value
from companion.games.me_destroys.model.state import Shown, State, Unit
from companion.games.me_destroys.model.wording import listed
from companion.games.me_destroys.model.world import Fixed, World
from companion.games.me_destroys.rules import clues

BOX_ROLLS = 0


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
        self._settle = settle
        self._footnotes: list[Event] = []

    def settle(self) -> None:
        self.events += self._footnotes
        self._settle(self)
        if self.shown:
            self.state["shown"] = self.shown
        if self.rolls:
            self.state["own_dice"] = False

    def explain(self, reason: str) -> None:
        self.state["shown"] = {"lines": [("!", reason)]}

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
        result = self._result(sides, f"{purpose} ({subject})" if subject else purpose)
        self.rolls.append(result)
        if drawn:
            self.shown.setdefault("dice", []).append((result, sides, purpose))
        return result

    def roll_for_log(self, sides: int, purpose: str, working: list[str], subject: str = "") -> int:
        """Bookkeeping: the screen gives only its outcome, and the log its `working`."""
        result = self.roll(sides, purpose, subject, drawn=False)
        working.append(f"{purpose.lower()} D{sides}: {result}")
        return result

    def roll_aside(self, sides: int, purpose: str, working: list[str]) -> int:
        """Shown in small type, so that its outcome reads at a glance."""
        result = self.roll_for_log(sides, purpose, working)
        self.shown.setdefault("small_dice", {}).setdefault(f"{purpose} D{sides}", []).append(result)
        return result

    def _result(self, sides: int, purpose: str) -> int:
        answers = self.answers
        key = f"roll{len(self.rolls) + 1}_d{sides}"
        if answers.get(key) == BOX_ROLLS:
            answers[key] = self.dice.roll(sides)
        if key not in answers and not (self.own_dice or self.house.real_dice):
            return self.dice.roll(sides)
        hint = f"So far: {listed(self.rolls[-8:])}" if self.rolls else ""
        whose = "Your" if purpose == f"D{sides}" else f"{purpose}: your"
        text = f"{whose} D{sides}? {BOX_ROLLS} lets the box roll"
        return self.number(key, text, BOX_ROLLS, sides, BOX_ROLLS, hint)

    def log(self, kind: str, text: str, cue: Cue | None = None, speech: str = "") -> None:
        self.emit(Event(kind, text, cue, speech=speech))

    def log_afterwards(self, kind: str, text: str) -> None:
        """For a detail given on the way, since Undo names a step by its first line."""
        self._footnotes.append(Event(kind, text))

    def show(self, badge: str, text: str) -> None:
        self.shown.setdefault("lines", []).append((badge, text))

    def tell(self, kind: str, badge: str, text: str, cue: Cue | None = None) -> None:
        self.log(kind, text, cue)
        self.show(badge, text)

    def show_attack(self, attacker: Unit, target: Unit, hit: bool) -> None:
        """As an arrow, if they are on a map."""
        if self.ruler.knows_positions:
            (x1, y1), (x2, y2) = attacker["at"], target["at"]
            self.shown.setdefault("arrows", []).append(("hit" if hit else "miss", x1, y1, x2, y2))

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


def unit_option(unit: Unit, rule: str = "") -> Option:
    return Option(unit["id"], f"{unit['name']} ({unit['hp']} HP)", rule)
