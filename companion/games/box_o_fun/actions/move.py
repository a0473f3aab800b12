"""A move is an action that carries the turn on, and so clears what the last one left on show."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from companion.engine.calls import Action
from companion.games.box_o_fun.rules.context import TurnContext

_Arguments = ParamSpec("_Arguments")


def move(
    name: str,
) -> Callable[
    [Callable[Concatenate[TurnContext, _Arguments], None]], Action[TurnContext, _Arguments]
]:
    def named(
        run: Callable[Concatenate[TurnContext, _Arguments], None],
    ) -> Action[TurnContext, _Arguments]:
        def cleared(
            play: TurnContext, /, *arguments: _Arguments.args, **more: _Arguments.kwargs
        ) -> None:
            play.state["news"] = []
            if play.card_set.rolls_dice:
                play.state["drawn"] = []
            run(play, *arguments, **more)

        return Action(name, cleared)

    return named
