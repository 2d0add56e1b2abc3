"""Dice of every kind: lit from the upper left, in ivory that takes any tint."""

import math
from collections.abc import Hashable
from functools import lru_cache

import cv2
import numpy as np

from device.screen import lettering, paging
from device.screen.box import Box, Point
from device.screen.colours import BLACK, INK, NIGHT, Colour
from device.screen.placing import smooth
from device.screen.shapes import Floats
from device.screen.stage import SMALLEST, Stage
from engine.core import dice

SPAN = 1.2  # of a die's layer, in sizes of the die
SMALLEST_DIE = 54  # whose figure is the smallest type
SMALLEST_PITCH = 62  # from one such die to the next
LIES_SECONDS = 0.6  # where it landed, before it goes to its place
TRAVELS_SECONDS = 0.7
LIGHT = (-0.45, -0.6, 0.66)
CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}


def _regular(corners: int, radius: float, down: float = 0) -> list[Point]:
    """Return a regular polygon that has one corner straight up."""
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(radius * math.sin(angle), down - radius * math.cos(angle)) for angle in angles]


# Each kind's outline and its top face, in shares of its size.
SHAPES: dict[str, tuple[list[Point], list[Point]]] = {
    "d4": (_regular(3, 0.66, 0.1), _regular(3, 0.55, 0.1)),
    "d8": (_regular(6, 0.56), _regular(3, 0.56)),
    "d10": (
        [(0, -0.56), (0.52, -0.08), (0.52, 0.2), (0, 0.54), (-0.52, 0.2), (-0.52, -0.08)],
        [(0, -0.56), (0.38, 0.18), (0, 0.38), (-0.38, 0.18)],
    ),
    "d12": (_regular(10, 0.54), _regular(5, 0.39)),
    "d20": (_regular(6, 0.56), _regular(3, 0.45)),
}
SHAPES["d00"] = SHAPES["d10"]


def draw_die(
    stage: Stage,
    centre: Point,
    size: float,
    kind: str,
    face: int,
    colour: Colour = INK,
    alpha: float = 1,
    angle: float = 0,
) -> None:
    """Draw a die of any kind in its own shape, in a light colour. An unusual one is a cube."""
    box = Box.around(centre, size * SPAN)
    # A few sizes of layer serve every size of die, so one that grows is not repainted.
    side = round(1.5 ** math.ceil(math.log(max(box.w * stage.scale, 12), 1.5)))
    shadow = Box.around((centre[0] + size * 0.05, centre[1] + size * 0.14), size * 2.1)
    stage.place(stage.spark, shadow, alpha * 0.9, BLACK)
    body = stage.layers.get(_body, (side, kind), large=True)
    stage.place(body, box, alpha, colour, angle=angle)
    if kind == "d6" and face in PIPS:
        stage.place(stage.layers.get(_pips, (side, face)), box, alpha, NIGHT, angle=angle)
        return
    label = dice.label(kind, face)
    share = (0.46 if kind in SHAPES else 0.66) * (1 if len(label) == 1 else 1.7 / len(label))
    px = max(round(side / SPAN * (share if size * share >= SMALLEST else 0.6)), 1)
    figure = stage.layers.get(lettering.paint, (lettering.typeset(label, "bold", px),))
    type_size = max(size * share, min(SMALLEST, size * 0.6))  # on a small die it is larger
    width, height = (length * type_size / px for length in figure.size)
    middle = centre[0], centre[1] + (size * 0.04 if kind == "d4" else -size * 0.01)
    place = Box.around(middle, width, height)
    stage.place(figure, place, alpha, NIGHT, angle=angle, words=label, type_size=type_size)


def thrown_die(
    stage: Stage,
    key: Hashable,
    centre: Point,
    size: float,
    kind: str,
    face: int,
    colour: Colour = INK,
    alpha: float = 1,
) -> Point:
    """Draw a die that first lies where it landed on the mat, and then goes to `centre`.

    One that was typed in fades in, and any glides when `centre` changes. Return where it is.
    """
    x = stage.ease((key, "x", stage.scale), centre[0])
    y = stage.ease((key, "y", stage.scale), centre[1])
    alpha *= stage.ease((key, "alpha"), 1, start=0, seconds=0.15)
    angle = 0.0
    zoom = 1.0
    value = 10 if (kind, face) == ("d10", 0) else face  # as the camera gives it
    landed = next((d for d in stage.landed if (d.kind, d.value) == (kind, value)), None)
    away = 1 - smooth(stage.since_step, LIES_SECONDS, LIES_SECONDS + TRAVELS_SECONDS)
    if landed and away:
        stage.landed.remove(landed)
        stage.moving = True
        tray = stage.room.centred(min(stage.room.w * 0.8, stage.room.h * 1.4), stage.room.h * 0.8)
        lay = stage.local((tray.x + landed.across * tray.w, tray.y + landed.down * tray.h))
        x += (lay[0] - x) * away
        y += (lay[1] - y) * away
        falling = 1 - smooth(stage.since_step, 0, 0.25)
        angle = (landed.across * 997 % 70 - 35) * away * (1 + 2 * falling)
        zoom += 0.4 * falling
    with stage.moved(x, y, zoom):
        draw_die(stage, (0, 0), size, kind, face, colour, alpha, angle)
    return x, y


def grid(
    stage: Stage, key: Hashable, tray: Box, count: int, largest: float
) -> list[tuple[int, Box]]:
    """Return the number and the square of each of so many dice, as large as they can all be.

    If they would then be too small to read, it returns a page of them.
    """
    most = max(int(tray.w // SMALLEST_PITCH), 1) * max(int(tray.h // SMALLEST_PITCH), 1)
    pages = math.ceil(count / most)
    page = stage.page(key, pages)
    paging.draw_dots(stage, (tray.centre[0], tray.y + tray.h), page, pages)
    numbers = range(count)[page * most :][:most]
    if not numbers:
        return []

    def pitch_with(rows: int) -> float:
        return min(tray.w / math.ceil(len(numbers) / rows), tray.h / rows, largest)

    rows = max(range(1, len(numbers) + 1), key=pitch_with)
    pitch = pitch_with(rows)
    across = math.ceil(len(numbers) / rows)
    places = [
        place
        for number, row in enumerate(tray.centred(tray.w, pitch * rows).rows(rows))
        for place in row.columns(min(across, len(numbers) - number * across), 0, pitch)
    ]
    return list(zip(numbers, places, strict=True))


@lru_cache(maxsize=8)
def _grid(side: int) -> tuple[Floats, Floats]:
    steps = ((np.arange(side, dtype=np.float32) + 0.5) / side - 0.5) * SPAN
    return steps[None], steps[:, None]


def _inside(side: int, corners: list[Point]) -> Floats:
    """Return how far each pixel lies within a convex shape, whose corners run clockwise."""
    x, y = _grid(side)
    depth: Floats = np.full((side, side), 9, np.float32)
    for (ax, ay), (bx, by) in zip(corners, [*corners[1:], corners[0]], strict=True):
        length = math.hypot(bx - ax, by - ay)
        depth = np.minimum(depth, (y - ay) * ((bx - ax) / length) - (x - ax) * ((by - ay) / length))
    return depth


def _body(side: int, kind: str) -> Floats:
    """Paint the die as a relief: a flat top, sloping faces, and worn edges that catch the light."""
    x, y = _grid(side)
    if kind in SHAPES:
        outline, top = SHAPES[kind]
        within = _inside(side, outline)
        relief: Floats = np.minimum(_inside(side, top), 0) * 0.8
    else:
        beyond = np.hypot(np.maximum(abs(x) - 0.29, 0), np.maximum(abs(y) - 0.29, 0))
        within = 0.16 - beyond
        relief = -0.12 * (x * x + y * y)
    relief = relief - 9 * np.clip(0.055 - within, 0, 1) ** 2
    relief = cv2.GaussianBlur(relief.astype(np.float32), (0, 0), side / 160)
    down, across = np.gradient(relief, SPAN / side)
    facing = (LIGHT[2] - across * LIGHT[0] - down * LIGHT[1]) / np.sqrt(1 + across**2 + down**2)
    lit = 0.5 + 0.62 * np.maximum(facing, -0.1) - 0.1 * (x + y)
    lit = np.where(relief < -0.012, lit * 0.88, lit) if kind in SHAPES else lit
    return np.dstack([lit, lit * (0.94 + 0.06 * lit), lit * (0.88 + 0.12 * lit), within * side])


def _pips(side: int, face: int) -> Floats:
    mask = np.zeros((side, side), np.uint8)
    unit = side / SPAN * 16
    radius = round(unit * (0.125 if face == 1 else 0.086))
    for column, row in PIPS[face]:
        x, y = (round((side - 1) * 8 + unit * 0.228 * step) for step in (column, row))
        cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA, 4)
    return mask
