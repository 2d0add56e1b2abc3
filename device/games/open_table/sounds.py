"""The sound of each place where an open table may be set."""

from collections.abc import Callable
from typing import cast

from numpy.random import Generator

from device.games.public import (
    FAILURE,
    SUCCESS,
    THREE_BELLS,
    THUD,
    Chime,
    Effect,
    Note,
    Pace,
    Rush,
    Showing,
    Strand,
    bells,
    horns,
)
from engine.open_table.ruleset import Backdrop
from engine.open_table.views import Tabletop

DRONE_PITCHES = (131, 147, 196, 220, 294)  # any of them go together


def _flames(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(2.5, 3.5, 2)
    return [Rush(0, tuple(chance.uniform(110, 220, 6)), 240, swells, fades)]


def _crackles(chance: Generator) -> list[Note]:
    return [
        Rush(start, (chance.uniform(1400, 3200),), 3000, 0.002, 0.02, chance.uniform(0.2, 1))
        for start in chance.uniform(0, 2, chance.integers(2, 7))
    ]


def _leaves(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(2.8, 4.2, 2)
    return [Rush(0, tuple(chance.uniform(700, 1500, 4)), 1800, swells, fades)]


def _owl(chance: Generator) -> list[Note]:
    pitch = chance.uniform(340, 420)
    again = chance.uniform(0.6, 0.9)
    return [Chime(0, pitch, 0.6, swells=0.1), Chime(again, pitch * 0.94, 1.2, swells=0.2)]


def _rain(chance: Generator) -> list[Note]:
    swells, fades = chance.uniform(3, 4, 2)
    return [
        Rush(0, (chance.uniform(2200, 3000),), 4000, swells, fades),
        Rush(0, tuple(chance.uniform(90, 160, 3)), 160, swells, fades, 0.6),
    ]


def _wave(chance: Generator) -> list[Note]:
    gathers = chance.uniform(2.2, 3.4)
    return [
        Rush(0, (120, 280, 150), 420, gathers, 3.5),
        Rush(gathers - 0.6, (900, 1800), 2200, 0.9, chance.uniform(2.5, 4), 0.35),
    ]


def _drone(chance: Generator) -> list[Note]:
    return horns([chance.choice(DRONE_PITCHES)], 0, chance.uniform(9, 13))


def _in(place: Backdrop, level: float, seconds: float) -> Callable[[Showing], Pace]:
    """Return the pace of a strand that is heard in only one place."""

    def pace(showing: Showing) -> Pace:
        is_there = cast(Tabletop, showing.outlook.scene).backdrop == place
        return Pace(level, seconds) if is_there else Pace(0, 1)

    return pace


BED = (
    Strand(_flames, _in("hearth", 0.35, 2.2)),
    Strand(_crackles, _in("hearth", 0.5, 2.5), wavers=0.7),
    Strand(_leaves, _in("forest", 0.25, 3)),
    Strand(_owl, _in("forest", 0.25, 40), wavers=0.7),
    Strand(_rain, _in("city", 0.22, 2.2), wavers=0.2),
    Strand(_wave, _in("sea", 0.45, 4)),
    Strand(_drone, _in("stars", 0.25, 3.5)),
)

CUES = {
    "success": SUCCESS,
    "failure": FAILURE,
    "full": THUD,
    "time up": THREE_BELLS,
    "order": Effect((*horns((196, 294), 0.25, 1.4),)),
    "ended": Effect((*bells((587, 494, 392), 0.4, 2.5),)),
}
