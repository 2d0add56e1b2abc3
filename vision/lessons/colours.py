"""Sums up a die's colours, so that a lesson bears only on dice that are coloured like its own."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Image

RADIUS = 0.36  # die sizes: all of this disc is the die, even on a d4
SAMPLES = 160
# Directions through colour space, along each of which two dice's pixels are ranked and compared.
AXES = np.array(
    [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0.7, 0.7], [0, 0.7, -0.7], [0.7, 0.7, 0], [0.7, 0, 0.7]]
)
RANKS = (np.array([0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95]) * SAMPLES).astype(int)
PALETTE = len(AXES) * len(RANKS)  # how many numbers one has
LIGHTNESS_WEIGHT = 0.4  # lamps and shadows change lightness far more than hue

_STEPS = np.arange(SAMPLES)
_AROUND = _STEPS * math.pi * (3 - math.sqrt(5))  # the golden angle spreads points evenly
POINTS = RADIUS * np.sqrt(_STEPS / SAMPLES) * [np.sin(_AROUND), np.cos(_AROUND)]


def palette(crop: Image, span: float) -> Floats:
    """Return a summary of the colours of the die in a crop that spans so many die sizes."""
    rows, columns = (len(crop) * (0.5 + POINTS / span)).astype(int)
    pixels = crop[rows, columns][None].astype(np.float32) / 255
    lab = cv2.cvtColor(pixels, cv2.COLOR_BGR2Lab)[0] * (LIGHTNESS_WEIGHT, 1, 1)
    ranked = np.sort(lab @ AXES.T, axis=0)[RANKS]
    return np.asarray(ranked.ravel() / math.sqrt(ranked.size), np.float32)


def distances(rows: Floats, known: Floats) -> Floats:
    """Return the distance from each of the `rows` to each of the `known`."""
    squares = (rows**2).sum(axis=1)[:, None] + (known**2).sum(axis=1) - 2 * rows @ known.T
    return np.asarray(np.sqrt(squares.clip(0)))
