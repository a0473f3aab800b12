"""The routes that need a token."""

from aiohttp import web

from companion.storage.format import SavedGame
from companion.table.loop import Table
from companion.table.session import game_name
from companion.ui.web.audience import may_answer
from companion.ui.web.endpoints import Caller, Endpoint
from companion.ui.web.feed import Feed
from companion.ui.web.host_api import HostApi
from companion.ui.web.replies import Rejected, json_reply, read_json, reply
from companion.ui.web.table_link import TableLink
from companion.ui.web.uploads import Uploads
from companion.ui.web.wire import events_json

LOG_LINES = 200
TOO_LATE = "Too late: that was already answered, or the game has moved on."


class Api:
    def __init__(self, table: Table, feed: Feed, uploads: Uploads) -> None:
        self._table = table
        self._feed = feed
        link = TableLink(table)
        self._at_table = link.run
        self.routes = {
            "/api/view": Endpoint({"GET": self._view}, gm_only=False),
            "/api/answer": Endpoint({"POST": self._answer}, gm_only=False),
            "/api/log": Endpoint({"GET": self._log}, gm_only=False),
            "/api/games": Endpoint({"GET": self._games}),
            **HostApi(table, uploads, link).routes,
        }

    async def _view(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        return reply(self._feed.latest.body(caller.phone, self._table.clock()), "application/json")

    async def _answer(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        body = await read_json(request, prompt=str, value=object)
        await self._at_table(lambda: self._apply(caller, body["prompt"], body["value"]))
        view = self._feed.latest.body(caller.phone, self._table.clock())
        return reply(b'{"ok":true,' + view[1:], "application/json")

    def _apply(self, caller: Caller, prompt_id: str, value: object) -> None:
        """On the table's thread, so that nothing can change between the checks and the answer."""
        if not caller.still_allowed():
            raise Rejected(401, "The codes have been renewed. Scan the new one on the box.")
        frame = self._table.frame
        offered = frame.phones.seen_by(caller.phone, caller.role == "gm").prompts
        if caller.role != "gm":
            # So that a prompt that is not theirs is told from a stale one.
            offered += tuple(it for it in frame.phones.gm.prompts if not may_answer("player", it))
        prompt = next((each for each in offered if each.id == prompt_id), None)
        if prompt is None:
            if any(each.id == prompt_id for each in frame.view.prompts):
                raise Rejected(403, "The box's menu is answered at the box.")
            raise Rejected(409, TOO_LATE)
        if not may_answer(caller.role, prompt):
            raise Rejected(403, "Only the GM can answer that.")
        self._table.answer_offered(prompt, value, caller.phone)

    async def _log(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        events = await self._at_table(lambda: self._table.log(limit=LOG_LINES))
        return json_reply({"events": events_json(caller.role, events)})

    async def _games(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        games = await self._at_table(self._table.saved_games)
        return json_reply({"games": [_game_json(game) for game in games]})


def _game_json(game: SavedGame) -> dict[str, object]:
    return {"id": game.id, "title": game_name(game), "steps": game.head, "over": game.over}
