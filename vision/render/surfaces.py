"""Random table tops: felt, wood, cloth, paper and printed things."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Canvas, Floats
from vision.render.assortment import any_colour, pick


def clouds(rng: Generator, side: int, across: float, down: float | None = None) -> Floats:
    """Smooth noise, about -1 to 1, with features of the given size in pixels."""
    cells = (int(side / (down or across)) + 2, int(side / across) + 2)
    coarse = rng.standard_normal(cells, np.float32) * 0.6
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def any_surface(rng: Generator, side: int) -> Canvas:
    base = any_colour(rng)
    texture = pick(rng, [*[_paper, _felt, _wood, _pile] * 2, _weave, _stone, _print])
    if texture is _wood and rng.random() < 0.8:
        base = np.array([rng.uniform(0.15, 0.6), rng.uniform(0.5, 0.75), 0.9]) * rng.uniform(0.3, 1)
    if texture is _paper and rng.random() < 0.6:
        base = rng.uniform(0.6, 0.95) + rng.uniform(-0.04, 0.04, 3)
    other = pick(rng, [base * 0.4, base * 0.5, base * 0.7, any_colour(rng)])
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    mix = cv2.warpAffine(texture(rng, side), spin, (side, side), borderMode=cv2.BORDER_REFLECT)
    surface = cv2.merge([float(b) + float(o - b) * mix for b, o in zip(base, other, strict=True)])
    return np.clip(surface, 0, 1).astype(np.float32)


def _paper(rng: Generator, side: int) -> Floats:
    return clouds(rng, side, 120) * 0.08 + clouds(rng, side, 2) * rng.uniform(0, 0.06)


def _felt(rng: Generator, side: int) -> Floats:
    fibres = clouds(rng, side, rng.uniform(1.5, 9)) * rng.uniform(0.05, 0.7)
    return fibres + clouds(rng, side, 40) * 0.1


def _wood(rng: Generator, side: int) -> Floats:
    rings = np.arange(side, dtype=np.float32) / rng.uniform(2, 14)
    rings = np.sin(rings + clouds(rng, side, 70, 200) * rng.uniform(1, 7))
    fibres = clouds(rng, side, rng.uniform(1.5, 5), rng.uniform(15, 90))
    return np.asarray(rings * rng.uniform(0, 0.35) + fibres * rng.uniform(0.05, 0.5))


def _weave(rng: Generator, side: int) -> Floats:
    threads = np.arange(side, dtype=np.float32) / rng.uniform(0.7, 6)
    slack = clouds(rng, side, 14) * rng.uniform(0, 1.5)
    warp, weft = np.sin(threads + slack), np.sin(threads[:, None] * rng.uniform(0.6, 1) + slack.T)
    cloth = pick(rng, [warp * weft, (warp + weft) / 2, np.clip((warp + weft - 1) * 5, 0, 1) * 2])
    return np.asarray(cloth * rng.uniform(0.15, 0.8) + clouds(rng, side, 3) * 0.2)


def _pile(rng: Generator, side: int) -> Floats:
    """Carpet or coarse cloth: lumps, lit from one side."""
    lump = rng.uniform(3, 18)
    height = np.abs(clouds(rng, side, lump, lump * rng.uniform(0.6, 1.6)))
    if rng.random() < 0.5:
        loops = np.arange(side, dtype=np.float32) * 2 / lump + clouds(rng, side, lump * 2)
        height = np.abs(np.sin(loops) * np.sin(loops.T)) + height * 0.4
    slope = (height - np.roll(height, 2, axis=0)) * lump / 4
    shade = slope * rng.uniform(0.3, 1.5) + (0.5 - height) * rng.uniform(0, 1.5)
    return np.asarray(shade + clouds(rng, side, 2) * rng.uniform(0.1, 0.4), np.float32)


def _stone(rng: Generator, side: int) -> Floats:
    return np.asarray(sum(clouds(rng, side, size) * rng.uniform(0, 0.4) for size in (3, 8, 20, 60)))


def _print(rng: Generator, side: int) -> Floats:
    shapes = clouds(rng, side, rng.uniform(6, 45)) + clouds(rng, side, 5) * rng.uniform(0, 0.3)
    return np.clip((shapes - rng.uniform(0, 0.7)) * 8, 0, 1)
