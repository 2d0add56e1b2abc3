"""What the bench reports, and the ways in which it times things."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement. A name that starts with spaces is a detail of the one before."""

    name: str
    value: float
    unit: str
    target: float | None = None  # an upper limit


def milliseconds(work: Callable[[], object]) -> float:
    """Return how long the work takes, by the clock on the wall."""
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def median_ms(work: Callable[[], object], runs: int = 9) -> float:
    """Return the median time of several runs, after one that is not timed."""
    work()  # the first run fills caches
    return statistics.median(milliseconds(work) for _ in range(runs))


def percentile_99(samples: list[float]) -> float:
    """Return the value that 99 in 100 samples do not exceed."""
    return statistics.quantiles(samples, n=100, method="inclusive")[-1]
