"""Weighs what the looks say of each spot, and keeps one sighting of each die."""

import math
import statistics
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.dice.inputs import KINDS, NOTHING, ONE_ZERO, OTHER
from vision.dice.kinds import Kind
from vision.dice.looks import DieFace, Pose
from vision.dice.study import Study
from vision.nets.finder import Spot
from vision.nets.network import log_chances

FAMILIES = {
    6: [KINDS.index("pips"), KINDS.index("d6")],
    10: [KINDS.index("d10"), KINDS.index("d00")],
}
# How much the later looks weigh against those before them. Chances are averaged, so that looks
# which disagree leave a doubt.
STUDY_SHARE, PIP_COUNTER_SHARE = 0.5, 0.6

SURE_VALUE, SURE_KIND, MOST_DOUBT = 0.9, 0.9, 0.5
SURELY_OTHER = 0.975
LEAST_MERIT = 0.25
FAINTLY_FOUND, FAIRLY_FOUND, PLAINLY_FOUND = 0.2, 0.5, 0.7  # the finder's chance
PLAINLY_SOLID, MAYBE_SOLID = 0.2, 0.95  # the second look's chance of no die
VOUCHED, QUESTIONED, REFUSED, RULED_OUT = 0.005, 0.1, 0.5, 0.7  # the fourth look's
MAYBE_PIPS, MAYBE_FATE = 0.1, 0.6
ODD_MERIT = 0.31
COMPANY = 3  # with this many dice about, a faint one of their size is asked about
MAYBE_DIE = 0.5
USUAL_RANGE, WIDEST_RANGE = 1.4, 2.1  # times larger or smaller than the best-seen dice
VOUCHED_RANGE = 1.8  # for one that the fourth look vouches for
PLAIN = 0.99  # a die read this clearly at a glance gets no closer look
LEAST_SURE_PX = 16  # on anything smaller, specks of dust pass for pips


@dataclass(frozen=True)
class Sighting:
    """All that the looks say about one spot."""

    spot: Spot
    pose: Pose
    face: DieFace
    study: Study | None = None  # plain pips need none
    pips: Floats | None = None  # the chance of each count, if it may have pips and is not plain

    @cached_property
    def kinds(self) -> Floats:
        """What the second and third looks take it for, in the order of KINDS."""
        return np.exp(log_chances(0.6 * self.pose.kinds + 0.6 * self.face.kinds))

    @cached_property
    def kind(self) -> Kind | None:
        """None for another polyhedral. A d10 can look much like a d8, and is then asked about."""
        if self.kinds[OTHER] >= SURELY_OTHER:
            return None
        chances: dict[Kind, float] = {
            "d6": self.kinds[FAMILIES[6]].sum(),
            "d10": self.kinds[KINDS.index("d10")],
            "d00": self.kinds[KINDS.index("d00")],
        }
        if self.study:
            chances = {kind: own + self.study.kinds[kind] for kind, own in chances.items()}
        return max(chances, key=chances.__getitem__)

    @property
    def may_have_pips(self) -> bool:
        if self.study and self.study.kinds["d6"] > 0.5 and self.kinds[KINDS.index("d6")] < 0.5:
            return True
        return bool(self.kinds[KINDS.index("pips")] > MAYBE_PIPS * (1 - self.kinds[NOTHING]))

    @property
    def d6_chance(self) -> float:
        """The most that any look allows it of being a d6."""
        chance = float(self.kinds[FAMILIES[6]].sum())
        return max(chance, self.study.kinds["d6"]) if self.study else chance

    @property
    def is_solid(self) -> bool:
        """Whether it has the shape of a die, whatever is on its top."""
        return bool(np.exp(self.pose.kinds[NOTHING]) < PLAINLY_SOLID)

    @property
    def is_vouched_for(self) -> bool:
        """Whether the fourth look is certain of a die here."""
        if self.study is None:
            return False
        return self.study.no_die < VOUCHED and self.spot.chance > FAINTLY_FOUND

    @property
    def is_refused(self) -> bool:
        """Whether the fourth look sees no die. The fainter the spot, the less it takes."""
        if self.study is None:
            return False
        return self.study.no_die > (REFUSED if self.spot.chance > FAIRLY_FOUND else QUESTIONED)

    @property
    def is_die(self) -> bool:
        """One that the first two looks plainly saw is a die, though its top cannot be read."""
        if self.is_vouched_for or (self.spot.chance > PLAINLY_FOUND and self.is_solid):
            return True
        return not self.is_refused and bool(self.kinds[NOTHING] < 0.5) and self.merit > LEAST_MERIT

    @property
    def may_be_fate_die(self) -> bool:
        if self.study is None:
            return False
        return self.study.no_die < REFUSED and self.study.confidence("dF") > MAYBE_FATE

    @property
    def may_be_die(self) -> bool:
        """Whether it is worth a question, if it lies among dice of its size.

        That is mostly the finder's word, as it is the last to be fooled by a fancy die.
        """
        if self.study and self.study.no_die > RULED_OUT:
            return False
        solid = 1 - math.exp(self.pose.kinds[NOTHING])
        return self.spot.chance * math.pow(solid, 0.25) > MAYBE_DIE

    @property
    def sides(self) -> int:
        return 6 if self.kind == "d6" else 10

    @property
    def values(self) -> Floats:
        """The chance of each, from 1 up."""
        return self.d6_values if self.sides == 6 else self._d10_values

    @cached_property
    def d6_values(self) -> Floats:
        """The chance of each value, were it a d6."""
        chances = _shares(np.exp(self.face.values[:6]))
        if self.study:
            chances += (np.exp(self.study.values["d6"]) - chances) * STUDY_SHARE
        if self.pips is not None:
            chances += (self.pips - chances) * PIP_COUNTER_SHARE
        return chances

    @cached_property
    def _d10_values(self) -> Floats:
        chances = np.exp(self.face.values[:10])
        as_ten_or_one = _shares(self.kinds[FAMILIES[10]])
        chances[[9, 0]] += np.exp(self.face.values[ONE_ZERO]) * as_ten_or_one
        chances = _shares(chances)
        if self.study:
            studied = _shares(self.study.chances("d10") + self.study.chances("d00"))
            chances += (studied - chances) * STUDY_SHARE
        return chances

    @property
    def kind_chance(self) -> float:
        return float(self.kinds[FAMILIES[self.sides]].sum() if self.kind else self.kinds.max())

    @cached_property
    def merit(self) -> float:
        """From 0 to 1: how far the looks agree that this is a die."""
        legible = float(self.values.max()) if self.kind else 0.9
        doubts = (1 - np.exp([self.pose.kinds[NOTHING], self.face.kinds[NOTHING]])).prod()
        agreement = float(doubts * legible * max(self.kind_chance, self.kinds[OTHER]))
        if self.study:
            agreement = max(agreement, self.study.clearness)
        return math.sqrt(self.spot.chance) * agreement

    @property
    def plain(self) -> bool:
        legible = self.values.max() > PLAIN and self.pose.doubt < MOST_DOUBT / 5
        return self.kind is not None and self.kind_chance > PLAIN and bool(legible)

    @property
    def plain_pips(self) -> bool:
        return self.plain and self.pose.has_pips and self.spot.chance > FAIRLY_FOUND

    @property
    def sure(self) -> bool:
        clear = self.values.max() > SURE_VALUE and self.kind_chance > SURE_KIND
        return bool(clear) and self.pose.doubt < MOST_DOUBT and self.pose.size >= LEAST_SURE_PX


def _shares(chances: Floats) -> Floats:
    """Return the chances, scaled to add up to 1."""
    return np.asarray((chances + 1e-12) / (chances + 1e-12).sum())


def worth_a_look(spot: Spot, pose: Pose) -> bool:
    """Whether either of the first two looks thinks that there may be a die."""
    return spot.chance > PLAINLY_FOUND or bool(np.exp(pose.kinds[NOTHING]) < MAYBE_SOLID)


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
    # A blank face is easily taken for no die, so it gets the benefit of the doubt among its kind.
    among_fate_dice = any(seen.is_vouched_for and seen.may_be_fate_die for seen in sightings)
    for seen in sorted(sightings, key=lambda seen: -seen.merit / oddness(seen, usual)):
        # A die of an unusual size has to be plain to see.
        is_usual = oddness(seen, usual) < (VOUCHED_RANGE if seen.is_vouched_for else USUAL_RANGE)
        fits = is_usual or seen.merit * seen.spot.chance > ODD_MERIT
        is_faint_die = (in_company and seen.may_be_die) or (
            among_fate_dice and seen.may_be_fate_die
        )
        is_die = seen.is_die or (is_usual and is_faint_die)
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
