"""The pages that start, resume and delete games."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.engine.definition import GameDefinition
from companion.engine.view import Text
from companion.games.registry import GAMES
from companion.storage.format import SavedGame
from companion.table.captions import described
from companion.table.library import setup_to_ask
from companion.table.menu.list_page import ListPage, MenuItem, then
from companion.table.menu.page import MenuPage
from companion.table.session import Session

_MOST_SAVED_LISTED = 100


def game_items(session: Session) -> Iterator[MenuItem]:
    for game in GAMES.values():
        yield MenuItem(game.id, game.title, partial(_modes_page, session, game, None))


def new_game_page(session: Session) -> MenuPage:
    return ListPage("New game", partial(game_items, session), "A game in play is kept, to resume")


def _modes_page(session: Session, game: GameDefinition[Any], variant: str | None) -> MenuPage:
    def items() -> Iterator[MenuItem]:
        for name, mode in game.modes.items():
            setup = setup_to_ask(game, name, variant)
            yield MenuItem(name, mode.label, then("close", session.start, setup))
        if (variants := game.variants) and variant is None:
            listing = partial(_variants_page, session, game, variants.title)
            yield MenuItem(variants.field.name, variants.invitation, listing)

    return ListPage(game.title, items, "How much should the box do?")


def _variants_page(session: Session, game: GameDefinition[Any], heading: str) -> MenuPage:
    items = [
        MenuItem(name, title, partial(_modes_page, session, game, name))
        for name, title in session.library.variants(game)
    ]
    return ListPage(heading, lambda: items, "Which one?")


def saved_games_page(session: Session) -> MenuPage:
    others = other_games(session, _MOST_SAVED_LISTED)
    items = [
        MenuItem(str(saved.id), described(saved), partial(_saved_game_page, session, saved))
        for saved in others
    ]
    if session.play:
        current = session.play.saved
        items.insert(
            0, MenuItem(str(current.id), f"Playing: {described(current)}", lambda: "close")
        )
    first = str(others[0].id) if others else None
    return ListPage("Saved games", lambda: items, "Last played first", default=first)


def other_games(session: Session, limit: int) -> list[SavedGame]:
    playing = session.play.saved.id if session.play else None
    return [saved for saved in session.journal.games(limit + 1) if saved.id != playing]


def _saved_game_page(session: Session, saved: SavedGame) -> MenuPage:
    # The newest game holds the highest revision, which must never be handed out again.
    newest = saved.id == session.journal.games(1)[0].id
    items = [
        MenuItem("resume", "Resume", then("close", session.resume, saved)),
        MenuItem(
            "delete",
            "Delete",
            partial(_delete_page, session, saved),
            "Start another game first" if newest else "",
        ),
    ]
    return ListPage("Saved game", lambda: items, described(saved))


def _delete_page(session: Session, saved: SavedGame) -> MenuPage:
    def delete() -> None:
        session.journal.delete(saved.id)
        session.news.announce(f"Deleted {described(saved)}")

    items = [
        MenuItem("keep", "Keep it", lambda: "back"),
        MenuItem("delete", "Delete it for good", then("close", delete)),
    ]
    warning = (Text("This cannot be undone.", "warning"),)
    return ListPage("Delete", lambda: items, described(saved), warning, back=False)
