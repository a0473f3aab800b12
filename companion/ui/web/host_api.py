"""The routes of the Host tab: files going to the box and coming from it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiohttp import web

from companion.files.reading import BadFile
from companion.table.inputs import Call
from companion.table.loop import Table
from companion.ui.web.endpoints import Caller, Endpoint
from companion.ui.web.replies import Rejected, json_reply, read_body, read_json, reply
from companion.ui.web.table_link import TableLink
from companion.ui.web.uploads import UploadError, UploadFolder, Uploads


class HostApi:
    def __init__(self, table: Table, uploads: Uploads, link: TableLink) -> None:
        self._table = table
        self._uploads = uploads
        self._at_table = link.run
        # One worker, so that two uploads cannot race for a name.
        self._files = ThreadPoolExecutor(1, "phone files")
        self.routes = {
            "/api/log.txt": Endpoint({"GET": self._log_file}),
            "/api/dares": Endpoint({"POST": self._add_dare}),
            **{f"/api/{name}": self._upload_route(folder) for name, folder in uploads.items()},
        }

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
