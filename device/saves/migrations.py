"""Brings a database of any earlier version up to today's."""

import sqlite3
import zlib
from pathlib import Path

import msgspec

from device.errors import Damaged, DeviceError
from device.saves import tables

WRITES, LAST_GAME = "writes", "last game"  # the notes that the store keeps for itself


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Lay out an empty database or migrate an old one, all or nothing. Refuse a stranger's."""
    if _header_is_ours(db) and tables.has_current_layout(db):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        owner, version = tables.header(db)
        if not tables.value(db, "SELECT count(*) FROM sqlite_master"):
            tables.create(db)
        elif owner != tables.APPLICATION_ID:
            raise DeviceError(f"{path} belongs to another program; move it away.")
        elif version > tables.VERSION:
            raise DeviceError(f"{path} was saved by a newer Vigil; upgrade this one.")
        elif version == 1 and not tables.has_current_layout(db):
            _from_version_1(db, path)


def _header_is_ours(db: sqlite3.Connection) -> bool:
    """Allow for one flipped bit, which the checks then find, unless it spells the next version."""
    owner, version = tables.header(db)
    flipped = (owner ^ tables.APPLICATION_ID).bit_count() + (version ^ tables.VERSION).bit_count()
    return flipped <= 1 and version != tables.VERSION + 1


def _from_version_1(db: sqlite3.Connection, path: Path) -> None:
    """Version 1 had no checksums, so whatever can be checked is, before it is given one."""
    tables.check_structure(db)
    games = db.execute("SELECT id, kind, name, head, played FROM games").fetchall()
    steps = db.execute("SELECT game, number, label, final, at, state FROM steps").fetchall()
    notes = db.execute("SELECT key, value FROM notes").fetchall()
    writes = tables.value(db, "SELECT writes FROM tally")
    try:
        msgspec.convert(games, list[tuple[int, str, str, int, float]])
        msgspec.convert(steps, list[tuple[int, int, str, bool, float, bytes]], strict=False)
        msgspec.convert(writes, int)
        for *_, deflated in steps:
            zlib.decompress(deflated)
        for _, note in notes:
            msgspec.json.decode(note)
        if not {(game[0], game[3]) for game in games} <= {step[:2] for step in steps}:
            raise ValueError("a game's latest step is missing")
    except (ValueError, TypeError, msgspec.DecodeError, zlib.error) as error:
        raise Damaged(f"{path} is damaged; start Vigil, which repairs it.") from error

    for table in ("games", "steps", "notes", "tally"):
        db.execute(f"DROP TABLE {table}")
    tables.create(db)
    for game in games:
        tables.put(db, "games", (*game, None))
    for *step, deflated in steps:
        tables.put(db, "steps", (*step, 1, deflated))  # every state was then of version 1
    last_game = max((game[0] for game in games), default=0)
    for note in (*notes, (WRITES, b"%d" % writes), (LAST_GAME, b"%d" % last_game)):
        tables.put(db, "notes", note)
