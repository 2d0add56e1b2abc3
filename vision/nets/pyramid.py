"""One picture at several sizes, so that large dice cost no more to look at than small ones."""

import math

import cv2

from vision.arrays import Floats, Image
from vision.nets.crops import cut


class Pyramid:
    def __init__(self, image: Image) -> None:
        self.height, self.width = image.shape[:2]
        self._levels = [image]

    def scaled(self, scale: float) -> Image:
        level, _ = self._level(1 / scale)
        size = max(round(self.width * scale), 1), max(round(self.height * scale), 1)
        return cv2.resize(
            level, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        )

    def cut(self, centre: Floats, span: float, angle: float, side: int) -> Image:
        level, shrink = self._level(span / side / 1.4)
        return cut(level, (centre + 0.5) / shrink - 0.5, span / shrink, angle, side)

    def _level(self, shrink: float) -> tuple[Image, int]:
        """The smallest level that is shrunk no more than this, and by how much it is."""
        index = max(int(math.log2(shrink)), 0)
        while len(self._levels) <= index and min(self._levels[-1].shape[:2]) > 1:
            last = self._levels[-1]
            even = last[: last.shape[0] & ~1, : last.shape[1] & ~1]
            self._levels.append(cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA))
        index = min(index, len(self._levels) - 1)
        return self._levels[index], 2**index
