"""What a cue does in the room."""

from dataclasses import dataclass

from device.screen.sound import Chime


@dataclass(frozen=True)
class Effect:
    """A sound, made of chimes, and whether the ladder of LEDs flashes with it."""

    sound: tuple[Chime, ...] = ()
    flashes: bool = False


THUD = Effect((Chime(0, 98, 0.5), Chime(0, 139, 0.4), Chime(0.02, 208, 0.2)), flashes=True)
THREE_BELLS = Effect(
    tuple(Chime(toll * 1.1, hertz, 2.0) for toll in range(3) for hertz in (110, 220, 263, 330))
)

# The cues that a plain `Game` may use, having no bundle in which to name its own.
PLAIN_GAME_CUES = {"harm": THUD, "midnight": THREE_BELLS}
