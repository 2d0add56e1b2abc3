"""What the buttons are doing now, as data for the screen."""

from dataclasses import dataclass, field
from typing import Literal

from device.table.buttons.names import Button


@dataclass(frozen=True)
class Cell:
    label: str
    text: str
    focused: bool = False
    doubted: bool = False


@dataclass(frozen=True)
class Face:
    title: str
    hint: str = ""
    cells: tuple[Cell, ...] = ()  # in a row
    items: tuple[Cell, ...] = ()  # in a list, over the scene
    picture: bytes | None = None  # a JPEG of what is in doubt
    backdrop: Literal["scene", "aiming", "joining", "overview"] = "scene"
    lights: frozenset[str] | None = None  # in place of the game's
    captions: dict[Button, str] = field(default_factory=dict)
