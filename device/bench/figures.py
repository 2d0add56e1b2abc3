import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float | None = None  # an upper limit


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def median_ms(work: Callable[[], object], runs: int = 9) -> float:
    work()  # the first run fills caches
    return statistics.median(milliseconds(work) for _ in range(runs))


def percentile_99(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[-1]
