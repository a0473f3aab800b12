"""The menu's pages for the settings that have a label."""

from collections.abc import Iterator
from functools import partial

from companion.engine.prompts import Option, Prompt, Value
from companion.engine.settings import Setting
from companion.engine.view import Text, View
from companion.games.registry import GAMES
from companion.settings.schema import ALL
from companion.table.menu.list_page import ListPage, MenuItem, then
from companion.table.menu.page import BACK, MenuPage, Next
from companion.table.session import Session


def settings_page(session: Session) -> MenuPage:
    games = {game.house_rules.name: game.title for game in GAMES.values()}

    def items() -> Iterator[MenuItem]:
        yield from (_item(session, setting) for setting in ALL if setting.often)
        for section, title in games.items():
            yield MenuItem(
                section, f"{title} options", partial(_section_page, session, section, title)
            )
        for setting in ALL:
            if setting.label and not setting.often and _section(setting) not in games:
                yield _item(session, setting)

    return ListPage("Settings", items)


def _section_page(session: Session, section: str, title: str) -> MenuPage:
    settings = [setting for setting in ALL if setting.label and _section(setting) == section]
    return ListPage(title, lambda: [_item(session, setting) for setting in settings])


def _section(setting: Setting) -> str:
    return setting.key.split(".")[0]


def _item(session: Session, setting: Setting) -> MenuItem:
    value = session.settings[setting.key]
    if setting.kind == "flag":
        toggle = then("stay", session.remember, setting.key, not value)
        return MenuItem(setting.key, f"{setting.label}: {'on' if value else 'off'}", toggle)
    shown = (", ".join(value) or "none") if setting.kind == "words" else value
    return MenuItem(setting.key, f"{setting.label}: {shown}", partial(_ValuePage, session, setting))


class _ValuePage:
    def __init__(self, session: Session, setting: Setting) -> None:
        self._session = session
        self._setting = setting

    def view(self) -> View:
        setting = self._setting
        now = self._session.settings[setting.key]
        if setting.kind == "words":
            words = dict.fromkeys([*map(str, setting.choices), *self._words_in_play(), *now])
            options = tuple(Option(word, word) for word in words)
            prompt = Prompt("value", "several", "", options, 0, len(options), list(now))
        else:
            offered = setting.choices or sorted(
                {*(setting.steps or range(int(setting.min), int(setting.max) + 1)), now}
            )
            options = tuple(Option(str(value), str(value)) for value in offered)
            prompt = Prompt("value", "one", "", options, default=str(now))
        return View(setting.label, (Text(setting.help, "note"),), (prompt, BACK))

    def answer(self, key: str, value: Value) -> Next:
        whole = self._setting.kind == "integer"
        self._session.remember(self._setting.key, int(str(value)) if whole else value)
        return "back"

    def _words_in_play(self) -> list[str]:
        """Such as the tags of the table's own packs, beside the shipped ones."""
        play = self._session.play
        if play is None or self._setting not in play.definition.house_rules.declared:
            return []
        return list(play.definition.words_in(play.material))
