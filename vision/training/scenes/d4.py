"""Small painted close-ups of single d4."""

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from vision.arrays import Canvas, Image
from vision.render.assortment import any_die, any_material, pick
from vision.render.exposure import photograph
from vision.render.scene import paint_dice
from vision.render.viewpoint import Viewpoint
from vision.training.scenes.dice import label_of
from vision.training.scenes.floors import any_floor
from vision.training.scenes.labels import SceneLabel, tabled
from vision.training.scenes.surroundings import any_light
from vision.training.scenes.throws import DIE_MM, worn
from vision.training.scenes.tracer.layout import FLOOR_SIDE
from vision.training.scenes.typefaces import typefaces

SIDE = 112
DIE_PX = 77
SCENES_TO_A_FLOOR = 40


def rendered(rng: Generator, count: int) -> tuple[Tensor, Tensor]:
    """Return this many pictures of a d4, and the table of their labels."""
    floors = [
        any_floor(rng, FLOOR_SIDE, DIE_PX) for _ in range(math.ceil(count / SCENES_TO_A_FLOOR))
    ]
    scenes = [_painted_scene(rng, pick(rng, floors)) for _ in range(count)]
    pictures, labels = zip(*scenes, strict=True)
    return torch.from_numpy(np.stack(pictures)), tabled(labels)


def _painted_scene(rng: Generator, floor: Canvas) -> tuple[Image, list[SceneLabel]]:
    die_px = DIE_PX + rng.uniform(-15, 15)
    tilt = math.radians(rng.uniform(0, pick(rng, [14, 26])))
    view = Viewpoint.aimed(rng.uniform(300, 700), die_px / DIE_MM, (SIDE / 2, SIDE / 2), tilt)
    die = worn(rng, any_die(rng, "d4", any_material(rng, faint=0.1), pick(rng, typefaces())))
    left, top = rng.integers(FLOOR_SIDE - SIDE, size=2)
    canvas = floor[top : top + SIDE, left : left + SIDE].copy()
    paint_dice(canvas, [die], view, any_light(rng))
    return photograph(rng, canvas, pick(rng, [0.3, 0.3, 0.6, 1])), [label_of(die, view)]
