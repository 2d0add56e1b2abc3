"""What a game file says, once it has been checked. docs/open-table.md describes the file."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from engine.core.asks import NAME_LENGTH

VERSION = 1
MOST_DICE = 30
MOST_EXPLODING_DICE = 12  # exact odds for more would keep the table waiting
LARGEST_TARGET = 100
MOST_ROLLS = 12
MOST_OUTCOMES = 8
MOST_TRACKERS = 8
MOST_STEPS = 12  # a ladder's rungs, or a clock's segments
LARGEST_COUNT = 9999

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Reading: TypeAlias = Literal["sum", "highest", "lowest", "successes", "percentile"]
Backdrop: TypeAlias = Literal["hearth", "forest", "city", "sea", "stars"]
TrackerKind: TypeAlias = Literal["counter", "ladder", "clock", "countdown"]


class Band(Struct, frozen=True):
    """One of a roll's outcomes: the totals from `least` up to the next band's, and their words."""

    words: Name
    least: Annotated[int, Meta(ge=-LARGEST_TARGET, le=LARGEST_TARGET)] | None = field(
        default=None, name="from"
    )
    success: bool | None = None


class Roll(Struct, frozen=True):
    """One way to read dice. `dice` is such as "2d6", or "any"."""

    name: Name
    dice: str = "any"
    read: Reading = "sum"
    pool: bool = False  # any number of that kind of die will do
    threshold: Annotated[int, Meta(ge=1, le=20)] | None = None  # the lowest face that succeeds
    explode: bool = False
    modifier: bool = False
    advantage: bool = False
    target: Annotated[int, Meta(ge=1, le=LARGEST_TARGET)] | None = None
    under: bool = False  # the target is to be met or stayed under
    outcomes: Annotated[tuple[Band, ...], Meta(max_length=MOST_OUTCOMES)] = ()

    @property
    def kind(self) -> str:
        """The kind of die, or "" if any will do."""
        return "" if self.dice == "any" else "d" + self.dice.partition("d")[2]

    @property
    def count(self) -> int:
        """How many dice it takes, or starts with if it is a pool."""
        return 0 if self.dice == "any" else int(self.dice.partition("d")[0] or 1)


class TrackerPlan(Struct, frozen=True):
    """A tracker that the game starts with."""

    name: Name
    kind: TrackerKind = "counter"
    whose: Literal["table", "players", "gm"] = field(default="table", name="for")
    start: Annotated[int, Meta(ge=-LARGEST_COUNT, le=LARGEST_COUNT)] = 0
    most: Annotated[int, Meta(ge=1, le=LARGEST_COUNT)] | None = None
    rungs: Annotated[tuple[Name, ...], Meta(max_length=MOST_STEPS)] = ()
    segments: Annotated[int, Meta(ge=2, le=MOST_STEPS)] = 6
    minutes: Annotated[int, Meta(ge=1, le=720)] = 10

    @property
    def limit(self) -> int | None:
        """The highest value that it can hold, if it has one."""
        return {"ladder": len(self.rungs), "clock": self.segments}.get(self.kind, self.most)


class Ruleset(Struct, frozen=True):
    """A whole game file."""

    name: Name
    rolls: Annotated[tuple[Roll, ...], Meta(min_length=1, max_length=MOST_ROLLS)]
    version: Annotated[int, Meta(ge=1)] = VERSION
    about: Annotated[str, Meta(max_length=200)] = ""
    backdrop: Backdrop = "hearth"
    trackers: Annotated[tuple[TrackerPlan, ...], Meta(max_length=MOST_TRACKERS)] = ()
