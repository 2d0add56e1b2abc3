"""A camera that looks down on the table."""

import math
from dataclasses import dataclass, replace

from vision.arrays import Floats

FOCAL_WIDTHS = 0.5 / math.tan(math.radians(33))  # a Camera Module 3's; near enough for webcams


@dataclass(frozen=True)
class Rig:
    focal_px: float
    nadir: tuple[float, float]  # the pixel straight below the camera
    px_per_mm: float | None = None  # on the table, where a mat gives it

    @classmethod
    def overhead(cls, width: int, height: int, px_per_mm: float | None = None) -> "Rig":
        return cls(FOCAL_WIDTHS * width, (width / 2, height / 2), px_per_mm)

    def pixels(self, *lengths_mm: float) -> list[float]:
        """Empty if the scale is unknown."""
        return [length * self.px_per_mm for length in lengths_mm] if self.px_per_mm else []

    def lean(self, pixel: Floats) -> tuple[float, float]:
        """How far off vertical a die there is seen, and which way its top seems to shift."""
        x, y = pixel - self.nadir
        return math.atan2(math.hypot(x, y), self.focal_px), math.atan2(y, x)

    def cropped(self, left: float, top: float) -> "Rig":
        """The same rig, for the part of its frame that starts at that pixel."""
        return replace(self, nadir=(self.nadir[0] - left, self.nadir[1] - top))
