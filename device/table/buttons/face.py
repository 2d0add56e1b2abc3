"""What the buttons are doing now, as data for the screen."""

from dataclasses import dataclass, field
from typing import Literal

from device.table.buttons.names import Button


@dataclass(frozen=True)
class Cell:
    """A wheel with its value in `text`, or one entry of a list with a short mark or cost."""

    label: str
    text: str
    focused: bool = False
    doubted: bool = False
    detail: str = ""  # what choosing it would do
    on: str = ""  # the id of the piece that it concerns


@dataclass(frozen=True)
class Face:
    """The question that is being put, and what each button would do about it."""

    title: str
    hint: str = ""
    cells: tuple[Cell, ...] = ()  # in a row
    items: tuple[Cell, ...] = ()  # a menu or a Choice's options, listed beside the scene
    picture: bytes | None = None  # a JPEG of what is in doubt
    backdrop: Literal["scene", "aiming", "joining", "overview"] = "scene"
    lights: frozenset[str] | None = None  # in place of the game's
    captions: dict[Button, str] = field(default_factory=dict)
    lines: tuple[Cell, ...] = ()  # the actions at hand, listed likewise; maybe none is focused
    on: str = ""  # the id of the piece that the question concerns
    why: str = ""
    story: str = ""  # what to say or imagine first
    terms: tuple[tuple[str, str], ...] = ()  # each word, and what it means
    page: tuple[str, ...] = ()  # paragraphs to read, such as help, in place of the scene
