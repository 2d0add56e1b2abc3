"""Keeps lessons as crops, so that they outlive the weights. Several processes may open it."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Floats
from vision.dice.kinds import VALUES, Kind
from vision.errors import VisionError
from vision.lessons import finishes
from vision.lessons.crops import Crop

FILE_NAME = "lessons.sqlite"
VERSION = 2
# Ids are never used again. Teaching a crop again hides its earlier lesson until that is undone.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, owner TEXT
);
CREATE TABLE IF NOT EXISTS teachings (id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL);
CREATE TABLE IF NOT EXISTS crops (
    id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, lean REAL, jpeg BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teaching INTEGER NOT NULL REFERENCES teachings,
    crop INTEGER NOT NULL REFERENCES crops,
    kind TEXT NOT NULL,
    value INTEGER NOT NULL,
    set_id INTEGER REFERENCES sets
);
CREATE TABLE IF NOT EXISTS impressions (
    digest BLOB PRIMARY KEY, maker BLOB NOT NULL, numbers BLOB NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
IN_FORCE = "lessons.id IN (SELECT max(id) FROM lessons GROUP BY crop)"
MOST_OF_A_SET = 80  # its newest lessons give its finish


class LessonError(VisionError):
    """The lessons could not be read or kept."""


@dataclass(frozen=True)
class Example:
    """A die, and what it truly shows. An emblem is taught as the value that it stands for."""

    crop: Crop
    kind: Kind
    value: int


@dataclass(frozen=True)
class Lesson:
    id: int
    teaching: int  # lessons that were given together are undone together
    crop: Crop
    kind: Kind
    value: int
    set_id: int | None
    at: float  # seconds since 1970


@dataclass(frozen=True)
class DiceSet:
    id: int
    name: str
    owner: str | None
    lessons: int
    looks_like: tuple[int, ...]  # other sets, between which and this one Vigil never guesses


class LessonStore:
    """The lessons in a data folder. Its file is made when the first thing is taught."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._traits: dict[Crop, Floats] = {}

    def teach(self, examples: Iterable[Example], set_id: int | None = None) -> int:
        """Keep the examples, and return the id by which they can be undone."""
        with self._open(writing=True) as db:
            if set_id and not db.execute("SELECT 1 FROM sets WHERE id = ?", [set_id]).fetchone():
                raise LessonError("That set of dice has been forgotten; teach it as a new one.")
            teaching = db.execute("INSERT INTO teachings (at) VALUES (?)", [time.time()]).lastrowid
            for example in examples:
                _insert(db, example, teaching, set_id)
        assert teaching
        return teaching

    def lessons(self, most: int = -1) -> list[Lesson]:
        """Return the lessons, the newest first."""
        with self._open() as db:
            rows = db.execute(
                f"""SELECT lessons.id, teaching, jpeg, lean, kind, value, set_id, at FROM lessons
                JOIN crops ON crops.id = crop JOIN teachings ON teachings.id = teaching
                WHERE {IN_FORCE} ORDER BY lessons.id DESC LIMIT ?""",
                [most],
            )
            return [
                Lesson(number, teaching, Crop(jpeg, lean), *rest)
                for number, teaching, jpeg, lean, *rest in rows
            ]

    def undo(self, teaching: int | None = None) -> int:
        """Take back one teaching, or else the last. Return how many lessons that was."""
        which = "teaching = coalesce(?, (SELECT max(teaching) FROM lessons))"
        return self._delete(which, [teaching])

    def forget(self, lesson_ids: Iterable[int]) -> int:
        """Forget these lessons and their crops. Return how many of them there were."""
        which = "crop IN (SELECT crop FROM lessons WHERE id = ?)"
        return sum(self._delete(which, [lesson_id]) > 0 for lesson_id in lesson_ids)

    def forget_all(self) -> None:
        """Forget every lesson and every set. This also mends a store that is damaged."""
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise LessonError(f"{self.path} cannot be deleted ({error.strerror}).") from error
        self._traits.clear()

    def new_set(self, name: str, owner: str | None = None) -> int:
        """Return the id of a set that has no lessons yet."""
        with self._open(writing=True) as db:
            cursor = db.execute("INSERT INTO sets (name, owner) VALUES (?, ?)", [name, owner])
        assert cursor.lastrowid
        return cursor.lastrowid

    def give(self, set_id: int, owner: str | None) -> None:
        """Say whose the set is, or that it is nobody's."""
        with self._open() as db:
            db.execute("UPDATE sets SET owner = ? WHERE id = ?", [owner, set_id])

    def forget_set(self, set_id: int) -> None:
        """Forget the set, and its lessons."""
        self._delete("crop IN (SELECT crop FROM lessons WHERE set_id = ?)", [set_id])
        with self._open() as db:
            db.execute("DELETE FROM sets WHERE id = ?", [set_id])

    def sets(self) -> list[DiceSet]:
        """Return the sets, the oldest first."""
        with self._open() as db:
            rows = db.execute(
                f"""SELECT id, name, owner,
                (SELECT count(*) FROM lessons WHERE set_id = sets.id AND {IN_FORCE})
                FROM sets ORDER BY id"""
            ).fetchall()
        alike = finishes.look_alikes(self.traits()) if len(rows) > 1 else {}
        return [
            DiceSet(set_id, name, owner, count, alike.get(set_id, ()))
            for set_id, name, owner, count in rows
        ]

    def traits(self) -> dict[int, Floats]:
        """Return the traits of each set's dice, by the set's id: see `finishes`."""
        by_set: dict[int, list[Floats]] = {}
        for lesson in self.lessons():
            if lesson.set_id and len(by_set.setdefault(lesson.set_id, [])) < MOST_OF_A_SET:
                if lesson.crop not in self._traits:
                    (self._traits[lesson.crop],) = finishes.traits([lesson.crop])
                by_set[lesson.set_id].append(self._traits[lesson.crop])
        return {set_id: np.concatenate(traits) for set_id, traits in by_set.items()}

    def impressions(self, maker: bytes) -> dict[bytes, Floats]:
        """Return what this `maker` has already worked out from crops, by each crop's digest."""
        with self._open() as db:
            rows = db.execute("SELECT digest, numbers FROM impressions WHERE maker = ?", [maker])
            return {digest: np.frombuffer(numbers, "<f4") for digest, numbers in rows}

    def keep_impressions(self, maker: bytes, impressions: Mapping[bytes, Floats]) -> None:
        """Keep them for the next start, but for those of crops that were forgotten meanwhile."""
        with self._open() as db:
            db.executemany(
                "REPLACE INTO impressions SELECT digest, ?, ? FROM crops WHERE digest = ?",
                [(maker, one.astype("<f4").tobytes(), key) for key, one in impressions.items()],
            )

    def revision(self) -> bytes:
        """Return something that changes whenever the store does. It is quick."""
        if not self.path.exists():
            return b""
        with self._open() as db:
            lessons = db.execute("SELECT count(*), max(id) FROM lessons").fetchall()
            last = db.execute("SELECT * FROM teachings ORDER BY id DESC LIMIT 1").fetchall()
            return repr((lessons, last, db.execute("SELECT * FROM sets").fetchall())).encode()

    def _delete(self, which: str, values: list[int | None]) -> int:
        with self._open() as db:
            count = db.execute(f"DELETE FROM lessons WHERE {which}", values).rowcount
            db.execute("DELETE FROM crops WHERE id NOT IN (SELECT crop FROM lessons)")
            db.execute("DELETE FROM impressions WHERE digest NOT IN (SELECT digest FROM crops)")
        return count

    @contextmanager
    def _open(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """Yield one transaction. Until there is a file, all but `writing` get an empty store."""
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            place = self.path if writing or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(place)) as db:
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise LessonError(f"{self.path} is from a newer Vigil; update this one.")
                if version < VERSION:  # each version has only added tables
                    db.executescript(SCHEMA)
                db.execute("PRAGMA secure_delete = ON")  # a forgotten picture is really gone
                with db:
                    yield db
        except (OSError, sqlite3.OperationalError) as error:
            raise LessonError(f"The lessons in {self.path} cannot be used ({error}).") from error
        except sqlite3.DatabaseError as error:
            cure = "forget all lessons, or move that file away"
            raise LessonError(f"{self.path} is damaged ({error}); {cure}.") from error


def _insert(
    db: sqlite3.Connection, example: Example, teaching: int | None, set_id: int | None
) -> None:
    if example.value not in VALUES[example.kind]:
        raise LessonError(f"A {example.kind} cannot show {example.value}.")
    digest = example.crop.digest
    db.execute(
        "INSERT OR IGNORE INTO crops (digest, lean, jpeg) VALUES (?, ?, ?)",
        [digest, example.crop.lean, example.crop.jpeg],
    )
    (crop,) = db.execute("SELECT id FROM crops WHERE digest = ?", [digest]).fetchone()
    # A die that is corrected stays in the set that it was taught in.
    earlier = "(SELECT set_id FROM lessons WHERE crop = :crop ORDER BY id DESC LIMIT 1)"
    db.execute(
        f"""INSERT INTO lessons (teaching, crop, kind, value, set_id)
        VALUES (:teaching, :crop, :kind, :value, coalesce(:set, {earlier}))""",
        {
            "teaching": teaching,
            "crop": crop,
            "kind": example.kind,
            "value": example.value,
            "set": set_id,
        },
    )
