"""Everything that is saved of an open table."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from engine.core.asks import Faces
from engine.core.game import GameState
from engine.core.moment import Countdown
from engine.open_table import game_file
from engine.open_table.ruleset import Roll, Ruleset, TrackerKind

PLAIN_SUM = Roll("Sum")  # for dice that fit none of the game's rolls
FIRST_FILE = 'name = "Any dice"\n\n[[rolls]]\nname = "Sum"\n'

Edge: TypeAlias = Literal["none", "advantage", "disadvantage"]


@dataclass(frozen=True)
class Player:
    """Someone who takes turns."""

    id: str
    name: str
    initiative: int | None = None


@dataclass(frozen=True)
class Setup:
    """How the next throw of one roll is to be read."""

    roll: int = 0  # its place among the game's
    count: int = 0
    modifier: int = 0
    edge: Edge = "none"
    target: int | None = None


@dataclass(frozen=True)
class Result:
    """A throw that has been read."""

    who: str  # a player's id, or "" when nobody has the turn
    roll: str
    dice: Faces
    counted: tuple[bool, ...]  # for each die, whether it made the total
    total: int
    words: str
    why: str
    success: bool | None


@dataclass(frozen=True)
class Unfinished:
    """A roll that needs more dice: those that exploded, or the second of a pair."""

    roll: int
    dice: Faces
    needs: int


@dataclass(frozen=True)
class Tracker:
    """A counter, a ladder, a progress clock or a countdown."""

    id: str
    name: str
    kind: TrackerKind
    owner: str = ""  # a player's id, or "" for the table's
    value: int = 0
    most: int | None = None
    rungs: tuple[str, ...] = ()
    countdown: Countdown | None = None
    planned: bool = False  # by the game file


@dataclass(frozen=True)
class Secrets:
    """The trackers that only the GM sees."""

    trackers: tuple[Tracker, ...] = ()


@dataclass(frozen=True, kw_only=True)
class OpenTable(GameState):
    """The whole game. It keeps its own copy of the game file, which may change on the disk."""

    secrets: Secrets = field(default_factory=Secrets)
    file: str = FIRST_FILE
    players: tuple[Player, ...] = ()  # in the order of their turns
    turn: int = 0
    round: int = 1
    throwing_initiative: bool = False
    chosen: int = 0  # the roll that is tried first
    setups: tuple[Setup, ...] = (Setup(),)  # one for each roll
    by_hand: tuple[int, str] = (2, "d6")  # what to enter or roll when any dice will do
    unfinished: Unfinished | None = None
    results: tuple[Result, ...] = ()  # the latest last
    fresh: bool = False  # the latest result belongs to this turn
    cards: tuple[str, ...] = ()
    trackers: tuple[Tracker, ...] = ()
    over: bool = False

    @property
    def rules(self) -> Ruleset:
        """What the game file says."""
        return game_file.read(self.file)

    @property
    def player(self) -> Player | None:
        """Whose turn it is, if anyone has a seat."""
        return self.players[self.turn] if self.players else None

    def names(self) -> dict[str, str]:
        """Return each player's name by their id."""
        return {player.id: player.name for player in self.players}
