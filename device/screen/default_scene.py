"""The scene of any game that brings none."""

from device.screen import title
from device.screen.painter import Box, Painter
from device.table.picture import Showing


def mood(game: Showing) -> None:
    return None


def backdrop(paint: Painter, mood: None) -> None:
    title.backdrop(paint)


def draw(paint: Painter, stage: Box, game: Showing) -> None:
    paint.text(game.outlook.headline, stage, 60)


def summary(paint: Painter, box: Box, game: Showing) -> None:
    paint.text(game.outlook.headline, box, 44)
