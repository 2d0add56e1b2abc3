"""Everything that is saved of a campaign."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from engine.core.game import GameState

ABILITIES = ("Stamina", "Dexterity", "Presence")
STAMINA, PRESENCE = 0, 2
THREAT = "threat"  # stands in for a character's id where the threat is the target

Harm: TypeAlias = tuple[int, ...]  # the marked boxes, lowest first
Purpose: TypeAlias = Literal["task", "attack", "defence"]
Source: TypeAlias = Literal["attack", "weapon", "magic", "hazard"]
Status: TypeAlias = Literal["active", "emitter", "dead", "retired"]
Kind: TypeAlias = Literal["Gadget", "Arcana", "Item", "Advancement", "Ability"]


@dataclass(frozen=True)
class Op:
    """One of the few operations that the whole catalogue is built from.

    When used:   harm; smother (the Harm if one target takes it all); burn (harm now, and again
                 when the GM says); heal (the highest box); heal all; ease (the highest box moves
                 down); restore (points, split freely); restore one (pool); mend (until the
                 encounter ends); random arcana; take affliction
    When gained: expertise
    While held:  more harm; less harm; halo; cancel hit
    As effects:  edge (advantage, or its opposite if negative); exposed (an edge for whoever rolls
                 against the bearer); penalty (spent on one roll); cap harm
    """

    do: Literal[
        "harm", "smother", "burn", "heal", "heal all", "ease", "restore", "restore one", "mend",
        "random arcana", "take affliction", "expertise", "more harm", "less harm", "halo",
        "cancel hit", "edge", "exposed", "penalty", "cap harm",
    ]  # fmt: skip
    amount: int = 0
    when: Purpose | None = None


@dataclass(frozen=True)
class Effect:
    """Lasts until the encounter ends."""

    name: str
    ops: tuple[Op, ...] = ()


@dataclass(frozen=True)
class Entry:
    """A line of the catalogue."""

    name: str
    kind: Kind
    text: str
    uses: int = 0  # for each adventure; 0 is no limit
    dr: int = 0  # the Presence roll that casts it
    ops: tuple[Op, ...] = ()
    effect: tuple[Op, ...] | None = None  # what it leaves behind for the encounter
    on: Literal["self", "ally", "foe", "area", "scene"] = "self"
    card: str = ""  # the Character Card that it belongs to
    core: bool = False
    repeats: bool = False
    detail: tuple[str, ...] = ()  # choices for the note that goes with it

    def amount(self, do: str) -> int:
        return sum(op.amount for op in self.ops if op.do == do)


@dataclass(frozen=True)
class Held:
    entry: Entry
    used: int = 0
    note: str = ""

    @property
    def left(self) -> int:
        return self.entry.uses - self.used

    @property
    def ready(self) -> bool:
        return not self.entry.uses or self.left > 0


@dataclass(frozen=True)
class Ability:
    full: int
    pool: int
    expertise: int
    traded: int = 0  # to a spirit, for this adventure

    @property
    def score(self) -> int:
        return self.full - self.traded

    def refilled(self, points: int) -> "Ability":
        return replace(self, pool=min(self.pool + points, self.score))


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    abilities: tuple[Ability, ...]
    pronouns: str = "they/them"
    status: Status = "active"
    harm: Harm = ()
    relapse: Harm | None = None  # the boxes that come back when the encounter ends
    held: tuple[Held, ...] = ()
    effects: tuple[Effect, ...] = ()
    afflictions: tuple[tuple[str, str], ...] = ()  # each a name and a level
    tags: str = ""
    marks: tuple[str, ...] = ()  # soul marks and debts

    @property
    def carried(self) -> int:
        return sum(held.entry.kind in ("Gadget", "Arcana", "Item") for held in self.held)

    def total(self, do: str) -> int:
        return sum(held.entry.amount(do) for held in self.held)


@dataclass(frozen=True)
class Threat:
    name: str
    dr: int
    tags: str = ""
    harm: Harm | None = None  # None until it is given a ladder
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Side:
    who: str
    ability: int = STAMINA
    spend: int = 0
    edge: int = 0  # as the GM rules it: 1 is advantage and -1 disadvantage
    throws: tuple[tuple[int, ...], ...] = ()  # each two faces, or one typed total


@dataclass(frozen=True)
class Use:
    """Something held, on its way to taking effect."""

    who: str
    entry: Entry
    targets: tuple[str, ...] = ()
    amounts: tuple[int, ...] = ()


@dataclass(frozen=True)
class Result:
    success: bool
    words: str
    totals: tuple[int, ...]
    need: int


@dataclass(frozen=True)
class Roll:
    sides: tuple[Side, ...]  # two when opposed
    dr: int = 11
    tiers: tuple[int, ...] = ()  # higher DRs, for better degrees of success
    purpose: Purpose = "task"
    casting: Use | None = None
    usual_dr: int | None = None  # comes back after a casting
    tied: bool = False
    result: Result | None = None

    @property
    def locked(self) -> bool:
        """Once a die has been thrown, the spends and edges stand."""
        return self.result is None and (self.tied or any(side.throws for side in self.sides))


@dataclass(frozen=True)
class Hit:
    """Harm that the GM is still setting."""

    targets: tuple[str, ...]
    level: int
    source: Source = "attack"
    by: str | None = None


@dataclass(frozen=True)
class Blow:
    """Harm that has been worked out, and waits for its target to react."""

    target: str
    level: int
    may_cancel: bool = True


@dataclass(frozen=True)
class Secrets:
    prepared: tuple[Threat, ...] = ()
    omens: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Campaign(GameState):
    secrets: Secrets = field(default_factory=Secrets)
    party: tuple[Character, ...]
    roll: Roll
    adventure: int = 0  # 0 while the characters are being made
    meeting_succeeds: bool = False
    cap_includes_expertise: bool = False
    threat: Threat | None = None
    effects: tuple[Effect, ...] = ()  # on the whole scene
    hit: Hit | None = None
    blows: tuple[Blow, ...] = ()
    burning: Hit | None = None
    offered: tuple[Use, ...] = ()  # random Arcana, for the GM to choose between
    rolling_scores: tuple[str, tuple[int, ...]] | None = None
    homemade: tuple[Entry, ...] = ()

    def __getitem__(self, who: str) -> Character:
        return next(character for character in self.party if character.id == who)

    def active(self) -> dict[str, str]:
        return {c.id: c.name for c in self.party if c.status == "active"}

    def targets(self) -> dict[str, str]:
        return ({THREAT: self.threat.name} if self.threat else {}) | self.active()

    def having(self, changed: Character) -> "Campaign":
        return replace(self, party=tuple(changed if c.id == changed.id else c for c in self.party))

    def settled(self) -> "Campaign":
        """Ready for a fresh roll. Who, with which ability and against what are remembered."""
        last, active = self.roll, self.active()
        side, dr = last.sides[0], last.usual_dr or last.dr
        who = side.who if side.who in active else next(iter(active), self.party[0].id)
        return replace(self, roll=Roll((Side(who, side.ability),), dr), hit=None)

    def casting(self, use: Use) -> "Campaign":
        side, usual = Side(use.who, PRESENCE), self.roll.usual_dr or self.roll.dr
        return replace(
            self, roll=Roll((side,), use.entry.dr, casting=use, usual_dr=usual), hit=None
        )
