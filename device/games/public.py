"""All that a game from outside needs in order to bring its own looks. These names will last."""

from device.games.bundle import Bundle
from device.games.effects import THREE_BELLS, THUD, Effect
from device.screen.beds import Pace, Strand
from device.screen.box import Box
from device.screen.colours import FAINT, GOLD, GREEN, INK, NIGHT, PLATE, RED, mix
from device.screen.dice import draw_die, thrown_die
from device.screen.moments import LAST_MINUTE, BigMoment
from device.screen.noise import noise
from device.screen.pieces.layout import draw_pieces
from device.screen.placing import smooth
from device.screen.scene import Captions, Scene
from device.screen.stage import Stage
from device.screen.synthesis import Chime, Rush
from device.table.picture import Showing

__all__ = [
    "FAINT",
    "GOLD",
    "GREEN",
    "INK",
    "LAST_MINUTE",
    "NIGHT",
    "PLATE",
    "RED",
    "THREE_BELLS",
    "THUD",
    "BigMoment",
    "Box",
    "Bundle",
    "Captions",
    "Chime",
    "Effect",
    "Pace",
    "Rush",
    "Scene",
    "Showing",
    "Stage",
    "Strand",
    "draw_die",
    "draw_pieces",
    "mix",
    "noise",
    "smooth",
    "thrown_die",
]
