"""One scene for each game."""

from collections.abc import Hashable
from typing import Any, Protocol

from device.games.ganakagok import scene as ganakagok
from device.games.godeater import scene as godeater
from device.games.sea_worshippers import scene as sea_worshippers
from device.screen.painter import Box, Painter
from device.table.picture import Showing


class Scene(Protocol):
    def mood(self, game: Showing) -> Hashable:
        """All that the backdrop depends on. It is painted again only when this changes."""

    def backdrop(self, paint: Painter, mood: Any) -> None: ...

    def draw(self, paint: Painter, stage: Box, game: Showing) -> None: ...

    def summary(self, paint: Painter, box: Box, game: Showing) -> None:
        """Its part of the overview."""


SCENES: dict[str, Scene] = {
    "ganakagok": ganakagok,
    "godeater": godeater,
    "sea-worshippers": sea_worshippers,
}
