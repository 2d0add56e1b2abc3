"""Where each of the controls goes."""

from device.screen.box import Box
from device.screen.colours import NIGHT
from device.screen.stage import Stage

MARGIN = 36
HEADER_HEIGHT = 92
NEWS_HEIGHT = 66
RESTING_NEWS_HEIGHT = 96
GROUND = 806  # where the news ends, and the question begins
VEIL = 0.84
AMBER = (70, 44, 6)  # behind whatever needs the table's attention


def header(stage: Stage) -> Box:
    """Return the line at the top."""
    return Box(0, 0, stage.whole.w, HEADER_HEIGHT).inset(MARGIN, 8)


def room(stage: Stage) -> Box:
    """Return what the scene shares with a list and an aside."""
    height = GROUND - HEADER_HEIGHT - NEWS_HEIGHT - 22
    return Box(MARGIN, HEADER_HEIGHT + 14, stage.whole.w - 2 * MARGIN, height)


def news(stage: Stage) -> Box:
    """Return the strip below the room."""
    return Box(0, GROUND - NEWS_HEIGHT, stage.whole.w, NEWS_HEIGHT)


def question(stage: Stage) -> Box:
    """Return the room for the question and its wheels."""
    return Box(MARGIN, GROUND + 6, stage.whole.w - 2 * MARGIN, 180)


def keys(stage: Stage) -> Box:
    """Return the row at the bottom."""
    return Box(MARGIN, GROUND + 194, stage.whole.w - 2 * MARGIN, 70)


def resting_news(stage: Stage) -> Box:
    """Return the line at the bottom, which is all that the scene gives up at rest."""
    return stage.whole.cut_bottom(RESTING_NEWS_HEIGHT)[1]


def resting_room(stage: Stage) -> Box:
    """Return what the scene has at rest."""
    return stage.whole.inset(MARGIN).cut_bottom(RESTING_NEWS_HEIGHT - MARGIN + 6)[0]


def darken(stage: Stage) -> None:
    """Dim the scene above and below the room, to carry the text."""
    width = stage.whole.w
    stage.place(None, Box(0, 0, width, HEADER_HEIGHT - 24), VEIL, NIGHT)
    stage.shade(Box(0, HEADER_HEIGHT - 24, width, 70), NIGHT, VEIL, from_top=True)
    top = news(stage).y
    stage.shade(Box(0, top - 50, width, 66), NIGHT, VEIL)
    stage.place(None, Box(0, top + 16, width, stage.whole.h - top - 16), VEIL, NIGHT)
