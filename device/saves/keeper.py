"""Looks after a data folder: one Vigil at a time, automatic backups, and rescue from damage."""

import fcntl
import logging
import os
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path

from device.errors import DeviceError
from device.saves.store import FILE, Store
from engine.core.lists import counted

log = logging.getLogger(__name__)

BACKUP = "backup.sqlite"
BACKUP_EVERY = 25  # writes
LOG = f"{FILE}-wal"


class Keeper:
    """`rescue` says what was lost, if the saves had to be restored."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.rescue = folder, ""
        self._copier: threading.Thread | None = None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The lock file also counts the writes, which shows when the database has lost some.
            self._lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            problem = f"{folder} cannot be written ({error.strerror}); choose another with --data."
            raise DeviceError(problem) from error
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.store = self._opened()
        except BaseException as error:
            os.close(self._lock)
            if isinstance(error, BlockingIOError):
                raise DeviceError(
                    f"Another Vigil is using {folder}; stop it, or choose another --data."
                ) from None
            if isinstance(error, OSError | sqlite3.Error):
                raise DeviceError(
                    f"The saves in {folder} cannot be opened ({error}); check the disk."
                ) from error
            raise
        self._backed_up = _writes_in(folder / BACKUP)
        self._noted = -1
        self.tend()

    def tend(self) -> None:
        """Call it after writing."""
        writes = self.store.writes
        if writes == self._noted:
            return
        self._noted = writes
        with suppress(OSError):  # a full disk has been reported by the step that met it
            os.pwrite(self._lock, b"%20d" % writes, 0)
        if writes >= self._backed_up + BACKUP_EVERY and not (
            self._copier and self._copier.is_alive()
        ):
            self._backed_up = writes
            self._copier = threading.Thread(target=self._back_up, name="backup")
            self._copier.start()

    def close(self) -> None:
        with suppress(sqlite3.Error):  # damage is for the next start to mend
            self.tend()
            if self._copier:
                self._copier.join()
            if self.store.writes > self._backed_up:
                self._back_up()
        self.store.close()
        os.close(self._lock)

    def _opened(self) -> Store:
        folder, tally = self._folder, os.pread(self._lock, 20, 0).strip()
        expected = max(int(tally) if tally.isdigit() else 0, _writes_in(folder / BACKUP))
        # SQLite drops the tail of a torn log without a word, so hold on to the evidence.
        old_log = (folder / LOG).read_bytes() if (folder / LOG).exists() else b""
        store = _if_sound(folder)
        if store and store.writes >= expected:
            return store

        surviving = store.writes if store else -1
        if store:
            store.close()
        aside = Path(tempfile.mkdtemp(prefix="damaged-", dir=folder))
        shutil.copy(folder / FILE, aside)
        (aside / LOG).write_bytes(old_log)
        restoring = _writes_in(folder / BACKUP) > max(surviving, 0)
        if restoring or not store:
            for name in (LOG, f"{FILE}-shm", FILE):
                (folder / name).unlink(missing_ok=True)
        if restoring:
            shutil.copy(folder / BACKUP, folder / FILE)
        store = Store(folder)
        source = "The last backup is restored" if restoring else "What could be read is kept"
        lost = f"the last {counted(expected - store.writes, 'change')} could not be recovered"
        lost = lost if expected > store.writes else "nothing is known to be lost"
        self.rescue = (
            f"The saves were damaged. {source}; {lost}. The damaged file is in {aside.name}."
        )
        log.warning(self.rescue)
        return store

    def _back_up(self) -> None:
        unfinished = self._folder / f"{BACKUP}.part"
        try:
            unfinished.unlink(missing_ok=True)
            with closing(sqlite3.connect(self._folder / FILE)) as source:
                source.execute("VACUUM INTO ?", (str(unfinished),))
            with unfinished.open("rb") as file:
                os.fsync(file.fileno())
            unfinished.replace(self._folder / BACKUP)
        except (OSError, sqlite3.Error) as error:
            log.warning("No backup was made: %s", error)
            with suppress(OSError):
                unfinished.unlink()


def _if_sound(folder: Path) -> Store | None:
    """None for damage. A disk that is merely full or read-only is an error."""
    store = None
    try:
        store = Store(folder)
        if store.sound():
            return store
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(
            ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
        ):
            raise
    if store:
        store.close()
    return None


def _writes_in(backup: Path) -> int:
    """0 for one that is missing or damaged."""
    try:
        with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as db:
            sound = db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
            return int(db.execute("SELECT writes FROM tally").fetchone()[0]) if sound else 0
    except sqlite3.Error:
        return 0
