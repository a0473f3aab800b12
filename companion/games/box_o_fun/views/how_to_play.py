"""The short "how to play" on the box: one screen a page."""

from companion.engine.calls import CLOSE_PAGE
from companion.engine.pages import page
from companion.engine.prompts import Prompt
from companion.engine.view import Card, View

_GOAL = Card(
    "trophy", "The goal", "Requests and Dares earn VP. Reach the target, or be last alive."
)
_ROLL = Card("request", "Roll", "Roll five dice, less any on your Request. Place those it needs.")
_SUMMON = Card("meeseeks", "Summon", "Not done? Summon a Meeseeks, then use each of yours once.")
_ANGER = Card(
    "skull", "Anger", "As many Meeseeks as the Request's VP? Roll a die each. A 6 costs 1 HP."
)
_DARE = Card("dare", "Dare", "Still not done? Do a Dare for 1 VP, or pass at no cost.")
_DONE = Card("request", "Done!", "Score the Request and gain 1 HP. Your Meeseeks vanish.")
_RULES = (_GOAL, _ROLL, _SUMMON, _ANGER, _DARE, _DONE)
_BUTTON = {
    "quick": "Tap for a Meeseeks. Hold for a Dare. You keep the score.",
    "scored": "You roll. Hold if the Request is done, tap if it is not.",
    "full": "Tap to make the move shown. Hold to choose another.",
}


def open_guide(mode: str) -> Prompt:
    return Prompt("guide", "confirm", "How to play", place="menu", action=guide(mode, 0))


@page("guide")
def guide(state: object, mode: str, number: int) -> View:
    cards = (Card("box", "The button", _BUTTON[mode]), *_RULES)
    close = Prompt("guide_close", "confirm", "Close guide", action=CLOSE_PAGE)
    prompts: tuple[Prompt, ...] = (close,)
    if number < len(_RULES):
        onward = Prompt("guide_next", "confirm", "Next page", action=guide(mode, number + 1))
        prompts = (onward, close._replace(place="hold"))
    return View("How to play", (cards[number],), prompts, f"{number + 1}/{len(cards)}")
