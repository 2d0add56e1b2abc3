"""What a game gives the screen: a scene, and the few words that the controls say for it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Protocol

from device.screen.painter import Box, Painter
from device.table.picture import Showing


class Scene(Protocol):
    """A game's own picture. A module that has these four functions is one."""

    def mood(self, game: Showing) -> Hashable:
        """Return all that the backdrop depends on. It is painted again only when this changes."""

    def backdrop(self, paint: Painter, mood: Any) -> None:
        """Paint what lies behind everything, over the whole screen."""

    def draw(self, paint: Painter, stage: Box, game: Showing) -> None:
        """Draw the game within `stage`, which is narrower while a list stands beside it."""

    def summary(self, paint: Painter, box: Box, game: Showing) -> None:
        """Draw the game's part of the overview of all open games."""


@dataclass(frozen=True)
class Captions:
    """The words before a game's countdown, wherever the scene does not show it."""

    running: str = "Time left"
    paused: str = "Paused at"


@dataclass(frozen=True)
class Look:
    """How one game appears on the screen."""

    scene: Scene
    captions: Captions
