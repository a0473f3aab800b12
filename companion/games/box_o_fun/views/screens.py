"""The screens that scored and full mode share: set-up, the end of a turn, the winner."""

from collections.abc import Callable
from typing import TypeAlias

from companion.engine.calls import ANSWER
from companion.engine.prompts import ANYONE, Option, Prompt
from companion.engine.view import Card, Hourglass, Panel, Text
from companion.engine.wording import counted
from companion.games.box_o_fun.actions import course
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.phases import Phase
from companion.games.box_o_fun.model.state import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    TrackedState,
    current,
    seat_id,
)
from companion.games.box_o_fun.views import faces
from companion.games.box_o_fun.views.menu import scores
from companion.games.box_o_fun.views.panels import (
    Screen,
    anger_row,
    button,
    deeds,
    news,
    roster,
    winning_row,
)

_MAX_PRINTED_VP = 9
_ROWS_BESIDE_TROPHY = 4
# The verdict also ends the timer, which saves a press on every Dare.
_VERDICTS = (
    Prompt("did_it", "confirm", "Did it", seat=ANYONE, guard=True, action=course.did_it()),
    Prompt(
        "failed",
        "confirm",
        "Did not",
        place="hold",
        seat=ANYONE,
        guard=True,
        action=course.no_dare(True),
    ),
)


def _players(card_set: CardSet, state: TrackedState) -> Screen:
    question = "How many players?"
    ask = Prompt("players", "number", question, (), MIN_PLAYERS, MAX_PLAYERS, MIN_PLAYERS)
    return (), (ask._replace(action=course.sit_down(ANSWER)),)


def _starter(card_set: CardSet, state: TrackedState) -> Screen:
    options = tuple(
        Option(seat_id(player), player["name"], action=course.choose_starter(index))
        for index, player in enumerate(state["players"])
    )
    return (Text("Who last talked someone into doing a chore?", "note"),), (
        Prompt("starter", "one", "Who starts?", options, default=options[0].id),
        Prompt("recount", "confirm", "Back", place="back", action=course.recount()),
    )


def _request_vp(card_set: CardSet, state: TrackedState) -> Screen:
    question, seat = "Draw a Request. Its VP?", seat_id(current(state))
    ask = Prompt("request_vp", "number", question, (), 1, _MAX_PRINTED_VP, 2, seat=seat)
    return news(state), (ask._replace(action=course.take_request(ANSWER)),)


def _anger(card_set: CardSet, state: TrackedState) -> Screen:
    title = "They attack!" if state["anger"] else "Some help!"
    card = Card("meeseeks", title, "\n".join(state["news"]), mood=3 if state["anger"] else 1)
    return (card, *anger_row(state)), (
        button(state, "draw_dare", "Draw a Dare", course.draw_dare()),
    )


def _fallen(card_set: CardSet, state: TrackedState) -> Screen:
    player = current(state)
    if player["hp"]:
        card = Card("skull", "Knocked out!", f"Start afresh with {player['hp']} HP.")
    else:
        card = Card("skull", f"{player['name']} is out!", "The Meeseeks can rest at last.")
    carry_on = button(state, "next_turn", "Next player", course.next_turn())._replace(seat=ANYONE)
    return (card, *anger_row(state), *news(state)), (carry_on,)


def _dare_panels(card_set: CardSet, state: TrackedState, seconds: int) -> tuple[Panel, ...]:
    assert state["dare"] is not None
    return faces.dare_panels(card_set, state["dare"], seconds)


def _dare(card_set: CardSet, state: TrackedState) -> Screen:
    card, hourglass = _dare_panels(card_set, state, card_set.house.timer_seconds)
    aftermath = anger_row(state) + news(state)
    return (card, *(aftermath or (hourglass,))), (
        button(state, "start", "Start timer", course.start_timer()),
        button(state, "pass", "Pass", course.no_dare(False), "hold"),
    )


def _timing(card_set: CardSet, state: TrackedState) -> Screen:
    return _dare_panels(card_set, state, state["seconds"]), _VERDICTS


def _time_up(card_set: CardSet, state: TrackedState) -> Screen:
    question = Card("dare", "Was the Dare done?")
    return (question, Hourglass(state["seconds"], ended=True)), _VERDICTS


def _over(card_set: CardSet, state: TrackedState) -> Screen:
    winners = [state["players"][index] for index in state["winners"]]
    best, last = winners[0], current(state)
    title = " and ".join(player["name"] for player in winners)
    if best["vp"] >= state["target"]:
        how = f"{best['vp']} VP in {counted(state['round'], 'round')}"
        ending = winning_row(state)
    else:
        how = "Last alive" if last["hp"] else f"{last['name']} is out"
        ending = anger_row(state) or news(state)
    title += " wins!" if len(winners) == 1 else " win!"
    if not ending and len(state["players"]) <= _ROWS_BESIDE_TROPHY:
        ending = (roster(state, ""),)
    return (Card("trophy", title, f"{how}\n{deeds(best)}"), *ending), (
        Prompt("rematch", "confirm", "Rematch", guard=True, action=course.rematch()),
        Prompt("scores", "confirm", "Recap", place="hold", action=scores()),
    )


Screens: TypeAlias = dict[Phase, Callable[[CardSet, TrackedState], Screen]]

SHARED_SCREENS: Screens = {
    "players": _players,
    "starter": _starter,
    "request_vp": _request_vp,
    "anger": _anger,
    "fallen": _fallen,
    "dare": _dare,
    "timing": _timing,
    "time_up": _time_up,
    "over": _over,
}
