"""A solemn face, with lowered eyes and the person's own marks in white clay.

Its lines are finer than a pixel of a small portrait, so they are soft strokes and not stencils.
"""

import random

import numpy as np

from device.games.public import Colour, Floats
from device.games.sea_worshippers.build import ASPECT, GROUND, Build

DARK: Colour = (30, 16, 16)
LIPS: Colour = (104, 40, 38)
CLAY: Colour = (236, 224, 200)
REACH = 0.07  # from the middle of the head


def paint_face(colours: Floats, build: Build) -> None:
    """Paint the features on a portrait's head. Lengths are a `Build`'s, from the head's middle."""
    height, width, _ = colours.shape
    across = (np.linspace(0, 1, width) - 0.5) * ASPECT / build.stature - build.head[0]
    up = (GROUND - np.linspace(0, 1, height)) / build.stature - build.head[1]
    head = np.ix_(abs(up) < REACH, abs(across) < REACH)
    x = across[abs(across) < REACH][None]
    y = up[abs(up) < REACH][:, None]
    pixel = 1 / height / build.stature

    def stroke(
        colour: Colour, strength: float, away: Floats, level: Floats, half: float, thick: float
    ) -> None:
        """Blend in a line that follows `level`, and reaches `half` to each side of `away` = 0."""
        spread = np.hypot(thick, pixel * 0.6)
        line = np.exp(-(((y - level) / spread) ** 2) - (away / half) ** 4)
        share = (line * strength * thick / spread)[..., None]
        colours[head] += (np.array(colour) / 255 - colours[head]) * share

    rng = random.Random(build.girth)
    from_eye = abs(x) - 0.02
    from_cheek = abs(x) - 0.027
    lid = -0.002 + 22 * from_eye**2
    brow = rng.uniform(0.015, 0.019) - 22 * from_eye**2
    nostrils = -0.024 + 22 * x**2
    mouth = -0.039 - rng.uniform(0, 10) * x**2
    stroke(DARK, 0.3, from_eye, lid + 0.006, 0.014, 0.009)  # the hollow of each eye
    stroke(DARK, 1, from_eye, lid, 0.011, 0.0022)
    stroke(DARK, 0.7, from_eye, brow, 0.012, 0.002)
    stroke(CLAY, 0.18, x - 0.002, nostrils + 0.015, 0.004, 0.013)  # the light on the nose
    stroke(DARK, 0.55, x, nostrils, 0.009, 0.0026)
    stroke(LIPS, 0.8, x, mouth - 0.001, rng.uniform(0.012, 0.016), 0.0042)
    stroke(DARK, 0.6, x, mouth, 0.014, 0.0012)
    for stripe in range(rng.randrange(3)):
        stroke(CLAY, 0.8, from_cheek, 0.3 * from_cheek - 0.015 - stripe * 0.007, 0.009, 0.0016)
