"""Pips and numerals, drawn as one square tile of ink per face."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.arrays import Floats

TILE = 64
PX_PER_UNIT = 58  # a tile is a little wider than a d6's face

_DIAGONAL, _CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIP_LAYOUTS = [
    [(0, 0)],
    _DIAGONAL,
    [*_DIAGONAL, (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
]


@dataclass(frozen=True)
class Pips:
    radius: float = 0.095
    spread: float = 0.25
    ace_scale: float = 1.0
    six_squeeze: float = 1.0  # some makers draw the six's two rows closer together
    mirrored: bool = False
    upright_two: bool = False

    def tiles(self) -> list[Floats]:
        return [self._tile(layout) for layout in PIP_LAYOUTS]

    def _tile(self, layout: list[tuple[int, int]]) -> Floats:
        places = np.array(layout) * self.spread * (-1 if self.mirrored else 1, 1)
        if len(layout) == 6:
            places *= (self.six_squeeze, 1.08)
        if len(layout) == 2 and self.upright_two:
            places *= (0, 0.85)
        radius = self.radius * (self.ace_scale if len(layout) == 1 else 1)
        tile = np.zeros((TILE, TILE), np.uint8)
        for x, y in ((places * PX_PER_UNIT + (TILE - 1) / 2) * 16).astype(int).tolist():
            cv2.circle(
                tile, (x, y), int((radius * PX_PER_UNIT - 0.5) * 16), 255, -1, cv2.LINE_AA, 4
            )
        return tile


@dataclass(frozen=True)
class Numerals:
    texts: Sequence[str]  # one per face
    typeface: Path
    height: float = 0.42
    stretch: float = 1.0
    max_width: float = 0.55
    drop: float = 0.0
    degrees: float = 0.0
    weight: int = 0  # extra stroke
    six_mark: Literal["", "dot", "line"] = "dot"

    def tiles(self) -> list[Floats]:
        return [self._tile(text) for text in self.texts]

    def _tile(self, text: str) -> Floats:
        mark = self.six_mark if text in ("6", "9") else ""
        glyph, digits_height = lettering(self.typeface, text, self.weight, mark)
        tall = self.height * PX_PER_UNIT / digits_height * (0.9 if mark == "line" else 1)
        wide = min(tall * self.stretch, self.max_width * PX_PER_UNIT / glyph.shape[1])
        small = cv2.resize(glyph, None, fx=wide, fy=tall, interpolation=cv2.INTER_AREA)
        middle = np.array(small.shape[::-1]) / 2 - 0.5
        place = cv2.getRotationMatrix2D(tuple(middle), self.degrees, 1)
        place[:, 2] += (TILE - 1) / 2 - middle + (0, self.drop * PX_PER_UNIT)
        return cv2.warpAffine(small, place, (TILE, TILE))


@cache
def lettering(typeface: Path, text: str, weight: int = 0, mark: str = "") -> tuple[Floats, int]:
    """`text` as tightly cropped ink, and its height in pixels without the mark."""
    page = Pillow.new("L", (80 * len(text) + 60, 140))
    pen = ImageDraw.Draw(page)
    pen.text((10, 10), text, 255, ImageFont.truetype(typeface, 72), stroke_width=weight)
    left, top, right, bottom = page.getbbox() or (0, 0, 1, 1)
    if mark == "dot":
        pen.ellipse((right + 2, bottom - 10 - weight, right + 12 + weight, bottom), 255)
    elif mark == "line":
        pen.rectangle((left + 2, bottom + 5, right - 2, bottom + 10 + weight), 255)
    return np.asarray(page.crop(page.getbbox())), bottom - top


def relief(tiles: list[Floats], softness: float) -> Floats:
    """The tiles in one column, as three channels: ink and the slope of its engraving in x and y."""
    ink = np.vstack(tiles).astype(np.float32) / 255
    depth = cv2.GaussianBlur(ink, (0, 0), softness)
    slopes = [cv2.Sobel(depth, -1, dx, 1 - dx, scale=softness / 4) for dx in (1, 0)]
    return cv2.merge([ink, *slopes])
