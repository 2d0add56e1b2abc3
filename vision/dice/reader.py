"""Finds the dice in a picture, and gives each as many looks as it needs."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.arrays import Image
from vision.dice.inputs import CLOSE_UP, NOTHING
from vision.dice.kinds import VALUES, Kind
from vision.dice.looks import faces, is_mirrored, poses, with_pips_counted
from vision.dice.rarer import RarerFace, rarer_face, with_d4_read
from vision.dice.sightings import (
    WIDEST_RANGE,
    Sighting,
    distinct,
    holds,
    oddness,
    passed_over,
    usual_size,
)
from vision.dice.verdicts import DieReading, as_fate_die, verdict
from vision.nets.finder import Spot, find
from vision.nets.network import WEIGHTS, Network
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

__all__ = ["D6_AND_D10", "DiceReader", "DieReading", "Place"]

D6_AND_D10: tuple[Kind, ...] = ("d6", "d10", "d00")
USUAL_MM = 16.0
SEARCH_PX = 560_000  # finds dice down to about a ninetieth of a photo's width
MAYBE_FATE, CLEARLY_FATE = 0.6, 0.9
CLOSER_TWISTS = (-0.15, 0.15)
CLOSER_VIEWS = ((0.6, 1), (2.2, CLOSE_UP), (3.7, CLOSE_UP), (5.3, CLOSE_UP))


class Place(NamedTuple):
    """Roughly where a die lies, and how wide it is, in pixels."""

    x: float
    y: float
    size: float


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
        readings = []
        for seen in dice:
            plain_pips = seen.pose.has_pips and seen.plain
            die = verdict(seen, None if plain_pips else self._rarer_face(picture, seen), kinds)
            is_numeral = die.kind in D6_AND_D10 and not seen.pose.has_pips
            if is_numeral and is_mirrored(self._face, picture, seen.pose):
                die = replace(die, mirrored=True)
            readings.append(replace(die, sure=die.sure and not die.mirrored))
        return readings

    def _rarer_face(self, picture: Pyramid, seen: Sighting) -> RarerFace:
        face = rarer_face(self._any_face, picture, seen.pose)
        return with_d4_read(self._d4, picture, seen.pose, face) if face.kind == "d4" else face

    def _more_fate_dice(
        self, picture: Pyramid, cubes: list[Sighting], found: list[DieReading]
    ) -> list[DieReading]:
        """The third look often refuses a Fate die. A faint one counts only among others."""
        looks = [rarer_face(self._any_face, picture, seen.pose) for seen in cubes]
        among_others = any(die.kind == "dF" and die.value for die in found)
        least = MAYBE_FATE if among_others else CLEARLY_FATE
        return [
            as_fate_die(seen, face)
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
