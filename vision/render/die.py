"""What there is to know about a die in order to draw it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from vision.arrays import Floats
from vision.render.markings import Marking
from vision.render.solids import Solid

Pattern = Literal["plain", "marbled", "speckled", "grained", "two-tone", "pearl", "glitter"]


@dataclass(frozen=True)
class Material:
    """Colours are blue, green and red, from 0 to 1."""

    body: Floats
    ink: Floats
    vein: Floats  # the pattern's second colour
    pattern: Pattern = "plain"
    pattern_seed: int = 0
    gloss: float = 0.4
    polish: float = 40.0  # the higher, the smaller a highlight
    clarity: float = 0.0
    frost: float = 0.0  # how far a clear die blurs what lies within and behind it
    metal: bool = False
    metallic_ink: bool = False
    bulge: float = 0.0  # moulded faces are never quite flat
    strip_lights: bool = False  # whether it mirrors hard bright lines
    engraving: float = 1.0
    rim: float = 0.0  # the width of an inked frame round each face
    red_faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Die:
    """One die, at a place on the table. Lengths other than `size` are in die sizes."""

    solid: Solid
    marking: Marking
    material: Material
    size: float  # millimetres
    rotation: Floats
    x: float
    y: float
    edge_radius: float = 0.07
    corner_reach: float = 0.95  # a sphere trims the corners to this share of their distance

    @cached_property
    def centre(self) -> Floats:
        height = -(self.solid.corners @ self.rotation[2]).min() * self.size
        return np.array([self.x, self.y, height])

    @cached_property
    def top_face(self) -> int:
        """The face that gives its value. For a d4, that is the one it lies on."""
        heights = self.solid.normals @ self.rotation[2]
        return int(heights.argmin() if len(heights) == 4 else heights.argmax())

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.solid.corners, axis=1).max()) * self.corner_reach

    def on_table(self, points: Floats) -> Floats:
        """From the solid's own coordinates to the table's."""
        return np.asarray(points @ self.rotation.T * self.size + self.centre)


@dataclass(frozen=True)
class Light:
    direction: Floats  # towards the lamp
    ambient: float = 0.55
    softness: float = 0.1  # of shadows, in die sizes
