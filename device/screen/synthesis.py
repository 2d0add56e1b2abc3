"""Sound from numbers: every cue and every grain of a bed is a handful of chimes and rushes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Wave: TypeAlias = NDArray[np.float64]
Samples: TypeAlias = NDArray[np.int16]

RATE = 22_050
LOUDEST = 14_000  # leaves room for the volume to be turned up, and for a bed under a cue
RELEASE_SECONDS = 0.02


@dataclass(frozen=True)
class Chime:
    """One note. When it starts, how long it rings and how long it swells are in seconds."""

    start: float
    hertz: float
    rings: float
    level: float = 1.0  # beside the other notes of its sound
    swells: float = 0.005

    def __post_init__(self) -> None:
        if self.start < 0 or self.hertz < 20 or self.rings < 0.01:
            raise ValueError("A chime needs a start of 0 or more, 20 Hz and 0.01 s to ring.")
        if self.level <= 0 or self.swells <= 0:
            raise ValueError("A chime needs some level, and some time to swell.")

    def wave(self, chance: np.random.Generator) -> Wave:
        """Return the note alone, which is the same each time."""
        age = np.arange(int(RATE * self.rings)) / RATE
        attack = np.minimum(age / self.swells, 1)
        release = np.minimum(age[::-1] / RELEASE_SECONDS, 1)
        loudness = attack * release * np.exp(-6 * age / self.rings)
        wave: Wave = np.sin(2 * np.pi * self.hertz * age) * loudness * self.level
        return wave


@dataclass(frozen=True)
class Rush:
    """Noise that swells and dies away, as wind, water and fire do. Times are in seconds.

    Its pitch glides through the values of `hertz`. `breadth` is in hertz too: 20 whistles, and
    2,000 hisses.
    """

    start: float
    hertz: tuple[float, ...]
    breadth: float
    swells: float
    fades: float
    level: float = 1.0

    def __post_init__(self) -> None:
        if self.start < 0 or not self.hertz or min(self.breadth, self.level) <= 0:
            raise ValueError("A rush needs a start of 0 or more, a pitch, a breadth and a level.")
        if min(self.swells, self.fades) < 0.001:
            raise ValueError("A rush needs 0.001 s to swell, and as long to fade.")

    def wave(self, chance: np.random.Generator) -> Wave:
        """Return the rush alone, which is different each time."""
        lasts = self.swells + self.fades
        age = np.arange(int(RATE * lasts)) / RATE
        pitch = np.interp(age, np.linspace(0, lasts, len(self.hertz)), self.hertz)
        phase = 2 * np.pi * np.cumsum(pitch) / RATE
        # A tone whose strength and phase wander at random is a band of noise, with no filter.
        knots = np.arange(int(lasts * self.breadth) + 2) / self.breadth
        noise = np.sin(phase) * np.interp(age, knots, chance.normal(size=len(knots)))
        noise += np.cos(phase) * np.interp(age, knots, chance.normal(size=len(knots)))
        arc = np.interp(age, (0, self.swells, lasts), (0, np.pi / 2, np.pi))
        return np.asarray(noise * np.sin(arc) ** 2 * self.level / 2, np.float64)


Note: TypeAlias = Chime | Rush


def samples(notes: Sequence[Note], chance: np.random.Generator | None = None) -> Samples:
    """Return the notes as one 16-bit mono sound, whose peak is `LOUDEST`."""
    chance = chance or np.random.default_rng(0)
    waves = [(int(note.start * RATE), note.wave(chance)) for note in notes]
    whole = np.zeros(max(start + len(wave) for start, wave in waves))
    for start, wave in waves:
        whole[start : start + len(wave)] += wave
    return np.asarray(whole / np.abs(whole).max() * LOUDEST, np.int16)
