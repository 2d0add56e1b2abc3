"""Ganakagok's backdrop: the mountain of ice, under a sky that is the state of the game."""

import math
import random

from device.screen import land
from device.screen.land import GROUND
from device.screen.lettering import Colour
from device.screen.painter import Box, Painter, Point, mix

HORIZON = 690
# From the top of the sky to the horizon, at Night, Pre-Dawn, Dawn and Morning.
SKIES: list[list[Colour]] = [
    [(4, 7, 20), (8, 16, 40), (14, 30, 62), (40, 58, 88)],
    [(8, 12, 36), (24, 28, 70), (70, 52, 98), (178, 112, 128)],
    [(24, 34, 80), (80, 70, 124), (200, 112, 112), (255, 176, 104)],
    [(62, 116, 182), (122, 166, 208), (226, 202, 178), (255, 224, 160)],
]
PEAKS = ((-0.33, 150), (0.36, 170), (-0.21, 250), (0.23, 230), (-0.1, 350), (0.11, 320), (0, 440))


def paint_ice(paint: Painter, daylight: float, stars: int) -> None:
    width = paint.whole.w
    stage = min(int(daylight * 3), 2)
    sky = [
        mix(a, b, daylight * 3 - stage) for a, b in zip(SKIES[stage], SKIES[stage + 1], strict=True)
    ]
    paint.gradient(Box(0, 0, width, HORIZON), sky)
    land.stars(paint, round(stars * 16 * (1 - daylight)), lowest=HORIZON - 80)
    _aurora(paint, round(9 * max(1 - daylight * 1.6, 0)))
    sun = width * 0.84, HORIZON + 190 - 370 * daylight
    paint.glow(sun, 560, mix((0, 0, 0), (200, 120, 50), daylight))
    paint.disc(sun, 74, (255, 240, 200))

    lit, shade = (
        mix((70, 104, 146), (255, 232, 214), daylight),
        mix((22, 38, 72), (98, 128, 178), daylight),
    )
    paint.gradient(
        Box(0, HORIZON, width, GROUND - HORIZON), [mix(sky[-1], shade, 0.5), (10, 20, 42)]
    )
    rng = random.Random(11)
    for offset, height in PEAKS:
        _spire(paint, rng, width * (0.52 + offset), height, lit, shade)
    for _ in range(16):
        x, y, size = rng.random() * width, rng.uniform(HORIZON + 26, GROUND), rng.uniform(30, 110)
        floe = [
            (x - size, y),
            (x - size * 0.4, y - 8),
            (x + size * 0.7, y - 6),
            (x + size, y + 3),
            (x, y + 8),
        ]
        paint.polygon(floe, mix(shade, lit, rng.uniform(0.1, 0.5)))


def _spire(
    paint: Painter, rng: random.Random, x: float, height: float, lit: Colour, shade: Colour
) -> None:
    """Three jagged lines from the summit down, and the facets between them."""

    def edge(lean: float) -> list[Point]:
        shares = (0, 0.22, 0.45, 0.7, 1)
        return [
            (
                x + (lean * t**1.3 + rng.uniform(-0.09, 0.09) * bool(t)) * height,
                HORIZON + 14 - height * (1 - t),
            )
            for t in shares
        ]

    left, spine, right = edge(-0.72), edge(0.08), edge(0.72)
    for side, colour in ((left, shade), (right, lit)):
        for n in range(len(spine) - 1):
            for facet in ([spine[n], side[n], side[n + 1]], [spine[n], spine[n + 1], side[n + 1]]):
                paint.polygon(facet, mix(colour, mix(lit, shade, 0.5), rng.uniform(0, 0.6)))


def _aurora(paint: Painter, strength: int) -> None:
    xs = range(-20, int(paint.whole.w) + 40, 20)
    hem = [(x, 400 + 60 * math.sin(x / 260) + 24 * math.sin(x / 97 + 1)) for x in xs]
    for height in range(16, 160, 18) if strength else ():
        top = [(x, y - height * (0.65 + 0.35 * math.sin(x / 150 + 2))) for x, y in hem[::-1]]
        paint.polygon(hem + top, (70, 220, 170, strength // 2 + 1))
