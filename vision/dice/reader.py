"""Turns the networks' looks into readings, and decides which of them to trust."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.arrays import Image
from vision.dice.inputs import CLOSE_UP, NOTHING, OTHER
from vision.dice.kinds import VALUES, Kind
from vision.dice.looks import faces, is_mirrored, poses, with_pips_counted
from vision.dice.rarer import RarerFace, rarer_faces, with_d4_read
from vision.dice.sightings import (
    FAMILIES,
    MOST_DOUBT,
    WIDEST_RANGE,
    Sighting,
    distinct,
    holds,
    oddness,
    passed_over,
    usual_size,
)
from vision.nets.finder import Spot, find
from vision.nets.network import WEIGHTS, Network
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

D6_AND_D10: tuple[Kind, ...] = ("d6", "d10", "d00")
USUAL_MM = 16.0
SEARCH_PX = 560_000  # finds dice down to about a ninetieth of a photo's width
SURE_RARER = 0.996  # so high because a maker's emblem can pass for a numeral
SURE_FATE = 0.97
MAYBE_RARER, CLEARLY_RARER = 0.25, 0.9
MAYBE_FATE, CLEARLY_FATE = 0.6, 0.9
MAYBE_D6 = 0.05  # a die in doubt that is this likely a d6 is given as one, if d6 are asked for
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


class DiceReader:
    """Finds and reads the dice in a picture, whose bytes are blue first."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder = Network("dice-finder", weights)
        self._pose = Network("dice-pose", weights)
        self._face = Network("dice-face", weights)
        self._pips = Network("dice-pips", weights)
        self._any_face = Network("dice-any-face", weights)
        self._d4 = Network("dice-d4", weights)

    def read(
        self, image: Image, rig: Rig | None = None, *, kinds: Collection[Kind] = D6_AND_D10
    ) -> list[DieReading]:
        """Return the dice of these `kinds`, from left to right. Pass `KINDS` for all of them.

        A `rig` spares the search for their size.
        """
        picture = Pyramid(image)
        sightings = self._sight(picture, self._spots(picture, rig), rig)
        dice = distinct(sightings)
        readings = self._readings(picture, dice, kinds)
        if "dF" in kinds:
            readings += self._more_fate_dice(picture, passed_over(sightings, dice), readings)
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
        rarer = {id(seen): self._rarer_face(picture, seen) for seen in others}
        readings = []
        for seen in dice:
            die = _reading(seen, rarer.get(id(seen)), kinds)
            if die.kind not in kinds and not die.sure and seen.kinds[FAMILIES[6]].sum() > MAYBE_D6:
                value = int(seen.face.values[:6].argmax()) + 1
                die = replace(die, kind="d6", value=value, confidence=0.0)
            is_numeral = die.kind in D6_AND_D10 and not seen.pose.has_pips
            if is_numeral and is_mirrored(self._face, picture, seen.pose):
                die = replace(die, mirrored=True)
            readings.append(replace(die, sure=die.sure and not die.mirrored))
        return readings

    def _rarer_face(self, picture: Pyramid, seen: Sighting) -> RarerFace:
        (face,) = rarer_faces(self._any_face, picture, [seen.pose])
        return with_d4_read(self._d4, picture, seen.pose, face) if face.kind == "d4" else face

    def _more_fate_dice(
        self, picture: Pyramid, cubes: list[Sighting], found: list[DieReading]
    ) -> list[DieReading]:
        """The third look often refuses a Fate die. A faint one counts only among others."""
        looks = rarer_faces(self._any_face, picture, [seen.pose for seen in cubes])
        among_others = any(die.kind == "dF" and die.value for die in found)
        least = MAYBE_FATE if among_others else CLEARLY_FATE
        return [
            _fate_reading(seen, face)
            for seen, face in zip(cubes, looks, strict=True)
            if face.kind == "dF" and face.confidence > least and (among_others or seen.is_solid)
        ]

    def _spots(self, picture: Pyramid, rig: Rig | None) -> list[Spot]:
        return find(self._finder, picture, rig.pixels(USUAL_MM) if rig else [], SEARCH_PX)

    def _sight(self, picture: Pyramid, spots: list[Spot], rig: Rig | None) -> list[Sighting]:
        lying = poses(self._pose, picture, [(spot.centre, spot.size) for spot in spots], rig)
        likely = [pair for pair in zip(spots, lying, strict=True) if pair[1].kinds[NOTHING] < -0.05]
        tops = faces(self._face, picture, [pose for _, pose in likely])
        glanced = [Sighting(*pair, face) for pair, face in zip(likely, tops, strict=True)]
        glanced = [seen for seen in glanced if not any(holds(seen, other) for other in glanced)]

        # Dice on one table are of a size. What is far smaller is a pip, a crumb or the carpet.
        usual = usual_size(glanced)
        glanced = [seen for seen in glanced if oddness(seen, usual) < WIDEST_RANGE]
        unclear = [seen for seen in glanced if not seen.plain]
        places = [(seen.spot.centre, seen.pose.size) for seen in unclear]
        lying = poses(self._pose, picture, places, rig, CLOSER_TWISTS)
        tops = faces(self._face, picture, lying, CLOSER_VIEWS)
        studied = map(Sighting, (seen.spot for seen in unclear), lying, tops)
        counted = [self._with_pips_counted(picture, seen, rig) for seen in studied]
        return [seen for seen in glanced if seen.plain] + counted

    def _with_pips_counted(self, picture: Pyramid, seen: Sighting, rig: Rig | None) -> Sighting:
        """Ask the network that knows only pips about a die that may have them, and is unclear."""
        if seen.plain or not seen.may_have_pips:
            return seen
        tops = [seen.pose]
        if rig is None:
            # From a phone held over the table, dice lean away from the middle of the photo.
            overhead = Rig.overhead(picture.width, picture.height)
            tops += poses(self._pose, picture, [(seen.spot.centre, seen.pose.size)], overhead)
        return replace(seen, face=with_pips_counted(self._pips, picture, tops, seen.face))


def _fate_reading(seen: Sighting, face: RarerFace) -> DieReading:
    usual = _reading(seen, None, ())
    sure = seen.is_solid and face.confidence > SURE_FATE and not usual.cocked
    confidence = round(face.confidence, 3)
    return replace(usual, kind="dF", value=face.value, sure=sure, confidence=confidence)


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
        return replace(usual, sure=usual.sure and rarer_chance < MAYBE_RARER)
    if seen.kind and rarer.kind not in kinds and rarer_chance < CLEARLY_RARER:
        return replace(usual, sure=False)
    enough = SURE_FATE if rarer.kind == "dF" else SURE_RARER
    return replace(
        usual,
        kind=rarer.kind,
        value=rarer.value,
        sure=rarer.confidence > enough and not cocked,
        confidence=round(rarer.confidence, 3),
        mirrored=rarer.mirrored,
    )
