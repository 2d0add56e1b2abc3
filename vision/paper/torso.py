"""Recognises the printed character sheet by its blanks, and hides the Torso, which is secret."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats
from vision.paper.layout import BLANKS, Box

TORSO = Box(-32, -54, 64, 84).grown(7)  # handwriting strays outside the lines
FIGURE = Box(-96, -110, 192, 212)
SEARCH_PX = 300
# Pixels to a millimetre at that size: from a sheet with much table around it, to a close-up.
SCALES = np.geomspace(0.7, 1.4, 36)
LEAST_MATCH = 0.4  # in simulation, a whole sheet scores 0.7 and graph paper under 0.3


class _Match(NamedTuple):
    score: float
    turns: int
    scale: float
    left: int
    top: int


def blanked(darkness: Floats, faintest: float) -> Floats | None:
    """Return the sheet upright and without its Torso, or None if this is some other paper."""
    shrink = SEARCH_PX / max(darkness.shape)
    marked = cv2.dilate((darkness > faintest).astype(np.uint8), np.ones((7, 7), np.uint8))
    small = cv2.resize(marked.astype(np.float32), None, None, shrink, shrink, cv2.INTER_AREA)
    small = (small > 0.3).astype(np.float32)
    matches = [_match(small, turns, scale) for turns in range(4) for scale in SCALES]
    best = max(matches)
    if best.score < LEAST_MATCH:
        return None
    upright = np.rot90(darkness, best.turns).copy()
    corners = (_in_figure(TORSO, best.scale) + np.array([best.left, best.top])) / shrink
    cv2.fillConvexPoly(upright, corners.round().astype(np.int32), (0,))
    return upright


def _match(small: Floats, turns: int, scale: float) -> _Match:
    """Score how much more is marked along the blanks' outlines than inside them."""
    turned = np.ascontiguousarray(np.rot90(small, turns))
    shape = round(FIGURE.height * scale), round(FIGURE.width * scale)
    if shape[0] > turned.shape[0] or shape[1] > turned.shape[1]:
        return _Match(0, turns, scale, 0, 0)
    boxes = [_in_figure(box, scale).round().astype(np.int32) for box in BLANKS.values()]
    insides, across, upright = np.zeros((3, *shape), np.float32)
    cv2.fillPoly(insides, boxes, (1,))
    for (left, top), _, (right, bottom), _ in boxes:
        across[[top, bottom], left:right] = 1
        upright[top:bottom, [left, right]] = 1
    # Each way by itself, since ruled paper has all the lines that run across.
    scores = [
        cv2.matchTemplate(turned, sides / sides.sum() - insides / insides.sum(), cv2.TM_CCORR)
        for sides in (across, upright)
    ]
    _, score, _, (left, top) = cv2.minMaxLoc(np.minimum(*scores))
    return _Match(score, turns, scale, left, top)


def _in_figure(box: Box, scale: float) -> Floats:
    return np.asarray((box.corners - (FIGURE.left, FIGURE.top)) * scale)
