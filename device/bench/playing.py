"""What long games cost, and how long a frame takes to draw."""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from device.app.simulated_table import SimulatedTable
from device.bench.figures import Figure, median_ms
from device.demo.evenings import EVENINGS, demo_mat
from device.demo.players import Players
from device.games.registry import load_registry
from device.saves import backups
from device.screen.screen import Screen
from device.screen.stage import Stage
from device.table.picture import Picture

LONG, SHORT = 20_000, 200


def figures(folder: Path) -> Iterator[Figure]:
    yield from _long_games(folder)
    yield from _drawing(folder)


def _long_games(folder: Path) -> Iterator[Figure]:
    costs = {}
    for steps in (SHORT, LONG):
        with closing(SimulatedTable(folder / str(steps), None)) as table:
            table.table.games.start("godeater")
            table.wait(0)
            table.press("next")
            store, game = table.saves.store, table.game
            step = store.step(game.id, game.head)
            with store.writing():
                for number in range(game.head + 1, steps + 1):
                    store.append(game.id, replace(step, number=number))
            for _ in range(backups.GENERATIONS):  # the start checks these too
                store.rename(game.id, game.name)
                backups.back_up(store.folder)
        started = time.perf_counter()
        with closing(SimulatedTable(folder / str(steps), None)) as table:
            resume_ms = (time.perf_counter() - started) * 1000
            costs[steps] = median_ms(partial(table.press, "next"), runs=101)
    yield Figure(f"Resuming a game of {LONG:,} steps", resume_ms, "ms", 1000)
    yield Figure(f"A step at {LONG:,} steps", costs[LONG], "ms")
    yield Figure(f"The same against a step at {SHORT}", costs[LONG] / costs[SHORT], "×", 1.5)


def _drawing(folder: Path) -> Iterator[Figure]:
    """Every frame that the three demos show."""
    screen = Screen(Stage((1920, 1080)), load_registry().looks)
    times: dict[bool, list[float]] = {True: [], False: []}
    for name in EVENINGS:
        for picture, seconds in _frames_of(name, folder):
            started = time.perf_counter()
            changed = bool(screen.draw(picture, seconds))
            times[changed].append((time.perf_counter() - started) * 1000)
    yield Figure("Drawing a 1080p frame, median", statistics.median(times[True]), "ms", 4)
    yield Figure("Drawing a 1080p frame, worst", max(times[True]), "ms")
    yield Figure("A frame in which nothing changed", statistics.median(times[False]), "ms")


def _frames_of(name: str, folder: Path) -> list[tuple[Picture, float]]:
    mat, frames = demo_mat(), []
    with closing(SimulatedTable(folder / name, mat)) as table:
        table.after_each = lambda: frames.append((table.picture(), table.seconds))
        EVENINGS[name](Players(table, mat))
    return frames
