"""What lies on the simulated table, and the picture that the recommended rig takes of it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.nets.crops import turning
from vision.paper.layout import MARKERS, MAT, TRAY, ZONES, Box, marker_cells
from vision.render import cards
from vision.render.die import Die, Light
from vision.render.scene import paint_dice
from vision.render.viewpoint import Viewpoint

FRAME, HEIGHT_MM, PX_PER_MM = (4608, 2592), 600, 5.6  # a Camera Module 3 over A2
LAMP = Light(np.array([0.35, 0.4, 0.847]), ambient=0.6)
WOOD, PAPER, FELT, WALL, SKIN = (
    (52, 78, 112),
    (226, 232, 234),
    (62, 84, 40),
    (36, 48, 70),
    (120, 150, 205),
)


@dataclass(frozen=True, eq=False)
class Flat:
    """A card, a sheet or a cloth. Positions are in the mat's millimetres."""

    picture: Image
    height_mm: float
    at: tuple[float, float]
    angle: float = 0.0
    corner: int = 0


@dataclass(frozen=True, eq=False)
class Scene:
    dice: tuple[Die, ...] = ()  # in millimetres from the middle of the mat, with y up
    flats: tuple[Flat, ...] = ()
    hand: tuple[float, float] | None = None
    light: float = 1.0
    shadow: float | None = None  # where a soft one falls, across the mat
    bump: tuple[float, float] = (0, 0)


def on_table(at: Floats) -> tuple[float, float]:
    x, y = at - MAT.centre
    return float(x), float(-y)


def on_mat(die: Die) -> Floats:
    return np.asarray(MAT.centre + np.array([die.x, -die.y]))


class Camera:
    """Renders scenes at one size of frame."""

    def __init__(self, width: int, mat: bool = True) -> None:
        self._size, self._mat = (width, width * FRAME[1] // FRAME[0]), mat
        self._scale = PX_PER_MM * width / FRAME[0]
        self._origin = np.array(self._size) / 2 - 0.5 - MAT.centre * self._scale

    def mm(self, shares: tuple[float, float]) -> Floats:
        return np.asarray((np.array(shares) * self._size - self._origin) / self._scale)

    def picture(self, scene: Scene) -> Image:
        frame = self._table.copy()
        for flat in scene.flats:
            self._lay(frame, flat)
        if scene.dice:
            self._throw(frame, scene.dice)
        if scene.hand:
            palm, elbow = self._px(np.array([scene.hand, (scene.hand[0] + 60, 700)])).tolist()
            for width, shade in ((78, 0.75), (66, 1.0)):
                cv2.line(frame, palm, elbow, [c * shade for c in SKIN], round(width * self._scale))
        if scene.shadow is not None:
            away = np.abs((np.arange(self._size[0]) - self._origin[0]) / self._scale - scene.shadow)
            frame = (frame * np.clip(0.3 + away / 160, 0.55, 1).astype(np.float32)[:, None]).astype(
                np.uint8
            )
        if any(scene.bump):
            shift = np.column_stack([np.eye(2), np.array(scene.bump) * self._scale])
            frame = cv2.warpAffine(frame, shift, self._size, borderMode=cv2.BORDER_REPLICATE)
        return frame if scene.light == 1 else cv2.convertScaleAbs(frame, alpha=scene.light)

    @cached_property
    def _table(self) -> Image:
        frame = np.empty((self._size[1], self._size[0], 3), np.uint8)

        def fill(box: Box, colour: tuple[int, int, int]) -> None:
            (left, top), _, (right, bottom), _ = self._px(box.corners).clip(0)
            frame[top:bottom, left:right] = colour

        fill(MAT.grown(500), WOOD)
        if self._mat:
            fill(MAT, PAPER)
            for name, box in ZONES.items():
                fill(box, (150, 140, 130))
                fill(box.grown(-1.3), PAPER)
                at = self._px(box.corners[3] + (5, -5)).tolist()
                cv2.putText(
                    frame,
                    name,
                    at,
                    cv2.FONT_HERSHEY_SIMPLEX,
                    self._scale * 0.45,
                    (150, 130, 110),
                    round(self._scale / 1.5) or 1,
                    cv2.LINE_AA,
                )
            for number, box in MARKERS.items():
                side = box.width / 6
                for row, column in np.argwhere(marker_cells(number)):
                    fill(
                        Box(box.left + column * side, box.top + row * side, side, side),
                        (25, 25, 25),
                    )
        fill(TRAY.grown(-4), WALL)
        fill(TRAY.grown(-10), FELT)
        return frame

    def _px(self, points: Floats) -> Floats:
        return np.asarray((points * self._scale + self._origin + 0.5).round().astype(int))

    def _window(self, frame: Image, points: Floats, margin: float) -> tuple[Image, Floats]:
        low, high = self._px(
            np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
        ).clip(0)
        return frame[low[1] : high[1], low[0] : high[0]], low

    def _lay(self, frame: Image, flat: Flat) -> None:
        extent, at = np.array(flat.picture.shape[1::-1]), np.array([flat.at])
        mm_per_px = flat.height_mm / extent[1]
        window, corner = self._window(frame, at, float(np.hypot(*extent)) * mm_per_px / 2 + 3)
        place = np.eye(3)
        place[:2, :2] = turning(flat.angle) * mm_per_px * self._scale
        place[:2, 2] = self._px(at[0]) - corner - place[:2, :2] @ extent / 2
        canvas = window.astype(np.float32) / 255
        cards.lay(canvas, flat.picture, flat.corner, place)
        window[:] = cv2.convertScaleAbs(canvas, alpha=255)

    def _throw(self, frame: Image, dice: tuple[Die, ...]) -> None:
        window, corner = self._window(frame, np.array([on_mat(die) for die in dice]), 34)
        x, y = np.array(self._size) / 2 - 0.5 - corner
        canvas = window.astype(np.float32) / 255
        paint_dice(canvas, dice, Viewpoint.aimed(HEIGHT_MM, self._scale, (x, y)), LAMP)
        window[:] = cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)
