"""The shapes of dice, in units of their nominal size (the edge of the set's d6)."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import cv2
import numpy as np

from vision.arrays import Floats

GOLDEN = (1 + 5**0.5) / 2
INRADIUS = {4: 0.27, 6: 0.5, 8: 0.47, 10: 0.5, 12: 0.57, 20: 0.61}


@dataclass(frozen=True)
class Solid:
    """A convex solid. All but `corners` have one row per face."""

    inradius: float
    normals: Floats
    corners: Floats
    centres: Floats  # where a face's marking sits
    ups: Floats  # towards the top of that marking

    @cached_property
    def rights(self) -> Floats:
        return np.cross(self.ups, self.normals)

    def resting(self, face: int, spin: float) -> Floats:
        """The rotation that turns `face` upwards; a d4 lies on it instead."""
        level = np.stack([self.rights[face], self.ups[face], self.normals[face]])
        if len(self.normals) == 4:
            level = turn((np.pi, 0, 0)) @ level
        return np.asarray(turn((0, 0, spin)) @ level)


def turn(axis_angle: tuple[float, float, float]) -> Floats:
    return cv2.Rodrigues(np.array(axis_angle, np.float64))[0]


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@cache
def solid(sides: int, kite_degrees: int = 48) -> Solid:
    """`kite_degrees` is the slope of a d10's faces, which differs between makers."""
    normals, inradius = unit(_normals(sides, kite_degrees)), INRADIUS[sides]
    corners = _corners(normals, inradius)
    centres, ups = [], []
    for normal in normals:
        own = corners[np.isclose(corners @ normal, inradius, atol=1e-3)]
        centre = own.mean(axis=0)
        reach = own - centre
        ups.append(reach[np.linalg.norm(reach, axis=1).argmax()])
        centres.append(centre)
    if sides == 6:  # a square's marking lines up with an edge, not a corner
        ups = list(np.roll(normals, 1, axis=1))
    arrays = (normals, corners, np.array(centres), unit(np.array(ups)))
    return Solid(inradius, *(array.astype(np.float32) for array in arrays))


def _normals(sides: int, kite_degrees: int) -> Floats:
    signs = np.array(list(product((1.0, -1.0), repeat=3)))

    def cycled(a: float, b: float) -> Floats:
        return np.vstack([np.roll(signs[:4] * (0, a, b), n, axis=1) for n in range(3)])

    match sides:
        case 4:
            return np.asarray(signs[signs.prod(axis=1) > 0])
        case 6:  # ordered so that opposite faces add up to seven
            return np.vstack([np.eye(3), -np.eye(3)[::-1]])
        case 8:
            return signs
        case 10:  # even faces meet at one pole and odd faces at the other
            slope, around = np.radians(kite_degrees), np.arange(10) * np.pi / 5
            ring = np.sin(slope) * np.array([np.cos(around), np.sin(around)])
            return np.vstack([ring, np.cos(slope) * (-1.0) ** np.arange(10)]).T
        case 12:
            return cycled(1, GOLDEN)
        case _:
            return np.vstack([signs, cycled(1 / GOLDEN, GOLDEN)])


def _corners(normals: Floats, inradius: float) -> Floats:
    triples = normals[list(combinations(range(len(normals)), 3))]
    triples = triples[np.abs(np.linalg.det(triples)) > 1e-6]
    points = np.linalg.inv(triples).sum(axis=2) * inradius
    inside = points[(points @ normals.T).max(axis=1) < inradius + 1e-6]
    return np.unique(inside.round(5) + 0.0, axis=0)
