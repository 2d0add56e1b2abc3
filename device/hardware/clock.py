"""The time, on a machine that may have been switched off without a clock of its own."""

import secrets
import time
from collections.abc import Callable
from datetime import UTC, datetime, tzinfo
from pathlib import Path

import tzlocal

from device.hardware.board import pi_model
from engine.core.moment import Moment

SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


def system_time_is_good() -> bool:
    return pi_model() is None or SYNCHRONISED.exists()


def local_zone() -> tzinfo:
    try:
        return tzlocal.get_localzone()
    except (LookupError, ValueError):
        return datetime.now().astimezone().tzinfo or UTC


def _uptime() -> float:
    # Unlike the usual monotonic clock, this one runs on while a laptop sleeps.
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Clock:
    """Keeps the steady clock of `Moment`, which is the wall clock less all the steps it has taken.

    `skew` is the sum of those steps. Save it, and a duration stays true across restarts.
    """

    def __init__(
        self,
        system: Callable[[], float] = time.time,
        uptime: Callable[[], float] = _uptime,
        system_is_good: Callable[[], bool] = system_time_is_good,
        seeds: Callable[[], int] = lambda: secrets.randbits(63),
    ) -> None:
        self._system, self.uptime, self._system_is_good = system, uptime, system_is_good
        self._seeds, self.zone = seeds, local_zone()
        self._told: float | None = None  # the wall time at boot, by the table's word
        self.known = False
        self.resume(skew=0.0)

    @property
    def by_hand(self) -> bool:
        return not self._system_is_good()

    def resume(self, skew: float) -> None:
        self.skew = skew
        self._steady_at_boot = self._wall() - skew - self.uptime()
        self.known = self._told is not None or self._system_is_good()

    def now(self) -> Moment:
        if not self.known and self._system_is_good():
            self.resume(self.skew)  # the jump makes up for the time that the power was off
        wall, steady = self._wall(), self._steady_at_boot + self.uptime()
        if abs(wall - steady - self.skew) > 2:
            self.skew = wall - steady
        return Moment(wall, steady, self.zone, self._seeds())

    def tell(self, hour: int, minute: int) -> None:
        """A stopped clock is behind, so this is the first such time from about now on."""
        shortly_before = Moment(wall=self._system() - 600, zone=self.zone)
        self._told = shortly_before.next_time(hour, minute) - self.uptime()
        self.resume(self.skew)

    def _wall(self) -> float:
        if self._told is None or not self.by_hand:
            return self._system()
        return self._told + self.uptime()
