"""Where each of the controls goes."""

from device.screen import lettering
from device.screen.box import Box
from device.screen.colours import NIGHT
from device.screen.stage import Stage

MARGIN = 36
HEADER_HEIGHT = 92
NEWS_HEIGHT = 66  # for one line, or two small ones
TALL_NEWS_HEIGHT = 104
RESTING_NEWS_HEIGHT = 96
SMALLEST_NEWS = 26
RESTING_FLOOR = 936  # below this, the shade behind the news would dim a scene's words
GROUND = 806  # where the news ends, and the question begins
VEIL = 0.84
AMBER = (70, 44, 6)  # behind whatever needs the table's attention


def header(stage: Stage) -> Box:
    """Return the line at the top."""
    return Box(0, 0, stage.whole.w, HEADER_HEIGHT).inset(MARGIN, 8)


def room(stage: Stage, strip: Box) -> Box:
    """Return what the scene shares with a list and an aside, above this strip of news."""
    top = HEADER_HEIGHT + 14
    return Box(MARGIN, top, stage.whole.w - 2 * MARGIN, strip.y - 8 - top)


def news(stage: Stage, words: str) -> Box:
    """Return the strip below the room. It grows for words that would be too small to read."""
    needed = lettering.height_of(words, "serif", SMALLEST_NEWS, stage.whole.w - 2 * MARGIN)
    height = TALL_NEWS_HEIGHT if needed > NEWS_HEIGHT else NEWS_HEIGHT
    return Box(0, GROUND - height, stage.whole.w, height)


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
    room, _ = stage.whole.inset(MARGIN).cut_top(RESTING_FLOOR - MARGIN)
    return room


def darken(stage: Stage, strip: Box) -> None:
    """Dim the scene above the room, and from this strip of news down, to carry the text."""
    width = stage.whole.w
    stage.place(None, Box(0, 0, width, HEADER_HEIGHT - 24), VEIL, NIGHT)
    stage.shade(Box(0, HEADER_HEIGHT - 24, width, 70), NIGHT, VEIL, from_top=True)
    top = strip.y
    stage.shade(Box(0, top - 50, width, 66), NIGHT, VEIL)
    stage.place(None, Box(0, top + 16, width, stage.whole.h - top - 16), VEIL, NIGHT)
