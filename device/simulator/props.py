"""The dice, cards and burned sheets of the simulated table. No network has seen their typefaces."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from device.fonts import FONTS
from device.simulator.scene import Flat, on_mat, on_table
from vision.arrays import Floats, Image
from vision.paper.layout import PAGES, TRAY, Box
from vision.render import cards
from vision.render.assortment import Style, any_die, pick
from vision.render.die import Die, Material
from vision.render.surfaces import clouds

DESIGN = cards.Design(FONTS["title"])
FLOOR = TRAY.grown(-21)  # where the middle of a die can be
APART_MM = 23
COLOURS = [
    ((0.85, 0.92, 0.95), (0.08, 0.08, 0.08)),
    ((0.15, 0.12, 0.7), (0.95, 0.95, 0.95)),
    ((0.6, 0.3, 0.1), (0.95, 0.95, 0.95)),
    ((0.2, 0.75, 0.92), (0.08, 0.08, 0.08)),
]
SHEET_PX_PER_MM = 3
CLOTH = (24, 20, 20)


def plain_die(rng: Generator, style: Style) -> Die:
    body, ink = (np.array(colour, np.float32) for colour in pick(rng, COLOURS))
    return any_die(rng, style, Material(body, ink, body, gloss=0.25), FONTS["bold"])


def scattered(
    rng: Generator, dice: list[Die], among: tuple[Die, ...], area: Box = FLOOR
) -> tuple[Die, ...]:
    """The dice at random places, clear of each other and of those that lie there already."""
    placed = list(among)
    for die in dice:
        spots = rng.uniform(area.corners[0], area.corners[2], (60, 2))
        room = np.array([np.hypot(*(spots - on_mat(other)).T) for other in placed]).min(
            axis=0, initial=APART_MM
        )
        x, y = on_table(spots[room.argmax()])
        placed.append(replace(die, x=x, y=y))
    return tuple(placed[len(among) :])


def card(rng: Generator, code: str, at: Floats) -> Flat:
    x, y = at + rng.uniform(-6, 6, 2)
    return Flat(cards.face(rng, DESIGN, code), 88, (x, y), rng.normal(0, 0.15), DESIGN.corner)


def burned_sheet(rng: Generator, burns: int, page: Image | None = None) -> tuple[Image, Floats]:
    """A sheet on its cloth, cut to the page, and which of its pixels are holes or char."""
    width, height = (round(side * SHEET_PX_PER_MM) for side in PAGES["a4"])
    page = np.full((height, width, 3), 236, np.uint8) if page is None else page
    height, width = page.shape[:2]
    rows, columns = np.indices((height, width)) / SHEET_PX_PER_MM
    ragged = (clouds(rng, height, 45) * 4 + clouds(rng, height, 9) * 0.8)[:, :width]
    outside = np.full((height, width), 99.0)  # millimetres beyond the nearest char
    for x, y, radius in rng.uniform((0, 0, 9), (columns.max(), rows.max(), 36), (burns, 3)):
        outside = np.minimum(outside, np.hypot(columns - x, rows - y) - radius + ragged)
    depths = [-3.5, -3, -0.5, 0.5, 4]
    tints = np.array(
        [np.array(CLOTH) / 236, (0.08, 0.1, 0.14), (0.14, 0.22, 0.34), (0.62, 0.78, 0.9), (1, 1, 1)]
    )
    tint = cv2.merge([np.interp(outside, depths, channel) for channel in tints.T])
    return (np.where(outside[..., None] < -3, 236, page) * tint).astype(np.uint8), outside < 0
