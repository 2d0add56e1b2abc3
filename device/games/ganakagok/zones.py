"""Ganakagok's places for cards, and how the printed mat labels them."""

from device.games.ganakagok.emblems import OUTLINES
from device.printing.labels import ZoneLabel

LABELS = {
    "description": ZoneLabel("What faces you", OUTLINES["Tears"]),
    "risk": ZoneLabel("How many dice", OUTLINES["Flames"]),
    "consequence": ZoneLabel("What comes of it", OUTLINES["Storms"]),
    "show": ZoneLabel("Any other card", OUTLINES["Stars"]),
}
# The mat was laid out for this game, so each of its zones is the printed one of the same name.
ZONES = {name: name for name in LABELS}
