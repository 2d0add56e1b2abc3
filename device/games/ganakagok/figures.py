"""The People: each in a parka of their own, with what they carry."""

import colorsys
import math
import random
import zlib

import cv2
import numpy as np

from device.games.public import GOLD, Box, Floats, Point, Stage, mix
from engine.ganakagok.views import Figure

ASPECT = 0.62  # a figure's width, as a share of its height
DYES = (0, 0.04, 0.08, 0.11, 0.47, 0.55, 0.63, 0.94)  # hues, from ochre to sea and berry
FUR = (244, 236, 220)
HIDE = (70, 54, 50)
HAIR = (52, 34, 30)
SKIN = (190, 134, 98)
LIPS = (150, 62, 56)
SPIRIT = (150, 226, 255)
CANVAS = 800  # the height at which a figure is drawn, before it is scaled


def draw_figure(stage: Stage, feet: Point, height: float, person: Figure, alpha: float = 1) -> None:
    """Stand someone on the ice. The dead are made of light, and those away are barely there."""
    x, y = feet
    # A few sizes of layer serve every size of figure.
    painted = 1.5 ** math.ceil(math.log(max(height, 20), 1.5))
    seed = zlib.crc32(person.name.encode())
    layer = stage.layer(_figure, (painted * ASPECT, painted), seed, person.dead, slow=True)
    box = Box(x - height * ASPECT / 2, y - height * 0.98, height * ASPECT, height)
    ground = Box.around(feet, height * 1.3, height * 0.26)
    if person.spotlit:
        stage.place(stage.spark, ground.inset(-height * 0.5, -height * 0.1), 0.8, GOLD, add=True)
        stage.glow(box.centre, height * 0.9, GOLD, 0.4)
    if person.dead:
        stage.glow(box.centre, height * 0.7, SPIRIT, 0.35 * alpha)
        stage.place(layer, box, 0.85 * alpha, SPIRIT, add=True)
    elif person.away:
        stage.place(layer, box, 0.4 * alpha, (120, 140, 190))
    else:
        stage.place(stage.spark, ground, 0.9 * alpha, (0, 2, 12))
        stage.place(layer, box, alpha, (255, 255, 255) if person.played else (214, 222, 244))


def _figure(width: int, height: int, seed: int, spirit: bool) -> Floats:
    """Paint someone from the front, in hundredths of the layer's height from between their feet."""
    rng = random.Random(seed)
    canvas = np.zeros((CANVAS, round(CANVAS * ASPECT), 4), np.uint8)
    stature = rng.uniform(0.84, 1)
    girth = rng.uniform(0.88, 1.15)
    lean = rng.uniform(-0.04, 0.04)
    side = rng.choice((-1, 1))
    hue = rng.choice(DYES) + rng.uniform(0, 0.04)
    dye = colorsys.hsv_to_rgb(hue, rng.uniform(0.35, 0.6), rng.uniform(150, 210))
    parka = (round(dye[0]), round(dye[1]), round(dye[2]))
    sleeve = (parka[0] * 4 // 5, parka[1] * 4 // 5, parka[2] * 4 // 5)

    def fill(colour: tuple[int, int, int], *corners: Point) -> None:
        points = [
            (ASPECT * 50 + (x * girth + y * lean) * side, 98 - y * stature) for x, y in corners
        ]
        pixels = np.round(np.array(points) * CANVAS / 100).astype(np.int32)
        cv2.fillPoly(canvas, [pixels], (*colour, 255))

    def oval(colour: tuple[int, int, int], x: float, y: float, r: float, tufts: float = 0) -> None:
        reaches = [(n * math.tau / 40, r + rng.uniform(-tufts, tufts)) for n in range(40)]
        fill(
            colour, *((x + d * math.cos(a) / girth, y + d * math.sin(a) * 1.1) for a, d in reaches)
        )

    for leg in (-1, 1):
        fill(HIDE, (leg * 2, 34), (leg * 12, 34), (leg * 10, 6), (leg * 13, 0), (leg * 3, 0))
        fill(FUR, (leg * 2.2, 16), (leg * 11.2, 16), (leg * 11, 13), (leg * 2.4, 13))
    hem = rng.uniform(22, 32)
    skirt = [(x, hem - 5 * math.cos(x / 11)) for x in range(-17, 18, 2)]
    fill(parka, (-7, 76), (-13, 69), (-14, 50), *skirt, (14, 50), (13, 69), (7, 76))
    fill(
        FUR, *((x, y + 3) for x, y in skirt), *((x, y - rng.uniform(1, 3)) for x, y in skirt[::-1])
    )
    for x, y in skirt[1:-1:2]:
        fill(rng.choice((FUR, HIDE)), (x - 1.6, y + 5), (x, y + 9), (x + 1.6, y + 5))
    for x in (-9, -3, 4, 10):  # the folds of the hide
        fill(mix(parka, sleeve, 0.7), (x * 0.7, 58), (x - 0.9, hem + 7), (x + 0.9, hem + 7))
    fill(FUR, (-11, 68), (0, 57), (11, 68), (0, 60))
    fill(sleeve, (-11, 72), (-17, 65), (-20, 44), (-13.5, 42), (-11, 58))
    oval(FUR, -16.6, 42, 3.8, 0.5)
    carried = rng.choice(("harpoon", "paddle", "lamp", "drum", "nothing"))
    hand = 43 if carried in ("lamp", "nothing") else 54
    fill(sleeve, (11, 72), (17, 66), (22, hand + 3), (17, hand - 3), (11, 58))
    if carried in ("harpoon", "paddle"):
        fill((186, 160, 124), (20.3, 0), (21.7, 0), (21.7, 88), (20.3, 88))
        blade = 2 if carried == "harpoon" else 3.4
        fill(FUR, (21, 98), (21 + blade, 88), (21, 80), (21 - blade, 88))
    elif carried == "lamp":
        oval((255, 214, 120), 20, 34, 4.6)
    elif carried == "drum":
        oval(HIDE, 15, 55, 10)
        oval((226, 200, 156), 15, 55, 8.6)
    oval(FUR, 19.6, hand, 3.6, 0.5)
    oval(sleeve, 0, 82, 11.4)
    oval(FUR, 1, 80.5, 9.6, 0.9)
    oval(HAIR, 1.6, 80, 6)
    oval(SKIN, 1.9, 78.8, 4.9)
    for eye in (-0.2, 4):
        fill(HAIR, (eye - 1.3, 79.6), (eye, 80.4), (eye + 1.3, 79.6), (eye, 79.3))
        oval(mix(SKIN, LIPS, 0.3), eye * 1.3 - 0.6, 77.4, 1.1)
    fill(LIPS, (0.4, 76.2), (1.9, 75.9), (3.4, 76.2), (1.9, 75.1))
    return _lit(canvas / np.float32(255), width, height, spirit)


def _lit(flat: Floats, width: int, height: int, spirit: bool) -> Floats:
    """Round a flat drawing: hearthlight from the left, and a cold rim from the sky."""
    small = np.asarray(cv2.resize(flat, (width, height), interpolation=cv2.INTER_AREA), np.float32)
    cover = small[..., 3]
    colour = small[..., :3] / np.maximum(cover, 0.01)[..., None]
    bulk = np.asarray(cv2.GaussianBlur(cover, (0, 0), height / 26), np.float32)
    down, across = np.gradient(bulk, 1 / height)
    depth = np.linspace(1, 0, height, dtype=np.float32)[:, None]
    warm = np.clip(0.56 + 0.34 * depth + across * 0.04, 0.1, 1)[..., None]
    cold = np.clip(down * 0.018 - across * 0.026, 0, 1)[..., None]
    colour = colour * warm * (1.1, 1, 0.94) + cold * (0.3, 0.6, 0.85)
    if spirit:
        colour = np.repeat(0.3 + colour.mean(axis=2, keepdims=True), 3, axis=2)
        cover = cover * np.minimum(depth * 1.8, 1)
    return np.dstack([colour, cover])
