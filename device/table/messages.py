"""What a phone may say, and how it reaches the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from device.saves.exchange import Backup
from device.saves.keepsakes import Pin
from device.table.names import Button

TABLE = 0  # in place of a game's id: the GM's seat and prompts belong to the whole table
LONGEST_ID = 24

Word: TypeAlias = Annotated[str, Meta(max_length=600)]
Consent: TypeAlias = Literal["with", "without", "no"]  # with a seat's secrets, or without them


@dataclass(eq=False)
class Phone:
    """One tab of a phone's browser. Only the table's thread writes to it."""

    address: str
    origin: str = ""  # the address at which it found Vigil. A browser keeps a token for each
    id: str = ""  # the hash of its token, once it has said hello

    @property
    def mark(self) -> str:
        """A few letters that both the phone and the screen show, to tell it from the others."""
        return self.id[:4].upper()


class _Message(Struct, frozen=True, tag=str.lower, kw_only=True):
    n: int = 0  # comes back with the result
    # One that has an id is carried out once, however often it is sent.
    id: Annotated[str, Meta(max_length=LONGEST_ID)] = ""


class Hello(_Message, frozen=True):
    """A phone's first message: the token that it was given, or else the join code."""

    token: Word = ""
    code: Word = ""
    # The phone's own clock, on offer to a table that has no network time.
    time: float = 0.0
    zone: Word = ""


class Take(_Message, frozen=True):
    """Asks for a seat."""

    game: int
    seat: Word
    pin: Word = ""


class Join(_Message, frozen=True):
    """Takes the seat of that name, or else adds one."""

    game: int
    name: Word
    pin: Word = ""


class SetPin(_Message, frozen=True):
    """Sets the PIN of the phone's seat, or removes it."""

    game: int
    pin: Word


class Lock(_Message, frozen=True):
    """Hands the phone on. From now on each of its seats waits for its PIN."""


class Leave(_Message, frozen=True):
    """Gives up the phone's seat, whose secrets are then sealed."""

    game: int


class Unseal(_Message, frozen=True):
    """Opens the sealed secrets of the phone's seat by their PIN or, with none, asks for them."""

    game: int
    pin: Word = ""


class HandOver(_Message, frozen=True):
    """Answers another phone's claim to this one's seat or secrets."""

    claim: Word
    consent: Consent


class Withdraw(_Message, frozen=True):
    """Stops waiting for a seat."""


class Reply(_Message, frozen=True):
    """Answers a prompt, which is named by its id."""

    game: int
    prompt: Word
    values: Annotated[list[Any], Meta(max_length=64)]
    as_gm: bool = False
    # What the form showed when it was opened, so that an edit changes only what was changed.
    opened: Annotated[list[Any], Meta(max_length=64)] | None = None


class Nudge(_Message, frozen=True):
    """Taps a tracker's − or +. It is named by its key, so that taps from all phones count."""

    game: int
    key: Annotated[str, Meta(max_length=600, pattern="/(down|up)$")]
    as_gm: bool = False


class TakeBack(_Message, frozen=True):
    """Undoes the last thing that a viewer did; or with `again`, does again what they took back."""

    game: int
    what: Annotated[str, Meta(max_length=40)]  # the id from their page
    again: bool = False
    as_gm: bool = False


class Rewind(_Message, frozen=True):
    """Undoes or redoes a step, from the GM's phone."""

    game: int
    head: int  # so that a repeated tap undoes one step
    redo: bool = False


class Teach(_Message, frozen=True):
    """Begins teaching Vigil the dice of the phone's own seat, or finishes that."""

    game: int
    finish: bool = False


class Push(_Message, frozen=True):
    """Presses one of the table's buttons, from the GM's phone."""

    button: Button


class Fill(_Message, frozen=True):
    """Fills the text that the buttons are being asked for, from any phone that has joined."""

    asking: Word
    text: Word


class Jot(_Message, frozen=True):
    """Adds a note to the present moment or, with no words, bookmarks it."""

    game: int
    words: Word = ""


class MovePin(_Message, frozen=True):
    """Puts a pin on the map with this number, or takes it off."""

    game: int
    map: int
    pin: Pin
    remove: bool = False


class Forget(_Message, frozen=True):
    """Deletes something that was kept."""

    game: int
    number: int


class KeepInk(_Message, frozen=True):
    """Keeps an uploaded photo's ink, `on` a piece or as a `map`. It never comes by the socket."""

    game: int
    on: Word = ""
    map: Word = ""
    turns: Annotated[int, Meta(ge=0, le=3)] = 0
    png: bytes = b""  # filled in by the server


AboutSeats: TypeAlias = Hello | Take | Join | SetPin | Lock | Leave | Unseal | HandOver | Withdraw
AboutPlay: TypeAlias = Reply | Nudge | TakeBack | Rewind | Teach | Push | Fill
AboutAlbums: TypeAlias = Jot | MovePin | Forget | KeepInk
Message: TypeAlias = AboutSeats | AboutPlay | Jot | MovePin | Forget


@dataclass(frozen=True)
class Restore:
    """A backup that was uploaded, and has passed its checks. It never comes by the socket."""

    backup: Backup
    id: str = ""  # as a message's


@dataclass(frozen=True)
class Listen:
    """Asks whether this is the join code, for a listener, which gets no token and no seat."""

    code: str


@dataclass(frozen=True)
class Request:
    """A phone's message, on its way to the table's thread."""

    phone: Phone
    message: Message | Restore | KeepInk | Listen
    # Takes an error or "", and then a Hello's new token, a Restore's news, or "".
    done: Callable[[str, str], None]


@dataclass(frozen=True)
class Presence:
    """The ids of the phones that are connected now."""

    online: frozenset[str]
