"""The order in which things are done at the simulated table, and the hands that do them."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from device.simulator.motions import Waypoint, reach
from device.simulator.tabletop import TOWARDS, Grip, Point, Side, Tabletop, moved
from device.simulator.timeline import Motion, Timeline, at_once
from vision.paper.layout import MAT
from vision.render.assortment import pick

SKINS = [(120, 150, 205), (160, 185, 230), (80, 115, 165), (48, 68, 105)]
OUT_OF_VIEW_MM = {"bottom": 310, "top": 310, "left": 490, "right": 490}  # from the mat's middle
REACH_SECONDS = 0.35
HOP_SECONDS = 0.12


class Stop(NamedTuple):
    """A hand stays at a place. Half way through its stay, the table may `change` beneath it."""

    at: Point
    grip: Grip
    seconds: float
    change: Callable[[Tabletop], Tabletop] | None = None
    travel: float = HOP_SECONDS  # from the stop before


class Script:
    """Puts each motion after the one before. `now` is the time of the latest frame."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.timeline = Timeline()
        self.now = 0.0
        self._cursor = 0.0
        self._numbers = itertools.count()

    @property
    def start(self) -> float:
        """When the next deed begins."""
        return max(self._cursor, self.now)

    @property
    def final(self) -> Tabletop:
        """How the table will be when all is done."""
        return self.timeline.at(math.inf)

    def number(self) -> int:
        """Return a number that no die, card or hand has had."""
        return next(self._numbers)

    def add(self, start: float, motion: Motion) -> float:
        """Make the next deed wait for this motion. Return when it ends."""
        end = self.timeline.add(start, motion)
        self._cursor = max(self._cursor, end)
        return end

    def hand(
        self, start: float, side: Side, stops: Sequence[Stop], awaited: bool = True
    ) -> tuple[int, list[float]]:
        """Have a hand come in from a side, make its stops and go. If `awaited`, deeds wait.

        Return its number, and the time at which it reaches each stop.
        """
        outwards = np.array(TOWARDS[side], float)

        def beyond(at: Point) -> Point:
            return moved(at, outwards, OUT_OF_VIEW_MM[side] - (at - MAT.centre) @ outwards)

        way = [Waypoint(0, beyond(stops[0].at), stops[0].grip)]
        arrivals: list[float] = []
        for stop in stops:
            arrival = way[-1].seconds + (stop.travel if arrivals else REACH_SECONDS)
            way.append(Waypoint(arrival, stop.at, stop.grip))
            way.append(Waypoint(arrival + stop.seconds, stop.at, stop.grip))
            arrivals.append(start + arrival)
            if stop.change:
                self.add(start + arrival + stop.seconds / 2, at_once(stop.change))
        way.append(Waypoint(way[-1].seconds + REACH_SECONDS, beyond(stops[-1].at), "open"))
        angle = math.atan2(-outwards[0], outwards[1]) + self.rng.uniform(-0.25, 0.25)
        number = self.number()
        add = self.add if awaited else self.timeline.add
        add(start, reach(number, angle, pick(self.rng, SKINS), way))
        return number, arrivals
