"""Teaching a finder: a map of centres, with an offset, a size and a heading beside each."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from vision.arrays import Floats, Image
from vision.nets.crops import FINDER_PX, FINDER_STRIDE, cut, finder_input, turning
from vision.render.assortment import pick
from vision.training.lesson import Example

SIDE = 96


class Target(NamedTuple):
    centre: Floats
    size: float
    plain: bool  # one that is mostly hidden may be found or not
    angle: float = 0.0


class Window(NamedTuple):
    centre: Floats
    span: float
    angle: float


def any_window(rng: Generator, scene_side: int, shrink: float) -> Window:
    span, angle = SIDE * shrink, pick(rng, [0, 1, 2, 3]) * math.pi / 2
    centre = scene_side / 2 + rng.uniform(-1, 1, 2) * max(abs(scene_side - span) / 2, 20)
    return Window(centre, span, angle)


def example(image: Image, window: Window, targets: Iterable[Target]) -> Example:
    cells = SIDE // FINDER_STRIDE
    ys, xs = np.mgrid[:cells, :cells]
    expected = np.zeros((8, cells, cells), np.float32)
    heat, near, ignored, offset_x, offset_y, log_size, sine, cosine = expected
    for target in targets:
        size = target.size * SIDE / window.span
        offset = (target.centre - window.centre) @ turning(window.angle)
        x, y = offset * cells / window.span + (cells - 1) / 2
        distance = np.hypot(xs - x, ys - y)
        in_view = min(x, y) > -0.3 and max(x, y) < cells - 0.7
        if in_view and 9 <= size <= 28 and target.plain:
            heat[:] = np.maximum(heat, np.exp(-((distance * 18 / size) ** 2)))
            heat[round(y), round(x)] = 1
            own, angle = distance < 1.2, target.angle - window.angle
            offset_x[own], offset_y[own], near[own] = (x - xs)[own], (y - ys)[own], 1
            log_size[own] = math.log(size / FINDER_PX)
            sine[own], cosine[own] = np.nan_to_num([math.sin(angle), math.cos(angle)])
        elif size < 40:
            ignored[distance < 1 + size / 12] = 1
    return finder_input(cut(image, *window, SIDE)[None])[0], expected


def loss(answers: Tensor, expected: Tensor) -> Tensor:
    """A focal loss on the centres, and the error in everything else next to them."""
    logit, heat, near, ignored = answers[:, 0], expected[:, 0], expected[:, 1], expected[:, 2]
    chance, centres = logit.sigmoid(), (heat == 1).float()
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * centres
    imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * (1 - ignored)
    errors = (answers[:, 1:] - expected[:, 3 : 2 + answers.shape[1]]).abs()
    misplaced = (errors[:, 0] + errors[:, 1] + 3 * errors[:, 2] + errors[:, 3:].sum(dim=1)) * near
    total: Tensor = (missed + imagined + 0.15 * misplaced).sum() / centres.sum().clamp(min=1)
    return total
