"""Looks after a data folder: one Vigil at a time, automatic backups, and repair at the start."""

import fcntl
import logging
import os
import sqlite3
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path

from device.errors import Damaged, DeviceError
from device.files import UNFINISHED, whole_file, write_whole
from device.saves import backups, recovery
from device.saves.store import FILE, LOG, Store

log = logging.getLogger(__name__)

BACKUP_EVERY = 25  # writes
WRITE_FORMAT_AT = 18  # the place of a byte in SQLite's header
NEWEST_WRITE_FORMAT = 2  # and the highest value that it may have


class SaveFolder:
    """The saves of a running table. `report` holds any news of damage that is yet to be told."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copier: threading.Thread | None = None
        self.report = ""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The lock file also counts the writes, which shows when the database has lost some.
            self._lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            problem = f"{folder} cannot be written ({error.strerror}); choose another with --data."
            raise DeviceError(problem) from error
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for unfinished in folder.glob(f"{UNFINISHED}*"):
                unfinished.unlink()
            self.store = self._opened()
            self._backed_up = self._check_backups()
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
        self._noted = -1
        if self.store.writes > self._backed_up:
            self._start_backup()
        self.tend()

    def take_report(self) -> str:
        """Return the news of damage once, or "" if there is none."""
        report = self.report
        if report:  # clearing an empty one could lose news from the backup's thread
            self.report = ""
        return report

    def tend(self) -> None:
        """Note the latest write, and start a backup if one is due. Call it after writing."""
        writes = self.store.writes
        if writes == self._noted:
            return
        self._noted = writes
        with suppress(OSError):  # a full disk has been reported by the step that met it
            os.pwrite(self._lock, b"%20d%20d" % (writes, writes), 0)  # twice, as its own check
        copying = self._copier and self._copier.is_alive()
        if writes >= self._backed_up + BACKUP_EVERY and not copying:
            self._start_backup()

    def close(self) -> None:
        """Back up what is new, and let go of the folder."""
        with suppress(sqlite3.Error, Damaged):  # damage is for the next start to mend
            self.tend()
        if self._copier:
            self._copier.join()
        if self._noted > self._backed_up:
            self._back_up()
        self.store.close()
        os.close(self._lock)

    def _opened(self) -> Store:
        """Open the database, first repairing it if it is damaged."""
        folder = self._folder
        backed_up = [generation.writes for generation in backups.generations(folder)]
        known_writes = max([self._tally(), *backed_up])
        # SQLite drops the tail of a torn log without a word, so hold on to the evidence.
        old_log = (folder / LOG).read_bytes() if (folder / LOG).exists() else b""
        with suppress(Damaged):
            return self._sound_store(known_writes)

        recovered = recovery.read(folder, known_writes)
        with closing(recovered.store):
            aside = Path(tempfile.mkdtemp(prefix="damaged-", dir=folder))
            write_whole(aside / LOG, old_log)
            if (folder / FILE).exists():
                write_whole(aside / FILE, (folder / FILE).read_bytes())
            with whole_file(folder / FILE) as repaired:
                recovered.store.db.execute("VACUUM INTO ?", (str(repaired),))
                for name in (LOG, f"{FILE}-shm"):
                    (folder / name).unlink(missing_ok=True)
        report = recovered.report or recovery.NOTHING_LOST
        self._tell(f"{report} The damaged file is in {aside.name}.")
        return Store.open(folder)

    def _sound_store(self, known_writes: int) -> Store:
        """Open the database as it is, or raise `Damaged`."""
        path = self._folder / FILE
        header = b""
        if path.exists():
            with path.open("rb") as file:
                header = file.read(100)
        if not header and (known_writes or (self._folder / backups.VERSION_1_BACKUP).exists()):
            raise Damaged("The database is gone.")
        # SQLite's own checks pass this, and it then refuses to write as if the disk did.
        if len(header) > WRITE_FORMAT_AT and header[WRITE_FORMAT_AT] > NEWEST_WRITE_FORMAT:
            raise Damaged("The database's header has changed.")
        store = Store.open(self._folder)
        try:
            store.check()
            if store.writes < known_writes:
                raise Damaged("The latest changes are missing.")
        except BaseException:
            store.close()
            raise
        return store

    def _tally(self) -> int:
        """Return the count of writes in the lock file, or 0 if that is itself damaged."""
        copies = os.pread(self._lock, 40, 0).split()
        if len(set(copies)) == 1 and copies[0].isdigit():
            return int(copies[0])
        return 0

    def _check_backups(self) -> int:
        """Drop the damaged backups. Return the writes that are backed up, or -1 for a new one."""
        found = backups.generations(self._folder)
        damaged = [one for one in found if not one.is_sound() or one.writes > self.store.writes]
        for generation in damaged:
            generation.path.unlink()
        if damaged:
            self._tell("A backup was damaged, and is being made again.")
            return -1
        return found[0].writes if found else 0

    def _start_backup(self) -> None:
        self._backed_up = self.store.writes
        self._copier = threading.Thread(target=self._back_up, name="backup")
        self._copier.start()

    def _back_up(self) -> None:
        try:
            backups.back_up(self._folder)
        except Damaged as error:
            self._tell(f"No backup was made. {error}")
        except (OSError, sqlite3.Error) as error:
            self._tell(f"No backup was made ({error}); check the disk.")

    def _tell(self, news: str) -> None:
        log.warning(news)
        if news not in self.report:
            self.report = f"{self.report} {news}".strip()
