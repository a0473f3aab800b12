"""The routes that need a token."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeAlias

from aiohttp import web

from companion.files.reading import BadFile
from companion.storage.format import SavedGame
from companion.table.inputs import Call
from companion.table.loop import Table
from companion.table.session import game_name
from companion.ui.web.access import Phone, Role
from companion.ui.web.audience import may_answer
from companion.ui.web.feed import Feed
from companion.ui.web.replies import Rejected, json_reply, read_body, read_json, reply
from companion.ui.web.table_link import TableLink
from companion.ui.web.uploads import UploadError, UploadFolder, Uploads
from companion.ui.web.wire import events_json

LOG_LINES = 200
TOO_LATE = "Too late: that was already answered, or the game has moved on."


class Caller(NamedTuple):
    phone: Phone
    still_allowed: Callable[[], bool]  # false once the tokens have been renewed

    @property
    def role(self) -> Role:
        return self.phone.role


Handler: TypeAlias = Callable[[web.BaseRequest, Caller], Awaitable[web.Response]]


class Endpoint(NamedTuple):
    methods: dict[str, Handler]
    gm_only: bool = True


class Api:
    def __init__(self, table: Table, feed: Feed, uploads: Uploads) -> None:
        self._table = table
        self._feed = feed
        self._uploads = uploads
        self._at_table = TableLink(table).run
        # One worker, so that two uploads cannot race for a name.
        self._files = ThreadPoolExecutor(1, "phone files")
        self.routes = {
            "/api/view": Endpoint({"GET": self._view}, gm_only=False),
            "/api/answer": Endpoint({"POST": self._answer}, gm_only=False),
            "/api/log": Endpoint({"GET": self._log}, gm_only=False),
            "/api/games": Endpoint({"GET": self._games}),
            "/api/log.txt": Endpoint({"GET": self._log_file}),
            "/api/dares": Endpoint({"POST": self._add_dare}),
            **{f"/api/{name}": self._upload_route(folder) for name, folder in uploads.items()},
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

    async def _log_file(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        game_id = None
        if "game" in request.query:
            games = await self._at_table(self._table.saved_games)
            game_id = next(
                (game.id for game in games if str(game.id) == request.query["game"]), None
            )
            if game_id is None:
                raise Rejected(404, "There is no saved game with that id.")
        events = await self._at_table(lambda: self._table.log(game_id))
        lines = "".join(f"{'[GM] ' if event.secret else ''}{event.text}\n" for event in events)
        response = reply(lines.encode(), "text/plain")
        response.headers["Content-Disposition"] = 'attachment; filename="meeseeks-log.txt"'
        return response

    def _upload_route(self, folder: UploadFolder) -> Endpoint:
        async def listing(request: web.BaseRequest, caller: Caller) -> web.Response:
            return await self._with_files(lambda: {"files": folder.names()})

        async def upload(request: web.BaseRequest, caller: Caller) -> web.Response:
            data = await read_body(request, folder.size_limit)
            name, replace = request.query.get("name", ""), request.query.get("replace") == "true"
            return await self._with_files(lambda: {"name": folder.put(name, data, replace)})

        async def remove(request: web.BaseRequest, caller: Caller) -> web.Response:
            return await self._with_files(partial(folder.remove, request.query.get("name", "")))

        return Endpoint({"GET": listing, "POST": upload, "DELETE": remove})

    async def _add_dare(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        text = (await read_json(request, text=str))["text"]
        return await self._with_files(partial(self._uploads["packs"].add_dare, text))

    async def _with_files(self, work: Callable[[], dict[str, object] | None]) -> web.Response:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._files, work)
        except BadFile as bad:
            return json_reply({"ok": False, "error": str(bad)}, 422)
        except UploadError as error:
            raise Rejected(error.status, str(error)) from None
        except OSError as error:
            message = f"The box's storage refused that ({error.strerror}). Check its free space."
            raise Rejected(507, message) from None
        self._table.post(Call(lambda: None))  # for a new frame, which lists the scenarios again
        return json_reply({"ok": True, **(result or {})})


def _game_json(game: SavedGame) -> dict[str, object]:
    return {"id": game.id, "title": game_name(game), "steps": game.head, "over": game.over}
