"""Saved games: a state for every step, and a pointer to the one in force."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from companion.engine.calls import ActionCall
from companion.engine.definition import Material
from companion.engine.events import Event, Outcome
from companion.engine.match import Carried
from companion.engine.runner import Position
from companion.storage.database import Database
from companion.storage.errors import Damaged, Replaced, StorageError
from companion.storage.format import (
    STEP_COLUMNS,
    WORD_COLUMNS,
    SavedGame,
    cell_text,
    check_words,
    checksum,
    delete_game,
    pack,
    put_game,
    read_game,
    read_games,
    step_ids,
    text_cell,
    unpack,
)
from companion.storage.workers import DiskCall, Scheduler
from companion.text.saving import decode, encode

Seen: TypeAlias = Sequence[tuple[str, str]]
_T = TypeVar("_T")
_log = logging.getLogger(__name__)


class Step(NamedTuple):
    label: str
    position: Position
    version: int  # of its game's state
    answer: Any = None  # the prompt's key and the value
    queued: tuple[int, ...] = ()  # the queued dice that it used
    timer: tuple[float, float] | None = None  # total and left, just after it
    timer_before: float | None = None  # left just before it, for undo
    action_id: int = 0  # 0 in format 1, which did not number actions
    seat: str = ""  # whose action it is
    outcome: Outcome = "done"
    carried: tuple[Carried, ...] = ()  # what must outlast an Undo that takes this step back


class Journal:
    """Each call returns once it is done. `scheduler` says who does the work, and who waits how."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.scheduler = Scheduler()
        self._timer: SavedGame | None = None  # still to be saved

    def games(self, limit: int = -1) -> list[SavedGame]:
        """The one on the table comes first, then the others by when they were last played."""
        return self._read(lambda connection: read_games(connection, limit))

    def game(self, game_id: int) -> SavedGame | None:
        return self._read(lambda connection: read_game(connection, game_id))

    def material(self, game_id: int) -> str:
        """As it was saved, in JSON."""
        query = "SELECT material FROM materials WHERE id = ?"
        return self._read(lambda it: unpack(_row(it, query, game_id)[0]))

    def material_version(self, game_id: int) -> int:
        query = "SELECT version FROM materials WHERE id = ?"
        return self._read(lambda it: _row(it, query, game_id)[0]) or self.step(game_id, 0).version

    def step(self, game_id: int, number: int) -> Step:
        def read(connection: sqlite3.Connection) -> tuple[str, str]:
            query = f"SELECT {WORD_COLUMNS}, step FROM steps WHERE id = ?"
            check_words(row := _row(connection, query, step_ids(game_id, number)[0]))
            return cell_text(row[2]), unpack(row[-1])

        label, text = self._read(read)
        details, state = text.split("\n", 1)
        dice, answer, queued, timer, before, *more = decode(details)
        step = Step(label, Position(state, dice), 1, answer, tuple(queued), timer, before)
        if not more:
            return step
        version, pending, actions, action_id, seat, outcome, carried = more
        return step._replace(
            position=Position(state, dice, pending, actions),
            version=version,
            action_id=action_id,
            seat=seat,
            outcome=outcome,
            carried=tuple(map(carried_from_json, carried)),
        )

    def redo_target(self, game_id: int, head: int) -> int | None:
        """The step that Redo goes to, if any was undone."""
        rows = self._rows("SELECT redo_to FROM steps WHERE id = ?", step_ids(game_id, head + 1)[0])
        return (rows[0][0] or head + 1) if rows else None

    def told(self, game_id: int, up_to: int, limit: int = -1) -> list[tuple[int, list[Event]]]:
        """The number and events of each step that had any, newest first."""
        first, last = step_ids(game_id, 0, up_to)

        def read(connection: sqlite3.Connection) -> list[tuple[int, list[Event]]]:
            rows = connection.execute(
                f"SELECT {WORD_COLUMNS} FROM steps WHERE id BETWEEN ? AND ? AND events != '[]' "
                "ORDER BY id DESC LIMIT ?",
                (first, last, limit),
            ).fetchall()
            for row in rows:
                check_words(row)
            return [(row[0] - first, _events(row[3])) for row in rows]

        return self._read(read)

    def begin(
        self,
        game: SavedGame,
        material: Material,
        step: Step,
        events: list[Event],
        seen: Seen,
    ) -> None:
        def write(connection: sqlite3.Connection) -> None:
            put_game(connection, game)
            _put_material(connection, game, material, step.version)
            _insert_step(connection, game, step, events)
            _note_seen(connection, game, seen)

        self._save(write)

    def expect(self, step: Step) -> None:
        """Compress a step that may be appended next. Nothing is written."""
        _packed(step)

    def append(self, game: SavedGame, step: Step, events: list[Event], seen: Seen) -> None:
        """Save `step` as the game's head, in place of any steps that were undone."""

        def write(connection: sqlite3.Connection) -> None:
            connection.execute(
                "DELETE FROM steps WHERE id BETWEEN ? AND ?", step_ids(game.id, game.head)
            )
            _insert_step(connection, game, step, events)
            _note_seen(connection, game, seen)
            put_game(connection, game)

        self._save(write)

    def update(self, game: SavedGame) -> None:
        self._save(lambda connection: put_game(connection, game))

    def update_material(self, game: SavedGame, material: Material, version: int) -> None:
        """`game` must have a new revision, by which the spare copy notices the change."""

        def write(connection: sqlite3.Connection) -> None:
            put_game(connection, game)
            _put_material(connection, game, material, version)

        self._save(write)

    def note_timer(self, game: SavedGame) -> None:
        """Save this as a chore, or with the next change if that comes first."""
        self._timer = game

    def rewind(self, game: SavedGame, undone_from: int) -> None:
        """Move the head back, so that one Redo returns to `undone_from`."""
        redo_to = undone_from if undone_from > game.head + 1 else None

        def write(connection: sqlite3.Connection) -> None:
            put_game(connection, game)
            connection.execute(
                "UPDATE steps SET redo_to = ?1 WHERE id = ?2 AND redo_to IS NOT ?1",
                (redo_to, step_ids(game.id, game.head + 1)[0]),
            )

        self._save(write)

    def delete(self, game_id: int) -> None:
        self._save(lambda connection: delete_game(connection, game_id))

    def replace_with(self, staged: Path) -> None:
        self._timer = None
        self.scheduler.do("save", lambda: self.database.replace_with(staged))

    def seen(self, game: str) -> dict[str, list[str]]:
        """What that game's steps have noted, in each list, the longest ago first."""
        query = "SELECT name FROM memory WHERE name > ? AND name < ? ORDER BY CAST(text AS INTEGER)"
        lists: dict[str, list[str]] = {}
        for (row,) in self._rows(query, f"seen/{game}/", f"seen/{game}0"):
            name, _, item = row.removeprefix(f"seen/{game}/").partition("/")
            lists.setdefault(name, []).append(item)
        return lists

    def keep(self, name: str, text: str) -> None:
        query = "REPLACE INTO memory (name, text) VALUES (?, ?)"
        self._save(lambda connection: connection.execute(query, (name, text)).close())

    def recall(self, name: str) -> str | None:
        rows = self._rows("SELECT text FROM memory WHERE name = ?", name)
        return rows[0][0] if rows else None

    def tidy(self, may_write: bool) -> None:
        """Begin what nobody waits for. Unless `may_write`, nothing that could hold up a save."""
        while self._minding_timer(lambda: self.scheduler.idle) and (
            disk_call := self._chore(may_write)
        ):
            self.scheduler.begin(disk_call)

    def close(self) -> None:
        try:
            self._minding_timer(self.scheduler.collect)
            if self._timer:
                self._transaction(lambda connection: None)()
        except StorageError as error:
            _log.warning("%s", error)
        finally:
            self.scheduler.workers.close()
            self.database.close()

    def _chore(self, may_write: bool) -> DiskCall[None] | None:
        if may_write and self._timer:
            return DiskCall("chore", self._transaction(lambda connection: None, for_spare=False))
        return self.database.next_chore(may_write)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        return self._read(lambda connection: connection.execute(query, parameters).fetchall())

    def _read(self, read: Callable[[sqlite3.Connection], _T]) -> _T:
        def work() -> _T:
            with self.database.reading() as connection:
                return read(connection)

        return self._minding_timer(lambda: self.scheduler.do("read", work))

    def _save(self, write: Callable[[sqlite3.Connection], None]) -> None:
        self._minding_timer(lambda: self.scheduler.do("save", self._transaction(write)))

    def _transaction(
        self, write: Callable[[sqlite3.Connection], None], for_spare: bool = True
    ) -> Callable[[], None]:
        timer, self._timer = self._timer, None

        def work() -> None:
            with self.database.writing(for_spare) as connection:
                if timer:
                    put_game(connection, timer)
                write(connection)

        return work

    def _minding_timer(self, call: Callable[[], _T]) -> _T:
        try:
            return call()
        except Replaced:
            self._timer = None  # it belongs to the file that has gone
            raise


def carried_from_json(saved: Any) -> Carried:
    return saved if isinstance(saved, int) else ActionCall(saved[0], tuple(saved[1]))


def _put_material(
    connection: sqlite3.Connection, game: SavedGame, material: Material, version: int
) -> None:
    row = (game.id, pack(encode(material)), version)
    connection.execute("REPLACE INTO materials (id, material, version) VALUES (?, ?, ?)", row)


def _note_seen(connection: sqlite3.Connection, game: SavedGame, seen: Seen) -> None:
    rows = [(f"seen/{game.game}/{name}/{item}", str(game.revision)) for name, item in seen]
    connection.executemany("REPLACE INTO memory (name, text) VALUES (?, ?)", rows)


def _row(connection: sqlite3.Connection, query: str, key: int) -> Any:
    row = connection.execute(query, (key,)).fetchone()
    if row is None:
        raise Damaged("a row is missing")
    return row


def _events(text: str) -> list[Event]:
    try:
        return [
            Event(kind, line, secret=secret, seat=seat[0] if seat else "")
            for kind, line, secret, *seat in decode(text)
        ]
    except (ValueError, TypeError) as error:
        raise Damaged(str(error)) from error


_pack_once = lru_cache(maxsize=1)(pack)


def _packed(step: Step) -> bytes:
    position = step.position
    details = [
        position.dice, step.answer, step.queued, step.timer, step.timer_before,
        step.version, position.pending, position.actions,
        step.action_id, step.seat, step.outcome, step.carried,
    ]  # fmt: skip
    return _pack_once(f"{encode(details)}\n{position.state}")


def _insert_step(
    connection: sqlite3.Connection, game: SavedGame, step: Step, events: list[Event]
) -> None:
    told = encode([(event.kind, event.text, event.secret, event.seat) for event in events])
    words = (step_ids(game.id, game.head)[0], game.revision, text_cell(step.label), told)
    connection.execute(
        f"INSERT INTO steps ({STEP_COLUMNS}) VALUES (?, ?, ?, ?, ?, NULL, ?)",
        (*words, checksum(words), _packed(step)),
    )
