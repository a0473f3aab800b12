"""What a new game can be made from. Nothing is read until it is asked for."""

from typing import Any

from companion.engine.definition import Content, GameDefinition
from companion.engine.prompts import Refusal
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.files.folders import ContentFolders
from companion.files.reading import BadFile


class Library:
    def __init__(self, folders: ContentFolders) -> None:
        self.folders = folders
        self._listed: dict[str, tuple[list[int], list[tuple[str, str]]]] = {}

    def content(self, game: GameDefinition[Any], setup: Setup, settings: Values) -> Content:
        try:
            return game.load_content(setup, settings, self.folders)
        except BadFile as bad:
            raise Refusal(str(bad)) from None

    def variants(self, game: GameDefinition[Any]) -> list[tuple[str, str]]:
        """Names and titles. Asked for with every phone view, so listed again only on a change."""
        if game.variants is None:
            return []
        fingerprint = self.folders.fingerprint(game.variants.folder)
        if game.id not in self._listed or self._listed[game.id][0] != fingerprint:
            self._listed[game.id] = fingerprint, game.variants.listing(self.folders)
        return self._listed[game.id][1]


def setup_to_ask(game: GameDefinition[Any], mode: str, variant: str | None = None) -> Setup:
    """For a game that is started from a menu, and so asks its own set-up questions."""
    fields = {game.variants.field.name: variant} if game.variants else {}
    return Setup(game.id, mode, ask=True, **fields)
