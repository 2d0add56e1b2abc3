"""Dice and the QR code, as the screen draws them."""

import io
from functools import lru_cache

import segno

from device.screen.lettering import Colour
from device.screen.painter import INK, NIGHT, Box, Painter, Point, mix

PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}


def d6(paint: Painter, centre: Point, side: float, face: int, colour: Colour = INK) -> None:
    x, y = centre
    paint.plate(Box(x - side / 2, y - side / 2, side, side), colour, radius=side / 6)
    for column, row in PIPS[face]:
        paint.disc((x + column * side * 0.26, y + row * side * 0.26), side * 0.095, NIGHT)


def d10(paint: Painter, centre: Point, size: float, number: int, colour: Colour = INK) -> None:
    def at(*points: Point) -> list[Point]:
        return [(centre[0] + x * size, centre[1] + y * size) for x, y in points]

    outline = at((0, -0.56), (0.52, -0.08), (0.52, 0.2), (0, 0.54), (-0.52, 0.2), (-0.52, -0.08))
    paint.polygon(outline, mix(colour, NIGHT, 0.22))
    paint.polygon(at((0, -0.56), (0.4, 0.18), (0, 0.4), (-0.4, 0.18)), colour)
    (corner,) = at((-0.27, -0.22))
    paint.text(str(number), Box(*corner, size * 0.54, size * 0.52), size * 0.43, NIGHT, "bold")


@lru_cache(maxsize=2)
def qr_code(address: str) -> bytes:
    file = io.BytesIO()
    segno.make(address, error="m").save(file, kind="png", scale=12, border=3)
    return file.getvalue()
