"""The games that the box knows, in the order of its menu."""

from typing import Any

from companion.engine.definition import GameDefinition
from companion.games.box_o_fun.definition import BOX_O_FUN
from companion.games.me_destroys.definition import ME_DESTROYS

GAMES: dict[str, GameDefinition[Any]] = {}


def register(game: GameDefinition[Any]) -> None:
    """Call it before the settings are imported, as they list every game's."""
    GAMES[game.id] = game


register(BOX_O_FUN)
register(ME_DESTROYS)
