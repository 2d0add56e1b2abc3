"""All that the buttons are told about the table."""

from dataclasses import dataclass
from typing import Any

from engine.core.game import Game
from engine.core.prompts import Prompt


@dataclass(frozen=True)
class Situation:
    """The open prompts, and where the game in front has got to."""

    prompts: tuple[Prompt, ...] = ()
    undoes: str | None = None  # what Back would take back
    offers_held_throw: bool = False  # which Back drops first
    camera_works: bool = False
    teaching: bool = True
    rules: Game[Any] | None = None
    game: int = 0  # its number in the saves
    step: int = 0  # how many steps have led here
    turned_dial: bool = False  # whether the last of them only turned a dial
    recap: tuple[str, ...] = ()  # while the game has not moved since an earlier day
