"""A log is never applied to a file that it was not written for."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.app.simulated import harness_of
from companion.engine.setup import Setup
from companion.storage.database import SPARE_LAG
from companion.storage.files import MAIN, SPARE
from companion.storage.journal import Journal
from companion.storage.peeking import peek
from companion.testing import SimulatedTable
from tests.driving import text_of
from tests.table.test_storage import next_round, played


def cut_after(data, rounds):
    """The folder as a pulled plug leaves it, after a game was deleted and another played."""
    with SimulatedTable(data=data) as box:
        table = harness_of(box).table
        first = table.saved_games()[0].id
        table.start(Setup("me-destroys", ask=False))
        table.session.journal.delete(first)
        table.keep("note", "later")
        box.wait(0)
        for _ in range(rounds):
            next_round(box)
        return shutil.copytree(data, data.with_name("cut"))


def opened(data):
    with SimulatedTable(data=data) as box:
        reply = box.state()
        assert reply["faults"] == {} and not list(data.glob("*damaged*"))
        return reply["game"], [it.id for it in harness_of(box).table.saved_games()]


@pytest.mark.parametrize("rounds", [0, 3, SPARE_LAG - 3, 2 * SPARE_LAG + 5])
@pytest.mark.parametrize("names", [(MAIN, SPARE), (MAIN,)])
def test_a_backup_that_is_copied_over_a_cut_box_is_what_opens(tmp_path, rounds, names):
    game = played(data := tmp_path / "data")
    backup = shutil.copytree(data, tmp_path / "backup")
    cut = cut_after(data, rounds)
    log = (cut / f"{MAIN}-wal").read_bytes()
    for name in names:
        shutil.copy(backup / name, cut)
    assert peek(cut, "note") is None
    assert opened(cut) == (game, [1])
    assert (cut / f"{MAIN}.replaced-1-wal").read_bytes() == log
    (cut / MAIN).unlink()
    assert opened(cut) == (game, [1])  # the spare has followed


@pytest.mark.parametrize("other", ["an older format", "the spare", "an earlier checkpoint"])
def test_so_is_any_other_sound_file(tmp_path, other):
    (alone := tmp_path / "alone").mkdir()
    with SimulatedTable("me-destroys", data=(data := tmp_path / "data")) as box:
        for _ in range(SPARE_LAG + 2):
            next_round(box)
        old = Path(__file__).parents[1] / "saves/2-me-destroys-quick" / MAIN
        source = {"an older format": old, "the spare": data / SPARE}.get(other, data / MAIN)
        shutil.copy(source, alone / MAIN)
        for _ in range(SPARE_LAG + 2):
            next_round(box)
        cut = shutil.copytree(data, tmp_path / "cut")
    shutil.copy(alone / MAIN, cut)
    assert opened(cut) == opened(alone)


def test_a_log_of_its_own_is_applied_after_a_cut_at_any_step(tmp_path):
    played(data := tmp_path / "data", 1)
    with SimulatedTable(data=data) as box, closing(sqlite3.connect(data / MAIN)) as reader:
        for number in range(3 * SPARE_LAG):
            if number == SPARE_LAG + 5:  # from here on, the log cannot start again
                reader.executescript("BEGIN; SELECT * FROM games")
            game = next_round(box)["game"]
            if number % SPARE_LAG in (0, 18, 19):
                cut = shutil.copytree(data, tmp_path / str(number))
                assert opened(cut)[0] == game and not list(cut.glob("*replaced*"))


def test_a_cut_in_mid_checkpoint_is_mended_by_the_log(tmp_path):
    played(data := tmp_path / "data")
    cut = cut_after(data, 9)
    before, after = (cut / MAIN).read_bytes(), (data / MAIN).read_bytes()
    for end in range(4096, len(after), 4096):
        torn = shutil.copytree(cut, tmp_path / str(end))
        (torn / MAIN).write_bytes(after[:end] + before[end:])
        assert opened(torn)[0]["round"] == 9


def test_the_spares_own_log_is_not_applied_to_another_spare(tmp_path):
    played(data := tmp_path / "data", 40)
    with closing(sqlite3.connect(data / SPARE)) as spare:
        spare.executescript("PRAGMA synchronous = OFF; BEGIN; UPDATE steps SET label = 'x'")
        cut = shutil.copytree(data, tmp_path / "cut")
    game = played(backup := tmp_path / "backup", 2)
    shutil.copytree(backup, cut, dirs_exist_ok=True)
    assert opened(cut) == (game, [1])
    (cut / MAIN).unlink()
    assert opened(cut) == (game, [1])


def test_a_spare_that_was_kept_for_another_file_is_put_right(tmp_path):
    played(data := tmp_path / "data", 3)
    with SimulatedTable("box-o-fun", data=(other := tmp_path / "other")) as box:
        box.tap()
    shutil.copy(other / MAIN, data)
    with SimulatedTable(data=data) as box:
        box.tap()
        log = harness_of(box).table.log()
    (data / MAIN).unlink()
    with SimulatedTable(data=data) as box:
        assert "last good copy" in text_of(box.state())
        assert box.undo()["ok"] and box.undo()["ok"] and box.redo()["ok"] and box.redo()["ok"]
        assert [it for it in harness_of(box).table.log() if it.kind != "undo"] == log


def test_the_spare_follows_new_material(tmp_path):
    played(tmp_path, 1)
    with closing(Journal(tmp_path)) as journal:
        [game] = journal.games()
        journal.update_material(game._replace(revision=game.revision + 1), {"new": 1}, 7)
    (tmp_path / MAIN).unlink()
    with closing(Journal(tmp_path)) as journal:
        assert (journal.material(game.id), journal.material_version(game.id)) == ('{"new":1}', 7)


def test_only_the_writing_connection_checkpoints(tmp_path, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(path, **options):
        connection = connect(path, **options)
        connection.set_trace_callback(lambda sql: statements.append((connection, str(path), sql)))
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    played(tmp_path, 3 * SPARE_LAG)
    folders = [it for it, _, sql in statements if "wal_checkpoint" in sql]
    writers = {it for it, path, _ in statements if f"{MAIN}?" in path and "mode=ro" not in path}
    assert len(folders) > 3 and len(writers) == 1 and set(folders) == writers
