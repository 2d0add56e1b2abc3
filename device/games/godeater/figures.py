"""Places a hero or a foe as they now are: breathing, lamplit, absent or fallen."""

import math

import numpy as np

from device.games.godeater import beasts, scavengers
from device.games.godeater.colours import DUSK, LAMP, SPIRIT, WOUND
from device.games.godeater.scavengers import POSES, SPAN, TALL
from device.games.public import GOLD, Box, Floats, Layer, Paint, Showing, Stage, noise
from engine.godeater.ladder import DYING, FATAL
from engine.godeater.state import Character, Threat

SHAPE = SPAN / TALL  # a figure's width, as a share of its height
EDGE = 110  # the height of the lit part of the ground
HEIGHTS = (130, 420, 760)  # at which figures are painted


def standing_in(box: Box) -> Box:
    """Return the largest figure's box that stands on the bottom of this one."""
    height = min(box.h, box.w / SHAPE)
    return Box(box.centre[0] - height * SHAPE / 2, box.y + box.h - height, height * SHAPE, height)


def draw_figure(
    stage: Stage, box: Box, who: Character | Threat, game: Showing, turned: bool = False
) -> None:
    """Draw someone in a box from `standing_in`, heroes facing right and foes left, or `turned`."""
    if isinstance(who, Threat):
        _foe(stage, box, who, turned)
    else:
        _hero(stage, box, who, _look(who, game), turned)


def draw_ghost(stage: Stage, box: Box, hero: Character, game: Showing) -> None:
    """Draw a hero upright and unhurt, in pale light."""
    stage.place(
        _layer(stage, scavengers.paint, box, _look(hero, game), 0), box, 0.7, SPIRIT, add=True
    )


def draw_ground(stage: Stage, level: float) -> None:
    """Draw the rock that everyone stands on, and the dark below it."""
    edge, below = Box(0, level - 20, stage.whole.w, stage.whole.h).cut_top(EDGE)
    stage.place(None, below, tint=DUSK)
    stage.place(stage.layer(_rock, (edge.w, edge.h), slow=True), edge)


def _look(hero: Character, game: Showing) -> int:
    """A hero's look goes with their seat, so it outlasts a new name and others' deaths."""
    return [seat.id for seat in game.outlook.seats].index(hero.id)


def _hero(stage: Stage, box: Box, hero: Character, look: int, turned: bool) -> None:
    worst = FATAL if hero.status == "dead" else min(max(hero.harm, default=0), DYING)
    if hero.status == "retired":
        stage.glow(box.centre, box.h * 0.6, GOLD, 0.25)
        stage.place(
            _layer(stage, scavengers.paint, box, look, 0), box, 0.9, GOLD, add=True, flip=True
        )
        return
    figure = _layer(stage, scavengers.paint, box, look, worst)
    if hero.status == "emitter":
        stage.place(figure, box, 0.2, SPIRIT, add=True)
        emitter = box.centre[0], box.y + box.h * (0.88 + 0.015 * math.sin(stage.seconds))
        stage.glow(emitter, box.h * 0.3, SPIRIT)
        stage.disc(emitter, box.h * 0.03, (235, 248, 255))
    elif hero.away:
        stage.place(figure, box, 0.55, (120, 130, 170))
    elif worst == FATAL:
        stage.place(figure, box)
    else:
        stage.place(figure, _breathing(stage, box, look, 1.5 + worst * 0.6), flip=turned)
        across, down = POSES[worst].lamp
        if turned:
            across = SPAN - across
        lamp = box.x + box.w * across / SPAN, box.y + box.h * down / TALL
        flicker = 0.06 * math.sin(stage.seconds * 5 + look) * math.sin(stage.seconds * 1.7)
        stage.glow(lamp, box.h * (0.44 - 0.1 * worst), LAMP, 0.85 + flicker)


def _foe(stage: Stage, box: Box, foe: Threat, turned: bool) -> None:
    if foe.fallen:
        stage.place(_layer(stage, beasts.paint_carcass, box), box, flip=turned)
        return
    figure = _layer(stage, beasts.paint, box, foe.name, foe.tags)
    stage.glow(box.centre, box.h * 0.62, WOUND, 0.3)
    sunk = box.cut_bottom(box.h * (1 - 0.06 * max(foe.harm, default=0)))[1]
    stage.place(figure, _breathing(stage, sunk, foe.dr, 1.1), flip=turned)


def _layer(stage: Stage, paint: Paint, box: Box, *values: int | str) -> Layer:
    height = next((height for height in HEIGHTS if box.h <= height * 1.15), HEIGHTS[-1])
    return stage.layer(paint, (height * SHAPE, height), *values, slow=True)


def _breathing(stage: Stage, box: Box, phase: float, rate: float) -> Box:
    rise = box.h * 0.006 * math.sin(stage.seconds * rate + phase * 2)
    return Box(box.x, box.y - rise, box.w, box.h + rise)


def _rock(width: int, height: int) -> Floats:
    below = np.linspace(0, 1, height)[:, None] - 0.13 - (noise(width, 1, (24, 1), 3) - 0.5) * 0.14
    rough = noise(width, height, (40, 7), 6) ** 2
    lit = np.exp(-np.maximum(below, 0) * 13) * rough
    colours = np.array(DUSK) / 255 + lit[..., None] * (0.8, 0.56, 0.46)
    return np.dstack([colours, below * height])
