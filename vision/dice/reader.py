"""Turns the networks' looks into readings, and decides which of them to trust."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats, Image
from vision.dice.inputs import CLOSE_UP, KINDS, NOTHING, ONE_ZERO, OTHER
from vision.dice.kinds import VALUES, Kind
from vision.dice.looks import DieFace, Pose, faces, is_mirrored, poses
from vision.dice.rarer import RarerFace, rarer_faces
from vision.nets.finder import Spot, find
from vision.nets.network import WEIGHTS, Network, log_chances
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

D6_AND_D10: tuple[Kind, ...] = ("d6", "d10", "d00")
REPORTED_AS: dict[str, Kind] = {"pips": "d6", "d6": "d6", "d10": "d10", "d00": "d00"}
FAMILIES = {
    6: [KINDS.index("pips"), KINDS.index("d6")],
    10: [KINDS.index("d10"), KINDS.index("d00")],
}

USUAL_MM = 16.0
SEARCH_PX = 560_000  # finds dice down to about a ninetieth of a photo's width
SURE_VALUE, SURE_KIND, MOST_DOUBT = 0.9, 0.9, 0.5
SURE_RARER = 0.85
SURELY_OTHER = 0.975
LEAST_MERIT = 0.25
USUAL_RANGE, WIDEST_RANGE = 1.4, 2.1  # times larger or smaller than the best-seen dice
PLAIN = 0.99  # a die read this clearly at a glance gets no closer look
CLOSER_TWISTS = (-0.15, 0.15)
CLOSER_VIEWS = ((0.6, 1), (2.2, CLOSE_UP), (3.7, CLOSE_UP), (5.3, CLOSE_UP))


class Place(NamedTuple):
    """Roughly where a die lies, and how wide it is, in pixels."""

    x: float
    y: float
    size: float


@dataclass(frozen=True)
class DieReading:
    """`x` and `y` are the middle of the top face. A d10's 0 is 10, and a tens die's 30 is 3."""

    kind: Kind
    value: int
    sure: bool
    x: float
    y: float
    size: float
    cocked: bool = False  # it seems not to lie flat, and so is never sure
    confidence: float = 1.0  # the chance that both its kind and its value are right
    mirrored: bool = False  # its numeral seems to run backwards, and so it is never sure

    @property
    def sides(self) -> int:
        """How many values it can show: 10 for a tens die, and 3 for a Fate die."""
        return len(VALUES[self.kind])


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
    def is_die(self) -> bool:
        return bool(self.kinds[NOTHING] < 0.5) and self.merit > LEAST_MERIT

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
        legible = float(self.values.max()) if self.kind else 0.7
        doubts = (1 - np.exp([self.pose.kinds[NOTHING], self.face.kinds[NOTHING]])).prod()
        definite = max(self.kind_chance, self.kinds[OTHER])
        return float(math.sqrt(self.spot.chance) * doubts * legible * definite)

    @property
    def plain(self) -> bool:
        legible = self.values.max() > PLAIN and self.pose.doubt < MOST_DOUBT / 5
        return self.kind_chance > PLAIN and (self.kind is None or bool(legible))

    @property
    def sure(self) -> bool:
        clear = self.values.max() > SURE_VALUE and self.kind_chance > SURE_KIND
        return bool(clear) and self.pose.doubt < MOST_DOUBT


class DiceReader:
    """Finds and reads the dice in a picture, whose bytes are blue first."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder = Network("dice-finder", weights)
        self._pose = Network("dice-pose", weights)
        self._face = Network("dice-face", weights)
        self._any_face = Network("dice-any-face", weights)

    def read(
        self, image: Image, rig: Rig | None = None, *, kinds: Collection[Kind] = D6_AND_D10
    ) -> list[DieReading]:
        """Return the dice of these `kinds`, from left to right. Pass `KINDS` for all of them.

        A `rig` spares the search for their size.
        """
        picture = Pyramid(image)
        sightings = _distinct(self._sight(picture, self._spots(picture, rig), rig))
        readings = self._readings(picture, sightings, kinds)
        wanted = [die for die in readings if die.kind in kinds]
        return sorted(wanted, key=lambda die: (die.x, die.y))

    def locate(self, image: Image, rig: Rig | None = None) -> list[Place]:
        """Return where dice may be, the likeliest first. It is quick, and errs towards too many."""
        spots = self._spots(Pyramid(image), rig)
        return [Place(float(spot.centre[0]), float(spot.centre[1]), spot.size) for spot in spots]

    def read_at(
        self, image: Image, places: Sequence[Place], rig: Rig | None = None
    ) -> list[DieReading | None]:
        """Return the die, of any kind, at each place, or None where there is none.

        A place may be a fifth of a die out. The time taken depends only on how many there are.
        """
        spots = [Spot(np.array([x, y]), size, 1.0) for x, y, size in places]
        picture = Pyramid(image)
        dice = [seen for seen in self._sight(picture, spots, rig) if seen.is_die]
        readings = self._readings(picture, dice, VALUES)
        found = {id(seen.spot): die for seen, die in zip(dice, readings, strict=True)}
        return [found.get(id(spot)) for spot in spots]

    def _readings(
        self, picture: Pyramid, dice: list[Sighting], kinds: Collection[Kind]
    ) -> list[DieReading]:
        """Return one for each die. Only plain pips are spared the fourth look."""
        others = [seen for seen in dice if not (seen.pose.has_pips and seen.plain)]
        looks = rarer_faces(self._any_face, picture, [seen.pose for seen in others])
        rarer = {id(seen): face for seen, face in zip(others, looks, strict=True)}
        readings = []
        for seen in dice:
            die = _reading(seen, rarer.get(id(seen)), kinds)
            is_numeral = die.kind in D6_AND_D10 and not seen.pose.has_pips
            if is_numeral and is_mirrored(self._face, picture, seen.pose):
                die = replace(die, mirrored=True)
            readings.append(replace(die, sure=die.sure and not die.mirrored))
        return readings

    def _spots(self, picture: Pyramid, rig: Rig | None) -> list[Spot]:
        return find(self._finder, picture, rig.pixels(USUAL_MM) if rig else [], SEARCH_PX)

    def _sight(self, picture: Pyramid, spots: list[Spot], rig: Rig | None) -> list[Sighting]:
        lying = poses(self._pose, picture, [(spot.centre, spot.size) for spot in spots], rig)
        likely = [pair for pair in zip(spots, lying, strict=True) if pair[1].kinds[NOTHING] < -0.05]
        tops = faces(self._face, picture, [pose for _, pose in likely])
        glanced = [Sighting(*pair, face) for pair, face in zip(likely, tops, strict=True)]

        # Dice on one table are of a size. What is far smaller is a pip, a crumb or the carpet.
        usual = _usual_size(glanced)
        glanced = [seen for seen in glanced if _oddness(seen, usual) < WIDEST_RANGE]
        unclear = [seen for seen in glanced if not seen.plain]
        places = [(seen.spot.centre, seen.pose.size) for seen in unclear]
        lying = poses(self._pose, picture, places, rig, CLOSER_TWISTS)
        tops = faces(self._face, picture, lying, CLOSER_VIEWS)
        studied = map(Sighting, (seen.spot for seen in unclear), lying, tops)
        return [seen for seen in glanced if seen.plain] + list(studied)


def _reading(seen: Sighting, rarer: RarerFace | None, kinds: Collection[Kind]) -> DieReading:
    """A die that may be one of `kinds` is given as that, in doubt, and is never dropped."""
    cocked = seen.pose.doubt >= MOST_DOUBT
    x, y = seen.pose.top.round(1).tolist()
    usual = DieReading(
        kind=seen.kind or "d10",
        value=int(seen.values.argmax()) + 1,
        sure=seen.sure,
        x=x,
        y=y,
        size=round(seen.pose.size, 1),
        cocked=cocked,
        confidence=round(float(seen.values.max()) * seen.kind_chance, 3),
    )
    if rarer is None:
        return usual
    rarer_chance = (rarer.rarer_chance + float(seen.kinds[OTHER])) / 2
    if rarer.kind == "dF" and not seen.pose.has_pips:  # the other looks take one for a d6
        rarer_chance = max(rarer_chance, rarer.rarer_chance)
    if seen.kind and rarer_chance < 0.5:
        return usual
    if seen.kind and rarer.kind not in kinds:
        return replace(usual, sure=False)
    # A blank Fate die is often not found, so a handful of them is always asked about.
    sure = rarer.confidence > SURE_RARER and not cocked and rarer.kind != "dF"
    return replace(
        usual,
        kind=rarer.kind,
        value=rarer.value,
        sure=sure,
        confidence=round(rarer.confidence, 3),
        mirrored=rarer.mirrored,
    )


def _usual_size(sightings: list[Sighting]) -> float:
    best = max((seen.merit for seen in sightings), default=0)
    return statistics.median([s.pose.size for s in sightings if s.merit >= 0.8 * best] or [1])


def _oddness(seen: Sighting, usual: float) -> float:
    return max(seen.pose.size / usual, usual / seen.pose.size)


def _distinct(sightings: list[Sighting]) -> list[Sighting]:
    """One sighting for each die. A numeral or a side face can pass for a small die of its own."""
    usual, kept = _usual_size(sightings), list[Sighting]()
    for seen in sorted(sightings, key=lambda seen: -seen.merit / _oddness(seen, usual)):
        # A die of an unusual size has to be plain to see.
        fits = _oddness(seen, usual) < USUAL_RANGE or seen.merit * seen.spot.chance > 0.31
        if seen.is_die and fits and not any(_overlap(seen, other) for other in kept):
            kept.append(seen)
    return kept


def _overlap(a: Sighting, b: Sighting) -> bool:
    apart = min(math.dist(a.pose.top, b.pose.top), math.dist(a.spot.centre, b.spot.centre))
    return apart < 0.55 * max(a.pose.size, b.pose.size)
