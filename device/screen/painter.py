"""An adapter that keeps scenes written for the old painter showing, until each is replaced."""

from collections.abc import Sequence
from typing import Any

from device.screen.box import Box, Point
from device.screen.colours import (
    FAINT,
    GOLD,
    GREEN,
    INK,
    LIT,
    NIGHT,
    PLATE,
    RAISED,
    RED,
    Colour,
    mix,
)
from device.screen.scene import Scene
from device.screen.stage import Align, Stage
from device.table.picture import Showing

__all__ = ["FAINT", "GOLD", "GREEN", "INK", "LIT", "NIGHT", "PLATE", "RAISED", "RED"]
__all__ += ["Align", "Box", "Colour", "Painter", "Point", "mix"]

Painter = Any


class _Old:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.glide = stage.ease

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stage, name)

    def polygon(self, points: Any, colour: Any) -> None:
        self._stage.polygon(points, colour[:3], _alpha(colour))

    def disc(self, centre: Point, radius: float, colour: Any) -> None:
        self._stage.disc(centre, radius, colour[:3], _alpha(colour))


def _alpha(colour: Sequence[int]) -> float:
    return colour[3] / 255 if len(colour) > 3 else 1


class _Adapted(Scene):
    def __init__(self, old: Any) -> None:
        self._old = old

    def draw(self, stage: Stage, game: Showing) -> None:
        zoom = min(stage.room.h / 626, stage.room.w / 900, 1)
        with stage.gliding("old", stage.room), stage.magnified(stage.room, zoom) as room:
            stage.keep("old", (game, room), lambda: self._old.draw(_Old(stage), room, game))

    def summary(self, stage: Stage, box: Box, game: Showing) -> None:
        self._old.summary(_Old(stage), box, game)


def adapted(scene: Any) -> Scene:
    """Return a bundle's scene as a Scene."""
    return scene if isinstance(scene, Scene) else _Adapted(scene) if scene else Scene()
