"""The picture that the recommended rig takes of the simulated table."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TypeAlias

import cv2
import numpy as np

from device.simulator.sprites import FELT, HEIGHT_MM, die_sprite, flat_sprite, hand_sprite
from device.simulator.tabletop import Flat, Hand, Point, Print, TableDie, Tabletop, moved, point
from vision.arrays import Floats, Image
from vision.nets.crops import turning
from vision.paper.layout import MARKERS, MAT, TRAY, ZONES, Box, marker_cells

Thing: TypeAlias = Flat | TableDie | Hand

FRAME = (4608, 2592)  # a Camera Module 3's whole sensor
PX_PER_MM = 5.6  # in such a frame, when it covers A2
WOOD = (52, 78, 112)
PAPER = (226, 232, 234)
WALL = (36, 48, 70)
PRINT_WIDTH = 2304  # smaller pictures of the mat are reduced from one this wide
GRAIN_SPREAD = 32  # of the stored noise, which is scaled as needed
GRAIN_PERIOD = 500_009  # samples, after which it repeats
HAND_LIFT_MM = 35
LEAN_STEP_MM = 10  # a sliding die is ray-cast afresh each time that it has gone this far
FINE_PX_PER_MM = 2.8  # dice at rest are ray-cast at least this finely
COARSE_PX_PER_MM = 1.2  # and this is enough for one that is a blur


class SimulatedCamera:
    """Draws tabletops at one size of frame. Only what moves is drawn afresh."""

    def __init__(self, width: int, mat: bool = True) -> None:
        self._width = width
        self._mat = mat
        self._size, self._scale, self._origin = _geometry(width)
        self._backdrop = lru_cache(maxsize=1)(self._draw_backdrop)
        self._shifted = lru_cache(maxsize=1)(self._shift_backdrop)

    def mm(self, shares: Point) -> Floats:
        """Return the place on the mat that is at these shares of the frame's width and height."""
        return np.asarray((np.array(shares) * self._size - self._origin) / self._scale)

    def picture(self, now: Tabletop, before: Tabletop | None = None) -> Image:
        """Draw the table. Whatever has moved since `before`, when the shutter opened, is a blur.

        The picture may be handed out again, so do not draw on it.
        """
        earlier = dict(_things(before or now))
        things = sorted(_things(now), key=lambda entry: _lift(entry[1]))
        still = {thing for key, thing in things if earlier.get(key) is thing and not _lift(thing)}
        lying = tuple(thing for _, thing in things if thing in still)
        frame = self._shifted(now.view_shift, now.tray_shift, now.sheet, lying)
        if len(lying) < len(things):
            frame = frame.copy()
        for key, thing in things:
            if thing not in still:
                self._draw(frame, thing, earlier.get(key, thing), now.view_shift)
        if now.shadow is not None:
            away = np.abs((np.arange(self._size[0]) - self._origin[0]) / self._scale - now.shadow)
            row = (np.clip(0.3 + away / 160, 0.55, 1) * 255).astype(np.uint8)
            shade = cv2.repeat(cv2.merge([row[None]] * 3), self._size[1], 1)
            frame = cv2.multiply(frame, shade, scale=1 / 255)
        return frame

    def _shift_backdrop(
        self,
        view_shift: Point,
        tray_shift: Point,
        sheet: tuple[Flat, ...],
        lying: tuple[Thing, ...],
    ) -> Image:
        backdrop = self._backdrop(tray_shift, sheet, lying)
        if not any(view_shift):
            return backdrop
        place = np.column_stack([np.eye(2), np.array(view_shift) * self._scale])
        return cv2.warpAffine(backdrop, place, self._size, borderMode=cv2.BORDER_REPLICATE)

    def _draw_backdrop(
        self, tray_shift: Point, sheet: tuple[Flat, ...], lying: tuple[Thing, ...]
    ) -> Image:
        frame = _bare_table(self._width, self._mat).copy()
        for thing in (Flat(_tray(), moved(tray_shift, TRAY.centre)), *sheet, *lying):
            self._draw(frame, thing, thing)
        return frame

    def _draw(self, frame: Image, thing: Thing, earlier: Thing, shift: Point = (0, 0)) -> None:
        angle = 0.0
        nearness = 1.0
        if isinstance(thing, Flat):
            sprite = flat_sprite(thing.print, self._scale)
            angle = thing.angle
        elif isinstance(thing, Hand):
            sprite = hand_sprite(thing.grip, thing.skin)
            angle = thing.angle
        else:
            assert isinstance(earlier, TableDie)
            turning_over = thing.pose is not earlier.pose or thing.pose.in_flight
            least = COARSE_PX_PER_MM if turning_over else FINE_PX_PER_MM
            place = MAT.centre if thing.pose.in_flight else np.array(thing.at)
            near = point(np.round(place / LEAN_STEP_MM) * LEAN_STEP_MM)
            sprite = die_sprite(thing.pose, near, max(self._scale, least)).reduced(self._scale)
            nearness = HEIGHT_MM / (HEIGHT_MM - thing.lift)
        travelled = turning(-angle) @ np.subtract(thing.at, earlier.at)
        seen_at = MAT.centre + (thing.at - MAT.centre) * nearness
        pixel = (seen_at + shift) * self._scale + self._origin
        sprite.smeared(travelled).paste(frame, pixel, self._scale * nearness, angle)


def exposed(picture: Image, light: float, noise: float, frame_number: int) -> Image:
    """Make a drawn picture as bright as the room is, and add noise that differs in each frame.

    `noise` is its standard deviation, in levels of 255.
    """
    start = frame_number * 7919 % GRAIN_PERIOD  # a prime stride never repeats within an evening
    grain = _grain(picture.size + GRAIN_PERIOD)[start : start + picture.size]
    gain = noise / GRAIN_SPREAD
    return cv2.addWeighted(picture, light, grain.reshape(picture.shape), gain, -128 * gain)


@lru_cache(maxsize=4)
def _grain(length: int) -> Image:
    samples = np.random.default_rng(0).normal(128, GRAIN_SPREAD, GRAIN_PERIOD)
    return np.resize(samples.clip(0, 255).round().astype(np.uint8), length)


def _things(tabletop: Tabletop) -> Iterator[tuple[int, Thing]]:
    yield from tabletop.cards.items()
    yield from tabletop.dice.items()
    yield from tabletop.hands.items()


def _lift(thing: Thing) -> float:
    if isinstance(thing, Flat):
        return 0
    return HAND_LIFT_MM if isinstance(thing, Hand) else thing.lift


def _geometry(width: int) -> tuple[tuple[int, int], float, Floats]:
    """Return a frame's size, its pixels to the millimetre, and the pixel of the mat's corner."""
    size = width, width * FRAME[1] // FRAME[0]
    scale = PX_PER_MM * width / FRAME[0]
    return size, scale, np.array(size) / 2 - 0.5 - MAT.centre * scale


@cache
def _tray() -> Print:
    px_per_mm = 2
    rim = TRAY.grown(-4)
    picture = np.empty((round(rim.height * px_per_mm), round(rim.width * px_per_mm), 3), np.uint8)
    wall = 6 * px_per_mm
    picture[:] = WALL
    picture[wall:-wall, wall:-wall] = FELT
    fibres = np.random.default_rng(0).integers(0, 7, picture.shape[:2], np.uint8)
    return Print(cv2.add(picture, cv2.merge([fibres] * 3)), rim.height)


@lru_cache(maxsize=4)
def _bare_table(width: int, mat: bool) -> Image:
    size, scale, origin = _geometry(width)
    if width < PRINT_WIDTH:
        return cv2.resize(_bare_table(PRINT_WIDTH, mat), size, interpolation=cv2.INTER_AREA)
    grain = np.random.default_rng(0).normal(1, 0.06, (160, 12, 1))
    frame = cv2.resize((grain * WOOD).astype(np.uint8), size)
    if not mat:
        return frame

    def pixels(points: Floats) -> Floats:
        return np.asarray((points * scale + origin + 0.5).round().astype(int))

    def fill(box: Box, colour: tuple[int, int, int]) -> None:
        top_left, _, bottom_right, _ = pixels(box.corners)
        cv2.rectangle(frame, top_left.tolist(), (bottom_right - 1).tolist(), colour, cv2.FILLED)

    fill(MAT, PAPER)
    for name, box in ZONES.items():
        fill(box, (150, 140, 130))
        fill(box.grown(-1.3), PAPER)
        at = pixels(box.corners[3] + (5, -5)).tolist()
        font = cv2.FONT_HERSHEY_SIMPLEX
        weight = round(scale / 1.5)
        cv2.putText(frame, name, at, font, scale * 0.45, (150, 130, 110), weight, cv2.LINE_AA)
    for number, box in MARKERS.items():
        side = box.width / 6
        for row, column in np.argwhere(marker_cells(number)):
            fill(Box(box.left + column * side, box.top + row * side, side, side), (25, 25, 25))
    return frame
