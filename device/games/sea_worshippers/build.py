"""What each of the tribe looks like. A name decides it all, so a person looks the same every night.

Lengths are shares of the person's own height, across from their middle and up from the ground.
"""

import math
import random
from dataclasses import dataclass
from functools import lru_cache

from device.games.public import Colour, Point

ASPECT = 0.72  # the width of a portrait, over its height
GROUND = 0.985  # where the feet are, down a portrait
SKINS = ((198, 140, 100), (168, 110, 74), (134, 86, 60), (216, 164, 124), (112, 72, 54))
HAIR_COLOURS = ((34, 26, 30), (34, 26, 30), (66, 40, 30), (120, 60, 34), (176, 172, 168))
DYES = (
    (158, 54, 50),
    (36, 128, 130),
    (206, 190, 156),
    (62, 82, 150),
    (190, 146, 62),
    (88, 124, 72),
    (122, 62, 112),
)
HAIRS = ("cropped", "long", "topknot", "cloud", "braids", "feathers", "hat")
DRESSES = ("grass skirt", "sarong", "robe", "cloak", "tunic", "poncho")
# The angles of an upper arm and its forearm, in degrees outwards from hanging straight down.
HANGING = (9, 5)
ON_HIP = (40, -40)
RAISED = (138, 168)
OPEN = (20, 58)
ON_STAFF = (20, 122)
ON_HEART = (14, -122)
STANCES = (
    (HANGING, ON_HIP),
    (ON_HIP, ON_HIP),
    (RAISED, RAISED),
    (OPEN, OPEN),
    (ON_STAFF, HANGING),
    (ON_STAFF, ON_HIP),
    (ON_HEART, HANGING),
    (RAISED, ON_HIP),
    (ON_HEART, OPEN),
)

Limb = tuple[Point, Point, Point]  # the shoulder or hip, the elbow or knee, the wrist or ankle


@dataclass(frozen=True)
class Build:
    """One person's body, stance and dress. `limbs` are in the sheet's order: arms, then legs."""

    stature: float  # as a share of the portrait's height
    girth: float
    shoulders: float
    waist: float
    hips: float
    sway: float  # of the hips, to one side
    head: Point
    limbs: tuple[Limb, ...]
    staff: Point | None  # the hand that holds one
    skin: Colour
    hair: str
    hair_colour: Colour
    dress: str
    dye: Colour
    trim: Colour

    def in_portrait(self, point: Point) -> Point:
        """Return a point of the body in shares of the portrait's width and height."""
        return 0.5 + point[0] * self.stature / ASPECT, GROUND - point[1] * self.stature

    def middle_of(self, trait: int) -> Point:
        """Return where in the portrait a Trait burns: the head, an elbow or a knee."""
        return self.in_portrait((self.head, *(limb[1] for limb in self.limbs))[trait])


@lru_cache(maxsize=128)
def build_of(name: str) -> Build:
    """Return the looks that go with this name."""
    rng = random.Random(name)
    girth = rng.uniform(0.9, 1.32)
    shoulders = rng.uniform(0.088, 0.112) * math.sqrt(girth)
    sway = rng.uniform(-0.028, 0.028)
    stance = rng.sample(rng.choice(STANCES), 2)
    arms = [_arm(side, shoulders, sway, pose) for side, pose in zip((-1, 1), stance, strict=True)]
    legs = [_leg(side, sway, rng.uniform(0.045, 0.12)) for side in (-1, 1)]
    dye, trim = rng.sample(DYES, 2)
    return Build(
        stature=rng.uniform(0.72, 0.85),
        girth=girth,
        shoulders=shoulders,
        waist=0.06 * girth**1.7,
        hips=rng.uniform(0.082, 0.098) * girth**0.8,
        sway=sway,
        head=(rng.uniform(-0.012, 0.012), 0.925),
        limbs=(*arms, *legs),
        staff=arms[stance.index(ON_STAFF)][2] if ON_STAFF in stance else None,
        skin=rng.choice(SKINS),
        hair=rng.choice(HAIRS),
        hair_colour=rng.choice(HAIR_COLOURS),
        dress=rng.choice(DRESSES),
        dye=dye,
        trim=trim,
    )


def _arm(side: int, shoulders: float, sway: float, pose: tuple[int, int]) -> Limb:
    def reach(start: Point, degrees: float, length: float) -> Point:
        angle = math.radians(degrees)
        return start[0] + side * math.sin(angle) * length, start[1] - math.cos(angle) * length

    shoulder = side * (shoulders - 0.008), 0.788 - side * sway * 0.3
    elbow = reach(shoulder, pose[0], 0.165)
    return shoulder, elbow, reach(elbow, pose[1], 0.145)


def _leg(side: int, sway: float, stride: float) -> Limb:
    hip = sway + side * 0.044
    return (hip, 0.5), ((hip + side * stride) / 2, 0.275), (side * stride, 0.04)
