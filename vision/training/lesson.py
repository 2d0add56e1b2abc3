"""What it takes to train one network."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor, nn

from vision.arrays import Floats, Image

Example = tuple[Floats, Floats]  # one network input, and what is expected of it
UNMARKED = -1  # in an expectation: any answer will do


@dataclass(frozen=True)
class Subject:
    name: str
    render: Callable[[int, int], Any]  # from a seed and a number to a labelled scene
    scenes: int


@dataclass(frozen=True)
class Lesson:
    subjects: tuple[Subject, ...]  # one that is named twice comes up twice as often
    network: Callable[[], nn.Module]
    examples: Callable[[Generator, Any], Iterator[Example]]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch: int
    steps: int
    after: "Lesson | None" = None  # begins from what that one taught, and learns more gently
    bfloat16: bool = False


def redeveloped(rng: Generator, image: Image) -> Image:
    """A scene is used many times, and should not look the same twice."""
    if rng.random() < 0.15:  # a small thing in a small photo
        side = int(len(image) * rng.uniform(0.5, 0.8))
        small = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
        image = cv2.resize(small, image.shape[:2])
    curve = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2)) * 255 * rng.uniform(0.75, 1.15)
    return cv2.LUT(image, np.minimum(curve, 255).astype(np.uint8))
