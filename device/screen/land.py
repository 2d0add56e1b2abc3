"""Stars and ridges, for any backdrop. The same seed always gives the same ones."""

import random

from device.screen.colours import Colour
from device.screen.painter import Box, Painter, Point

GROUND = 806  # where a backdrop ends, and the question begins


def stars(paint: Painter, count: int, lowest: float = 620, clear: Box | None = None) -> None:
    """Draw stars, the brightest first. None shines in `clear`, where there is text."""
    rng = random.Random(7)
    for rank in range(count):
        at = rng.random() * paint.whole.w, 96 + rng.random() ** 1.4 * (lowest - 96)
        radius = 1 + 2.6 * 0.975**rank
        if clear and paint.rect(clear).collidepoint(at[0] * paint.scale, at[1] * paint.scale):
            continue
        paint.disc(at, radius * 3, (190, 210, 255, 16))
        paint.disc(at, radius, (235, 240, 255, round(120 + 135 * 0.99**rank)))


def ridge(
    paint: Painter, seed: int, top: float, roughness: float, colour: Colour, step: int = 60
) -> None:
    """Draw hills whose skyline wanders about the height `top`."""
    rng = random.Random(seed)
    points: list[Point] = []
    y = top
    for x in range(0, int(paint.whole.w) + 2 * step, step):
        y += rng.uniform(-roughness, roughness) + (top - y) * 0.3
        points.append((x, y))
    paint.polygon([*points, (points[-1][0], GROUND), (0, GROUND)], colour)
