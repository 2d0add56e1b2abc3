"""What uneven light, a lens and a sensor do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Canvas, Image
from vision.render.surfaces import clouds


def photograph(rng: Generator, canvas: Canvas, harshness: float = 1.0) -> Image:
    """`harshness` runs from 0, a good camera in an evenly lit room, to 1, anyone's snapshot."""
    height, width = canvas.shape[:2]
    light = 1 + clouds(rng, 64, 40) * rng.uniform(0, 0.3) * harshness
    if rng.random() < 0.3 * harshness:  # the edge of a shadow
        edge = np.clip(clouds(rng, 64, 45) * rng.uniform(3, 25), 0, 1)
        light *= 1 - edge * rng.uniform(0.2, 0.7)
    warmth, tinge = rng.normal(0.04, 0.1) * harshness, rng.normal(0, 0.03) * harshness
    gain = np.exp(np.clip(rng.normal(-0.08, 0.35), -1.2, 0.35) * harshness)
    balance = gain * np.array([1 - 1.4 * warmth, 1 + tinge, 1 + warmth])
    canvas = canvas * cv2.resize((light[..., None] * balance).astype(np.float32), (width, height))

    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.5 + rng.random() ** 3 * 1.3 * harshness)
    if rng.random() < 0.25 * harshness:  # phones sharpen
        canvas += (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.5)) * rng.uniform(0.3, 1.3)
    noise = rng.standard_normal((height, width, 1), np.float32)
    canvas += noise * (0.004 + rng.random() ** 3 * 0.035 * harshness)

    gamma = np.exp(rng.normal(0, 0.16) * harshness)
    haze = rng.random() ** 3 * 0.15 * harshness
    curve = (haze + (1 - haze) * np.linspace(0, 1, 256) ** gamma) * 255
    levels = cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)
    return np.asarray(cv2.LUT(levels, curve.astype(np.uint8)))
