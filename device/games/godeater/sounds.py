"""The dead god's breath, and a slow pulse that quickens with Harm and with foes."""

from typing import cast

from numpy.random import Generator

from device.games.public import THUD, Effect, Note, Pace, Rush, Showing, Strand, bells, drum, horns
from engine.godeater.views import Wasteland

CALM_BEATS_A_MINUTE = 30
DIRE_BEATS_A_MINUTE = 72


def _breath(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(3, 4.5, 2)
    pitch = chance.uniform(120, 170)
    return [
        Rush(0, (pitch, pitch * 1.3, pitch * 0.9), 130, swells, fades),
        Rush(0, (pitch * 3, pitch * 4, pitch * 2.5), 350, swells, fades, 0.25),
    ]


def _heartbeat(chance: Generator) -> list[Note]:
    pitch = chance.uniform(58, 66)
    second = chance.uniform(0.26, 0.31)
    return [*drum(pitch, 0.45), *drum(pitch * 1.12, 0.35, second, chance.uniform(0.5, 0.7))]


def _pulse(showing: Showing) -> Pace:
    """The worst wound among the living counts for a little more than the foes that stand."""
    wasteland = cast(Wasteland, showing.outlook.scene)
    present = (hero for hero in wasteland.party if not (hero.fallen or hero.away))
    worst = max((box for hero in present for box in hero.harm), default=0)
    foes = [threat for threat in wasteland.threats if not threat.fallen]
    danger = min(0.2 * worst + 0.15 * min(len(foes), 3), 1)
    beats = CALM_BEATS_A_MINUTE + danger * (DIRE_BEATS_A_MINUTE - CALM_BEATS_A_MINUTE)
    return Pace(0.35 + 0.65 * danger, 60 / beats)


BED = (
    Strand(_breath, lambda showing: Pace(0.28, 4)),
    Strand(_heartbeat, _pulse, wavers=0.07),
)

CUES = {
    "success": Effect((*drum(110, 0.3), *bells((440, 659, 880), 0.09, 1.2, start=0.04))),
    "failure": Effect((*drum(69, 0.6), *horns((220, 156), 0.2, 1.0))),
    "harm": THUD,
    "threat appeared": Effect((*horns((110, 117), 0.15, 2.2), Rush(0, (90, 260), 120, 0.9, 0.8))),
    "foe slain": Effect((*drum(82, 0.7), *horns((220, 330, 440), 0.14, 1.6, 0.2)), flashes=True),
    "died": Effect((*drum(55, 1.2), *bells((165, 131, 110), 1.1, 3.5, 0.5)), flashes=True),
    "death refused": Effect(
        (
            *drum(62, 0.5),
            *drum(70, 0.5, 0.5),
            *drum(82, 0.8, 0.8),
            *horns((220, 330), 0.1, 2.4, 0.8),
        )
    ),
    "shrank": Effect((Rush(0, (1400, 500, 180), 60, 0.1, 1.3), *bells((1319,), 0, 0.8, 1.2))),
    "retired": Effect((*horns((220, 277, 330, 440), 0.45, 3.2),)),
    "adventure began": Effect((*drum(55, 1.5), *horns((110, 165, 220), 0.5, 3.5))),
}
