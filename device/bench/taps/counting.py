"""Plays each row in Chromium, and counts its taps. Importing this needs Playwright."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Error

from device.bench.figures import Figure
from device.bench.taps.handset import chromium
from device.bench.taps.rows import ROWS, Play, Row
from device.bench.taps.running import running
from device.errors import DeviceError


def count(row: Row, browser: Browser) -> int:
    """Play the row on a new table, and return how many taps it took."""
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), bench=True) as table,
        closing(Play(browser, table)) as play,
    ):
        try:
            row.play(play)
        except Error as error:
            raise DeviceError(f"The play of “{row.name}” stopped: {error.message}") from error
    if play.taps is None:
        raise DeviceError(f"The play of “{row.name}” counts nothing.")
    return play.taps


def figures() -> Iterator[Figure]:
    """Yield each row's count, with its target. Without Chromium there are none."""
    with chromium() as browser:
        counts = [(row, count(row, browser)) for row in ROWS] if browser else []
    for row, taps in counts:
        yield Figure(row.name, taps, "taps", row.target)
