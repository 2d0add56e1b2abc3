"""Godeater's registration."""

from device.games.bundle import Bundle
from device.games.effects import THUD
from device.games.godeater import scene
from engine.godeater.game import GAME

BUNDLE = Bundle(GAME, scene=scene, cues={"harm": THUD}, colour="#5a1a34")
