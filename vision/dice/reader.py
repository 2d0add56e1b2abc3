"""Finds the dice in a picture, and gives each as many looks as it needs."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from vision.arrays import Floats, Image
from vision.dice.inputs import FACES, upright
from vision.dice.kinds import Kind
from vision.dice.looks import BATCH, Aim, Look, View, looked
from vision.dice.readings import SURE, DieReading
from vision.dice.sightings import Sighting, distinct
from vision.lessons.learner import Learner
from vision.nets.finder import Spot, find
from vision.nets.network import WEIGHTS, Network
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

__all__ = ["D6_AND_D10", "DiceReader", "DieReading", "Place"]

D6_AND_D10: tuple[Kind, ...] = ("d6", "d10", "d00")
USUAL_MM = 16.0
SEARCH_PX = 560_000  # finds dice down to about a ninetieth of a photo's width
FAINTEST = 0.16  # the least chance from the finder that is worth a glance
FAINTEST_OF_ONE_SIZE = 0.08  # fewer spots are found then, and a d4 on a busy floor is this faint
PLAIN = 0.96  # a die read with this confidence at a glance gets no closer look
HOPELESS = -4.0  # nor does a place with less evidence than this
GLANCE = (View(),)
CLOSER = (View(), View(0, 1.2), View(0.5, 0.95), View(-0.5, 0.95), View(0.2, 0.8), View(-0.2, 1.1))
CLOSER_AT_PIPS = (View(0, 0.9), View(0.3), View(-0.3), View(0, 1.12))  # they need fewer
# These kinds have small numerals, which a tight crop shows better. At an unknown slant it misleads.
CLOSER_FROM_ABOVE = {
    "d4": (View(0, 0.72), View(0.45, 0.72), View(-0.45, 0.72), View(0, 0.92)),
    "d20": (View(0, 0.72), View(0, 1.2), View(0.45, 0.92), View(-0.45, 0.82)),
}
MIRROR = (View(mirrored=True),)
MIRROR_MARGIN = 1.0  # in log odds


class Place(NamedTuple):
    """Roughly where a die lies, and how wide it is, in pixels."""

    x: float
    y: float
    size: float


class DiceReader:
    """Finds and reads the dice in a picture, whose bytes are blue first."""

    def __init__(self, weights: Path = WEIGHTS, learner: Learner | None = None) -> None:
        self._finder = Network("dice-finder", weights)
        self._die = Network("die", weights)
        self._learner = learner

    def read(
        self, image: Image, rig: Rig | None = None, *, kinds: Collection[Kind] = D6_AND_D10
    ) -> list[DieReading]:
        """Return the dice of these `kinds`, from left to right. Pass `KINDS` for all of them.

        A `rig` spares the search for their size.
        """
        picture = Pyramid(image)
        glanced = self._glanced(picture, self._spots(picture, rig), rig)
        studied = [self._studied(picture, seen, rig) for seen in distinct(glanced, HOPELESS)]
        readings = [seen.reading(kinds) for seen in distinct(studied)]
        wanted = [die for die in readings if die.kind in kinds]
        return sorted(wanted, key=lambda die: (die.x, die.y))

    def locate(self, image: Image, rig: Rig | None = None) -> list[Place]:
        """Return where dice may be, the likeliest first. It is quick, and errs towards too many."""
        spots = self._spots(Pyramid(image), rig)
        return [Place(float(spot.centre[0]), float(spot.centre[1]), spot.size) for spot in spots]

    def _spots(self, picture: Pyramid, rig: Rig | None) -> list[Spot]:
        sizes = rig.pixels(USUAL_MM) if rig else []
        least = FAINTEST_OF_ONE_SIZE if sizes else FAINTEST
        return find(self._finder, picture, sizes, SEARCH_PX, least)

    def _glanced(self, picture: Pyramid, spots: list[Spot], rig: Rig | None) -> list[Sighting]:
        """Look once at each spot, but for those that prove to be part of a plain die."""
        glanced = []
        while spots:
            batch, spots = spots[:BATCH], spots[BATCH:]
            aims = [_aim(spot.centre, spot.size, rig) for spot in batch]
            for look, spot in zip(looked(self._die, picture, aims, GLANCE), batch, strict=True):
                seen = Sighting(self._taught(look), spot.chance)
                glanced.append(seen)
                if seen.confidence >= PLAIN:
                    spots = [other for other in spots if not seen.covers(other)]
        return glanced

    def _studied(self, picture: Pyramid, seen: Sighting, rig: Rig | None) -> Sighting:
        """Look again, dead on, at what is unclear, and see whether its numeral runs backwards."""
        aim = _aim(seen.look.centre, seen.look.size, rig)
        if seen.confidence < PLAIN:
            (closer,) = looked(self._die, picture, [aim], _closer_views(seen.look, rig))
            seen = replace(seen, look=self._taught(closer))
        if seen.evidence > 0 and _may_be_mirrored(seen, rig):
            seen = replace(seen, mirrored=self._runs_backwards(picture, aim, seen.look.face))
        return seen

    def _runs_backwards(self, picture: Pyramid, aim: Aim, face: int) -> bool:
        """Whether the mirror image plainly shows another face, and runs the right way round."""
        (mirror,) = looked(self._die, picture, [aim], MIRROR)
        if mirror.face == face or mirror.legibility < SURE:
            return False
        (direct,) = looked(self._die, picture, [aim], GLANCE)
        return direct.backwards - mirror.backwards > MIRROR_MARGIN

    def _taught(self, look: Look) -> Look:
        memory = self._learner.knowledge.memory if self._learner else None
        return memory.corrected(look) if memory else look


def _aim(centre: Floats, size: float, rig: Rig | None) -> Aim:
    return Aim(centre, size, *upright(rig, centre))


def _closer_views(look: Look, rig: Rig | None) -> tuple[View, ...]:
    kind, _ = FACES[look.face]
    if rig and kind in CLOSER_FROM_ABOVE:
        return CLOSER_FROM_ABOVE[kind]
    return CLOSER_AT_PIPS if look.has_pips else CLOSER


def _may_be_mirrored(seen: Sighting, rig: Rig | None) -> bool:
    """A mat is found only the right way round. Only a 2 and a 5 pass plainly for each other."""
    if seen.look.has_pips or (rig and rig.px_per_mm):
        return False
    _, value = FACES[seen.look.face]
    return seen.confidence < PLAIN or value % 10 in (2, 5)
