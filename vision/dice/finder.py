"""The first look: where in a picture dice might be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.dice.inputs import FINDER_DIE_PX, FINDER_STRIDE, finder_input
from vision.dice.networks import Network
from vision.dice.pyramid import Pyramid

LEAST_CHANCE = 0.12  # low, because the later looks are better at saying no
MOST_SPOTS = 80
LARGEST_SEARCH_PX = 560_000  # finds dice down to about a ninetieth of a photo's width


@dataclass(frozen=True)
class Spot:
    centre: Floats
    size: float
    chance: float


def find(network: Network, picture: Pyramid, die_px: float | None) -> list[Spot]:
    """The likeliest first. Without `die_px` it searches at every size."""
    scales = [FINDER_DIE_PX / die_px] if die_px else _every_scale(picture)
    spots = [spot for scale in scales for spot in _spots(network, picture, scale)]
    distinct: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.chance):
        if len(distinct) < MOST_SPOTS and not any(_same(spot, other) for other in distinct):
            distinct.append(spot)
    return distinct


def _every_scale(picture: Pyramid) -> Iterator[float]:
    scale = min(math.sqrt(LARGEST_SEARCH_PX / (picture.width * picture.height)), 1.0)
    while min(picture.width, picture.height) * scale >= FINDER_DIE_PX:
        yield scale
        scale /= 2


def _spots(network: Network, picture: Pyramid, scale: float) -> Iterator[Spot]:
    small = picture.scaled(scale)
    height, width = small.shape[:2]
    padded = cv2.copyMakeBorder(small, 0, -height % 8, 0, -width % 8, cv2.BORDER_REPLICATE)
    logit, across, down, log_size = network(finder_input(padded[None]))[0]
    chance = 1 / (1 + np.exp(-logit.clip(-30, 30)))
    peaks = (chance > LEAST_CHANCE) & (chance == cv2.dilate(chance, np.ones((3, 3), np.uint8)))
    stretch = np.array([picture.width / width, picture.height / height])
    for y, x in np.argwhere(peaks):
        cell = np.array([x + across[y, x], y + down[y, x]])
        size = FINDER_DIE_PX * math.exp(log_size[y, x]) / scale
        yield Spot((cell + 0.5) * FINDER_STRIDE * stretch - 0.5, size, float(chance[y, x]))


def _same(a: Spot, b: Spot) -> bool:
    small, large = sorted((a.size, b.size))
    return large < 1.6 * small and math.dist(a.centre, b.centre) < 0.5 * small
