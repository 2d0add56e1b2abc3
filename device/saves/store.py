"""The SQLite file. Every step holds a whole state, so old games do not depend on today's rules."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from device.errors import DeviceError, NotSaved

T = TypeVar("T")

FILE = "saves.sqlite"
VERSION = 1
APPLICATION_ID = int.from_bytes(b"Vigl")
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT NOT NULL,
    head INTEGER NOT NULL,  -- the step that the table is at; later ones wait for Redo
    played REAL NOT NULL
);
CREATE TABLE steps (
    game INTEGER NOT NULL, number INTEGER NOT NULL, label TEXT NOT NULL, final INTEGER NOT NULL,
    at REAL NOT NULL, state BLOB NOT NULL,  -- JSON, deflated
    PRIMARY KEY (game, number)
);
CREATE TABLE notes (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE tally (writes INTEGER NOT NULL);
INSERT INTO tally VALUES (0);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class Step:
    number: int
    label: str
    final: bool
    at: float
    state: bytes


@dataclass(frozen=True)
class SavedGame:
    id: int
    kind: str
    name: str
    head: int
    played: float


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = sqlite3.connect(folder / FILE, isolation_level=None, timeout=2)
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        owner, version = self._one("PRAGMA application_id"), self._one("PRAGMA user_version")
        if owner != APPLICATION_ID and self._one("SELECT count(*) FROM sqlite_master"):
            raise DeviceError(f"{self.folder / FILE} belongs to another program; move it away.")
        if version > VERSION:
            raise DeviceError(f"{self.folder / FILE} was saved by a newer Vigil; upgrade this one.")
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        if not version:
            self._db.executescript(SCHEMA)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of it reaches the disk, or none. Inner blocks join the outermost."""
        outermost = not self._db.in_transaction
        try:
            if outermost:
                self._db.execute("BEGIN IMMEDIATE")
                changes = self._db.total_changes
            yield
            if outermost and self._db.total_changes > changes:
                self._db.execute("UPDATE tally SET writes = writes + 1")
                self._db.execute("COMMIT")
        except sqlite3.Error as error:
            raise NotSaved(f"That step was not saved: {_cause(error)}.") from error
        finally:
            if outermost and self._db.in_transaction:
                self._db.execute("ROLLBACK")

    @property
    def writes(self) -> int:
        return int(self._one("SELECT writes FROM tally"))

    def sound(self) -> bool:
        return bool(self._one("PRAGMA quick_check(1)") == "ok")

    def games(self) -> list[SavedGame]:
        """The last played first."""
        rows = self._db.execute("SELECT * FROM games ORDER BY played DESC, id DESC")
        return [SavedGame(*row) for row in rows]

    def create(self, kind: str, name: str, first: Step) -> int:
        with self.writing():
            row = self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, 0, 0)", (kind, name))
            assert row.lastrowid is not None
            self.append(row.lastrowid, first)
        return row.lastrowid

    def rename(self, game: int, name: str) -> None:
        with self.writing():
            self._db.execute("UPDATE games SET name = ? WHERE id = ?", (name, game))

    def append(self, game: int, step: Step) -> None:
        """Makes it the head. What was waiting for Redo is gone."""
        row = (game, step.number, step.label, step.final, step.at, zlib.compress(step.state, 3))
        with self.writing():
            self._db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", row[:2])
            self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", row)
            self._db.execute(
                "UPDATE games SET head = ?, played = ? WHERE id = ?", (step.number, step.at, game)
            )

    def rest_at(self, game: int, number: int, state: bytes) -> None:
        """Makes an existing step the head, with this as its state."""
        with self.writing():
            change = "UPDATE steps SET state = ? WHERE game = ? AND number = ?"
            self._db.execute(change, (zlib.compress(state, 3), game, number))
            self._db.execute("UPDATE games SET head = ? WHERE id = ?", (number, game))

    def steps(self, game: int, first: int = 0, last: int = 2**62) -> Iterator[Step]:
        query = "SELECT number, label, final, at, state FROM steps WHERE game = ?"
        rows = self._db.execute(
            f"{query} AND number BETWEEN ? AND ? ORDER BY number", (game, first, last)
        )
        for number, label, final, at, state in rows:
            yield Step(number, label, bool(final), at, zlib.decompress(state))

    def labels(self, game: int, first: int, last: int) -> list[tuple[int, str, bool]]:
        query = "SELECT number, label, final FROM steps WHERE game = ? AND number BETWEEN ? AND ?"
        return self._db.execute(f"{query} ORDER BY number", (game, first, last)).fetchall()

    def note(self, key: str, kind: type[T], default: T) -> T:
        """What the device remembers, apart from the games."""
        row = self._db.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else default

    def set_note(self, key: str, value: object) -> None:
        with self.writing():
            self._db.execute("REPLACE INTO notes VALUES (?, ?)", (key, msgspec.json.encode(value)))

    def _one(self, query: str) -> Any:
        return self._db.execute(query).fetchone()[0]


def _cause(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_FULL"):
        return "the disk is full. Make room, then try again"
    if name.startswith("SQLITE_READONLY"):
        return "the disk is read-only. Make it writable, then try again"
    return f"the disk is full or failing ({error}). Check it, then try again"
