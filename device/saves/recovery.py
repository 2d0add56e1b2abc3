"""Reads a data folder into memory, repairing what is damaged. Nothing here writes to the disk."""

import itertools
import sqlite3
from bisect import bisect_right
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from device.errors import Damaged, DeviceError
from device.saves import backups, keepsakes, migrations, tables
from device.saves.store import FILE, Step, Store
from device.saves.tables import Row
from engine.core.lists import counted

NOTHING_LOST = "The saves were damaged, and are repaired. Nothing is lost."
NO_BACKUP = "The saves were damaged. There was no backup, so only what could be read is kept."
BACKUP_RESTORED = "The last backup is restored"


@dataclass(frozen=True)
class Recovered:
    """Sound saves in memory. `report` says what was repaired and lost, and is empty if nothing."""

    store: Store
    report: str = ""


def read(folder: Path, known_writes: int = 0) -> Recovered:
    """Return the best that a folder holds. Safe beside a running table, and on a full disk.

    `known_writes` is how many changes are known to have been saved there.
    """
    expected = max([known_writes, *(found.writes for found in backups.generations(folder))])
    try:
        store = _loaded(folder, folder / FILE)
    except Damaged:
        return _repaired(folder, expected)
    if store.writes >= expected:
        return Recovered(store)

    # The database is sound, but has lost its latest changes, as when its log is torn.
    backup = _newest_backup(folder)
    if backup and backup.writes > store.writes:
        store.close()
        return Recovered(backup, _report(BACKUP_RESTORED, backup, expected))
    if backup:
        backup.close()
    return Recovered(store, _report("What could be read is kept", store, expected))


def exists(folder: Path) -> bool:
    """Return whether anything was ever saved in a folder."""
    return (folder / FILE).exists() or bool(backups.generations(folder))


def damage_in(folder: Path) -> str:
    """Return what is damaged in a folder, or "" if nothing is."""
    if not exists(folder):
        return ""
    try:
        _loaded(folder, folder / FILE).close()
    except Damaged:
        return "The saves are damaged."
    if not all(generation.is_sound() for generation in backups.generations(folder)):
        return "A backup of the saves is damaged."
    return ""


def _repaired(folder: Path, expected: int) -> Recovered:
    """Patch a damaged database from its backup; or else take the backup, or what can be read."""
    backup = _newest_backup(folder)
    rows, seal = _sound_rows(folder / FILE)
    patched = _built(folder, _rows_of(backup) | rows)
    # Only the very rows that were written add up to the seal.
    exact = seal == tables.value(patched.db, "SELECT total FROM seal")
    if exact and rows and patched.writes >= expected:
        if backup:
            backup.close()
        return Recovered(patched, NOTHING_LOST)
    if backup is None:
        _close_gaps(patched)
        return Recovered(patched, NO_BACKUP)
    expected = max(expected, patched.writes)
    patched.close()
    return Recovered(backup, _report(BACKUP_RESTORED, backup, expected))


def _report(outcome: str, kept: Store, expected: int) -> str:
    lost = "nothing is known to be lost"
    if expected > kept.writes:
        lost = f"the last {counted(expected - kept.writes, 'change')} could not be recovered"
    return f"The saves were damaged. {outcome}; {lost}."


def _newest_backup(folder: Path) -> Store | None:
    paths = [generation.path for generation in backups.generations(folder)]
    for path in (*paths, folder / backups.VERSION_1_BACKUP):
        with suppress(DeviceError, sqlite3.Error):
            return _loaded(folder, path)
    return None


def _loaded(folder: Path, path: Path) -> Store:
    """Return a checked copy of a database, in today's format."""
    store = Store(folder, sqlite3.connect(":memory:", isolation_level=None))
    try:
        if not path.exists() or not path.stat().st_size:
            raise Damaged(f"{path} is missing or empty.")
        with tables.finding_damage(), closing(_read_only(path)) as source:
            source.backup(store.db)
            migrations.upgrade(store.db, path)
        store.check()
    except BaseException:
        store.close()
        raise
    return store


def _read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    db = sqlite3.connect(address, uri=True)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        db.close()
    except BaseException:
        db.close()
        raise
    else:
        return db
    # SQLite could not make the index that readers of its log share, so no table is running here.
    log = path.with_name(f"{path.name}-wal")
    if not log.exists() or not log.stat().st_size:
        return sqlite3.connect(f"{address}&immutable=1", uri=True)
    db = sqlite3.connect(f"{address}&vfs=unix-none", uri=True)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps that index in memory
    return db


def _sound_rows(path: Path) -> tuple[dict[Row, Row], object]:
    """Return the rows of a damaged file that pass their check, by table and key, and its seal."""
    rows = {}
    seal = None
    with suppress(*tables.READ_ERRORS), closing(_read_only(path)) as db:
        db.text_factory = lambda raw: raw.decode(errors="replace")
        _, version = tables.header(db)
        # A scan stops at a ruined page, so each table is read from both ends.
        for table, direction in itertools.product(tables.KEYS, ("ASC", "DESC")):
            with suppress(*tables.READ_ERRORS):
                for stored in db.execute(f"SELECT * FROM {table} ORDER BY rowid {direction}"):
                    if row := _if_sound(table, stored, version):
                        rows[_place(table, row)] = row
        seal = tables.value(db, "SELECT total FROM seal")
    return rows, seal


def _if_sound(table: str, stored: Row, version: int) -> Row | None:
    if version == 1:
        return migrations.row_from_version_1(table, stored)
    row = stored[:-1]
    return row if tables.checksum(row) == stored[-1] else None


def _rows_of(store: Store | None) -> dict[Row, Row]:
    if store is None:
        return {}
    return {
        _place(table, row): row for table in tables.KEYS for row in tables.select(store.db, table)
    }


def _place(table: str, row: Row) -> Row:
    return (table, *row[: len(tables.KEYS[table])])


def _built(folder: Path, rows: dict[Row, Row]) -> Store:
    store = Store(folder, sqlite3.connect(":memory:", isolation_level=None))
    with store.writing(counted=False):
        tables.create(store.db)
        for (table, *_), row in rows.items():
            tables.put(store.db, table, row)
    return store


def _close_gaps(store: Store) -> None:
    """Make every game playable from what is left of it, and delete any that has no steps."""
    with store.writing():
        last_game = tables.value(store.db, "SELECT max(game) FROM steps") or 0
        last_game = max(last_game, store.note(migrations.LAST_GAME, int, 0))
        store.set_note(migrations.LAST_GAME, last_game)
        for game in store.games():
            steps = list(store.steps(game.id, last=game.head))
            if steps:
                keepsakes.drop_those_without_pictures(store, game.id)
                _renumber(store, game.id, steps)
            else:
                store.delete(game.id)


def _renumber(store: Store, game: int, steps: list[Step]) -> None:
    """Number the surviving steps from 0. Each keepsake follows the last of them before it."""
    kept = keepsakes.keepsakes(store, game)
    for number, step in enumerate(steps):
        store.append(game, replace(step, number=number, final=step.final or number == 0))
    old_numbers = [step.number for step in steps]
    for keepsake in kept:
        number = max(bisect_right(old_numbers, keepsake.step) - 1, 0)
        keepsakes.rewrite(store, game, structs.replace(keepsake, step=number))
