"""A camera that hangs over the table at a known height."""

import math
from dataclasses import dataclass

from vision.arrays import Floats

USUAL_DIE_MM = 16.0


@dataclass(frozen=True)
class Rig:
    """The defaults are the recommended rig: a Camera Module 3 at 600 mm, at full resolution."""

    height_mm: float = 600.0
    px_per_mm: float = 5.6
    nadir: tuple[float, float] = (2304.0, 1296.0)  # the pixel straight below the camera

    @property
    def die_px(self) -> float:
        return USUAL_DIE_MM * self.px_per_mm

    def lean(self, pixel: Floats) -> tuple[float, float]:
        """How far off vertical a die there is seen, and which way its top seems to shift."""
        x, y = pixel - self.nadir
        return math.atan2(math.hypot(x, y) / self.px_per_mm, self.height_mm), math.atan2(y, x)

    def cropped(self, left: float, top: float) -> "Rig":
        """The same rig, for the part of its frame that starts at that pixel."""
        return Rig(self.height_mm, self.px_per_mm, (self.nadir[0] - left, self.nadir[1] - top))
