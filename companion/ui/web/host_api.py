"""The routes of the Host tab: files going to the box and coming from it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from urllib.parse import quote

from aiohttp import web

from companion.files.drawable import drawing_warnings
from companion.files.folders import FIRST_FEW, Preview
from companion.files.reading import BadFile
from companion.files.text import without_formulas
from companion.table.inputs import Call
from companion.table.loop import Table
from companion.ui.web.endpoints import Caller, Endpoint, Handler
from companion.ui.web.prints import PrintApi
from companion.ui.web.replies import Rejected, json_reply, read_body, read_json, reply
from companion.ui.web.table_link import TableLink
from companion.ui.web.uploads import UploadError, UploadFolder, Uploads
from companion.ui.web.written_dares import DARES_FILE, WrittenDareFile

PREVIEW_CARDS = 200
_WRITE_DARE = "write-dare"

_T = TypeVar("_T")


class HostApi:
    def __init__(self, table: Table, uploads: Uploads, link: TableLink) -> None:
        self._table = table
        self._uploads = uploads
        self._at_table = link.run
        # One worker, so that two uploads cannot race for a name.
        self._files = ThreadPoolExecutor(1, "phone files")
        self._dares = WrittenDareFile(uploads["packs"])
        dares: dict[str, Handler] = {
            "GET": self._list_dares,
            "POST": self._add_dare,
            "PUT": self._reword_dare,
            "DELETE": self._remove_dare,
        }
        self.routes = {
            "/api/log.txt": Endpoint({"GET": self._log_file}),
            "/api/dares": Endpoint(dares),
            **PrintApi(table, link).routes,
        }
        for name, folder in uploads.items():
            self.routes |= self._folder_routes(f"/api/{name}", folder)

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
        response = reply(without_formulas(lines, ",;\t").encode(), "text/plain")
        response.headers["Content-Disposition"] = 'attachment; filename="meeseeks-log.txt"'
        return response

    def _folder_routes(self, route: str, folder: UploadFolder) -> dict[str, Endpoint]:
        async def listing(request: web.BaseRequest, caller: Caller) -> web.Response:
            names = await self._with_files(lambda: (folder.names(), folder.names(fixed=True)))
            return json_reply({"ok": True, "files": names[0], "fixed": names[1]})

        async def upload(request: web.BaseRequest, caller: Caller) -> web.Response:
            data = await read_body(request, folder.kind.size_limit)
            name, replace = request.query.get("name", ""), request.query.get("replace") == "true"
            result = await self._with_files(partial(self._upload, folder, name, data, replace))
            return self._changed(result) if result["ok"] else json_reply(result, 422)

        async def remove(request: web.BaseRequest, caller: Caller) -> web.Response:
            await self._with_files(partial(folder.remove, request.query.get("name", "")))
            return self._changed({})

        async def download(request: web.BaseRequest, caller: Caller) -> web.Response:
            name, fixed = _file_meant(request)
            data = await self._with_files(partial(folder.read, name, fixed))
            response = reply(data, "application/octet-stream")
            saved_as = quote(name.rpartition("/")[2], safe="")
            response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{saved_as}"
            return response

        async def preview(request: web.BaseRequest, caller: Caller) -> web.Response:
            name, fixed = _file_meant(request)

            def read() -> dict[str, object]:
                assert folder.kind.preview
                return _preview_json(folder.kind.preview(folder.read(name, fixed), name), name)

            return json_reply({"ok": True, **await self._with_files(read)})

        return {
            route: Endpoint({"GET": listing, "POST": upload, "DELETE": remove}),
            f"{route}/file": Endpoint({"GET": download}),
            **({f"{route}/preview": Endpoint({"GET": preview})} if folder.kind.preview else {}),
        }

    def _upload(
        self, folder: UploadFolder, given_name: str, data: bytes, replace: bool
    ) -> dict[str, object]:
        try:
            name, preview = folder.put(given_name, data, replace)
        except BadFile as bad:
            others = (key for key, other in self._uploads.items() if other is not folder)
            belongs = next(
                (key for key in others if self._uploads[key].takes(given_name, data)), None
            )
            return {"ok": False, "error": str(bad), "belongs": belongs}
        shown = _preview_json(preview, name, FIRST_FEW) if preview else {}
        return {"ok": True, "name": name, **shown}

    async def _list_dares(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        return json_reply({"ok": True, "dares": await self._with_files(self._dares.texts)})

    async def _add_dare(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        body = await read_json(request, text=str)
        text = await self._with_files(partial(self._dares.add, body["text"]))
        warnings = await self._with_files(partial(_dare_warnings, text))
        joined = False
        if body.get("join") is True:
            try:
                joined = await self._at_table(partial(self._join, text, caller))
            except Rejected as refusal:  # The Dare is saved, so this is no failure.
                warnings.append(f"It did not join this game. {refusal}")
        return self._changed({"joined": joined, "warnings": warnings})

    def _join(self, text: str, caller: Caller) -> bool:
        """On the table's thread, where the prompt's id cannot go stale."""
        offered = self._table.frame.phones.gm.prompts
        prompt = next((each for each in offered if each.key == _WRITE_DARE), None)
        if prompt is None or not caller.still_allowed():
            return False
        self._table.answer_offered(prompt, text, caller.phone)
        return True

    async def _reword_dare(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        body = await read_json(request, old=str, text=str)
        text = await self._with_files(partial(self._dares.reword, body["old"], body["text"]))
        warnings = await self._with_files(partial(_dare_warnings, text))
        return self._changed({"text": text, "warnings": warnings})

    async def _remove_dare(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        await self._with_files(partial(self._dares.remove, request.query.get("text", "")))
        return self._changed({})

    def _changed(self, result: dict[str, object]) -> web.Response:
        self._table.post(Call(lambda: None))  # for a new frame, which lists the scenarios again
        return json_reply({"ok": True, **result})

    async def _with_files(self, work: Callable[[], _T]) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._files, work)
        except BadFile as bad:
            raise Rejected(422, str(bad)) from None
        except UploadError as error:
            raise Rejected(error.status, str(error)) from None
        except OSError as error:
            message = f"The box's storage refused that ({error.strerror}). Check its free space."
            raise Rejected(507, message) from None


def _file_meant(request: web.BaseRequest) -> tuple[str, bool]:
    return request.query.get("name", ""), request.query.get("fixed") == "true"


def _preview_json(preview: Preview, name: str, most: int = PREVIEW_CARDS) -> dict[str, object]:
    warnings = (*preview.warnings, *drawing_warnings(preview.lines, name))
    return {
        "summary": preview.summary,
        "count": len(preview.lines),
        "cards": preview.lines[:most],
        "errors": [str(problem) for problem in preview.problems],
        "warnings": [str(warning) for warning in warnings],
    }


def _dare_warnings(text: str) -> list[str]:
    return [f"Note that {warning.message}" for warning in drawing_warnings([text], DARES_FILE)]
