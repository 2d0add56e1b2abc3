"""The sky's instruments: four vessels of mana, and the balance of the village's Medicine."""

import math

import cv2
import numpy as np

from device.games.ganakagok import emblems
from device.games.public import (
    GREEN,
    INK,
    NIGHT,
    RED,
    WHITE,
    Box,
    Colour,
    Floats,
    Stage,
    mix,
    noise,
)
from device.screen import lettering, light
from engine.ganakagok.events import signed
from engine.ganakagok.views import Ice, Mana

SUITS = {"Stars": "Stars", "Sun": "Flames", "Ancestors": "Tears", "Ancient Ones": "Storms"}
GLOWS = {
    "Stars": (160, 196, 255),
    "Sun": (255, 176, 70),
    "Ancestors": (70, 226, 214),
    "Ancient Ones": (200, 136, 255),
}
BALANCE = "balance"
HALF_FULL = 9  # mana has no ceiling, so a vessel nears its brim and never reaches it
FILLING_SECONDS = 1.6
STACKED_HEIGHT = 230  # a taller slot has its words beneath the vessel
LABEL_SIZE = 34
FIGURE_WIDTH = 130
GLASS = 270  # the size at which a vessel is painted


def level(mana: Mana) -> float:
    """Return how full a vessel looks. A hidden one starts halfway, whatever it really holds."""
    if mana.hidden:
        return 0.5 + 0.42 * math.tanh(mana.amount / 12)
    return 0.96 * (1 - math.pow(0.5, max(mana.amount, 0) / HALF_FULL))


def draw_sky(stage: Stage, box: Box, ice: Ice) -> dict[str, Box]:
    """Hang the vessels on either side of the balance. Return where each is, by its name."""
    first, second, middle, third, fourth = box.columns(5, 6)
    places = {BALANCE: middle}
    for mana, slot in zip(ice.pools, (first, second, third, fourth), strict=True):
        places[mana.spirit] = draw_pool(stage, slot, mana)
    medicine = ice.good, ice.bad
    stage.keep(BALANCE, (middle, medicine), lambda: draw_balance(stage, middle, ice))
    return places


def draw_pool(stage: Stage, slot: Box, mana: Mana) -> Box:
    """Draw one spirit's vessel, name and mana, and return where the vessel is."""
    if slot.h >= STACKED_HEIGHT:
        bowl, words = slot.cut_bottom(120)
        name, figure = words.cut_top(44)
    elif slot.w > slot.h * 1.8:
        # The words keep close to their own vessel, or they would seem to name the next.
        needed = max(lettering.width_of(mana.spirit, "title", LABEL_SIZE) + 12, FIGURE_WIDTH)
        slot = slot.centred(min(slot.w, slot.h + needed), slot.h)
        bowl, words = slot.cut_left(slot.h, 4)
        name, figure = words.centred(words.w, min(words.h, 136)).cut_top(42)
    else:
        upper, name = slot.cut_bottom(36)
        bowl, figure = upper.cut_left(min(upper.h, upper.w * 0.62), 2)
        if mana.hidden and not mana.amount:  # it has no figure yet
            bowl = upper.centred(bowl.w, bowl.h)
    bowl = Box.around(bowl.centre, min(bowl.w, bowl.h))
    _vessel(stage, bowl, mana)
    stage.keep(mana.spirit, (slot, mana), lambda: _pool_words(stage, mana, bowl, name, figure))
    return bowl


def _pool_words(stage: Stage, mana: Mana, bowl: Box, name: Box, figure: Box) -> None:
    key = "mana", mana.spirit, mana.hidden
    amount = round(stage.ease(key, mana.amount, seconds=FILLING_SECONDS))
    colour = mix(GLOWS[mana.spirit], WHITE, 0.65)
    if amount or not mana.hidden:
        stage.place(stage.spark, figure.centred(280, 210), 0.8, NIGHT)
    _label(stage, mana.spirit, name, colour)
    if mana.hidden:
        stage.place(stage.spark, bowl.inset(bowl.w * 0.04), 0.55, NIGHT)
        stage.text("?", bowl.inset(bowl.w * 0.2), bowl.w * 0.44, INK, "title", halo=1)
    number = signed(amount) if mana.hidden else str(amount).replace("-", "−")
    if amount or not mana.hidden:
        stage.text(number, figure, 76, colour, "title", halo=1)


def _vessel(stage: Stage, bowl: Box, mana: Mana) -> None:
    colour = GLOWS[mana.spirit]
    full = stage.ease(("level", mana.spirit), level(mana), 0, FILLING_SECONDS)
    veiled = stage.ease(("veil", mana.spirit), mana.hidden, seconds=FILLING_SECONDS)
    phase = stage.seconds + list(GLOWS).index(mana.spirit) * 1.9
    side = GLASS if bowl.w > GLASS / 2 else GLASS / 2
    size = side, side
    x, y = bowl.centre
    shine = (0.25 + 0.75 * full) * (1 + 0.1 * math.sin(phase * 0.8))
    stage.glow((x, y + bowl.h * 0.12), bowl.w * 1.15, colour, shine)
    ball = stage.layer(_ball, size, slow=True)
    stage.place(ball, bowl, 0.86, mix((3, 6, 18), colour, 0.07))

    inner = bowl.inset(bowl.w * 0.045)
    top = inner.y + inner.h * (1 - full)
    liquid = Box(inner.x, top, inner.w, inner.h * full)
    part = Box(0, 1 - full, 1, full)
    stage.place(stage.layer(_liquid, size, slow=True), liquid, 1 - 0.35 * veiled, colour, part=part)
    swirl = stage.layer(_swirl, size, slow=True)
    chord = inner.w * 2 * math.sqrt(full * (1 - full))
    surface = Box.around((x, top), chord, chord * (0.13 + 0.015 * math.sin(phase * 1.1)))
    rocking = 1.6 * math.sin(phase * 0.9)
    stage.place(ball, surface, 1 - 0.6 * veiled, mix(colour, WHITE, 0.6), angle=rocking)
    heart = Box.around(liquid.centre, chord * 1.1, liquid.h * 1.2)
    stage.place(stage.spark, heart, 0.5 * (1 - veiled), WHITE, add=True)
    stage.place(
        swirl, inner, 0.1 + 0.45 * veiled, mix(colour, WHITE, 0.3), add=True, angle=phase * 7
    )
    if not mana.hidden:
        mark = Box.around((x, inner.y + inner.h * 0.5), inner.w * 0.36)
        suit = stage.layer(suit_mark, (side * 0.4, side * 0.4), SUITS[mana.spirit])
        stage.place(stage.spark, mark.inset(-mark.w * 0.5), 0.55, mix((0, 0, 0), colour, 0.2))
        stage.place(suit, mark)
    stage.place(stage.layer(_glass, size, slow=True), bowl, 1, mix(colour, WHITE, 0.6), add=True)
    source = Box.around((x, top), chord * 0.7, 4)
    rise = 0, -bowl.h * 0.5
    stage.particles(
        stage.spark,
        source,
        count=3,
        size=bowl.w * 0.09,
        travel=rise,
        life=4,
        sway=5,
        alpha=1,
        tint=colour,
        add=True,
        seed=colour[0],
    )


def draw_balance(stage: Stage, slot: Box, ice: Ice) -> None:
    """Draw the village's Good and Bad Medicine as two lights on a beam, which the heavier tips."""
    slot = slot.centred(min(slot.w, 300), min(slot.h, 230))
    name, rest = slot.cut_top(min(slot.h * 0.24, 42))
    _label(stage, "Village", name, INK)
    beam, rest = rest.cut_top(rest.h * 0.27)
    tilt = stage.ease("tilt", math.tanh((ice.good - ice.bad) / 8), seconds=FILLING_SECONDS)
    x, y = beam.centre
    drop = tilt * beam.h * 0.36
    ends = (x - beam.w / 4, y + drop), (x + beam.w / 4, y - drop)
    stage.stroke(*ends, 2, INK, 0.7)
    stage.disc((x, y), 4, INK)
    sides = ("Good", ice.good, GREEN), ("Bad", ice.bad, RED)
    for (side, amount, colour), end, column in zip(sides, ends, rest.columns(2), strict=True):
        shown = stage.ease(("village", side), amount, seconds=FILLING_SECONDS)
        radius = beam.h * (0.14 + 0.2 * math.tanh(max(shown, 0) / 16))
        stage.glow(end, radius * 5, colour, 0.7)
        stage.disc(end, radius, mix(colour, WHITE, 0.5))
        figure, label = column.cut_top(column.h * 0.63)
        _label(stage, side, label, mix(colour, WHITE, 0.5))
        stage.text(str(round(shown)), figure, 68, mix(colour, WHITE, 0.4), "title", halo=1)


def _label(stage: Stage, words: str, box: Box, colour: Colour) -> None:
    """Write in a patch of darkness, since the aurora or the dawn may pass behind."""
    stage.place(stage.spark, box.centred(150 + 30 * len(words), box.h * 3.4), 0.75, NIGHT)
    stage.text(words, box, LABEL_SIZE, colour, "title", halo=1)


def suit_mark(width: int, height: int, suit: str) -> Floats:
    """Paint a suit's emblem as a mask."""
    mask = np.zeros((height, width), np.uint8)
    corners = (np.array(emblems.OUTLINES[suit]) * 0.92 + 0.5) * (width * 16, height * 16)
    cv2.fillPoly(mask, [corners.astype(np.int32)], (255,), cv2.LINE_AA, 4)
    return mask / 255


def _grid(width: int, height: int) -> tuple[Floats, Floats, Floats]:
    """Return each pixel's place across and down, from -1 to 1, and its distance from the middle."""
    x, y = light.grid(width, height)
    return x, y, np.hypot(x, y)


def _ball(width: int, height: int) -> Floats:
    *_, radius = _grid(width, height)
    ball: Floats = np.clip((1 - radius) * width / 3, 0, 1)
    return ball


def _liquid(width: int, height: int) -> Floats:
    _, y, radius = _grid(width, height)
    caustics = 1 - abs(2 * noise(width, height, (3, 5), 6, 3) - 1)
    shine = 0.68 + 0.14 * y + 0.2 * radius**4 + 0.2 * caustics**5
    return np.dstack([shine, shine, shine, _ball(width, height)])


def _swirl(width: int, height: int) -> Floats:
    x, y, radius = _grid(width, height)
    arms = 0.5 + 0.5 * np.sin(np.arctan2(y, x) * 2 + radius * 7)
    mist = np.clip(noise(width, height, (4, 4), 3) * 1.6 - 0.2, 0, 1)
    swirl: Floats = mist * (0.3 + 0.7 * arms) * np.clip((1 - radius) * 7, 0, 1) * radius
    return swirl


def _glass(width: int, height: int) -> Floats:
    x, y, radius = _grid(width, height)
    rim = 0.5 * np.minimum(radius, 1) ** 22 + 0.14 * radius**4
    arc = np.exp(-(((radius - 0.82) / 0.045) ** 2))
    gleams = 0.8 * np.exp(-((x + 0.5) ** 2 + (y + 0.66) ** 2) * 9)
    gleams += 0.3 * np.exp(-((x - 0.6) ** 2 + (y - 0.56) ** 2) * 7)
    glass: Floats = (rim + arc * gleams) * _ball(width, height)
    return glass
