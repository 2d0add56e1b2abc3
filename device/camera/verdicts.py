"""What a sight of the table can mean for the open prompts."""

from dataclasses import dataclass, field
from typing import TypeAlias

from engine.core.asks import Value
from engine.core.prompts import Prompt


@dataclass(frozen=True)
class Reading:
    prompt: Prompt
    value: Value


@dataclass(frozen=True)
class Query:
    """A best guess, for the table to accept or correct."""

    prompt: Prompt
    value: Value
    title: str
    hint: str
    doubts: dict[int, bytes | None] = field(default_factory=dict)  # by wheel, each with a picture

    @property
    def gist(self) -> object:
        """What stays the same from one look at the same dice to the next."""
        return self.prompt.id, self.value, self.title, tuple(self.doubts)


@dataclass(frozen=True)
class Remark:
    text: str


@dataclass(frozen=True)
class TakeBack:
    """The card that made the last step has moved on."""


Verdict: TypeAlias = Reading | Query | Remark | TakeBack
