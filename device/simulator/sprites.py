"""Small pictures of dice, cards and hands, drawn once and pasted into many frames."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from device.simulator.tabletop import Grip, Point, Pose, Print, on_table
from vision.arrays import Floats, Image
from vision.nets.crops import turning
from vision.render.die import Light
from vision.render.raycast import paint_die
from vision.render.viewpoint import Viewpoint

HEIGHT_MM = 600  # of the camera above the mat
LAMP = Light(np.array([0.35, 0.4, 0.847]), ambient=0.6)
FELT = (62, 84, 40)
DIE_REACH_MM = 25  # from a die's middle to the end of its shadow
HAND_PX_PER_MM = 0.7  # a hand is too near the lens to be sharp

# Strokes from a point to a point, with a width. The fingers close at (0, 0), and the arm runs down.
Stroke = tuple[Point, Point, int]
ARM: list[Stroke] = [((0, 100), (0, 260), 56), ((0, 260), (0, 480), 74)]
HANDS: dict[Grip, list[Stroke]] = {
    "open": [
        ((0, 48), (0, 72), 80),
        ((-30, 36), (-44, -26), 15),
        ((-12, 26), (-18, -48), 17),
        ((8, 24), (6, -56), 17),
        ((27, 28), (30, -46), 17),
        ((32, 78), (68, 30), 20),
    ],
    "pinch": [
        ((-6, 58), (0, 78), 76),
        ((-32, 44), (-36, 16), 16),
        ((-18, 36), (-16, -4), 17),
        ((0, 34), (-2, -8), 18),
        ((30, 66), (13, 0), 20),
    ],
    "fist": [
        ((0, 16), (0, 62), 82),
        ((-30, 4), (-28, -14), 18),
        ((-11, 0), (-10, -24), 19),
        ((9, 0), (9, -26), 19),
        ((28, 4), (27, -18), 19),
        ((40, 56), (46, 12), 20),
    ],
}


@dataclass(frozen=True)
class Sprite:
    """Blue, green and red, already multiplied by the fourth channel, which is how much it hides."""

    pixels: Image
    origin: Point  # the pixel that goes where the thing is
    px_per_mm: float

    def reduced(self, px_per_mm: float) -> "Sprite":
        """Return it no finer than this, so that pasting it does not alias."""
        factor = px_per_mm / self.px_per_mm
        if factor > 0.9:
            return self
        pixels = cv2.resize(self.pixels, None, None, factor, factor, cv2.INTER_AREA)
        x, y = ((along + 0.5) * factor - 0.5 for along in self.origin)
        return Sprite(pixels, (x, y), px_per_mm)

    def smeared(self, by_mm: Floats) -> "Sprite":
        """Return it as it looks when it moves this far while the shutter is open."""
        by = by_mm * self.px_per_mm
        reach = round(float(np.abs(by).max()) / 2)
        if reach == 0:
            return self
        pixels = cv2.copyMakeBorder(self.pixels, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
        across, down = (np.abs(by) / 2).round().astype(int).tolist()
        if len(pixels) > 160:  # a box is near enough for a whole arm, and far quicker
            pixels = cv2.blur(pixels, (2 * across + 1, 2 * down + 1))
        else:
            streak = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
            start, end = (reach + np.outer((-0.5, 0.5), by)).round().astype(int).tolist()
            cv2.line(streak, start, end, [1])
            pixels = cv2.filter2D(pixels, -1, streak / streak.sum())
        return replace(self, pixels=pixels, origin=(self.origin[0] + reach, self.origin[1] + reach))

    def paste(self, frame: Image, pixel: Floats, px_per_mm: float, angle: float = 0.0) -> None:
        """Draw it over `frame`, with its origin at `pixel`."""
        height, width = self.pixels.shape[:2]
        linear = turning(angle) * (px_per_mm / self.px_per_mm)
        offset = pixel - linear @ self.origin
        corners = np.array([(0, 0), (width, 0), (0, height), (width, height)]) @ linear.T + offset
        left, top = np.maximum(corners.min(axis=0).astype(int) - 1, 0)
        right, bottom = np.minimum(corners.max(axis=0).astype(int) + 1, frame.shape[1::-1])
        if right <= left or bottom <= top:
            return
        place = np.column_stack([linear, offset - (left, top)])
        placed = cv2.warpAffine(self.pixels, place, (int(right - left), int(bottom - top)))
        showing = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(placed, 3)), cv2.COLOR_GRAY2BGR)
        window = frame[top:bottom, left:right]
        behind = cv2.multiply(window, showing, scale=1 / 255)
        cv2.add(behind, cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR), dst=window)


@lru_cache(maxsize=512)
def die_sprite(pose: Pose, near: Point, px_per_mm: float) -> Sprite:
    """Ray-cast a die as it leans when it lies `near` this place."""
    x, y = on_table(near)
    middle = math.ceil(DIE_REACH_MM * px_per_mm)
    view = Viewpoint.aimed(HEIGHT_MM, px_per_mm, (middle - x * px_per_mm, middle + y * px_per_mm))
    canvas = np.empty((2 * middle + 1, 2 * middle + 1, 3), np.float32)
    canvas[:] = np.divide(FELT, 255)  # what the edge of the die blends into
    painted = paint_die(canvas, replace(pose.model, x=x, y=y), view, LAMP)
    assert painted
    cover = np.zeros(canvas.shape[:2], np.uint8)
    cover[painted.rows, painted.columns] = 255
    colours = cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)
    return Sprite(_shadowed(colours, cover, 3 * px_per_mm, 0.4), (middle, middle), px_per_mm)


@lru_cache(maxsize=32)
def flat_sprite(flat: Print, px_per_mm: float) -> Sprite:
    """Cut a card or a sheet out of its picture."""
    height, width = flat.picture.shape[:2]
    margin = 8
    colours = cv2.copyMakeBorder(flat.picture, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
    cover = np.zeros(colours.shape[:2], np.uint8)
    inset = margin + flat.corner
    cover[inset:-inset, inset:-inset] = 255
    rounding = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * flat.corner + 1,) * 2)
    pixels = _shadowed(colours, cv2.dilate(cover, rounding), 1.5, 0.3)
    middle = (margin + (width - 1) / 2, margin + (height - 1) / 2)
    return Sprite(pixels, middle, height / flat.height_mm).reduced(px_per_mm)


@lru_cache(maxsize=16)
def hand_sprite(grip: Grip, skin: tuple[int, int, int]) -> Sprite:
    """Draw a hand and its forearm, from above."""
    origin = np.array([110, 75]) * HAND_PX_PER_MM
    shape = round(630 * HAND_PX_PER_MM), round(200 * HAND_PX_PER_MM)
    colours = np.zeros((*shape, 3), np.uint8)
    cover = np.zeros(shape, np.uint8)
    # Each limb is darker towards its edges, as a round thing is.
    for share, shade in ((1, 0.7), (0.8, 0.88), (0.5, 1)):
        for *ends, width in ARM + HANDS[grip]:
            start, end = (np.array(ends) * HAND_PX_PER_MM + origin).round().astype(int).tolist()
            thickness = round(width * share * HAND_PX_PER_MM)
            cv2.line(colours, start, end, [channel * shade for channel in skin], thickness)
            cv2.line(cover, start, end, [255], thickness)
    pixels = cv2.blur(_shadowed(colours, cover, 12 * HAND_PX_PER_MM, 0.35), (3, 3))
    return Sprite(pixels, (origin[0], origin[1]), HAND_PX_PER_MM)


def _shadowed(colours: Image, cover: Image, length_px: float, depth: float) -> Image:
    """Keep the covered pixels, and add a soft shadow on the side away from the lamp."""
    length = max(round(length_px), 1)
    shadow = cv2.blur(np.roll(cover, (length, -length), (0, 1)), (2 * length + 1,) * 2)
    hidden = cv2.max(cover, cv2.convertScaleAbs(shadow, alpha=depth))
    return np.dstack([cv2.bitwise_and(colours, colours, mask=cover), hidden])
