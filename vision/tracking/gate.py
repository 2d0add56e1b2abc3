"""Keeps frames that show nothing new from costing anything."""

import math

import cv2
import numpy as np

from vision.arrays import Image

DARKEST = 14  # of 255, for the brightest tenth of the picture
FASTEST_SECONDS = 0.024  # more than about forty frames a second add nothing
CALM_SECONDS = 0.09  # so a flickering or trembling table costs a third of a busy one
LEAST_STEP = 0.06  # of the picture's brightness
LEAST_PIXELS = 4


def is_dark(small: Image) -> bool:
    """Return whether there is too little light to see anything by."""
    samples = small[::12, ::12]
    return bool(np.count_nonzero(samples >= DARKEST) < samples.size / 10)


class Gate:
    """Lets through the frames that differ from the last one that it let through."""

    def __init__(self) -> None:
        self._last: Image | None = None
        self._at = -math.inf
        self._step = 0.0

    def admits(self, small: Image, at: float, *, urgent: bool) -> bool:
        """Return whether the frame is worth examining. If `urgent`, it need not differ."""
        if at - self._at < (FASTEST_SECONDS if urgent else CALM_SECONDS):
            return False
        half = cv2.resize(small, None, None, 0.5, 0.5, cv2.INTER_AREA)
        if not urgent and self._last is not None and self._last.shape == half.shape:
            _, differs = cv2.threshold(
                cv2.absdiff(half, self._last), self._step, 1, cv2.THRESH_BINARY
            )
            if cv2.countNonZero(differs) < LEAST_PIXELS:
                return False
        self._last = half
        self._at = at
        self._step = 3 + LEAST_STEP * cv2.mean(half)[0]
        return True
