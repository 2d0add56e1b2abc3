"""Weighs what the two networks say of each spot, and keeps one sighting of each die."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.dice.inputs import FACES, NO_DIE
from vision.dice.kinds import Kind
from vision.dice.looks import Look
from vision.dice.readings import DieReading, is_sure
from vision.nets.finder import Spot

# The evidence for a die is a sum of log odds: the die network's, the finder's, and its size's.
FINDER_WEIGHT = 1.8
FINDER_EVEN = 0.5  # the finder's chance that tells neither way
USUAL_RANGE = 1.5  # times larger or smaller than the others, beyond which a size tells against it
ODDNESS_WEIGHT = 6.0
OVERLAP = 0.55  # sizes: two dice cannot lie closer
COCKED = 0.5
MAYBE_WANTED = 0.1  # a die that is this likely of a kind that was asked for is given as that
BAR = FACES.index(("dF", -1))  # which is also how some d6 show their 1


@dataclass(frozen=True)
class Sighting:
    """What may be a die."""

    look: Look
    found: float  # the finder's chance
    mirrored: bool = False

    @cached_property
    def evidence(self) -> float:
        """The log odds that a die lies here, whatever lies around it."""
        finder = log_odds(min(self.found, 0.95)) - log_odds(FINDER_EVEN)
        # What shows no face in particular is more likely a pattern in the cloth.
        network = math.log(self.look.legibility) - log_odds(float(self.look.chances[NO_DIE]))
        return FINDER_WEIGHT * finder + network

    @cached_property
    def confidence(self) -> float:
        """The chance that there is a die, lying flat, which shows its likeliest face."""
        present = 1 / (1 + math.exp(-self.evidence))
        return present * (1 - self.look.doubt) * self.look.legibility

    def covers(self, spot: Spot) -> bool:
        """Whether the spot lies on this die, and is no larger."""
        near = math.dist(spot.centre, self.look.centre) < OVERLAP * self.look.size
        return near and spot.size < USUAL_RANGE * self.look.size

    def reading(self, kinds: Collection[Kind]) -> DieReading:
        """Return the reading. A die that may be one of `kinds` is given as that, in doubt."""
        faces = self.look.chances[:NO_DIE] / self.look.chances[:NO_DIE].sum()
        wanted = faces * [kind in kinds for kind, _ in FACES]
        may_be_wanted = wanted.sum() > MAYBE_WANTED or (self.look.face == BAR and "d6" in kinds)
        face = int((wanted if may_be_wanted else faces).argmax())
        confidence = self.confidence * float(faces[face] / faces.max())
        x, y, centre_x, centre_y = np.round([*self.look.top, *self.look.centre], 1).tolist()
        return DieReading(
            *FACES[face],
            sure=is_sure(confidence, self.look.size, self.mirrored),
            x=x,
            y=y,
            size=round(self.look.size, 1),
            cocked=self.look.doubt >= COCKED,
            confidence=round(confidence, 3),
            mirrored=self.mirrored,
            centre=(centre_x, centre_y),
        )


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-5), 1 - 1e-5)
    return math.log(chance / (1 - chance))


def distinct(sightings: Sequence[Sighting], least_evidence: float = 0.0) -> list[Sighting]:
    """Return one sighting of each die. A numeral, a face or a tray can pass for another."""
    kept: list[Sighting] = []
    for seen in sorted(sightings, key=lambda seen: -seen.evidence):
        evidence = seen.evidence - ODDNESS_WEIGHT * _oddness(seen, kept)
        if evidence > least_evidence and not any(_overlap(seen, other) for other in kept):
            kept.append(seen)
    return kept


def _oddness(seen: Sighting, others: Sequence[Sighting]) -> float:
    """Dice on one table are of a size. What is far smaller is a pip, a crumb or the carpet."""
    if not others:
        return 0.0
    nearest = min(abs(math.log(seen.look.size / other.look.size)) for other in others)
    return max(nearest - math.log(USUAL_RANGE), 0.0)


def _overlap(a: Sighting, b: Sighting) -> bool:
    return math.dist(a.look.centre, b.look.centre) < OVERLAP * max(a.look.size, b.look.size)
