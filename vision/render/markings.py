"""Pips, numerals and Fate signs, drawn as one square tile of ink per face."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.arrays import Floats
from vision.render.solids import solid

TILE = 64
PX_PER_UNIT = 58  # a tile is a little wider than a d6's face

SixMark = Literal["", "dot", "dot below", "line"]
FATE_VALUES = (1, -1, 0, 0, -1, 1)

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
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
    """The spots of a d6. Lengths are in die sizes."""

    radius: float = 0.095
    spread: float = 0.25
    ace_scale: float = 1.0
    six_squeeze: float = 1.0  # some makers draw the six's two rows closer together
    mirrored: bool = False
    upright_two: bool = False

    def value(self, face: int) -> int:
        return face + 1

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
class FateSigns:
    """A plus on two faces, a minus on two, and two left blank."""

    length: float = 0.55
    width: float = 0.12

    def value(self, face: int) -> int:
        return FATE_VALUES[face]

    def tiles(self) -> list[Floats]:
        from_middle = np.abs(np.arange(TILE) - (TILE - 1) / 2)
        along = np.clip(self.length / 2 * PX_PER_UNIT - from_middle + 0.5, 0, 1)
        across = np.clip(self.width / 2 * PX_PER_UNIT - from_middle + 0.5, 0, 1)
        minus = (np.outer(across, along) * 255).astype(np.uint8)
        signs = {-1: minus, 0: np.zeros_like(minus), 1: np.maximum(minus, minus.T)}
        return [signs[value] for value in FATE_VALUES]


@dataclass(frozen=True)
class Numerals:
    """A number on each face, or three on each face of a d4. Lengths are in die sizes."""

    texts: Sequence[str]  # one per face; on a d4, what it reads when it lies on that face
    typeface: Path
    height: float = 0.42
    stretch: float = 1.0
    max_width: float = 0.55
    drop: float = 0.0  # below the middle of the face; on a d4, towards an edge or from a tip
    degrees: float = 0.0
    weight: int = 0  # extra stroke
    six_mark: SixMark = "dot"
    bar_for_one: bool = False

    def value(self, face: int) -> int:
        """A d10's 0 is 10; a tens die's 30 is 3 and its 00 is 10."""
        number = int(self.texts[face])
        if "00" in self.texts:
            number //= 10
        return number or 10

    def tiles(self) -> list[Floats]:
        if len(self.texts) == 4:
            return [self._d4_tile(face) for face in range(4)]
        return [self._tile(text, self.degrees, (0, self.drop)) for text in self.texts]

    def _d4_tile(self, face: int) -> Floats:
        """Each other face's number stands upright when the die lies on that face."""
        shape = solid(4)
        tile = np.zeros((TILE, TILE), np.uint8)
        for other in set(range(4)) - {face}:
            tip = -shape.normals[other]
            angle = math.atan2(-tip @ shape.rights[face], tip @ shape.ups[face])
            offset = (math.sin(angle) * self.drop, math.cos(angle) * self.drop)
            tile = np.maximum(tile, self._tile(self.texts[other], math.degrees(angle), offset))
        return tile

    def _tile(self, text: str, degrees: float, offset: tuple[float, float]) -> Floats:
        mark = self.six_mark if text in ("6", "9") else ""
        if self.bar_for_one:
            text = text.replace("1", "I")
        glyph, digits_height = lettering(self.typeface, text, self.weight, mark)
        tall = self.height * PX_PER_UNIT / digits_height * (0.9 if mark == "line" else 1)
        wide = min(tall * self.stretch, self.max_width * PX_PER_UNIT / glyph.shape[1])
        size = max(round(glyph.shape[1] * wide), 1), max(round(glyph.shape[0] * tall), 1)
        small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)
        middle = np.array(size) / 2 - 0.5
        place = cv2.getRotationMatrix2D(tuple(middle), degrees, 1)
        place[:, 2] += (TILE - 1) / 2 - middle + np.array(offset) * PX_PER_UNIT
        return cv2.warpAffine(small, place, (TILE, TILE))


Marking = Pips | Numerals | FateSigns


@lru_cache(maxsize=60_000)
def lettering(typeface: Path, text: str, weight: int = 0, mark: SixMark = "") -> tuple[Floats, int]:
    """Return `text` as tightly cropped ink, and its height in pixels without the mark."""
    page = Pillow.new("L", (80 * len(text) + 60, 140))
    pen = ImageDraw.Draw(page)
    pen.text((10, 10), text, 255, _font(typeface), stroke_width=weight)
    left, top, right, bottom = page.getbbox() or (0, 0, 1, 1)
    dot = 10 + weight
    if mark == "dot":
        pen.ellipse((right + 2, bottom - dot, right + 2 + dot, bottom), 255)
    elif mark == "dot below":
        start = (left + right - dot) // 2
        pen.ellipse((start, bottom + 4, start + dot, bottom + 4 + dot), 255)
    elif mark == "line":
        pen.rectangle((left + 2, bottom + 5, right - 2, bottom + dot), 255)
    return np.asarray(page.crop(page.getbbox())), bottom - top


@cache
def _font(typeface: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(typeface, 72)


def relief(tiles: list[Floats], softness: float) -> Floats:
    """The tiles in one column, as three channels: ink and the slope of its engraving in x and y."""
    ink = np.vstack(tiles).astype(np.float32) / 255
    depth = cv2.GaussianBlur(ink, (0, 0), softness)
    slopes = [cv2.Sobel(depth, -1, dx, 1 - dx, scale=softness / 4) for dx in (1, 0)]
    return cv2.merge([ink, *slopes])
