"""Motions, and the order in which they happen. All times are in seconds."""

from bisect import insort
from collections.abc import Callable
from dataclasses import dataclass

from device.simulator.tabletop import Tabletop


@dataclass(frozen=True)
class Motion:
    """`apply` takes a table and the seconds gone by, from 0 to `seconds`, and gives the table."""

    seconds: float
    apply: Callable[[Tabletop, float], Tabletop]


def at_once(change: Callable[[Tabletop], Tabletop]) -> Motion:
    """Make a motion of a change that takes no time, such as one that a hand hides."""
    return Motion(0, lambda tabletop, _: change(tabletop))


def eased(share: float) -> float:
    """Go from 0 to 1 as `share` does, but start and stop gently."""
    return share * share * (3 - 2 * share)


class Timeline:
    """The motions that are under way or still to come. Any number of them may overlap."""

    def __init__(self) -> None:
        self._past = Tabletop()
        self._motions: list[tuple[float, Motion]] = []
        self.end = 0.0

    def add(self, start: float, motion: Motion) -> float:
        """Add a motion, and return the time at which it ends."""
        insort(self._motions, (start, motion), key=lambda entry: entry[0])
        self.end = max(self.end, start + motion.seconds)
        return start + motion.seconds

    def at(self, time: float) -> Tabletop:
        """Return the table as it is at this time."""
        tabletop = self._past
        for start, motion in self._motions:
            if start > time:
                break
            over = time >= start + motion.seconds
            tabletop = motion.apply(tabletop, motion.seconds if over else time - start)
        return tabletop

    def forget(self, until: float) -> None:
        """Drop the motions that are over, and keep what they did. No earlier time may be asked."""
        while self._motions and self._motions[0][0] + self._motions[0][1].seconds <= until:
            _, motion = self._motions.pop(0)
            self._past = motion.apply(self._past, motion.seconds)
