"""Where each of the controls goes."""

from device.screen.land import GROUND
from device.screen.painter import NIGHT, Box, Painter

MARGIN = 36
HEADER_HEIGHT = 92
NEWS_HEIGHT = 66
AMBER = (70, 44, 6)  # behind whatever needs the table's attention


def header(paint: Painter) -> Box:
    """Return the line at the top."""
    return Box(0, 0, paint.whole.w, HEADER_HEIGHT).inset(MARGIN, 8)


def stage(paint: Painter) -> Box:
    """Return what the scene shares with a list and an aside."""
    height = GROUND - HEADER_HEIGHT - NEWS_HEIGHT - 22
    return Box(MARGIN, HEADER_HEIGHT + 14, paint.whole.w - 2 * MARGIN, height)


def news(paint: Painter) -> Box:
    """Return the strip below the stage."""
    return Box(0, GROUND - NEWS_HEIGHT, paint.whole.w, NEWS_HEIGHT)


def question(paint: Painter) -> Box:
    """Return the room for the question and its wheels."""
    return Box(MARGIN, GROUND + 6, paint.whole.w - 2 * MARGIN, 180)


def keys(paint: Painter) -> Box:
    """Return the row at the bottom."""
    return Box(MARGIN, GROUND + 194, paint.whole.w - 2 * MARGIN, 70)


def darken(paint: Painter) -> None:
    """Cover the backdrop below the stage, to carry the text."""
    paint.plate(Box(0, GROUND, paint.whole.w, paint.whole.h - GROUND), NIGHT, radius=0)
