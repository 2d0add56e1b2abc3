"""Puts several dice, with their shadows, on a table."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Canvas, Floats
from vision.render.die import Die, Light
from vision.render.raycast import paint_die
from vision.render.viewpoint import Viewpoint

SHADOW_SHRINK = 2  # shadows are soft, so they are drawn at half size


def paint_dice(canvas: Canvas, dice: Sequence[Die], view: Viewpoint, light: Light) -> None:
    """Paint the dice over the canvas, from far to near."""
    if dice:
        cast_shadows(canvas, dice, view, light)
    for die in sorted(dice, key=lambda die: -float(np.linalg.norm(die.centre - view.position))):
        paint_die(canvas, die, view, light)


def cast_shadows(canvas: Canvas, dice: Sequence[Die], view: Viewpoint, light: Light) -> None:
    height, width = canvas.shape[:2]
    size = dice[0].size * view.px_per_mm(dice[0].centre) / SHADOW_SHRINK

    def blocked(direction: Floats, blur: float) -> Floats:
        shade = np.zeros((height // SHADOW_SHRINK, width // SHADOW_SHRINK, 3), np.float32)
        for die in dice:
            corners = die.on_table(die.solid.corners * (0.5 + die.corner_reach / 2))
            fallen = view.project(corners - np.outer(corners[:, 2] / direction[2], direction))
            passed = die.material.body * die.material.clarity * 0.8
            hull = cv2.convexHull((fallen / SHADOW_SHRINK).astype(np.int32))
            cv2.fillConvexPoly(shade, hull, (1 - passed).tolist())
        box = (int(blur * size * 2) | 1,) * 2
        return cv2.blur(cv2.blur(shade, box), box)

    lamp = blocked(light.direction, light.softness) * (1 - light.ambient)
    sky = blocked(np.array([0, 0, 1.0]), 0.16) * light.ambient * 0.6
    canvas *= cv2.resize(1 - lamp - sky, (width, height))
