"""Dice, cards and the QR code, as the screen draws them."""

import io
import math
from functools import lru_cache

import segno

from device.screen.lettering import Colour
from device.screen.painter import INK, NIGHT, Box, Painter, Point, mix
from engine.core.dice import DIE_KINDS
from vision.render import suits

PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}

BONE: Colour = (244, 238, 224)
CARD_RED: Colour = (178, 24, 32)
CARD_BACK: Colour = (48, 62, 112)
CARD_SHAPE = 63 / 88  # its width over its height


def _regular(corners: int, radius: float, down: float = 0) -> list[Point]:
    """Return a regular polygon that has one corner straight up."""
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(radius * math.sin(angle), down - radius * math.cos(angle)) for angle in angles]


# Each kind's outline and its top face, in shares of its size.
SHAPES: dict[str, tuple[list[Point], list[Point]]] = {
    "d4": (_regular(3, 0.64, 0.1), _regular(3, 0.56, 0.1)),
    "d8": (_regular(6, 0.56), _regular(3, 0.56)),
    "d10": (
        [(0, -0.56), (0.52, -0.08), (0.52, 0.2), (0, 0.54), (-0.52, 0.2), (-0.52, -0.08)],
        [(0, -0.56), (0.4, 0.18), (0, 0.4), (-0.4, 0.18)],
    ),
    "d12": (_regular(10, 0.54), _regular(5, 0.43)),
    "d20": (_regular(6, 0.56), _regular(3, 0.46)),
}
SHAPES["d00"] = SHAPES["d10"]


def die(
    paint: Painter, centre: Point, size: float, kind: str, face: int, colour: Colour = INK
) -> None:
    """Draw a die of any kind in its own shape. An unusual one is a numbered cube."""
    if kind == "d6" and face in PIPS:
        d6(paint, centre, size * 0.9, face, colour)
        return
    x, y = centre
    around = Box(x - size / 2, y - size / 2, size, size)
    if kind in SHAPES:
        for shape, shade in zip(SHAPES[kind], (mix(colour, NIGHT, 0.2), colour), strict=True):
            paint.polygon([(x + dx * size, y + dy * size) for dx, dy in shape], shade)
        room = around.centred(size * 0.54, size * 0.52)._replace(y=y - size * 0.22)
    else:
        paint.plate(around.inset(size * 0.05), colour, radius=size / 7)
        room = around.inset(size * 0.12)
    known = kind in DIE_KINDS and face in DIE_KINDS[kind].faces
    label = DIE_KINDS[kind].label(face) if known else str(face)
    paint.text(label, room, room.h * 0.83, NIGHT, "bold")


def playing_card(paint: Painter, room: Box, card: str | None) -> None:
    """Draw a card such as "10H" as large as fits, or its back for None."""
    height = min(room.h, room.w / CARD_SHAPE)
    box = room.centred(height * CARD_SHAPE, height)
    paint.plate(box, BONE, radius=height / 14)
    if card is None:
        paint.plate(box.inset(height / 20), CARD_BACK, radius=height / 20)
        x, y = box.centre
        paint.polygon([(x + dx, y + dy * 1.4) for dx, dy in _regular(4, height / 6)], BONE)
        return
    suit = card[-1:]
    if suit not in ("S", "H", "D", "C"):
        paint.text(card.title(), box.inset(height / 20), height / 4, NIGHT, "title")
        return
    ink = CARD_RED if suit in "HD" else NIGHT
    rank, sign = box.inset(height / 20).rows(2)
    paint.text(card[:-1], rank, height * 0.38, ink, "title")
    for outline in suits.outlines(suit):
        paint.polygon((outline * height * 0.36 + sign.centre).tolist(), ink)


def d6(paint: Painter, centre: Point, side: float, face: int, colour: Colour = INK) -> None:
    """Draw a die with pips."""
    x, y = centre
    paint.plate(Box(x - side / 2, y - side / 2, side, side), colour, radius=side / 6)
    for column, row in PIPS[face]:
        paint.disc((x + column * side * 0.26, y + row * side * 0.26), side * 0.095, NIGHT)


@lru_cache(maxsize=2)
def qr_code(address: str) -> bytes:
    """Return a PNG of the QR code for this text."""
    file = io.BytesIO()
    segno.make(address, error="m").save(file, kind="png", scale=12, border=3)
    return file.getvalue()
