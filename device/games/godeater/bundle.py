"""Godeater's registration."""

from device.games.godeater import sounds
from device.games.godeater.scene import GodeaterScene
from device.games.public import Bundle
from engine.godeater.game import GAME

BUNDLE = Bundle(GAME, scene=GodeaterScene(), cues=sounds.CUES, bed=sounds.BED, colour="#5a1a34")
