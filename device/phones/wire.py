"""What the server sends to a phone. `make lint` checks the pages' scripts against these types."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from device.table.buttons.face import Typing
from device.table.play.seats.sitting import Standing
from device.table.readings.sensing import Teaching
from device.table.view.table_view import PhoneTimer
from engine.core.dice import DieKind
from engine.core.journal import Undoable
from engine.core.pieces import Piece
from engine.core.prompts import Prompt


class _Sent(Struct, frozen=True, kw_only=True, rename="camel"):
    """Its fields are named as scripts name things."""


class Result(_Sent, frozen=True, kw_only=True, omit_defaults=True, tag="result"):
    """How the message numbered `n` went. The rest comes only in answer to a hello."""

    n: int
    error: str  # or "" if it was carried out
    token: str = ""  # for a phone that is new
    clock: float = 0.0  # the machine's uptime, by which timers end
    ticket: str = ""  # stands for this connection in a link, which cannot carry the token


class Seat(_Sent, frozen=True, kw_only=True):
    """A seat, as one phone sees it."""

    id: str
    name: str
    state: Literal["free", "mine", "taken", "offline"]
    pin: bool


class Claim(_Sent, frozen=True, kw_only=True):
    """Another phone's request, which this one may answer with a `HandOver`."""

    id: str
    name: str  # of the seat
    mark: str  # that the other phone shows
    at_stake: bool  # there are secrets, so "with" and "without" differ
    for_secrets: bool  # it has the seat already, and asks only for what is sealed


class Share(_Sent, frozen=True, kw_only=True):
    """What one viewer may see and answer in a game."""

    prompts: Sequence[Prompt]
    ahead: Sequence[Prompt]
    pieces: Sequence[Piece]
    take_back: Undoable | None
    put_back: Undoable | None


class GmShare(Share, frozen=True, kw_only=True):
    """The GM's share."""

    name: str
    history: Sequence[str]
    undoes: str | None
    redoes: str | None
    backup_lacks: str  # the secrets that a host who plays may not download


class Game(_Sent, frozen=True, kw_only=True):
    """An open game. A phone gets a share of it for each seat that it has open."""

    id: int
    run: str  # changes with each restart, as the prompts' ids do
    head: int
    title: str
    colour: str
    emblems: str | None  # the address of its cards' emblems
    headline: str
    news: Sequence[str]
    album: str  # the name of the list of what it keeps
    people: Sequence[tuple[str, str]]
    places: Sequence[str]
    turn: Sequence[str]
    countdown: PhoneTimer | None
    timers: Mapping[str, PhoneTimer]
    die_kinds: Mapping[str, DieKind]
    premise: str
    glossary: Mapping[str, str]
    gathering: bool
    over: bool
    offers_chronicle: bool
    joinable: bool
    seats: Sequence[Seat]
    standing: Standing = "choosing"
    seat: str | None = None
    player: Share | None = None
    gm: GmShare | None = None


class Table(_Sent, frozen=True, kw_only=True):
    """The device itself, for the GM."""

    prompts: Sequence[Prompt]
    title: str  # of what the buttons are being asked
    focused: Sequence[str]
    paragraphs: Sequence[str]  # the rest of what the screen says, such as the status
    captions: Mapping[str, str]
    documents: Mapping[str, str]  # each printable's title
    largest_backup: int
    allows_upkeep: bool


class Page(_Sent, frozen=True, kw_only=True, tag="page"):
    """All that one phone is shown."""

    mark: str
    typing: Typing | None
    waiting: bool
    queued: bool  # the device is asking about another phone first
    asking_old_phone: bool  # and not yet the table
    refusal: str
    claim: Claim | None
    gm_standing: Standing
    shared: bool
    gm_seat: Seat
    largest_photo: int
    camera_works: bool
    teaching: Teaching | None
    games: Sequence[Game]
    table: Table | None
