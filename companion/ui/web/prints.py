"""PDFs for the GM's phone. The `meeseeks` command makes each, so the daemon does not grow."""

import asyncio
import json
import os
import sys
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from aiohttp import web

from companion.games.registry import GAMES
from companion.printing.paper import PAPERS
from companion.table.loop import Table
from companion.ui.web.endpoints import Caller, Endpoint
from companion.ui.web.replies import HEADERS, Rejected, json_reply
from companion.ui.web.table_link import TableLink

PRINT_SECONDS = 240.0
COMMAND = (sys.executable, "-P", "-m", "companion")
DECKS = ("request", "meeseeks", "dare", "mat")
NICENESS = 19

_LONGEST_ERROR = 1000


class PrintApi:
    def __init__(self, table: Table, link: TableLink) -> None:
        self._table = table
        self._at_table = link.run
        self._printing = asyncio.Lock()
        self.routes = {
            "/api/prints": Endpoint({"GET": self._choices}),
            "/api/kit.pdf": Endpoint({"GET": self._kit}),
            "/api/cards.pdf": Endpoint({"GET": self._cards}),
        }

    def _scenarios(self) -> dict[str, str]:
        library = self._table.session.library
        games = GAMES.values()
        return {name: title for game in games for name, title in library.variants(game)}

    async def _choices(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        scenarios = (await self._at_table(self._scenarios)).items()
        return json_reply({"scenarios": [{"name": n, "title": title} for n, title in scenarios]})

    async def _kit(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        # Only a listed name will do, since the command would also take any file's path.
        scenario = _chosen(request, "scenario", await self._at_table(self._scenarios))
        words = [f"--no-{part}" for part in ("gm", "board") if _is_off(request, part)]
        words += ["--", scenario] if scenario else []
        return await self._print(request, "scenario", words, "meeseeks-kit.pdf")

    async def _cards(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        words = [f"--pack={path}" for path in self._table.session.library.folders.packs]
        words += [f"--deck={deck}"] if (deck := _chosen(request, "deck", DECKS)) else []
        return await self._print(request, "cards", words, "meeseeks-cards.pdf")

    async def _print(
        self, request: web.BaseRequest, command: str, words: list[str], name: str
    ) -> web.Response:
        paper = _chosen(request, "paper", PAPERS) or next(iter(PAPERS))
        if self._printing.locked():
            raise Rejected(429, "The box is making another PDF. Try again when that is done.")
        async with self._printing:
            settings = await self._at_table(self._house_rules)
            data = self._table.session.library.folders.roots[0]
            try:
                with tempfile.TemporaryDirectory(prefix="meeseeks-print-") as folder:
                    config, output = Path(folder, "settings.toml"), Path(folder, name)
                    config.write_text(settings, encoding="utf-8")
                    options = [f"--data={data}", f"--config={config}", "--ignore-menu"]
                    options += [f"--paper={paper}", f"--output={output}"]
                    await _run([command, "print", *options, *words], folder)
                    # It outlives its folder. The server sends it in pieces, and closes it.
                    file = open(output, "rb")  # noqa: SIM115
            except OSError as error:
                message = (
                    f"The box could not make the PDF ({error.strerror}). Check its free space."
                )
                raise Rejected(507, message) from None
        headers = HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=file, headers=headers, content_type="application/pdf")

    def _house_rules(self) -> str:
        """As a settings file. They are those in force, even while the box cannot save."""
        games = GAMES.values()
        declared = (
            it for game in games for it in (*game.house_rules.declared, *game.other_settings)
        )
        values = self._table.settings
        return "".join(
            f"{it.key} = {json.dumps(values[it.key], ensure_ascii=False)}\n"
            for it in declared
            if it.key in values.given
        )


def _chosen(request: web.BaseRequest, name: str, choices: Collection[str]) -> str:
    value = request.query.get(name, "")
    if value and value not in choices:
        raise Rejected(400, f"There is no such {name}. Choose from: {', '.join(choices)}.")
    return value


def _is_off(request: web.BaseRequest, name: str) -> bool:
    return _chosen(request, name, ("true", "false")) == "false"


async def _run(words: list[str], folder: str) -> None:
    """The child ends with the request, as when the phone goes away."""
    child = await asyncio.create_subprocess_exec(
        *COMMAND, *words, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE,
        env=os.environ | {"TMPDIR": folder},
    )  # fmt: skip
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
            # If memory runs out, Linux then ends the child rather than the game.
            Path(f"/proc/{child.pid}/oom_score_adj").write_text("1000")
        async with asyncio.timeout(PRINT_SECONDS):
            _, complaint = await child.communicate()
    except TimeoutError:
        raise Rejected(503, "That took too long. Print one board or one deck at a time.") from None
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        said = complaint.decode(errors="replace").strip()
        if child.returncode != 1 or not said.startswith("meeseeks: "):
            raise RuntimeError(f"Printing ended with status {child.returncode}: {said}")
        raise Rejected(422, said.removeprefix("meeseeks: ")[:_LONGEST_ERROR])
