"""The Sea Worshippers' registration."""

from typing import TYPE_CHECKING

from device.games.public import Bundle, Captions
from device.games.sea_worshippers import sounds
from device.games.sea_worshippers.scene import ShoreScene
from engine.sea_worshippers.game import GAME

if TYPE_CHECKING:
    from device.printing.pen import Pen


def _print_sheet(pen: "Pen") -> None:
    from device.games.sea_worshippers.sheet import (
        character_sheet,  # slow to load, and seldom needed
    )

    character_sheet(pen)


BUNDLE = Bundle(
    GAME,
    scene=ShoreScene(),
    cues=sounds.CUES,
    bed=sounds.BED,
    captions=Captions(running="Midnight in"),
    printables={"sheet": _print_sheet},
    colour="#0d5257",
)
