"""What a cue does in the room, and the instruments that the games' cues are played on."""

from collections.abc import Iterable
from dataclasses import dataclass

from device.screen.synthesis import Chime, Note, Rush

# Each overtone's pitch, how long it rings and its level, as shares of the note's own.
BELL = ((1, 1, 1), (2, 0.6, 0.4), (2.76, 0.35, 0.25), (5.4, 0.15, 0.1))
HORN = ((1, 1, 1), (1.004, 1, 0.5), (2, 0.9, 0.6), (3, 0.7, 0.35), (4, 0.5, 0.15))
DRUM = ((1, 1, 1), (1.59, 0.7, 0.7), (2.14, 0.5, 0.6), (2.92, 0.35, 0.45), (4.15, 0.2, 0.25))


@dataclass(frozen=True)
class Effect:
    """A sound, made of chimes and rushes, and whether the ladder of LEDs flashes with it."""

    sound: tuple[Note, ...] = ()
    flashes: bool = False


def bells(pitches: Iterable[float], apart: float, rings: float, start: float = 0) -> list[Note]:
    """Return bells that are struck one after another."""
    return [
        Chime(start + nth * apart, hertz * pitch, rings * length, level)
        for nth, hertz in enumerate(pitches)
        for pitch, length, level in BELL
    ]


def horns(pitches: Iterable[float], apart: float, rings: float, start: float = 0) -> list[Note]:
    """Return soft, swelling notes that come in one after another."""
    return [
        Chime(start + nth * apart, hertz * pitch, rings * length, level * 2, swells=rings / 5)
        for nth, hertz in enumerate(pitches)
        for pitch, length, level in HORN
    ]


def drum(hertz: float, rings: float, start: float = 0, level: float = 1) -> list[Note]:
    """Return one beat. Its overtones carry it on a speaker that is too small for its pitch."""
    skin = [
        Chime(start, hertz * pitch, rings * length, share * level, swells=0.008)
        for pitch, length, share in DRUM
    ]
    return [*skin, Rush(start, (hertz * 4,), 300, 0.006, 0.06, level * 0.3)]


THUD = Effect((Chime(0, 98, 0.5), Chime(0, 139, 0.4), Chime(0.02, 208, 0.2)), flashes=True)
THREE_BELLS = Effect(
    tuple(Chime(toll * 1.1, hertz, 2.0) for toll in range(3) for hertz in (110, 220, 263, 330))
)
# In every game, success rises and is bright, and failure falls and is dull.
SUCCESS = Effect((*bells((392, 494, 587, 784), 0.08, 1.0),))
FAILURE = Effect((*horns((233, 165), 0.22, 0.9),))

# The cues that a plain `Game` may use, having no bundle in which to name its own.
PLAIN_GAME_CUES = {"harm": THUD, "midnight": THREE_BELLS, "success": SUCCESS, "failure": FAILURE}
