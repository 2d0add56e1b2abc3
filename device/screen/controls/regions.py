"""Where each of the controls goes. None of it depends on what they say, so no scene is jostled."""

from typing import NamedTuple

from device.screen.box import Box
from device.screen.paging import LINE
from device.screen.placing import HEIGHT
from device.screen.stage import Stage

MARGIN = 30
TOP_MARGIN = 5
HEADER_HEIGHT = 54
NEWS_HEIGHT = 80  # for one line, or two small ones
DOCK_HEIGHT = 244
KEYS_HEIGHT = 50
RESTING_NEWS_HEIGHT = 96
RESTING_FOOT = 130  # in which the shade behind the news would dim a scene's words
GAP = 8


class Regions(NamedTuple):
    """The screen with the controls up, from the top down."""

    header: Box
    room: Box
    news: Box
    dock: Box
    keys: Box


def divided(whole: Box) -> Regions:
    """Return the parts of a screen. One that is enlarged has a line less of news, and of dock."""
    spared = 0 if whole.h >= HEIGHT else LINE - 2
    _, rest = whole.inset(MARGIN, 0).cut_top(TOP_MARGIN)
    header, rest = rest.cut_top(HEADER_HEIGHT, GAP - TOP_MARGIN)
    rest, keys = rest.cut_bottom(GAP)[0].cut_bottom(KEYS_HEIGHT, GAP)
    rest, dock = rest.cut_bottom(DOCK_HEIGHT - spared, GAP)
    room, news = rest.cut_bottom(NEWS_HEIGHT - spared)
    return Regions(header, room, news, dock, keys)


def resting_news(stage: Stage) -> Box:
    """Return the line at the bottom, which is all that the scene gives up at rest."""
    return stage.whole.cut_bottom(RESTING_NEWS_HEIGHT)[1]


def resting_room(stage: Stage) -> Box:
    """Return what the scene has at rest. It grows only downwards."""
    room = divided(stage.whole).room
    return room._replace(h=stage.whole.h - RESTING_FOOT - room.y)
