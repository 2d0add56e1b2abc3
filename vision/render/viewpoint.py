"""A pinhole camera over a table. The table is z = 0, in millimetres, with z up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.render.solids import turn


@dataclass(frozen=True)
class Viewpoint:
    position: Floats
    matrix: Floats  # takes a direction from `position` to homogeneous pixels

    @classmethod
    def aimed(
        cls,
        distance: float,
        px_per_mm: float,
        origin_px: tuple[float, float],
        tilt: float = 0.0,
    ) -> "Viewpoint":
        """Look at the table's origin, `tilt` radians off vertical; it appears at `origin_px`."""
        axes = turn((tilt, 0, 0))
        focal = distance * px_per_mm
        lens = np.array([[focal, 0, -origin_px[0]], [0, -focal, -origin_px[1]], [0, 0, -1]])
        return cls(axes[:, 2] * distance, lens @ axes.T)

    def project(self, points: Floats) -> Floats:
        seen = (points - self.position) @ self.matrix.T
        return np.asarray(seen[..., :2] / seen[..., 2:])

    def px_per_mm(self, point: Floats) -> float:
        return float(self.matrix[0, 0] / ((point - self.position) @ self.matrix[2]))

    def rays(self, x: Floats, y: Floats) -> Floats:
        """Unit directions through the pixels, one per column."""
        rays = self._inverse @ np.stack([x, y, np.ones_like(x)])
        return np.asarray(rays / np.sqrt((rays * rays).sum(axis=0)))

    @cached_property
    def _inverse(self) -> Floats:
        return np.linalg.inv(self.matrix)
