"""The typed parts of a view. The default scene and the phones can draw every one of them."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct, structs

from engine.core.moment import Countdown

Tone: TypeAlias = Literal["plain", "good", "bad", "spent"]


class _Piece(Struct, frozen=True, tag=str.lower, kw_only=True, omit_defaults=True):
    """What every piece has.

    id:     unique in its view. A prompt acts on the piece whose id it gives as `on`
    title:  what it is called
    detail: a line that explains it
    parts:  the pieces inside it
    focus:  it matters to what is being asked now, so it comes first
    secret: a phone shows it only while it is pressed, and the room never gets it
    owner:  the seat whose it is, where it does not lie inside that seat's `Person`
    """

    id: str
    title: str = ""
    detail: str = ""
    parts: "tuple[Piece, ...]" = ()
    tone: Tone = "plain"
    focus: bool = False
    secret: bool = False
    owner: str = ""


class Pool(_Piece, frozen=True, kw_only=True):
    """A number that rises and falls. A hidden pool has no `value`, and shows only its `change`."""

    value: int | None
    capacity: int | None = None
    change: int = 0


class Ladder(_Piece, frozen=True, kw_only=True):
    """Named rungs, the lowest first. They count from 1, and `landing` is about to be marked."""

    rungs: tuple[str, ...]
    marked: tuple[int, ...] = ()
    landing: int | None = None


class Die(_Piece, frozen=True, kw_only=True):
    """One die, of a kind in `DIE_KINDS`."""

    kind: str
    face: int


class DiceGroup(_Piece, frozen=True, kw_only=True):
    """Dice that are read together. Its parts are the dice, or smaller groups of them."""


class PlayingCard(_Piece, frozen=True, kw_only=True):
    """A card such as "10H", or None while it lies face down."""

    card: str | None


class Clock(_Piece, frozen=True, kw_only=True):
    """A progress clock, which fills by segments."""

    filled: int
    segments: int


class Timer(_Piece, frozen=True, kw_only=True):
    """Real time that is running out."""

    countdown: Countdown


class Person(_Piece, frozen=True, kw_only=True):
    """A character or a foe. Its parts are its sheet, and a player's has the id of their seat."""

    status: Literal["present", "away", "fallen"] = "present"


class Item(_Piece, frozen=True, kw_only=True):
    """Something carried or known. `amount` is its strength, or the uses that it has left."""

    amount: int | None = None


class Inventory(_Piece, frozen=True, kw_only=True):
    """A list of things. Its parts are the items."""


class Note(_Piece, frozen=True, kw_only=True):
    """Words alone: its detail, and then rows of a label and a text."""

    rows: tuple[tuple[str, str], ...] = ()


Piece: TypeAlias = (
    Pool | Ladder | Die | DiceGroup | PlayingCard | Clock | Timer | Person | Item | Inventory | Note
)


def walk(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Yield each piece, and after it all that it holds."""
    for piece in pieces:
        yield piece
        if piece.parts:
            yield from walk(piece.parts)


def without_secrets(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Return the pieces with every secret one taken out, however deep it lies."""
    return tuple(
        structs.replace(piece, parts=without_secrets(piece.parts)) if piece.parts else piece
        for piece in pieces
        if not piece.secret
    )
