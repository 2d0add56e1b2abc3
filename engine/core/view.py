"""What one viewer is shown."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.core.moment import Countdown
from engine.core.prompts import Prompt

Cue: TypeAlias = Literal["harm", "midnight"]  # a step worth a sound and a flash


@dataclass(frozen=True)
class Seat:
    id: str
    name: str


@dataclass(frozen=True)
class Panel:
    """A block of a phone's page. A secret one shows only while it is pressed."""

    title: str
    rows: tuple[tuple[str, str], ...]
    secret: bool = False


@dataclass(frozen=True)
class Lights:
    verdict: bool | None = None  # Yes or No
    ladder: tuple[int, ...] = ()  # the rungs that are lit, from 1 to 4


@dataclass(frozen=True)
class Outlook:
    """What the whole room may know. `scene` is the game's own type, for its own screen."""

    headline: str
    scene: object
    seats: tuple[Seat, ...]
    lights: Lights
    countdown: Countdown | None = None
    timed: bool = False  # a countdown is running or about to be set, so the time must be right
    gathering: bool = False  # people are still taking their seats
    over: bool = False


@dataclass(frozen=True)
class View:
    game: str
    outlook: Outlook
    news: tuple[str, ...]
    prompts: tuple[Prompt, ...]
    panels: tuple[Panel, ...]
