"""Throws at the recommended rig's geometry, with seeds and typefaces that training never saw."""

import cv2
import numpy as np

from device.fonts import FONTS
from device.simulator import props
from device.simulator.camera import FRAME, PX_PER_MM
from device.simulator.sprites import HEIGHT_MM
from vision.paper.layout import TRAY
from vision.render.assortment import SIDES, any_die, any_material, pick, value_of
from vision.render.die import Light
from vision.render.exposure import photograph
from vision.render.scene import paint_dice
from vision.render.surfaces import any_surface
from vision.render.viewpoint import Viewpoint
from vision.rig import Rig

WIDTH, HEIGHT = round(TRAY.width * PX_PER_MM), round(TRAY.height * PX_PER_MM)
RIG = Rig.overhead(*FRAME, PX_PER_MM).cropped((FRAME[0] - WIDTH) / 2, (FRAME[1] - HEIGHT) / 2)


def throw(seed, sides):
    """2d10, or 2 to 20 d6, of any finish on any floor. Returns the picture and the values."""
    rng = np.random.default_rng([2026, sides, seed])
    typeface = pick(rng, list(FONTS.values()))
    if sides == 10:
        styles = ["d10", pick(rng, ["d10", "d00"])]
    else:
        styles = [pick(rng, ["pips"] * 3 + ["d6"]) for _ in range(rng.integers(2, 21))]
    dice = [
        any_die(rng, style, any_material(rng), typeface, rng.uniform(14, 17)) for style in styles
    ]
    return _photographed(rng, dice), sorted(value_of(die, die.top_face) for die in dice)


def handful(seed):
    """2 to 10 dice of every kind, finish and size. Returns the picture, and each kind and value."""
    rng = np.random.default_rng([2026, 0, seed])
    typeface = pick(rng, list(FONTS.values()))
    styles = [pick(rng, list(SIDES)) for _ in range(rng.integers(2, 11))]
    dice = [
        any_die(rng, style, any_material(rng), typeface, rng.uniform(12, 20)) for style in styles
    ]
    kinds = ["d6" if style == "pips" else style for style in styles]
    values = [value_of(die, die.top_face) for die in dice]
    return _photographed(rng, dice), sorted(zip(kinds, values, strict=True))


def _photographed(rng, dice):
    dice = props.scattered(rng, dice, ())
    canvas = cv2.resize(any_surface(rng, WIDTH // 2), (WIDTH, WIDTH))[:HEIGHT].copy()
    around, height = rng.uniform(0, 7), np.radians(rng.uniform(35, 75))
    light = Light(
        np.array([np.cos(around), np.sin(around), np.tan(height)]) * np.cos(height),
        rng.uniform(0.4, 0.8),
    )
    paint_dice(canvas, dice, Viewpoint.aimed(HEIGHT_MM, PX_PER_MM, (WIDTH / 2, HEIGHT / 2)), light)
    return photograph(rng, canvas, harshness=0.4)
