"""Smooth noise, for painting cloud, mist, rock and water."""

import cv2
import numpy as np

from device.screen.shapes import Floats


def noise(width: int, height: int, cells: tuple[int, int], seed: int, octaves: int = 4) -> Floats:
    """Return noise from about 0 to 1, whose sides join. `cells` counts its largest blobs."""
    rng = np.random.default_rng(seed)
    total = np.zeros((height, width), np.float32)
    for octave in range(octaves):
        columns, rows = (count * 2**octave for count in cells)
        knots = rng.random((rows + 1, columns), np.float32) - 0.5
        across, down = np.meshgrid(
            np.linspace(0, columns, width, endpoint=False, dtype=np.float32),
            np.linspace(0, rows, height, dtype=np.float32),
        )
        smooth = cv2.remap(knots, across, down, cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)
        total += smooth * 0.55**octave
    return total * 0.7 + 0.5
