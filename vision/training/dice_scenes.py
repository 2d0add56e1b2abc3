"""Random labelled scenes. A scene's number is its seed."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Canvas, Floats, Image
from vision.render.assortment import Style, any_die, pick, value_of
from vision.render.die import Die, Light
from vision.render.exposure import photograph
from vision.render.markings import Numerals
from vision.render.raycast import Painted
from vision.render.scene import paint_dice
from vision.render.solids import turn
from vision.render.surfaces import any_surface
from vision.render.viewpoint import Viewpoint
from vision.training import clutter
from vision.training.decoys import blobs
from vision.training.dice_mixes import MIXES, Mix
from vision.training.typefaces import typefaces

SIDE = 320
DIE_MM = 16.0


@dataclass(frozen=True)
class Label:
    """One die, in pixels."""

    style: Style
    value: int
    text: str  # on the top face, if it has a numeral
    centre: Floats
    top: Floats  # the middle of the top face
    size: float
    lean: float  # radians between straight up and the line to the camera
    lean_towards: float  # the direction in the picture in which its top is displaced
    cocked: bool
    visible: float  # the share of the top face that shows
    contrast: float


@dataclass(frozen=True)
class Scene:
    jpeg: Floats
    dice: list[Label]
    decoys: list[tuple[Floats, float]]  # places and sizes at which something catches the eye
    die_px: float

    def image(self) -> Image:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def render_scene(mix: str, seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, list(MIXES).index(mix)])
    die_px = rng.uniform(34, 52)
    tilt = np.radians(pick(rng, [rng.uniform(0, 15), rng.uniform(5, 36), rng.uniform(15, 50)]))
    distance = np.exp(rng.uniform(np.log(170), np.log(800)))
    if MIXES[mix].overhead:
        die_px, tilt, distance = rng.uniform(44, 58), np.radians(rng.uniform(0, 13)), 600
    view = Viewpoint.aimed(distance, die_px / DIE_MM, (SIDE / 2, SIDE / 2), tilt)

    canvas = any_surface(rng, SIDE)
    things = rng.uniform(20, SIDE - 20, (pick(rng, [0, 0, 1, 2, 3, 7]), 2))
    for at in things:
        clutter.scatter(rng, canvas, at, die_px)

    dice, styles, cocked = _throw(rng, SIDE / 2 * DIE_MM / die_px - 9, MIXES[mix])
    painted = paint_dice(canvas, dice, view, _any_light(rng))
    owner = np.full((SIDE, SIDE), -1)
    for index, (_, pixels) in enumerate(painted):
        owner[pixels.rows, pixels.columns] = index
    if painted and rng.random() < 0.25:
        owner[_obscure(rng, canvas, view, pick(rng, painted)[0]) > 0.7] = -1

    labels = [
        _label(die, styles[id(die)], id(die) in cocked, view, pixels, owner == index)
        for index, (die, pixels) in enumerate(painted)
    ]
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 97))]
    image = photograph(rng, canvas)
    decoys = [(at, die_px * rng.uniform(0.4, 1.6)) for at in things] + blobs(image, owner >= 0)
    return Scene(cv2.imencode(".jpg", image, quality)[1], labels, decoys, die_px)


def _any_light(rng: Generator) -> Light:
    around, height = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(22, 85))
    direction = np.array([np.cos(around), np.sin(around), np.tan(height)]) * np.cos(height)
    return Light(direction, ambient=rng.uniform(0.25, 0.9), softness=rng.uniform(0.15, 0.6) ** 2)


def _throw(rng: Generator, reach: float, mix: Mix) -> tuple[list[Die], dict[int, Style], set[int]]:
    only_pips, matching = rng.random() < mix.pips, rng.random() < 0.3
    in_rows = rng.random() < (0.35 if only_pips else 0.03)
    huddle, spread_of_sizes = pick(rng, [0, 0, 0.2, 0.7]), pick(rng, [0, 0.08, 0.2])
    room = 0.92 if huddle or in_rows else rng.uniform(1, 1.6)
    grid, material = rng.uniform(0, 2 * np.pi), mix.material(rng)
    dice: list[Die] = []
    styles, cocked = {}, set()
    for _ in range(0 if rng.random() < 0.06 else rng.integers(3, 17)):
        style: Style = "pips" if only_pips else "d6" if in_rows else pick(rng, mix.styles)
        material = material if matching else mix.material(rng)
        size = DIE_MM * np.exp(rng.normal(0, spread_of_sizes * (0.2 if in_rows else 1)))
        die = any_die(rng, style, material, pick(rng, typefaces()), size)
        tipped = not in_rows and rng.random() < 0.035
        if in_rows:
            spin = grid + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.03)
            die = replace(die, rotation=die.solid.resting(die.top_face, spin))
        elif tipped:
            axis, angle = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(20, 45))
            tip = turn((np.cos(axis) * angle, np.sin(axis) * angle, 0))
            die = replace(die, rotation=tip @ die.rotation)

        for _attempt in range(6):
            x, y = rng.uniform(-reach, reach, 2)
            if dice and rng.random() < (0.9 if in_rows else huddle):
                other = pick(rng, dice)
                way = grid + rng.integers(4) * np.pi / 2 if in_rows else rng.uniform(0, 2 * np.pi)
                step = np.array([np.cos(way), np.sin(way)])
                gap = _extent(other, step) + _extent(die, -step) + rng.uniform(0, 0.6)
                x, y = (other.x, other.y) + step * gap * (1 if in_rows else 0.94)
            die = replace(die, x=x, y=y)
            crowded = any(_collide(die, other, room) for other in dice)
            if max(abs(x), abs(y)) <= reach and not crowded:
                dice.append(die)
                styles[id(die)] = style
                if tipped:
                    cocked.add(id(die))
                break
    return dice, styles, cocked


def _extent(die: Die, direction: Floats) -> float:
    return float((die.solid.corners @ (direction @ die.rotation[:2])).max()) * die.size


def _collide(a: Die, b: Die, room: float) -> bool:
    apart = np.array([b.x - a.x, b.y - a.y])
    distance = float(np.hypot(*apart)) + 1e-9
    if distance > (a.size + b.size) * room:
        return False
    return distance < room * (_extent(a, apart / distance) + _extent(b, -apart / distance))


def _obscure(rng: Generator, canvas: Canvas, view: Viewpoint, die: Die) -> Floats:
    size = die.size * view.px_per_mm(die.centre)
    at = view.project(die.centre) + rng.normal(0, 0.35, 2) * size
    painter, span = pick(
        rng,
        [(clutter.finger, 5.5), (clutter.pencil, 6), (clutter.glare, 1.3), (clutter.block, 1.5)],
    )
    return clutter.lay(rng, canvas, painter, at, size * span)


def _label(
    die: Die, style: Style, cocked: bool, view: Viewpoint, pixels: Painted, owned: Floats
) -> Label:
    centre, top = (
        view.project(die.centre),
        view.project(die.on_table(die.solid.centres[die.top_face])),
    )
    size = die.size * view.px_per_mm(die.centre)
    sight = view.position - die.centre
    rise = view.project(die.centre + np.array([0, 0, 1])) - centre
    shown = owned[pixels.rows, pixels.columns][pixels.on_top_face]
    in_frame = min(*top, *(SIDE - top)) > 0.4 * size
    return Label(
        style=style,
        value=value_of(die, die.top_face),
        text=die.marking.texts[die.top_face] if isinstance(die.marking, Numerals) else "",
        centre=centre,
        top=centre if style == "d4" else top,
        size=size,
        lean=float(np.arccos(sight[2] / np.linalg.norm(sight))),
        lean_towards=float(np.arctan2(rise[1], rise[0])),
        cocked=cocked,
        visible=float(shown.mean()) * (1 if in_frame else 0.8) if shown.size else 0.0,
        contrast=pixels.contrast,
    )
