"""Places that catch a finder's eye, to teach the later looks to say no."""

import cv2
import numpy as np

from vision.arrays import Floats, Image


def blobs(image: Image, off_limits: Floats) -> list[tuple[Floats, float]]:
    """The strongest light or dark spots of a few sizes."""
    grey = cv2.resize(image, None, None, 0.25, 0.25, cv2.INTER_AREA).mean(axis=2, dtype=np.float32)
    taken = cv2.dilate(off_limits[::4, ::4].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    found = []
    for size in (14, 20, 28, 40, 56):
        inner, outer = (cv2.GaussianBlur(grey, (0, 0), size / share) for share in (14, 7))
        strength = np.where(taken, 0, np.abs(inner - outer))
        y, x = np.unravel_index(strength.argmax(), strength.shape)
        found.append((np.array([x, y]) * 4 + 1.5, float(size)))
    return found
