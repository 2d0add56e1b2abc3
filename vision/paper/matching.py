"""Finds where the spots of one picture of a drawing lie in a later picture of it."""

import cv2
import numpy as np

from vision.arrays import Floats, Image

SEARCH_PX = 640
FEWEST_MATCHES = 25


def carried_over(shares: Floats, older: Image, newer: Image) -> Floats:
    """Return spots, given as shares of the older ink, as shares of the newer.

    The paper may have been moved or turned. If the two look unrelated, the spots stay as they are.
    """
    before, after = (_reduced(ink) for ink in (older, newer))
    finder = cv2.ORB.create(1200)
    old_points, old_looks = finder.detectAndCompute(before, None)
    new_points, new_looks = finder.detectAndCompute(after, None)
    if min(len(old_points), len(new_points)) < FEWEST_MATCHES:
        return shares
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_looks, new_looks)
    if len(matches) < FEWEST_MATCHES:
        return shares
    motion, agreeing = cv2.estimateAffinePartial2D(
        np.array([old_points[match.queryIdx].pt for match in matches]),
        np.array([new_points[match.trainIdx].pt for match in matches]),
        ransacReprojThreshold=5,
    )
    if motion is None or agreeing.sum() < FEWEST_MATCHES:
        return shares
    moved = cv2.transform((shares * before.shape[::-1])[None], motion)[0]
    return np.asarray((moved / after.shape[::-1]).clip(0, 1))


def _reduced(ink: Image) -> Image:
    scale = SEARCH_PX / max(ink.shape)
    return cv2.resize(ink, None, None, scale, scale, cv2.INTER_AREA)
