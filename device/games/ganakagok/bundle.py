"""Ganakagok's registration."""

from typing import TYPE_CHECKING

from device.games.bundle import Bundle
from device.games.ganakagok import scene
from engine.ganakagok.game import GAME

if TYPE_CHECKING:
    from device.printing.pen import Pen


def _print_deck(pen: "Pen") -> None:
    from device.printing.deck import deck  # slow to load, and seldom needed

    deck(pen)


BUNDLE = Bundle(
    GAME,
    scene=scene,
    zones={zone: zone for zone in ("description", "risk", "consequence")},
    printables={"deck": _print_deck},
)
