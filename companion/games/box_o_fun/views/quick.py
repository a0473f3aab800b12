"""Quick mode's screens."""

from companion.engine.calls import ActionCall
from companion.engine.prompts import ANYONE, Place, Prompt
from companion.engine.view import Card, Hourglass, View
from companion.games.box_o_fun.actions import quick
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.state import QuickState, quick_mood
from companion.games.box_o_fun.views import faces
from companion.games.box_o_fun.views.how_to_play import open_guide

_WELCOME = Card("box", "Need a hand?", "Tap for a Meeseeks. Hold for a Dare.")


def _button(
    key: str, text: str, action: ActionCall, place: Place = "main", guard: bool = True
) -> Prompt:
    return Prompt(key, "confirm", text, place=place, seat=ANYONE, guard=guard, action=action)


def quick_view(cards: CardSet, state: QuickState) -> View:
    phase = state["phase"]
    if phase == "time_up":
        clear = _button("clear", "Clear", quick.clear())
        ended = Card("dare", "Time's up!"), Hourglass(state["seconds"], ended=True)
        return View(faces.TITLE, ended, (clear,), lights=faces.TIME_UP_LIGHTS)
    if phase == "timing":
        panels = faces.dare_panels(cards, state["card"], state["seconds"])
        return View(faces.TITLE, panels, (_button("stop", "Stop", quick.stop()),))
    if phase == "dare":
        panels = faces.dare_panels(cards, state["card"], cards.house.timer_seconds)
        tap = _button("start", "Start timer", quick.start_timer())
        hold = _button("pass", "Pass", quick.pass_dare(), "hold")
        return View(faces.TITLE, panels, (tap, hold, open_guide("quick")))
    showing = phase == "meeseeks"
    card = faces.meeseeks_face(cards, state["card"], quick_mood(state)) if showing else _WELCOME
    tap = _button("summon", "Summon", quick.summon(), guard=showing)
    label = "Start timer" if cards.printed_dares else "Dare"
    hold = _button("dare", label, quick.dare(), "hold", showing)
    return View(faces.TITLE, (card,), (tap, hold, open_guide("quick")))
