"""Twenty phones on loopback, each noting when a press reaches it."""

import asyncio
import socket
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import aiohttp

from companion.storage.files import MAIN
from scripts.bench.processes import Process, daemon, prepare

PHONES = 20


def phones_on() -> tuple[int, str]:
    """A free port, and the settings that serve it on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    return port, f'[phones]\nenabled = true\nhost = "127.0.0.1"\nport = {port}\n'


def delays(folder: Path, presses: int) -> list[float]:
    """From the pin's release, debounce included, to the whole update at each phone."""
    port, phones = phones_on()
    prepare(folder, phones + "[times]\nmash_guard = 0\n")
    with daemon(folder, "--game", "me-destroys", "--mode", "full", "--players", 8) as box:
        box.numbers("ready")
        with closing(sqlite3.connect(folder / MAIN)) as database:
            query = "SELECT text FROM memory WHERE name = 'phones.tokens'"
            gm, player = database.execute(query).fetchone()[0].split()
        url = f"http://127.0.0.1:{port}/api/stream"
        return asyncio.run(_watch(box, url, [gm] + [player] * (PHONES - 1), presses))


async def _watch(box: Process, url: str, tokens: list[str], presses: int) -> list[float]:
    async def next_view(stream: aiohttp.ClientResponse) -> float:
        while b'"prompts"' not in (line := await stream.content.readline()):
            assert line
        return time.monotonic()

    found: list[float] = []
    async with aiohttp.ClientSession(read_bufsize=2**20) as client:
        streams = [await client.get(url, headers={"Authorization": f"Bearer {t}"}) for t in tokens]
        await asyncio.gather(*map(next_view, streams))
        while len(found) < presses * PHONES:
            arrivals = asyncio.gather(*map(next_view, streams))
            released, _ = await asyncio.to_thread(box.press, 0.04)
            found += [arrived - released for arrived in await arrivals]
            await asyncio.sleep(0.03)
    return found
