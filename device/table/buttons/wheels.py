"""Every ask as one or more wheels, which Minus and Plus turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.asks import (
    RANKS,
    SUITS,
    AnyDice,
    Ask,
    Card,
    Choice,
    Dice,
    Number,
    Sheet,
    Text,
    Toggle,
)
from engine.core.dice import DIE_KINDS

SPELL = "\0spell"  # on a text's wheel, the way to letters of one's own
SHORT_RANGE = 30  # a blank wheel with fewer numbers, such as a total, starts in the middle


@dataclass
class Wheel:
    """One value out of several. `wording` puts a value into words."""

    label: str
    values: Sequence[Any]
    value: Any  # None is blank
    wording: Callable[[Any], str] = str
    wraps: bool = True

    @property
    def text(self) -> str:
        return "–" if self.value is None else self.wording(self.value)

    def turn(self, by: int) -> None:
        count = len(self.values)
        if self.value in self.values:
            index = self.values.index(self.value) + by
            index = index % count if self.wraps else min(max(index, 0), count - 1)
        elif self.wraps:
            index = 0 if by > 0 else -1
        else:
            index = count // 2 if count < SHORT_RANGE else 0
        self.value = self.values[index]


def wheels(ask: Ask, start: Any = None) -> list[Wheel]:
    """`start` takes the place of the ask's own value."""
    value: Any = ask.value if start is None else start
    match ask:
        case Choice():
            return [Wheel(ask.label, ask.allowed, value, ask.tell)]
        case Toggle():
            return [Wheel(ask.label, (False, True), value, lambda on: "Yes" if on else "No")]
        case Number():
            return [Wheel(ask.label, range(ask.low, ask.high + 1), value, wraps=False)]
        case Sheet():
            return [Wheel(ask.label, range(101), value, ask.tell, wraps=False)]
        case Text():
            choices = list(dict.fromkeys((value, *ask.suggestions, SPELL)))
            return [
                Wheel(ask.label, choices, value, lambda t: "Spell it…" if t == SPELL else t or "–")
            ]
        case Dice():
            faces = [*(value or ()), *[None] * ask.count][: ask.count]
            return [Wheel(f"Die {n}", ask.die.faces, f) for n, f in enumerate(faces, 1)]
        case AnyDice():
            return [_die_wheel(kind, face) for kind, face in value or ()]
        case Card():
            rank, suit = (value[:-1], value[-1]) if value else (None, next(iter(SUITS)))
            return [
                Wheel("Rank", RANKS, rank),
                Wheel("Suit", list(SUITS), suit, lambda s: SUITS[s].title()),
            ]


def _die_wheel(kind: str, face: int) -> Wheel:
    die = DIE_KINDS[kind]
    faces = [(kind, other) for other in die.faces]
    return Wheel(kind, faces, (kind, face), lambda pair: die.label(pair[1]))


def reading(ask: Ask, turned: list[Wheel]) -> Any:
    """The answer that the wheels spell, or None while it is incomplete."""
    values = [wheel.value for wheel in turned]
    if isinstance(ask, Dice):
        faces = tuple(face for face in values if face is not None)
        return faces if len(faces) == ask.count or (faces and ask.how == "batch") else None
    if isinstance(ask, AnyDice):
        return tuple(values) or None
    if None in values or SPELL in values:
        return None
    return "".join(values) if isinstance(ask, Card) else values[0]
