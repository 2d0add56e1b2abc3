"""Surf that rises with the tide, and falls calm once the sea is satisfied."""

from typing import cast

from numpy.random import Generator

from device.games.public import (
    FAILURE,
    SUCCESS,
    THREE_BELLS,
    Effect,
    Note,
    Pace,
    Rush,
    Showing,
    Strand,
    bells,
    drum,
    horns,
)
from engine.sea_worshippers.views import Shore


def _swell(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(3, 4.2, 2)
    return [Rush(0, tuple(chance.uniform(110, 240, 3)), 450, swells, fades)]


def _breaker(chance: Generator) -> list[Note]:
    """The wave gathers, breaks, and draws back hissing over the shingle."""
    gathers = chance.uniform(1.4, 2.4)
    return [
        Rush(0, (120, 300, 160), 380, gathers, 2, 0.8),
        Rush(gathers - 0.5, (700, 450), 1300, 0.6, chance.uniform(2, 3)),
        Rush(gathers, (1800, chance.uniform(2400, 3400)), 3200, 1.1, chance.uniform(3, 4.5), 0.4),
    ]


def _tide(showing: Showing) -> float:
    """Return how high the sea stands, from 0 to 1."""
    phase = cast(Shore, showing.outlook.scene).phase
    if phase in ("gathering", "over"):
        return 0
    if phase == "evening":
        return showing.time.share_gone if showing.time else 0
    return 1


BED = (
    Strand(_swell, lambda showing: Pace(0.25 + 0.4 * _tide(showing), 2.6)),
    Strand(_breaker, lambda showing: Pace(0.3 + 0.7 * _tide(showing), 11 - 5.5 * _tide(showing))),
)

_CRACKLES = (0.11, 0.19, 0.38, 0.44, 0.63, 0.81, 0.88, 1.12, 1.41)
_FIRE = (
    *drum(98, 0.5),
    Rush(0, (250, 900, 500), 900, 0.18, 1.4, 1.5),
    *(Rush(start, (2600,), 3000, 0.002, 0.02, 1.6 - start) for start in _CRACKLES),
)
_GREAT_WAVE = (
    Rush(0, (90, 320, 120), 400, 1.4, 2.5, 2),
    Rush(1.1, (800, 1800), 2600, 0.4, 3.5, 1.5),
    *bells((110, 165), 0, 4.5, start=1.4),
)

CUES = {
    "begun": Effect((*horns((196, 262), 0.7, 3),)),
    "challenged": Effect((*drum(110, 0.4), *drum(110, 0.4, 0.18), *drum(147, 0.6, 0.36))),
    "both succeeded": SUCCESS,
    "redeemed": SUCCESS,
    "failed": FAILURE,
    "both failed": FAILURE,
    "harm": Effect(_FIRE, flashes=True),
    "midnight": THREE_BELLS,
    "exempted": Effect((*bells((523, 659, 784, 1047), 0.2, 2.2),)),
    "counting": Effect(tuple(note for beat in range(3) for note in drum(73, 0.9, beat * 0.6))),
    "total": Effect((*drum(98, 0.7),)),
    "sacrificed": Effect(_GREAT_WAVE),
}
