"""kill -9 at random moments, on disks that are sound, slow, full, read-only or cut short.

A forked child plays and reports every frame that it shows. The next child must begin there.
The full and read-only disks are a real tmpfs, so this module runs in a mount namespace.
"""

import json
import logging
import os
import random
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.app.harness import Harness, Recorder
from companion.engine.prompts import Refusal
from companion.storage.database import SPARE_LAG
from companion.storage.errors import StorageError
from companion.storage.files import MAIN
from companion.table.frame import Frame
from companion.table.session import Session
from scripts.slow_card import slow_card
from scripts.stress import monkey

DISKS = ("sound", "slow", "full", "read-only", "truncated")
_KILLS_FOR_A_FOLDER = 25
_SLOW_SYNC = 0.02  # many times a step's own work, so nearly every kill comes during a sync
Shown = dict[str, Any]


def run(disk: str, kills: int, seed: int) -> str:
    isolated = ["unshare", "--map-root-user", "--mount"] if disk in ("full", "read-only") else []
    command = [*isolated, sys.executable, "-m", __name__, disk, str(kills), str(seed)]
    with tempfile.TemporaryDirectory() as folder:
        variables = os.environ | (slow_card(Path(folder), _SLOW_SYNC) if disk == "slow" else {})
        return subprocess.check_output(command, env=variables, text=True).strip()


def _is_slow() -> bool:
    return "SLOW_CARD_MS" in os.environ


def _child(folder: Path, pipe: int, seed: float) -> None:
    rng = random.Random(seed)
    sessions: list[Session] = []
    open_session = Session.__init__

    def remember(session: Session, *arguments: Any) -> None:
        open_session(session, *arguments)
        sessions.append(session)

    def report(recorder: Recorder, frame: Frame, now: float) -> None:
        play = sessions[0].play
        shown: Shown = {"revision": 0, "step": None, "refused": "Not saved" in frame.notice}
        if play:
            state = zlib.crc32(repr(play.match.position).encode())
            shown |= {
                "revision": play.saved.revision,
                "step": [play.saved.id, play.saved.head, state],
            }
        # Time-up is shown before it is saved, and a kill just then brings the timer back.
        shown["early"] = any(event.kind == "time_up" for event in frame.events)
        os.write(pipe, json.dumps(shown).encode() + b"\n")

    Session.__init__ = remember  # type: ignore[method-assign, assignment]
    Recorder.show = report  # type: ignore[method-assign, assignment]
    harness = Harness(data=folder, seed=rng.getrandbits(32), screen="240x240")
    if _is_slow():
        harness.table.use_threads()
    harness.table.menu_entries.clear()
    while True:
        if harness.table.session.play is None or rng.random() < 0.01:
            with suppress(Refusal, StorageError):
                harness.table.start(monkey.random_setup(*rng.choice(monkey.MODES), rng))
            harness.table.pump()
        assert "software" not in monkey.act(harness, rng)["faults"]


def _one_life(folder: Path, rng: random.Random, meddle: Any = None) -> list[Shown]:
    """Start a box, kill it, and return what it showed."""
    reading, writing = os.pipe()
    seed = rng.random()
    if (child := os.fork()) == 0:
        try:
            _child(folder, writing, seed)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(writing)
    told = b""
    # One in five dies while it is still starting, which includes recovering.
    for stage in range(0 if rng.random() < 0.2 else 2):
        wanted = told.count(b"\n") + rng.randint(1, 30)
        while told.count(b"\n") < wanted:
            assert select.select([reading], [], [], 60)[0], "the box hung"
            told += (more := os.read(reading, 1 << 16))
            assert more, "the box died by itself"
        if meddle and stage == 0:
            meddle()
    time.sleep(rng.uniform(0, 0.003 if told else 0.02) * (15 if _is_slow() else 1))
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the box died by itself"
    with open(reading, "rb") as rest:
        return [json.loads(line) for line in (told + rest.read()).splitlines()]


def _fill(filler: Path, rng: random.Random) -> None:
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while file.write(bytes(1 << 20)):
            pass
    with suppress(OSError):
        os.truncate(filler, max(0, filler.stat().st_size - rng.choice([0, 0, 4096, 30_000])))


def _mount(*arguments: object) -> None:
    subprocess.run(["mount", *map(str, arguments)], check=True)


def _kill_many(disk: str, kills: int, root: Path, rng: random.Random) -> str:
    folder, filler = root / "data", root / "filler"
    frames = refusals = most_lost = 0
    for kill in range(kills):
        if kill % _KILLS_FOR_A_FOLDER == 0:
            filler.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            history: list[Shown] = [{"revision": 0, "step": None}]
        read_only = disk == "read-only" and kill % 2 == 1
        cut = disk == "truncated" and (folder / MAIN).exists() and rng.random() < 0.5
        if disk == "read-only":
            _mount("-o", f"remount,{'ro' if read_only else 'rw'}", root)
        if disk == "full" and rng.random() < 0.5:
            filler.unlink(missing_ok=True)
        if cut:
            victim = rng.choice(
                [it for it in (folder / MAIN, folder / f"{MAIN}-wal") if it.exists()]
            )
            os.truncate(victim, rng.randint(0, victim.stat().st_size))
        shown = _one_life(folder, rng, (lambda: _fill(filler, rng)) if disk == "full" else None)
        if disk == "read-only":
            _mount("-o", "remount,rw", root)
        if shown:
            most_lost = max(most_lost, _steps_lost(history, shown[0]))
            if read_only:
                assert all(it["step"] == shown[0]["step"] for it in shown), "shown, yet not saved"
            assert most_lost <= (SPARE_LAG + 1 if disk == "truncated" else 0), (
                history[-1],
                shown[0],
            )
            history = _without_repeats(_up_to(history, shown[0]) + shown)
        frames += len(shown)
        refusals += any(it["refused"] for it in shown)
    assert refusals or disk in ("sound", "slow", "truncated"), "the disk never refused a step"
    return (
        f"{disk} disk: {kills} kills after {frames} frames; {refusals} runs refused a step; "
        f"at most {most_lost} shown steps lost"
    )


def _up_to(history: list[Shown], resumed: Shown) -> list[Shown]:
    """The history as far as the frame that was resumed; all of it if that was never shown."""
    # Recovering from the spare copy adds a million to the revision.
    same = [
        index
        for index, shown in enumerate(history)
        if shown["step"] == resumed["step"]
        and (resumed["revision"] - shown["revision"]) % 10**6 == 0
    ]
    if same:
        return history[: same[-1] + 1]
    # Damage that is found while starting a game is mended before that game's first frame.
    if resumed["revision"] // 10**6 > history[-1]["revision"] // 10**6:
        for index in range(len(history), max(0, len(history) - SPARE_LAG - 2), -1):
            if (resumed["revision"] - history[index - 1]["revision"]) % 10**6 == 1:
                return history[:index]
    # The kill came between a commit and its frame.
    ahead = (resumed["revision"] - history[-1]["revision"]) % 10**6
    assert ahead == 1, f"resumed at {resumed}, which does not follow {history[-1]}"
    return history


def _steps_lost(history: list[Shown], resumed: Shown) -> int:
    lost = history[len(_up_to(history, resumed)) :]
    return 0 if len(lost) == 1 and lost[0]["early"] else len(lost)


def _without_repeats(history: list[Shown]) -> list[Shown]:
    """One entry for each step, with each recovery's lost steps taken out."""
    kept = history[:1]
    for shown in history[1:]:
        if not 0 <= shown["revision"] - kept[-1]["revision"] <= 1:
            kept = _up_to(kept, shown)
        if (
            shown["step"] == kept[-1]["step"]
            and shown["revision"] % 10**6 == kept[-1]["revision"] % 10**6
        ):
            shown = shown | {"early": kept.pop().get("early")}
        kept.append(shown)
    return kept


def _main(disk: str, kills: int, seed: int) -> None:
    logging.disable(logging.WARNING)
    rng = random.Random(f"{seed} {disk}")
    # Warm every import and cache once, so that each child starts in milliseconds.
    for game, mode in monkey.MODES:
        Harness(monkey.random_setup(game, mode, rng), screen="240x240").close()
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="stress-", dir="build") as name:
        root = Path(name).absolute()
        mounted = disk in ("full", "read-only")
        if mounted:
            _mount("-t", "tmpfs", "-o", "size=6m", "tmpfs", root)
        try:
            print(_kill_many(disk, kills, root, rng))
        finally:
            if mounted:
                subprocess.run(["umount", root], check=True)


if __name__ == "__main__":
    _main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
