"""Wind over the ice, which eases towards dawn as the meltwater starts to drip."""

from typing import cast

from numpy.random import Generator

from device.games.public import Chime, Effect, Note, Pace, Rush, Showing, Strand, bells, drum, horns
from engine.ganakagok.views import Ice

DRIP_PITCHES = (880, 988, 1175, 1319, 1480, 1760)  # in the key of the cues


def _gust(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(2.8, 4.2, 2)
    pitch = chance.uniform(180, 330)
    return [Rush(0, (pitch, pitch * chance.uniform(1.2, 1.8), pitch), 420, swells, fades)]


def _howl(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(1.8, 3.2, 2)
    pitches = chance.uniform(380, 620) * chance.uniform(0.9, 1.1, 5) * (0.8, 1, 1.25, 1.05, 0.8)
    return [
        Rush(0, tuple(pitches), 35, swells, fades),
        Rush(0, tuple(pitches * 1.5), 120, swells, fades, 0.3),
    ]


def _drip(chance: Generator) -> list[Note]:
    pitch = chance.choice(DRIP_PITCHES)
    return [Chime(0, pitch, 0.35), Chime(chance.uniform(0.15, 0.3), pitch, 0.6, 0.2)]


def _daylight(showing: Showing) -> float:
    return cast(Ice, showing.outlook.scene).daylight


BED = (
    Strand(_gust, lambda showing: Pace(1 - 0.75 * _daylight(showing), 2.4)),
    Strand(_howl, lambda showing: Pace(0.55 - 0.7 * _daylight(showing), 9), wavers=0.6),
    Strand(_drip, lambda showing: Pace(0.5 * _daylight(showing) - 0.25, 5), wavers=0.8),
)

_WELL = Effect((*bells((587, 740, 880, 1175), 0.11, 1.8),))
_ILL = Effect((*horns((294, 233, 196), 0.28, 1.5), *drum(73, 0.9)))
_LAMENT = Effect((*drum(65, 1.4), *horns((440, 349, 294, 220), 0.6, 2.6, start=0.3)))

CUES = {
    "success": _WELL,
    "failure": _ILL,
    "stasis": Effect((*bells((440, 440), 0.3, 0.9),)),
    "died": _LAMENT,
    "love-died": _LAMENT,
    "stage": Effect(
        (*drum(73, 1), *drum(73, 1, 0.45), *horns((147, 220, 294), 0.45, 3.5, start=0.9))
    ),
    "sunrise": Effect(
        (
            *horns((147, 220, 294, 370, 440), 0.5, 5),
            *bells((880, 1175, 1480, 1760), 0.3, 2.5, start=2.2),
        )
    ),
    "world-fate": Effect((*drum(55, 2), *horns((110, 165, 220), 0.1, 4))),
}
