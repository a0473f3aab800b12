"""The stack of open dialogs, and the first dialog of the menu."""

import logging
import math
from collections.abc import Iterator, Mapping
from functools import cached_property, partial

from companion.engine.prompts import Prompt, checked_answer
from companion.engine.view import Card, QrCode, View
from companion.storage.errors import Replaced
from companion.table.active_game import ActiveGame
from companion.table.menu.dialog import BACK, Dialog, MenuEntry, Next
from companion.table.menu.games import game_items, new_game_dialog, other_games, saved_games_dialog
from companion.table.menu.language import language_item
from companion.table.menu.list_dialog import ListDialog, MenuItem, then
from companion.table.menu.reading import LogDialog, ProblemsDialog
from companion.table.menu.settings import settings_dialog
from companion.table.prompt_ids import with_ids
from companion.table.session import Session
from companion.table.showable import check_view
from companion.text.messages import brief, commas, msg

WELCOME = Card("box", msg("Ready to help!"), msg("Tap to move. Hold to choose."))
_IDLE_SECONDS = 120
_IDLE_SECONDS_WITH_A_CODE = 600  # people join the network and scan it with no press
_log = logging.getLogger(__name__)


class Menu:
    def __init__(self, session: Session, faults: Mapping[str, str]) -> None:
        self._session = session
        self._faults = faults
        self._dialogs: list[Dialog] = []
        self._prefix = ""  # of its prompts' ids; emptied when the dialog changes
        self._asked_for = False
        self._has_code = False
        self.entries: list[MenuEntry] = []

    @property
    def showing(self) -> bool:
        """With no game there is only the menu."""
        return bool(self._dialogs) or self._session.play is None

    def open(self, dialog: Dialog | None = None) -> None:
        if self._session.play:
            self._session.play.pause_timer()
            self._session.save_timer()
        self._dialogs = [dialog or ListDialog(msg("Menu"), self._items, back=False)]
        self._prefix, self._asked_for = "", dialog is None

    @property
    def idle_limit(self) -> float:
        """How long it stays open untouched. A dialog that the box put up waits to be read."""
        if not (self._dialogs and self._asked_for):
            return math.inf
        return _IDLE_SECONDS_WITH_A_CODE if self._has_code else _IDLE_SECONDS

    def close(self) -> None:
        self._dialogs = []
        self._prefix = ""

    def holds(self, dialog: Dialog) -> bool:
        return any(dialog is each for each in self._dialogs)

    def game_changed(self) -> None:
        """The first dialog names what Undo takes back, so an answer to the old one is stale."""
        if len(self._dialogs) == 1:
            self._prefix = ""

    def view(self) -> View:
        view = check_view(self._top().view())
        self._has_code = any(isinstance(panel, QrCode) for panel in view.panels)
        self._prefix = self._prefix or self._session.new_prefix()
        return view._replace(prompts=with_ids(self._prefix, view.prompts))

    def answer(self, prompt: Prompt, value: object) -> None:
        checked = checked_answer(prompt, value)
        self.go("back" if prompt.key == BACK.key else self._top().answer(prompt.key, checked))

    def go(self, where: Next) -> None:
        self._prefix = ""
        if where == "close":
            self._dialogs = []
        elif where == "back":
            del self._dialogs[-1:]
        elif not isinstance(where, str):
            self._asked_for = self._asked_for or not self._dialogs
            self._dialogs.append(where)

    @cached_property
    def _home(self) -> Dialog:
        def items() -> Iterator[MenuItem]:
            yield from game_items(self._session)
            # Before More, to be in sight on a small screen for someone who cannot read the rest.
            yield language_item(self._session)
            yield MenuItem(
                "more", msg("More"), lambda: ListDialog(msg("Menu"), self._items, back=False)
            )

        return ListDialog("Meeseeks Companion", items, msg("Which game?"), (WELCOME,), back=False)

    def _top(self) -> Dialog:
        return self._dialogs[-1] if self._dialogs else self._home

    def _history_items(self) -> Iterator[MenuItem]:
        session, play = self._session, self._session.play
        try:
            last, redo = (play.last_action, play.redo_label) if play else (None, None)
        except Replaced:
            raise
        except Exception as error:
            # The rest of the menu is the way out of such a game.
            _log.warning("A saved step could not be read (%r).", error)
            yield MenuItem("undo", msg("Undo"), lambda: "stay", msg("That step cannot be read"))
            return
        if last:
            yield MenuItem(
                "undo",
                msg("Undo: {action}", action=brief(last.label)),
                then("close", session.undo_action),
            )
        elif play:
            yield MenuItem("undo", msg("Undo"), lambda: "stay", msg("Nothing to undo"))
        if redo:
            yield MenuItem(
                "redo", msg("Redo: {action}", action=brief(redo)), then("close", session.redo)
            )

    def _items(self) -> Iterator[MenuItem]:
        session, play = self._session, self._session.play
        yield from self._history_items()
        yield MenuItem("close", msg("Back to the game") if play else msg("Back"), lambda: "close")
        if play:
            for prompt in play.box_view.prompts:
                if prompt.place == "menu":
                    ask = then("close", self._ask, play, prompt)
                    yield MenuItem(f"game-{prompt.key}", prompt.text, ask)
            yield MenuItem("log", msg("Log"), partial(LogDialog, session.journal, play.saved))
            yield MenuItem("new-game", msg("New game"), partial(new_game_dialog, session))
        if other_games(session, among_last=2):
            yield MenuItem("saved-games", msg("Saved games"), partial(saved_games_dialog, session))
        yield MenuItem("settings", msg("Settings"), partial(settings_dialog, session))
        if self._faults:
            problems = partial(
                ProblemsDialog, msg("Problems"), [*dict.fromkeys(self._faults.values())]
            )
            yield MenuItem(
                "problems", msg("Problems: {parts}", parts=commas(self._faults)), problems
            )
        for entry in self.entries:
            yield MenuItem(entry.id, entry.label, entry.open)

    def _ask(self, play: ActiveGame, prompt: Prompt) -> None:
        if prompt.kind == "confirm":
            self._session.answer(prompt, True)
        else:
            play.open_prompt(prompt.key)
