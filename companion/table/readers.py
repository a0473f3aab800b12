"""The pages that phones have open. Each shows on its own phone alone, and none is saved."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from companion.engine.calls import CLOSE_PAGE, PageCall
from companion.engine.match import Match
from companion.engine.prompts import Prompt
from companion.engine.view import View
from companion.table.prompt_ids import with_ids

MOST_READERS = 100


class _OpenPage(NamedTuple):
    page: PageCall
    seat: str  # that of the prompt that opened it
    prefix: str


class Readers:
    def __init__(self, new_prefix: Callable[[], str]) -> None:
        self._new_prefix = new_prefix
        self._open: dict[Hashable, _OpenPage] = {}

    def turn_to(self, reader: Hashable, page: PageCall, answered: Prompt, match: Match) -> None:
        if page == CLOSE_PAGE:
            self.close(reader)
            return
        match.page(page)  # a page that cannot be shown is never opened
        self.close(reader)
        self._open[reader] = _OpenPage(page, answered.seat, self._new_prefix())
        if len(self._open) > MOST_READERS:
            self.close(next(iter(self._open)))

    def close(self, reader: Hashable) -> None:
        self._open.pop(reader, None)

    def close_all(self) -> None:
        self._open.clear()

    def views(self, match: Match) -> dict[Hashable, View]:
        views = {}
        for reader, (page, seat, prefix) in self._open.items():
            view = match.page(page)
            prompts = (prompt._replace(seat=seat) for prompt in view.prompts)
            views[reader] = view._replace(prompts=with_ids(prefix, prompts))
        return views
