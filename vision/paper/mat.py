"""Finds the mat by its markers."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.paper.layout import MARKERS, TRAY, ZONES, Box, marker_dictionary
from vision.rig import Rig

SEARCH_WIDTH = 1152
WORST_FIT_MM = 4.0


@dataclass(frozen=True)
class Placement:
    """How the mat lies in a frame."""

    matrix: Floats  # from the mat's millimetres to pixels
    frame: tuple[int, int]  # width and height
    markers: int

    def to_px(self, points: Floats) -> Floats:
        return _mapped(points, self.matrix)

    def to_mm(self, pixels: Floats) -> Floats:
        return _mapped(pixels, np.linalg.inv(self.matrix))

    def zone_at(self, pixel: Floats) -> str | None:
        return next((name for name, box in ZONES.items() if box.holds(self.to_mm(pixel))), None)

    def window(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns of the frame that hold the box."""
        corners = self.to_px(box.corners)
        left, top = np.clip(corners.min(axis=0), 0, self.frame).astype(int)
        right, bottom = np.clip(corners.max(axis=0), 0, self.frame).astype(int)
        return slice(top, bottom), slice(left, right)

    @property
    def px_per_mm(self) -> float:
        area = cv2.contourArea(self.to_px(TRAY.corners).astype(np.float32))
        return math.sqrt(area / (TRAY.width * TRAY.height))

    @property
    def rig(self) -> Rig:
        level = Rig.overhead(*self.frame)
        focal, (x, y) = level.focal_px, level.nadir
        lens = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
        down = lens @ np.cross(*(np.linalg.inv(lens) @ self.matrix[:, :2]).T)
        return Rig(focal, (down[0] / down[2], down[1] / down[2]), self.px_per_mm)


def locate(frame: Image, last: Placement | None = None) -> Placement | None:
    """With too few markers in sight, `last` stands as long as those agree with it."""
    found = _markers(frame)
    if not found:
        return None
    on_mat = np.vstack([MARKERS[number].corners for number in found])
    in_frame = np.vstack(list(found.values()))
    size = (frame.shape[1], frame.shape[0])
    # Markers along one edge say too little about the far one.
    if len(found) >= 3 and np.ptp(on_mat, axis=0).min() > 100:
        placement = Placement(cv2.findHomography(on_mat, in_frame)[0], size, len(found))
    elif last and np.abs(last.to_mm(in_frame) - on_mat).max() < WORST_FIT_MM:
        return Placement(last.matrix, size, len(found))
    else:
        return None
    return placement if np.abs(placement.to_mm(in_frame) - on_mat).max() < WORST_FIT_MM else None


def _markers(frame: Image) -> dict[int, Floats]:
    step = max(round(frame.shape[1] / SEARCH_WIDTH), 1)
    grey = cv2.cvtColor(cv2.resize(frame, None, None, 1 / step, 1 / step), cv2.COLOR_BGR2GRAY)
    if hasattr(cv2.aruco, "ArucoDetector"):
        corners, numbers, _ = cv2.aruco.ArucoDetector(marker_dictionary()).detectMarkers(grey)
    else:  # OpenCV 4.6
        corners, numbers, _ = cv2.aruco.detectMarkers(grey, marker_dictionary())  # type: ignore[attr-defined]
    found = zip(() if numbers is None else numbers.ravel().tolist(), corners, strict=False)
    return {
        int(n): (square.reshape(4, 2) + 0.5) * step - 0.5 for n, square in found if n in MARKERS
    }


def _mapped(points: Floats, matrix: Floats) -> Floats:
    flat = np.asarray(points, float).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, matrix).reshape(np.shape(points))
