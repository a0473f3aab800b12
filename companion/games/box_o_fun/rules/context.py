"""What the actions of Box o' Fun are given."""

from companion.engine.actions import ActionContext, Attempt, State
from companion.engine.events import Cue, Event
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.news import news_item
from companion.games.box_o_fun.model.phases import FROM_ANY, NEXT, QUICK_NEXT, Phase, QuickPhase
from companion.games.box_o_fun.model.state import Player, QuickState, TrackedState, current


class CardContext(ActionContext[State]):
    def __init__(self, card_set: CardSet, state: State, attempt: Attempt) -> None:
        super().__init__(state, attempt)
        self.card_set = card_set

    def tell(self, kind: str, text: str, cue: Cue | None = None) -> None:
        self.emit(Event(kind, text, cue))


class QuickContext(CardContext[QuickState]):
    def enter(self, phase: QuickPhase) -> None:
        assert phase in QUICK_NEXT[self.state["phase"]], (self.state["phase"], phase)
        self.state["phase"] = phase


class TurnContext(CardContext[TrackedState]):
    @property
    def player(self) -> Player:
        return current(self.state)

    def enter(self, phase: Phase) -> None:
        assert phase in NEXT[self.state["phase"]] + FROM_ANY, (self.state["phase"], phase)
        self.state["phase"] = phase

    def announce(self, kind: str, text: str, cue: Cue | None = None) -> None:
        """Tell of something that the next screen would not otherwise show."""
        self.tell(kind, text, cue)
        self.state["news"].append(news_item("effect", self.player["seat"], text=text))
