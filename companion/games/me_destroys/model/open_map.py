"""A layout for the open board, for a table that has none of its own."""

from functools import lru_cache

from companion.games.me_destroys.model.house_rules import MOST_CHAMBERS
from companion.games.me_destroys.model.scenario import (
    Board,
    Effect,
    Layout,
    Lead,
    Place,
    PlaceKind,
    open_board,
)
from companion.text.messages import msg

# A chamber's place does not depend on how many there are, so one can be added in play.
_CHAMBERS = ((11, 27), (33, 27), (21, 27), (3, 27), (41, 27), (27, 27), (1, 21), (43, 21))
_TERMINALS = ((9, 13), (35, 13), (21, 17), (3, 9), (41, 9), (27, 11), (13, 7), (31, 7))
_CRATES = ((17, 11), (27, 17), (7, 5), (37, 5))


@lru_cache(maxsize=MOST_CHAMBERS)
def mapped_open_board(chambers: int) -> Board:
    """The open board as auto mode needs it: with no GM, each terminal closes its chamber."""
    board = open_board(chambers)

    def place(kind: PlaceKind, key: str, name: str, at: tuple[int, int]) -> Place:
        return Place(name=name, x=at[0], y=at[1], kind=kind, id=key)

    places = [place("entrance", "", msg("Entrance"), (21, 1))]
    for index, chamber in enumerate(board["chambers"]):
        terminal = board["terminals"][index]
        places.append(place("chamber", chamber["id"], chamber["name"], _CHAMBERS[index]))
        places.append(place("terminal", terminal["id"], terminal["name"], _TERMINALS[index]))
        terminal["effects"].append(
            Effect(do="close_chamber", target=chamber["id"], who="actor", amount=0, die=0, text="")
        )
    places.append(place("button", "button", board["buttons"][0]["name"], (43, 1)))
    places.append(place("exit", "exit", board["exits"][0]["name"], (1, 1)))
    places += [{**place("prop", "", msg("Crate"), at), "size": [2, 2]} for at in _CRATES]
    walls = [[6, 18, 14, 18], [30, 18, 38, 18]]
    board["layout"] = Layout(width=44, depth=28, text="", places=places, walls=walls)
    leads = {
        "exit": Lead(kind="exit", id="exit"),
        "button": Lead(kind="button", id="button"),
        "rick": Lead(kind="ricks", id=""),
    }
    for objective in board["objectives"]:
        objective["leads_to"] = leads[objective["id"]]
    return board
