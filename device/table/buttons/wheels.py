"""Every ask as one or more wheels, which Minus and Plus turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.core.asks import (
    JOKER,
    RANKS,
    SUITS,
    AnyDice,
    Ask,
    Card,
    Choice,
    Dice,
    Number,
    Several,
    Sheet,
    Text,
    Toggle,
)

# Values that no answer can have.
SPELL = "\0spell"
ALL = "\0all"
GO_ON = "\0go on"

SHORT_RANGE = 30  # a blank wheel with fewer numbers, such as a total, starts in the middle
WIDE_RANGE = 61  # one with more numbers can also go by tens


@dataclass(frozen=True)
class Wheel:
    """One value out of several. Where several are chosen, `value` is the one that is lit."""

    ask: Ask
    label: str
    values: Sequence[Any]
    value: Any  # None is blank
    wording: Callable[[Any], str] = str
    ticked: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The value in words."""
        if isinstance(self.ask, Several):
            return self.ask.tell(self.ticked)
        return "–" if self.value is None else self.wording(self.value)

    @property
    def counts(self) -> bool:
        """Whether it holds an amount, which stops at its ends where other wheels go round."""
        return isinstance(self.ask, Number | Sheet)

    @property
    def is_wide(self) -> bool:
        """Whether it holds so many numbers that it can go by tens."""
        return self.counts and len(self.values) > WIDE_RANGE

    def turned(self, by: int) -> "Wheel":
        """Return it so many values on. A blank wheel takes its first value."""
        count = len(self.values)
        if not self.counts:
            unset = self.value not in self.values
            index = min(by, 0) if unset else self.values.index(self.value) + by
            return replace(self, value=self.values[index % count])
        if self.value is not None:
            wanted = self.value + by
        elif count < SHORT_RANGE:
            wanted = self.values[count // 2]
        else:
            wanted = by
        return replace(self, value=min(max(wanted, self.values[0]), self.values[-1]))


def wheels(ask: Ask, asks: Sequence[Ask]) -> list[Wheel]:
    """Return the wheels for one of a form's asks."""
    match ask:
        case Choice():
            return [Wheel(ask, ask.label, ask.allowed, ask.value, ask.tell)]
        case Several():
            return [_ticking_wheel(ask, is_last=ask is asks[-1])]
        case Toggle():
            return [Wheel(ask, ask.label, (False, True), ask.value, _yes_or_no)]
        case Number():
            return [Wheel(ask, ask.label, range(ask.low, ask.high + 1), ask.value)]
        case Sheet():
            return [Wheel(ask, ask.label, range(101), ask.value, ask.tell)]
        case Text():
            start = ask.value if ask.value or ask.optional else next(iter(ask.suggestions), "")
            choices = tuple(dict.fromkeys((start, *ask.suggestions, SPELL)))
            return [Wheel(ask, ask.label, choices, start, _text_in_words)]
        case Dice():
            return _dice_wheels(ask, is_named=sum(isinstance(one, Dice) for one in asks) > 1)
        case AnyDice():
            return []  # only the camera answers it
        case Card():
            return _card_wheels(ask)


def value_of(ask: Ask, turned: Sequence[Wheel]) -> Any:
    """Return the value that an ask's wheels show, or None while any that it needs is blank."""
    values = [wheel.value for wheel in turned]
    if isinstance(ask, Dice):
        faces = tuple(face for face in values if face is not None)
        needed = 1 if ask.how == "batch" else ask.count
        return faces if len(faces) >= needed else None
    if isinstance(ask, Several):
        return turned[0].ticked if len(turned[0].ticked) >= ask.least else None
    if not values or None in values or SPELL in values:
        return None
    if isinstance(ask, Card):
        return JOKER if JOKER in values else "".join(values)
    return values[0]


def _dice_wheels(ask: Dice, is_named: bool) -> list[Wheel]:
    labels = [f"{ask.label if is_named else 'Die'} {n + 1}" for n in range(ask.count)]
    if is_named and ask.count == 1:
        labels = [ask.label]
    known = dict(enumerate(ask.value or ()))
    die = ask.die
    return [Wheel(ask, label, die.faces, known.get(n), die.label) for n, label in enumerate(labels)]


def _ticking_wheel(ask: Several, is_last: bool) -> Wheel:
    """It needs a row that goes on, unless nothing follows it."""
    rows = dict(ask.options)
    if len(rows) > 2 and (ask.most is None or ask.most >= len(rows)):
        rows[ALL] = "All"
    if not is_last or not rows:
        rows[GO_ON] = "Go on"
    return Wheel(ask, ask.label, tuple(rows), next(iter(rows)), rows.__getitem__, ask.value)


def _card_wheels(ask: Card) -> list[Wheel]:
    """A joker is one more rank, and its suit means nothing."""
    suits = list(SUITS)
    rank = ask.value
    suit = suits[0]
    if ask.value and ask.value != JOKER:
        rank, suit = ask.value[:-1], ask.value[-1]
    return [
        Wheel(ask, "Rank", (*RANKS, JOKER) if ask.jokers else RANKS, rank, str.title),
        Wheel(ask, "Suit", suits, suit, lambda letter: SUITS[letter].title()),
    ]


def _yes_or_no(on: bool) -> str:
    return "Yes" if on else "No"


def _text_in_words(text: str) -> str:
    if text == SPELL:
        return "Spell it…"
    return text or "–"
