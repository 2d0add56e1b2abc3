"""Evens out changes of light, which are smooth across a table, as hands and dice are not."""

import cv2
import numpy as np

from vision.arrays import Floats, Image

GRID = (24, 16)  # cells across and down, in each of which the light is measured
SAME_LIGHT = 0.006  # in log brightness: a cell that the last fit suits this well needs no new one
SAME_SHARE = 0.6  # of the cells; hands and dice spoil the others
OUTLIER = 0.03


def _shapes() -> Floats:
    """The smooth shapes that a change of light is made of: one column for each."""
    x, y = np.meshgrid(*(np.linspace(-1, 1, count) for count in GRID))
    shapes = [np.ones_like(x), x, y, x * x, x * y, y * y]
    return np.stack([shape.ravel() for shape in shapes], axis=1)


_SHAPES = _shapes()


class Relighter:
    """Keeps its last fit for as long as the light stays the same."""

    def __init__(self) -> None:
        self._fitted: Floats = np.zeros(len(_SHAPES))
        self._gain: Floats | None = None  # for each pixel, once the light has changed

    def relit(self, grey: Image, like: Image) -> Image:
        """Return the frame in the other picture's light."""
        wanted = np.log((_cells(like) + 1) / (_cells(grey) + 1)).ravel()
        suited = np.count_nonzero(np.abs(wanted - self._fitted) < SAME_LIGHT)
        if suited < SAME_SHARE * wanted.size:
            self._fitted = _fit(wanted)
            gain = np.exp(self._fitted).astype(np.float32).reshape(GRID[::-1])
            self._gain = cv2.resize(gain, (grey.shape[1], grey.shape[0]))
        if self._gain is None:
            return grey
        return cv2.multiply(grey, self._gain, dtype=cv2.CV_8U)


def _cells(picture: Image) -> Floats:
    samples = cv2.resize(picture, (4 * GRID[0], 4 * GRID[1]), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(samples.astype(np.float32), GRID, interpolation=cv2.INTER_AREA)


def _fit(wanted: Floats) -> Floats:
    fitted = np.full_like(wanted, np.sort(wanted)[wanted.size // 2])
    for _ in range(4):  # each round gives less weight to what does not fit: hands and dice
        weighted = _SHAPES.T / (1 + ((wanted - fitted) / OUTLIER) ** 2)
        _, amounts = cv2.solve(weighted @ _SHAPES, weighted @ wanted[:, None])
        fitted = _SHAPES @ amounts.ravel()
    return fitted
