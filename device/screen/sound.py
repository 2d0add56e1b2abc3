"""A few short sounds, made from sine waves. A missing sound device is no error."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import numpy as np
import pygame


class Chime(NamedTuple):
    """One note: when it starts and how long it rings are in seconds."""

    start: float
    hertz: float
    rings: float


RATE = 22_050
RETRY_SECONDS = 30.0
# Each note is a start, a pitch and how long it rings, in seconds and hertz.
TUNES = {
    "reading": [(0, 660, 0.12), (0.07, 990, 0.2)],
    "doubt": [(0, 440, 0.2), (0.16, 494, 0.3)],
    "harm": [(0, 98, 0.5), (0, 139, 0.4), (0.02, 208, 0.2)],
    "last minute": [(beat * 0.35, 330, 0.4) for beat in range(3)],
    "midnight": [(toll * 1.1, pitch, 2.0) for toll in range(3) for pitch in (110, 220, 263, 330)],
}


def samples(cue: str) -> bytes:
    notes = TUNES[cue]
    time = np.arange(int(RATE * max(start + ring for start, _, ring in notes))) / RATE
    wave = np.zeros_like(time)
    for start, pitch, ring in notes:
        age = np.maximum(time - start, 0)
        wave += np.sin(2 * np.pi * pitch * age) * np.minimum(age * 200, 1) * np.exp(-6 * age / ring)
    return bytes((wave / np.abs(wave).max() * 14_000).astype(np.int16).tobytes())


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
    `problem` says why there is no sound.
    """

    def __init__(self, device: str = "") -> None:
        if device:
            os.environ["AUDIODEV"] = device  # SDL takes an ALSA name in no other way
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._retry_at = 0.0
        self.problem = ""
        self._open()

    def play(self, cue: str) -> None:
        if self.problem and monotonic() >= self._retry_at:
            self._retry_at = monotonic() + RETRY_SECONDS
            self._open()
        if cue in self._sounds:
            self._sounds[cue].play()

    def _open(self) -> None:
        try:
            with _hushed():
                pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
            self._sounds = {cue: pygame.mixer.Sound(buffer=samples(cue)) for cue in TUNES}
            self.problem = ""
        except (pygame.error, NotImplementedError) as error:
            self.problem = str(error)
