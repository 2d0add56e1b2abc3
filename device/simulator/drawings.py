"""What the simulated table draws on paper. Points are in millimetres, on a sheet of A5."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import cv2
import numpy as np

from device.simulator.tabletop import Point, Print
from vision.arrays import Floats

Stroke: TypeAlias = Sequence[Point]

LONG_MM, SHORT_MM = 210, 148
PX_PER_MM = 5
WHITE = (236, 238, 240)
CREAM = (186, 222, 238)
PEN = (96, 44, 32)
PENCIL = (112, 110, 108)
RULE = (226, 200, 176)


def island() -> Print:
    """Return a map of an island of ice, in pen on cream paper."""
    coast = [
        (24, 72), (30, 52), (46, 46), (50, 30), (72, 20), (92, 27), (112, 16), (140, 20),
        (150, 34), (174, 36), (186, 56), (176, 70), (184, 90), (166, 106), (146, 102), (134, 88),
        (122, 92), (124, 110), (104, 122), (80, 114), (58, 120), (42, 104), (44, 88), (24, 72),
    ]  # fmt: skip
    chasm = [(140, 42), (147, 50), (144, 57), (155, 64), (153, 72), (164, 80)]
    whale = [(14, 128), (22, 119), (36, 124), (44, 126), (47, 118), (49, 127), (55, 129), (44, 131)]
    strokes: list[Stroke] = [coast, chasm, [(x + 3, y - 1) for x, y in chasm[1:-1]]]
    strokes += [[*whale, (28, 136), whale[0]], [(22, 116), (21, 111), (17, 110)]]
    strokes += [_ring((160, 124), 13, 6), _ring((186, 116), 6, 4)]
    for x, y, height in ((70, 56, 15), (90, 56, 22), (110, 52, 17), (125, 46, 12)):
        strokes += _peak(x, y, height)
    for x, y in ((70, 92), (86, 98), (84, 84)):
        strokes += [_ring((x, y), 6, 6, 180, 360), [(x - 6, y), (x + 6, y)]]
        strokes.append(_ring((x, y), 2, 3, 180, 360))
    for x, y in ((12, 30), (22, 18), (172, 18), (70, 134), (112, 136), (186, 134), (10, 96)):
        strokes += [_ring((x + 5 * crest, y), 2.5, 2, 0, 180) for crest in range(3)]
    return _sheet((LONG_MM, SHORT_MM), CREAM, PEN, strokes)


def hunter() -> Print:
    """Return a portrait of a hunter in a fur hood, in pencil on lined paper."""
    strokes: list[Stroke] = [
        _ring((68, 80), 24, 29),
        _ring((68, 78), 41, 46),
        [(46, 68), (58, 65), (68, 55), (78, 65), (90, 68)],
        [(68, 78), (65, 89), (70, 90)],
        [(60, 97), (68, 100), (77, 96)],
        [(42, 115), (24, 132), (16, 176)],
        [(94, 115), (112, 132), (118, 176)],
        [(130, 184), (127, 58)],
        *_straight([(127, 58), (120, 60), (126, 30), (133, 54), (127, 52)]),
        *_straight([(26 + 7 * tooth, 150 + 8 * (tooth % 2)) for tooth in range(13)]),
        *([(x, 103), (x, 107)] for x in (64, 68, 72)),
    ]
    for x in (57, 79):
        strokes += [[(x - 5, 78), (x, 75), (x + 5, 78)], _ring((x, 78), 1.2, 1.2)]
    inner = _ring((68, 79), 28, 33, count=44)
    outer = _ring((68, 78), 38, 43, 5, 365, count=44)
    strokes += zip(inner, outer, strict=True)
    return _sheet((SHORT_MM, LONG_MM), WHITE, PENCIL, strokes, lined=True)


DRAWINGS: tuple[Callable[[], Print], ...] = (island, hunter)


def _ring(
    middle: Point, across: float, down: float, start: int = 0, end: int = 360, count: int = 14
) -> Stroke:
    angles = np.radians(np.linspace(start, end, count))
    return [(middle[0] + across * math.cos(a), middle[1] + down * math.sin(a)) for a in angles]


def _peak(x: float, y: float, height: float) -> Iterator[Stroke]:
    yield from _straight([(x - height * 0.6, y), (x, y - height), (x + height * 0.6, y)])
    yield [(x, y - height), (x - 1, y - height / 2), (x + 2, y - 2)]


def _straight(corners: Stroke) -> Iterator[Stroke]:
    """Yield each side as a stroke of its own, so that the corners stay sharp."""
    return (corners[index : index + 2] for index in range(len(corners) - 1))


def _sheet(
    size: tuple[int, int],
    paper: tuple[int, int, int],
    ink: tuple[int, int, int],
    strokes: Sequence[Stroke],
    lined: bool = False,
) -> Print:
    width, height = size
    page = np.full((height * PX_PER_MM, width * PX_PER_MM, 3), paper, np.uint8)
    if lined:
        page[20 :: 8 * PX_PER_MM] = RULE
    rng = np.random.default_rng(0)
    for stroke in strokes:
        shaky = np.array(stroke) + rng.normal(0, 0.25, (len(stroke), 2))
        line = (_rounded(shaky) * PX_PER_MM).round().astype(np.int32)
        cv2.polylines(page, [line], False, ink, 3, cv2.LINE_AA)
    return Print(page, height)


def _rounded(points: Floats) -> Floats:
    """Cut each corner twice over, by Chaikin's method."""
    for _ in range(2):
        here, there = points[:-1], points[1:]
        cut = np.stack([0.75 * here + 0.25 * there, 0.25 * here + 0.75 * there], axis=1)
        points = np.vstack([points[:1], cut.reshape(-1, 2), points[-1:]])
    return points
