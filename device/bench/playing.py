"""What long games cost, and how long a frame takes to draw."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from device.app.simulated_table import SimulatedTable
from device.bench import drawing, keeping
from device.bench.figures import Figure, median_ms
from device.saves import backups

LONG = 20_000  # steps
SHORT = 200


def figures(folder: Path) -> Iterator[Figure]:
    """Yield the figures that need no camera process. Their saves go in `folder`."""
    yield from _long_games(folder)
    yield from keeping.figures(folder)
    yield from drawing.figures(folder)


def _long_games(folder: Path) -> Iterator[Figure]:
    costs = {}
    for steps in (SHORT, LONG):
        with closing(SimulatedTable(folder / str(steps), None)) as table:
            table.table.games.start("godeater")
            table.wait(0)
            table.press("next")
            store = table.saves.store
            game = table.game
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
