"""The kinds of thing a game can ask for. Each one checks its own answers."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.core.dice import DIE_KINDS, UNITS, DieKind, die_with, labels
from engine.core.errors import Refusal

Faces: TypeAlias = tuple[tuple[str, int], ...]  # each die's kind and value
Value: TypeAlias = bool | int | str | tuple[int, ...] | tuple[str, ...] | Faces

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "joker"
NAME_LENGTH = 40
MOST_AT_ONCE = 60  # dice in one throw
ANY_ZONE = "any"  # for a card that may be laid anywhere on the mat
# Overrides, embeddings and isolates, which would turn round the words that follow a name.
REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
INVISIBLE = ("Cf", "Mn", "Me", "Zs")  # Unicode's categories of what shows nothing by itself
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that are drawn empty


class _Ask(Struct, frozen=True, tag=str.lower):
    """What every ask has.

    Each kind adds a `value` that its form starts with, where None leaves it blank, and a `check`
    that returns an answer in its proper form or raises a `Refusal`.
    """

    label: str

    def tell(self, value: Value) -> str:
        """Put a checked answer into words."""
        return str(value)


def _whole(label: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Refusal(f"{label} must be a whole number from {low} to {high}.")
    return value


class Choice(_Ask, frozen=True):
    """One of several options. The answer is its key."""

    options: tuple[tuple[str, str], ...]  # each a key and its wording
    value: str | None = None
    barred: tuple[tuple[str, str], ...] = ()  # keys that are shown greyed, and why
    details: tuple[tuple[str, str], ...] = ()  # keys, and what choosing each would do

    @classmethod
    def of(
        cls,
        label: str,
        options: Mapping[str, str] | Sequence[str] | Iterator[str],
        value: str | None = None,
        details: Mapping[str, str] | None = None,
    ) -> "Choice":
        """Return a choice that starts on `value` if that is an option, or else on the first."""
        wording = options if isinstance(options, Mapping) else {key: key for key in options}
        start = value if value in wording else next(iter(wording))
        explained = tuple(pair for pair in (details or {}).items() if pair[0] in wording)
        return cls(label, tuple(wording.items()), start, details=explained)

    @property
    def allowed(self) -> list[str]:
        """The keys that may be chosen."""
        barred = dict(self.barred)
        return [key for key, _ in self.options if key not in barred]

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in dict(self.options):
            raise Refusal(f"{self.label} must be one of the choices offered.")
        if reason := dict(self.barred).get(value):
            raise Refusal(reason)
        return value

    def tell(self, value: Value) -> str:
        return dict(self.options)[str(value)]


class Several(_Ask, frozen=True):
    """Any of several options, such as people. The answer is their keys, in the options' order."""

    options: tuple[tuple[str, str], ...]  # each a key and its wording
    value: tuple[str, ...] = ()
    least: int = 1
    most: int | None = None

    def check(self, value: object) -> tuple[str, ...]:
        keys = [key for key, _ in self.options]
        if not isinstance(value, tuple | list) or any(key not in keys for key in value):
            raise Refusal(f"{self.label} must be among the choices offered.")
        chosen = tuple(key for key in keys if key in value)
        if len(chosen) < self.least:
            raise Refusal(f"{self.label}: choose at least {self.least}.")
        if self.most is not None and len(chosen) > self.most:
            raise Refusal(f"{self.label}: choose {self.most} at most.")
        return chosen

    def tell(self, value: Value) -> str:
        assert isinstance(value, tuple)
        return ", ".join(wording for key, wording in self.options if key in value) or "none"


class Toggle(_Ask, frozen=True):
    """Yes or no."""

    value: bool = False

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Refusal(f"{self.label} must be yes or no.")
        return value

    def tell(self, value: Value) -> str:
        return "yes" if value else "no"


class Number(_Ask, frozen=True):
    """A whole number from `low` to `high`."""

    low: int
    high: int
    value: int | None = None

    def check(self, value: object) -> int:
        if type(value) is int and value == self.value:
            return value  # play can carry a total past the range that may be typed
        return _whole(self.label, value, self.low, self.high)


class Text(_Ask, frozen=True):
    """One line of words. `suggestions` spare the buttons from spelling."""

    value: str = ""
    suggestions: tuple[str, ...] = ()
    longest: int = NAME_LENGTH
    optional: bool = False
    remembered: bool = False  # a person's name, to be suggested again on other evenings

    def check(self, value: object) -> str:
        if not isinstance(value, str):
            raise Refusal(f"{self.label} must be text.")
        text = unicodedata.normalize("NFC", " ".join(REORDERING.sub("", value).split()))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise Refusal(f"{self.label} holds a character that cannot be shown.")
        if len(text) > self.longest:
            raise Refusal(f"{self.label} can be {self.longest} characters at most.")
        if all(unicodedata.category(letter) in INVISIBLE or letter in BLANKS for letter in text):
            text = ""
        if not text and not self.optional:
            raise Refusal(f"{self.label} cannot be empty.")
        return text


def note(label: str, value: str = "") -> Text:
    """Return an ask for free text, which may be left empty."""
    return Text(label, value, longest=200, optional=True)


class Dice(_Ask, frozen=True):
    """So many dice of one kind. `how` says what the camera waits for.

    throw:  all of them, freshly thrown
    batch:  the same, but the table may bank fewer
    halves: thrown side by side; the left half of the tray comes first
    pairs:  thrown by one hand, and taken from left to right as they lie
    lying:  the dice of `value`, whenever hands have turned some
    """

    sides: int
    count: int
    how: Literal["throw", "batch", "halves", "pairs", "lying"] = "throw"
    value: tuple[int, ...] | None = None
    kind: str = ""  # for a tens die or a Fate die, which its sides do not tell from others
    units: bool = False  # it is a percentile roll's d10, whose 10 is a 0

    @property
    def die(self) -> DieKind:
        """The kind of die that is asked for."""
        if self.units:
            return UNITS
        return DIE_KINDS[self.kind] if self.kind else die_with(self.sides)

    def check(self, value: object) -> tuple[int, ...]:
        die = self.die
        least = 1 if self.how == "batch" else self.count
        if not isinstance(value, tuple | list) or not least <= len(value) <= self.count:
            raise Refusal(f"{self.label} needs {self.count} {die.name}.")
        return tuple(_whole(f"A {die.name}", face, die.faces[0], die.faces[-1]) for face in value)

    def tell(self, value: Value) -> str:
        return " ".join(map(self.die.label, self.check(value)))


class AnyDice(_Ask, frozen=True):
    """Whatever is thrown next, of any kinds. Only the camera answers it.

    Offer a `by_hand` step beside it. `likely` is the count and kind that a simulator throws.
    """

    likely: tuple[int, str] = (2, "d6")
    value: None = None

    def check(self, value: object) -> Faces:
        if not isinstance(value, tuple | list) or not 1 <= len(value) <= MOST_AT_ONCE:
            raise Refusal(f"{self.label} must be from 1 to {MOST_AT_ONCE} dice.")
        return tuple(self._checked_die(die) for die in value)

    def tell(self, value: Value) -> str:
        return " ".join(labels(self.check(value)))

    def _checked_die(self, die: object) -> tuple[str, int]:
        match die:
            case (str(kind), face) if kind in DIE_KINDS:
                faces = DIE_KINDS[kind].faces
                return kind, _whole(f"A {kind}", face, faces[0], faces[-1])
        raise Refusal(f"{self.label} must be dice of the usual kinds.")


class Card(_Ask, frozen=True):
    """One of the 52 cards, such as "10H", laid in one of the game's zones on the mat."""

    zone: str = "show"
    value: str | None = None
    early: bool = True  # whether a card that already lies in the zone is taken without asking
    jokers: bool = False  # whether "joker" is an answer too

    def check(self, value: object) -> str:
        if self.jokers and value == JOKER:
            return JOKER
        if not isinstance(value, str) or value not in DECK:
            raise Refusal(f"{self.label} must be one of the 52 cards.")
        return value

    def tell(self, value: Value) -> str:
        if value == JOKER:
            return JOKER
        return f"{str(value)[:-1]} of {SUITS[str(value)[-1]]}"


class Sheet(_Ask, frozen=True):
    """The percentage burned: of the seven blanks, or of the whole page."""

    whole_page: bool = False
    value: int | None = None

    def check(self, value: object) -> int:
        return _whole(self.label, value, 0, 100)

    def tell(self, value: Value) -> str:
        return f"{value}%"


Ask: TypeAlias = Choice | Several | Toggle | Number | Text | Dice | AnyDice | Card | Sheet
