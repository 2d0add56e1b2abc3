"""Godeater's registration."""

from device.games.bundle import Bundle
from device.games.effects import THUD
from device.games.godeater.scene import GodeaterScene
from engine.godeater.game import GAME

BUNDLE = Bundle(GAME, scene=GodeaterScene(), cues={"harm": THUD}, colour="#5a1a34")
