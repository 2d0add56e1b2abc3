"""What passes between the table and the camera's process. Never a full frame."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from device.table.readings.messages import Gesture as Gesture

FRAMES_A_SECOND = 14  # a Camera Module 3 at full resolution

How: TypeAlias = Literal["first", "moved", "tumbled", "shown", "asked"]
Activity: TypeAlias = Literal["off", "waiting", "hand", "moving", "reading"]


@dataclass(frozen=True)
class Status:
    activity: Activity
    tumbled: bool = False
    problem: str = ""


@dataclass(frozen=True)
class SeenDie:
    """Lengths are in millimetres on the mat, or without one in 800ths of the frame's width."""

    sides: int
    value: int
    sure: bool
    x: float
    y: float
    size: float
    on_left: bool = False
    picture: bytes | None = field(default=None, compare=False)


@dataclass(frozen=True)
class SeenCard:
    card: str
    sure: bool
    x: float
    y: float
    zone: str | None = None
    covered: bool = False
    picture: bytes | None = field(default=None, compare=False)


@dataclass(frozen=True)
class SeenSheet:
    blanks_percent: float
    page_percent: float
    sure: bool
    diagram: bytes


@dataclass(frozen=True)
class Sight:
    """The table at rest."""

    dice: tuple[SeenDie, ...] = ()
    cards: tuple[SeenCard, ...] = ()
    sheet: SeenSheet | None = None
    # first: what lay there already. shown: a photo. asked: a look that someone asked for.
    how: How = "moved"
    # For the bench: when the last moving frame came, by the monotonic clock, and each step since.
    stilled: float = field(default=0.0, compare=False)
    seconds: dict[str, float] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Preview:
    """A JPEG for the window or the aiming screen, and the part of the frame that it shows."""

    kind: Literal["live", "dice"]
    jpeg: bytes
    part: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, top, width, height, as shares
    advice: tuple[str, ...] = ()


@dataclass(frozen=True)
class Wants:
    cards: bool = False
    sheet: bool = False
    preview: bool = False
    aiming: bool = False


@dataclass(frozen=True)
class LookNow:
    save_to: Path | None = None  # a diagnostic capture; no frame is stored otherwise


Report: TypeAlias = Status | Sight | Preview
Order: TypeAlias = Wants | LookNow | Gesture
