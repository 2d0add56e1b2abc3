"""Tables without dice on which the finder sees some, for the next look to learn to refuse."""

from functools import cache

import cv2
import numpy as np

from vision.nets.finder import find
from vision.nets.network import Network
from vision.nets.pyramid import Pyramid
from vision.render.exposure import photograph
from vision.render.surfaces import any_surface
from vision.training import clutter
from vision.training.dice_scenes import SIDE, Scene

DIE_PX = (34, 54)
TEMPTING = 0.17  # the finder's chance


@cache
def _finder() -> Network:
    return Network("dice-finder")


def render_lookalikes(seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, 5])
    while True:
        canvas = any_surface(rng, SIDE)
        if rng.random() < 0.25:
            clutter.scatter(rng, canvas, rng.uniform(40, SIDE - 40, 2), rng.uniform(*DIE_PX))
        image = photograph(rng, canvas)
        spots = find(_finder(), Pyramid(image), DIE_PX, 0)
        if decoys := [(s.centre, s.size) for s in spots if s.chance > TEMPTING and s.size > 26]:
            return Scene(cv2.imencode(".jpg", image)[1], [], decoys, DIE_PX[0])
