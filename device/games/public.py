"""All that a game from outside needs in order to bring its own looks. These names will last."""

from device.games.bundle import Bundle
from device.games.effects import THREE_BELLS, THUD, Effect
from device.screen.box import Box
from device.screen.painter import FAINT, GOLD, GREEN, INK, NIGHT, PLATE, RED, Painter
from device.screen.pieces.layout import draw_pieces
from device.screen.scene import Captions, Scene
from device.screen.sound import Chime
from device.table.picture import Showing

__all__ = [
    "FAINT",
    "GOLD",
    "GREEN",
    "INK",
    "NIGHT",
    "PLATE",
    "RED",
    "THREE_BELLS",
    "THUD",
    "Box",
    "Bundle",
    "Captions",
    "Chime",
    "Effect",
    "Painter",
    "Scene",
    "Showing",
    "draw_pieces",
]
