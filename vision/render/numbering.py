"""Which number is on which face, in the order of a solid's normals."""

import numpy as np
from numpy.random import Generator

from vision.render.solids import solid

# What most makers use. A face's neighbours then tell a 6 from a 9.
USUAL = {
    6: [1, 2, 3, 4, 5, 6],
    10: [10, 7, 4, 1, 6, 9, 2, 5, 8, 3],
    20: [1, 9, 5, 4, 17, 16, 12, 20, 7, 6, 15, 14, 13, 10, 11, 8, 19, 18, 3, 2],
}


def any_numbering(rng: Generator, sides: int) -> list[int]:
    """Return the usual numbering, in either hand, or one of another maker's."""
    normals = solid(sides).normals
    opposite = (normals @ normals.T).argmin(axis=1)
    if sides in USUAL and rng.random() < 0.5:
        numbers = np.array(USUAL[sides])
        if rng.random() < 0.5:
            numbers = numbers[opposite]
    elif sides == 10 and rng.random() < 0.7:  # odd at one pole, and even at the other
        numbers = np.ravel([rng.permutation(5) * 2 + 1, rng.permutation(5) * 2 + 2], order="F")
    else:
        numbers = rng.permutation(sides) + 1
    return [int(number) for number in numbers]
