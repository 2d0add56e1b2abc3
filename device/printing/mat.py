"""The mat, on one A2 page or on tiles to tape together."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from device.printing.labels import ZoneLabel
from device.printing.pen import BLACK, GREY, PALE, Pen
from vision.paper.layout import MARKERS, MAT, TILES, TRAY, ZONES, Box, marker_cells

WATERMARK = (226, 233, 242)
PEAKS = [
    (-92, 0), (-62, -16), (-50, -9), (-24, -32), (-14, -24), (0, -46),
    (20, -20), (32, -28), (56, -8), (66, -14), (92, 0),
]  # fmt: skip
RIDGE = [(0, -46), (-4, -26), (6, -14), (0, 0)]


def draw(pen: Pen, labels: Mapping[str, ZoneLabel]) -> None:
    """Draw the mat: whole if the page holds it, and otherwise as tiles."""
    if pen.page.width < MAT.width:
        _tiled(pen, labels)
        return
    with pen.sheet():
        _mat(pen, labels)


def _tiled(pen: Pen, labels: Mapping[str, ZoneLabel]) -> None:
    columns, rows = TILES
    width, height = MAT.width / columns, MAT.height / rows
    left, top = pen.page.centre - (width / 2, height / 2)
    for row, column in product(range(rows), range(columns)):
        tile = Box(column * width, row * height, width, height)
        with pen.sheet():
            with pen.moved(left - tile.left, top - tile.top, clip=tile):
                _mat(pen, labels)
            pen.box(Box(left, top, width, height), PALE, 0.1)
            pen.cut_marks([left, left + width], [top, top + height])
            place = f"{('top', 'bottom')[row]} {('left', 'middle', 'right')[column]}"
            pen.text(f"Vigil mat: {place}", pen.page.centre[0], top - 12, 6, "title")
            advice = "Print at actual size, cut along the thin frame, and tape from behind."
            pen.text(advice, pen.page.centre[0], top + height + 13, 3.8, colour=GREY)


def _mat(pen: Pen, labels: Mapping[str, ZoneLabel]) -> None:
    _markers(pen)
    _ornaments(pen, labels["show"])
    _tray(pen)
    for name, box in ZONES.items():
        _zone(pen, name, box, labels[name])


def _markers(pen: Pen) -> None:
    for number, box in MARKERS.items():
        side = box.width / 6
        cells = np.argwhere(marker_cells(number))
        squares = (
            Box(box.left + x * side, box.top + y * side, side, side).corners for y, x in cells
        )
        pen.fill(squares, BLACK, seamless=True)


def _ornaments(pen: Pen, label: ZoneLabel) -> None:
    """Draw the title over a rule with this label's emblem, and the mountains along the bottom."""
    middle = MAT.centre[0]
    pen.text("V I G I L", middle, 50, 26, "title")
    pen.line([(middle - 70, 62), (middle - 8, 62)], PALE, 0.5)
    pen.line([(middle + 8, 62), (middle + 70, 62)], PALE, 0.5)
    pen.fill([np.array(label.emblem) * 11 + (middle, 62)], PALE)
    foot = np.array([middle, 398])
    pen.line(np.array([*PEAKS, PEAKS[0]]) + foot, PALE, 0.6)
    pen.line(np.array(RIDGE) + foot, PALE, 0.4)


def _tray(pen: Pen) -> None:
    middle = MAT.centre[0]
    top, bottom = TRAY.top, TRAY.top + TRAY.height
    pen.box(TRAY, weight=0.7, radius=8)
    pen.box(TRAY.grown(-3), PALE, radius=6)
    pen.line([(middle, top - 8), (middle, bottom + 8)], PALE, 0.5, dashed=True)
    pen.text("Dice", middle, top - 13, 11, "title")
    advice = "Stand a tray or a box lid here, about 250 × 200 mm."
    pen.text(advice, middle, bottom + 17, 5.5, "serif", GREY)
    for words, offset in (("Opposed rolls: the first named", -1), ("Opposed rolls: the other", 1)):
        pen.text(words, middle + offset * TRAY.width / 4, top - 4, 4.6, "serif", GREY)


def _zone(pen: Pen, name: str, box: Box, label: ZoneLabel) -> None:
    pen.box(box, weight=0.7, radius=6)
    pen.box(box.grown(-3), PALE, radius=4)
    pen.fill([np.array(label.emblem) * 30 + box.centre], WATERMARK)
    pen.text(name.title(), box.centre[0], box.top + 15, 9.5, "title")
    pen.text(label.caption, box.centre[0], box.top + box.height - 8, 5.5, "serif", GREY)
