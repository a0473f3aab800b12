"""What a host does on a laptop, once each. `make test-windows ARGS=--quick` runs these."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.engine.setup import Setup
from companion.files import reader
from companion.files.names import storable
from companion.files.reading import BadFile
from companion.settings.box_paths import data_folder
from companion.storage.files import MAIN
from companion.table.captions import day
from companion.testing import SimulatedTable
from companion.ui.web import command
from tests.driving import MEESEEKS
from tests.web.box import Box

STOPPED_BY_A_SIGNAL = """
import signal, sys
from companion.app import signals
from companion.cli.main import main
from companion.table.loop import Table
run = Table.run
Table.run = lambda table: (signal.raise_signal(signals.STOP), run(table))
sys.exit(main())
"""


def meeseeks(*words, typed="", program=MEESEEKS):
    done = subprocess.run(
        [*program, *words], input=typed.encode(), capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def settings(folder, output):
    (folder / "settings.toml").write_text(f"[screen]\noutput = '{output}'\n[pico]\nenabled = false")


def test_the_console_plays_in_any_script_and_the_game_resumes(tmp_path):
    settings(tmp_path, "console")
    (pack := tmp_path / "亀 party.txt").write_text("Sing 亀の歌 to Zoë\n", encoding="utf-16")
    assert "Sing 亀の歌 to Zoë" in meeseeks("cards", "check", pack)
    meeseeks("run", "--data", tmp_path, "--game", "me-destroys", typed="\r\n\r\nq\r\n")
    with SimulatedTable(data=tmp_path) as table:
        assert table.state()["game"]["round"] == 2


def test_the_systems_request_to_stop_closes_the_saves(tmp_path):
    settings(tmp_path, "none")
    program = [sys.executable, "-c", STOPPED_BY_A_SIGNAL]
    meeseeks("run", "--data", tmp_path, "--game", "box-o-fun", program=program)
    assert (tmp_path / MAIN).exists()
    assert not (tmp_path / f"{MAIN}-wal").exists()


def test_a_phone_plays_uploads_backs_up_and_restores(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "NICENESS", 0)  # or a busy test machine would starve it
    with Box(tmp_path, Setup("box-o-fun")) as box:
        gm = box.client("gm")
        assert gm.post("/api/packs?name=C:party.txt", b"Sing a song\n").status == 200
        backup = gm.get("/api/backup").body
        (name,) = (it for it in zipfile.ZipFile(io.BytesIO(backup)).namelist() if "party" in it)
        (box.data / name).unlink()
        assert gm.post("/api/restore", backup).json["ok"]
        assert (box.data / name).read_bytes() == b"Sing a song\n"
        assert gm.answer(gm.view()["prompts"][0]).status == 200


def test_cards_are_printed(tmp_path):
    (pack := tmp_path / "party.txt").write_text("Sing to Zoë\nСпой\n", encoding="utf-8")
    meeseeks("cards", "print", pack, "--output", tmp_path / "cards.pdf")
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")


def test_a_file_that_fills_the_memory_is_only_refused():
    fill = b"import time; kept = b'x' * 2**28; time.sleep(30)"
    with pytest.raises(BadFile, match="too much memory"):
        reader._child.ask(exec, fill, {}).result()
    assert reader.read_data(bytes.decode, b"next", "ascii") == "next"


def test_games_are_kept_in_the_systems_own_folder_unless_they_are_already_elsewhere(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("XDG_DATA_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    as_on_linux = tmp_path / ".local/share/meeseeks"
    own = {
        "win32": Path(os.environ.get("LOCALAPPDATA", ""), "meeseeks"),
        "darwin": tmp_path / "Library/Application Support/meeseeks",
    }
    assert data_folder(None) == own.get(sys.platform, as_on_linux)
    as_on_linux.mkdir(parents=True)
    assert data_folder(None) == as_on_linux


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("C:a.csv", "C_a.csv"),
        ("con.csv", "_con.csv"),
        ("Why?.txt", "Why_.txt"),
        ("a.", "a_"),
        ("LPT1 .a.txt", "_LPT1 .a.txt"),
        ("console.txt", "console.txt"),
    ],
)
def test_names_that_windows_reserves_are_changed_only_there(name, stored):
    assert (storable(name, "win32"), storable(name, "linux")) == (stored, name)


def test_a_date_has_no_leading_zero():
    assert day("2026-03-05T12:00:00") == "5 Mar 2026"
