"""Notices a sheet being laid in the middle of the table, or taken away. It reads nothing on it."""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.paper.edges import find_corners
from vision.paper.mat import Placement
from vision.tracking.frames import Frame, shrunk

STILL_SECONDS = 0.5
NOTICEABLE = 0.12  # the change in a pixel's brightness, as a logarithm
# Shares of the middle that must have changed. White paper on a white mat changes only by its ink.
LEAST_CHANGE = 0.01
LEAST_CHANGE_IN_PLAY = 0.2  # more than dice and cards account for
SHORTEST_SIDE = 0.12  # of the picture's width: more than a playing card has
DIMMEST = 0.55  # against the brightest part of the picture; a felt tray is darker


class PaperWatch:
    """`lies` says whether a sheet is there. Finding edges is slow, so it waits for a reason."""

    def __init__(self) -> None:
        self.lies = False
        self._before: Floats | None = None
        self._stirred_at: float | None = 0.0
        self._in_play = False

    def stir(self, at: float, in_play: bool) -> None:
        """Hear that something has moved, which was dice or cards if `in_play`."""
        self._stirred_at = at
        self._in_play |= in_play

    def look(self, frame: Frame, at: float, mat: Placement | None) -> bool:
        """Take a frame of a still table. Return whether a sheet has just come or gone."""
        if self._stirred_at is None or at - self._stirred_at < STILL_SECONDS:
            return False
        least = LEAST_CHANGE_IN_PLAY if self._in_play else LEAST_CHANGE
        self._stirred_at = None
        self._in_play = False
        before = self._before
        self._before = now = _brightness(frame.small)
        if before is None or before.shape != now.shape or _changed(before, now) < least:
            return False
        lay = self.lies
        self.lies = _holds_a_sheet(frame.full(), mat)
        return self.lies or lay


def _brightness(small: Image) -> Floats:
    return np.log(cv2.blur(shrunk(small), (3, 3)).astype(np.float32) + 20)


def _changed(before: Floats, now: Floats) -> float:
    """Return the share of the middle that differs, leaving aside a change of light."""
    difference = now - before
    difference -= np.median(difference[::8, ::8])
    height, width = difference.shape
    middle = difference[height // 4 : -height // 4, width // 3 : -width // 3]
    return float(np.mean(np.abs(middle) > NOTICEABLE))


def _holds_a_sheet(picture: Image, mat: Placement | None) -> bool:
    corners = find_corners(picture, mat)
    if corners is None:
        return False
    height, width = picture.shape[:2]
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    in_the_middle = cv2.pointPolygonTest(corners, (width / 2, height / 2), False) > 0
    if sides.min() < SHORTEST_SIDE * width or not in_the_middle:
        return False
    grey = shrunk(picture)
    outline = (corners * grey.shape[1] / width).astype(np.int32)
    inside = cv2.fillConvexPoly(np.zeros_like(grey), outline, (1,))
    return cv2.mean(grey, inside)[0] >= DIMMEST * float(np.percentile(grey, 95))
