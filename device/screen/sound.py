"""A few short sounds, made from sine waves. A missing sound device is no error."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TypeAlias

import numpy as np
import pygame

from device.table.signals import DOUBT, LAST_MINUTE, READING
from device.table.view import Cue


@dataclass(frozen=True)
class Chime:
    """One note: when it starts and how long it rings are in seconds."""

    start: float
    hertz: float
    rings: float

    def __post_init__(self) -> None:
        if self.start < 0 or self.hertz < 20 or self.rings < 0.01:
            raise ValueError("A chime needs a start of 0 or more, 20 Hz and 0.01 s to ring.")


Sounds: TypeAlias = Mapping[Cue, Sequence[Chime]]

RATE = 22_050
LOUDEST = 14_000
RETRY_SECONDS = 30.0
TABLE_SOUNDS: Sounds = {
    READING: (Chime(0, 660, 0.12), Chime(0.07, 990, 0.2)),
    DOUBT: (Chime(0, 440, 0.2), Chime(0.16, 494, 0.3)),
    LAST_MINUTE: tuple(Chime(beat * 0.35, 330, 0.4) for beat in range(3)),
}


def samples(chimes: Sequence[Chime]) -> bytes:
    """Return the chimes as 16-bit mono sound."""
    time = np.arange(int(RATE * max(chime.start + chime.rings for chime in chimes))) / RATE
    wave = np.zeros_like(time)
    for chime in chimes:
        age = np.maximum(time - chime.start, 0)
        attack = np.minimum(age * 200, 1)
        wave += np.sin(2 * np.pi * chime.hertz * age) * attack * np.exp(-6 * age / chime.rings)
    return bytes((wave / np.abs(wave).max() * LOUDEST).astype(np.int16).tobytes())


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints straight to standard error."""
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


class Speaker:
    """Plays cues through the ALSA device of that name, or else the system's default.

    HDMI sound may not be ready at boot, so a device that fails is tried again when a cue is due.
    `problem` says why there is no sound. `game_sounds` are played as well as the table's own.
    """

    def __init__(self, device: str = "", game_sounds: Sounds | None = None) -> None:
        if device:
            os.environ["AUDIODEV"] = device  # SDL takes an ALSA name in no other way
        self._chimes = {**TABLE_SOUNDS, **(game_sounds or {})}
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        self._retry_at = 0.0
        self.problem = ""
        self._open()

    def play(self, cue: Cue) -> None:
        """Start a cue's sound, if it has one."""
        if self.problem and monotonic() >= self._retry_at:
            self._retry_at = monotonic() + RETRY_SECONDS
            self._open()
        if cue in self._sounds:
            self._sounds[cue].play()

    def _open(self) -> None:
        try:
            with _hushed():
                pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
            self._sounds = {
                cue: pygame.mixer.Sound(buffer=samples(chimes))
                for cue, chimes in self._chimes.items()
            }
            self.problem = ""
        except (pygame.error, NotImplementedError) as error:
            self.problem = str(error)
