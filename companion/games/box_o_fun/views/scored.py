"""Scored mode's turn: the dice are real, so the table says only whether the Request is done."""

from companion.games.box_o_fun.actions import course, meeseeks
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.state import TrackedState, current
from companion.games.box_o_fun.rules.rolling import board_of
from companion.games.box_o_fun.views.panels import (
    Screen,
    arrival,
    button,
    meeseeks_list,
    news,
    request_card,
    slots_row,
)


def screen(card_set: CardSet, state: TrackedState) -> Screen:
    """A second page would cost a press, so a growing crowd pushes out what has been read."""
    player = current(state)
    done = button(state, "complete", "Completed", course.complete(), "hold")
    needs = slots_row("Needs", board_of(card_set, player))
    if state["phase"] == "start":
        crowd = meeseeks_list(card_set, player["meeseeks"], named=3)
        panels = (
            *request_card(card_set, player, with_text=not crowd),
            *needs,
            *crowd,
            *news(state),
        )
        return panels, (button(state, "summon", "Missed: summon", meeseeks.summon()), done)
    older = list(player["meeseeks"])
    for card in state["drawn"]:
        if card in older:
            older.remove(card)
    panels = (
        *arrival(card_set, state),
        *needs,
        *meeseeks_list(card_set, older, named=1),
        *news(state),
    )
    return panels, (button(state, "incomplete", "Still not done", meeseeks.incomplete()), done)
