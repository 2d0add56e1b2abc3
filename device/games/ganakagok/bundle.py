"""Ganakagok's registration."""

from typing import TYPE_CHECKING

from device.games.ganakagok import emblems, sounds
from device.games.ganakagok.scene import IceScene
from device.games.ganakagok.zones import ZONES
from device.games.public import Bundle
from engine.ganakagok.game import GAME

if TYPE_CHECKING:
    from device.printing.pen import Pen


def _print_deck(pen: "Pen") -> None:
    from device.games.ganakagok.deck import deck  # slow to load, and seldom needed

    deck(pen)


BUNDLE = Bundle(
    GAME,
    scene=IceScene(),
    cues=sounds.CUES,
    bed=sounds.BED,
    emblem=emblems.card_svg,
    zones=ZONES,
    printables={"deck": _print_deck},
    colour="#1c4660",
)
