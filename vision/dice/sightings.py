"""Weighs what the first three looks say of each spot, and keeps one sighting of each die."""

import math
import statistics
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.dice.inputs import KINDS, NOTHING, ONE_ZERO, OTHER
from vision.dice.kinds import Kind
from vision.dice.looks import DieFace, Pose
from vision.nets.finder import Spot
from vision.nets.network import log_chances

REPORTED_AS: dict[str, Kind] = {"pips": "d6", "d6": "d6", "d10": "d10", "d00": "d00"}
FAMILIES = {
    6: [KINDS.index("pips"), KINDS.index("d6")],
    10: [KINDS.index("d10"), KINDS.index("d00")],
}

SURE_VALUE, SURE_KIND, MOST_DOUBT = 0.9, 0.9, 0.5
SURELY_OTHER = 0.975
LEAST_MERIT = 0.25
PLAINLY_FOUND = 0.7  # the finder's chance
PLAINLY_SOLID = 0.2  # the second look's chance of no die
MAYBE_PIPS = 0.1
ODD_MERIT = 0.31
COMPANY = 3  # with this many dice about, a faint one of their size is asked about
MAYBE_DIE, MAYBE_BLANK = 0.5, 0.25  # of promise
USUAL_RANGE, WIDEST_RANGE = 1.4, 2.1  # times larger or smaller than the best-seen dice
PLAIN = 0.99  # a die read this clearly at a glance gets no closer look


@dataclass(frozen=True)
class Sighting:
    """All that the three looks say about one spot."""

    spot: Spot
    pose: Pose
    face: DieFace

    @cached_property
    def kinds(self) -> Floats:
        return np.exp(log_chances(0.6 * self.pose.kinds + 0.6 * self.face.kinds))

    @cached_property
    def kind(self) -> Kind | None:
        """None for another polyhedral. A d10 can look much like a d8, and is then asked about."""
        likeliest = max(REPORTED_AS, key=lambda kind: float(self.kinds[KINDS.index(kind)]))
        return REPORTED_AS[likeliest] if self.kinds[OTHER] < SURELY_OTHER else None

    @property
    def may_have_pips(self) -> bool:
        return bool(self.kinds[KINDS.index("pips")] > MAYBE_PIPS * (1 - self.kinds[NOTHING]))

    @property
    def is_solid(self) -> bool:
        """Whether it has the shape of a die, whatever is on its top."""
        return bool(np.exp(self.pose.kinds[NOTHING]) < PLAINLY_SOLID)

    @property
    def is_die(self) -> bool:
        """One that the first two looks plainly saw is a die, though its top cannot be read."""
        if self.spot.chance > PLAINLY_FOUND and self.is_solid:
            return True
        return bool(self.kinds[NOTHING] < 0.5) and self.merit > LEAST_MERIT

    @property
    def promise(self) -> float:
        """From 0 to 1: mostly the finder's word, as it is the last to be fooled by a fancy die."""
        solid = 1 - math.exp(self.pose.kinds[NOTHING])
        return self.spot.chance * math.pow(solid, 0.25)

    @property
    def may_be_die(self) -> bool:
        """Whether it is worth a question, if it lies among dice of its size."""
        return self.promise > MAYBE_DIE

    @property
    def sides(self) -> int:
        return 6 if self.kind == "d6" else 10

    @cached_property
    def values(self) -> Floats:
        """The chance of each, from 1 up."""
        chances = np.exp(self.face.values[: self.sides])
        if self.sides == 10:
            as_ten_or_one = self.kinds[FAMILIES[10]] / self.kinds[FAMILIES[10]].sum()
            chances[[9, 0]] += np.exp(self.face.values[ONE_ZERO]) * as_ten_or_one
        return np.asarray(chances / chances.sum())

    @property
    def kind_chance(self) -> float:
        return float(self.kinds[FAMILIES[self.sides]].sum() if self.kind else self.kinds.max())

    @cached_property
    def merit(self) -> float:
        """From 0 to 1: how far all three looks agree that this is a die."""
        legible = float(self.values.max()) if self.kind else 0.9
        doubts = (1 - np.exp([self.pose.kinds[NOTHING], self.face.kinds[NOTHING]])).prod()
        definite = max(self.kind_chance, self.kinds[OTHER])
        return float(math.sqrt(self.spot.chance) * doubts * legible * definite)

    @property
    def plain(self) -> bool:
        legible = self.values.max() > PLAIN and self.pose.doubt < MOST_DOUBT / 5
        return self.kind is not None and self.kind_chance > PLAIN and bool(legible)

    @property
    def sure(self) -> bool:
        clear = self.values.max() > SURE_VALUE and self.kind_chance > SURE_KIND
        return bool(clear) and self.pose.doubt < MOST_DOUBT


def usual_size(sightings: list[Sighting]) -> float:
    """Return the size of the dice that are seen best."""
    best = max((seen.merit for seen in sightings), default=0)
    return statistics.median([s.pose.size for s in sightings if s.merit >= 0.8 * best] or [1])


def oddness(seen: Sighting, usual: float) -> float:
    return max(seen.pose.size / usual, usual / seen.pose.size)


def distinct(sightings: list[Sighting]) -> list[Sighting]:
    """One sighting for each die. A numeral or a side face can pass for a small die of its own."""
    usual, kept = usual_size(sightings), list[Sighting]()
    in_company = sum(seen.is_die for seen in sightings) >= COMPANY
    for seen in sorted(sightings, key=lambda seen: -seen.merit / oddness(seen, usual)):
        # A die of an unusual size has to be plain to see.
        is_usual = oddness(seen, usual) < USUAL_RANGE
        fits = is_usual or seen.merit * seen.spot.chance > ODD_MERIT
        is_die = seen.is_die or (in_company and is_usual and seen.may_be_die)
        if is_die and fits and not any(overlap(seen, other) for other in kept):
            kept.append(seen)
    return kept


def holds(tray: Sighting, die: Sighting) -> bool:
    """From far enough away, a tray with dice in it looks like a die with pips."""
    inside = math.dist(tray.spot.centre, die.spot.centre) < 0.5 * tray.pose.size
    return inside and die.pose.size < 0.3 * tray.pose.size and die.merit > 0.8


def overlap(a: Sighting, b: Sighting) -> bool:
    apart = min(math.dist(a.pose.top, b.pose.top), math.dist(a.spot.centre, b.spot.centre))
    return apart < 0.55 * max(a.pose.size, b.pose.size)


def passed_over(sightings: list[Sighting], dice: list[Sighting]) -> list[Sighting]:
    """Return what is not among `dice`, but has the size of the others."""
    usual, cubes = usual_size(dice or sightings), list[Sighting]()
    for seen in sorted(sightings, key=lambda seen: -seen.spot.chance):
        is_apart = not any(overlap(seen, other) for other in dice + cubes)
        if is_apart and seen.promise > MAYBE_BLANK and oddness(seen, usual) < USUAL_RANGE:
            cubes.append(seen)
    return cubes
