"""Everything that is saved of a game."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from engine.core.game import GameState
from engine.ganakagok.deck import CARDS

ATTRIBUTES = ("Body", "Face", "Mind", "Soul")
CHARACTERISTICS = ("Truth-Vision", "Change-Hope", "Change-Fear", "Adjective", "Noun")
SPIRITS = ("Stars", "Sun", "Ancestors", "Ancient Ones")
STARS, SUN, ANCESTORS, ANCIENT_ONES = SPIRITS
STAGES = ("Night", "Pre-Dawn", "Dawn", "Morning")
MORNING = 3
BURDENS = {"Tears": "Scars", "Flames": "Hate", "Storms": "Fear", "Stars": "Sins"}
VILLAGE = "village"  # as something that a turn may tackle

Phase: TypeAlias = Literal[
    "gathering", "village", "stage", "scene", "roll", "pips", "medicine",
    "ancient ones", "plays", "advance", "morning",
]  # fmt: skip


@dataclass(frozen=True)
class Trait:
    """A Gift or a Burden. A Mana Gift's kind is the name of its spirit."""

    kind: str
    name: str
    strength: int = 1


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    clan: str
    characteristics: tuple[str, ...]
    attributes: tuple[int, ...]
    gifts: tuple[Trait, ...]
    burdens: tuple[Trait, ...]
    good: int = 0
    bad: int = 0
    hand: tuple[str | None, ...] = ()  # None for a card that Vigil has not seen
    spirit: bool = False  # has died, and plays on

    def mana(self, spirit: str) -> int:
        return sum(gift.strength for gift in self.gifts if gift.kind == spirit)


@dataclass(frozen=True)
class Making:
    """How far a character's guided creation has come."""

    stage: int = 0
    card: str | None = None
    points: int = 10


@dataclass(frozen=True)
class Person:
    """Someone in the Village Record whom no player plays."""

    name: str
    persona: str = ""
    gifts: int = 0
    dead: bool = False


@dataclass(frozen=True)
class Tie:
    """Each end is a character's id or a person's name."""

    ends: tuple[str, str]
    strength: int = 1


@dataclass(frozen=True)
class Tabled:
    """A situation, or a place on the map."""

    id: str
    kind: Literal["situation", "place"]
    name: str
    card: str | None = None  # None while it lies face down, or for a place without one
    face_down: bool = False
    spent: int = 0


@dataclass(frozen=True)
class Pool:
    start: int | None = None  # None while its card lies face down
    issue: str | None = None
    change: int = 0
    unseen: int = 0  # changes by the secret rule, which a hidden pool must not show


@dataclass(frozen=True)
class Draw:
    """Points taken from a source, for dice or for pips."""

    who: str
    source: str
    points: int
    for_dice: bool


@dataclass(frozen=True)
class Go:
    who: str
    faces: tuple[int, ...]  # as the go began
    passes: int = 0  # in succession, before this go
    anyone_acted: bool = False
    over: bool = False


@dataclass(frozen=True)
class Turn:
    who: str
    description: str | None = None
    risk: str | None = None
    consequence: str | None = None
    attribute: int | None = None
    tackling: str | None = None  # the village, a spirit, or a situation's id
    extra_dice: int = 0  # from sources that nobody named
    draws: tuple[Draw, ...] = ()
    faces: tuple[int, ...] = ()
    in_tray: bool = True  # whether real dice show `faces`
    go: Go | None = None
    pips: dict[str, int] = field(default_factory=dict)  # made in finished goes, by whom
    new_facts: int = 0
    good: int = 0  # Medicine left to spend
    bad: int = 0
    bought: tuple[str, ...] = ()  # ways of spending it that have been used


@dataclass(frozen=True)
class AncientRule:
    """At a round's end, if `when` holds, the Ancient Ones gain `flat` + `halves` × N / 2."""

    when: str = "Stars + Ancient Ones > Sun"
    halves: int = 1
    flat: int = 0
    taken_from: str = SUN  # or "Nowhere"


@dataclass(frozen=True)
class FateRule:
    kind: Literal["named", "ancestors", "sun", "custom"] = "named"
    words: str = ""  # the narrator's name, or the custom rule


@dataclass(frozen=True)
class Rules:
    stages: Literal["3/2/1", "2/1/1", "counter"] = "2/1/1"
    narrator: Literal["gm", "titled", "mana"] = "gm"
    titled: str = ""
    fate: FateRule = FateRule()
    ancestors_count_gm: bool = True
    situations_deplete: bool = False


@dataclass(frozen=True)
class Secrets:
    """The GM's."""

    face_down: dict[str, str] = field(default_factory=dict)  # by spirit, or by a tabled id
    nudges: dict[str, int] = field(default_factory=dict)  # the GM's edits to hidden pools
    ancient: AncientRule | None = None
    fate: FateRule | None = None


@dataclass(frozen=True, kw_only=True)
class Saga(GameState):
    secrets: Secrets = field(default_factory=Secrets)
    phase: Phase = "gathering"
    rules: Rules = field(default_factory=Rules)
    characters: tuple[Character, ...]  # youngest first
    making: dict[str, Making] = field(default_factory=dict)
    people: tuple[Person, ...] = ()
    ties: tuple[Tie, ...] = ()
    tabled: tuple[Tabled, ...] = ()
    facts: tuple[str, ...] = ()
    pools: dict[str, Pool] = field(default_factory=lambda: dict.fromkeys(SPIRITS, Pool()))
    good: int = 0
    bad: int = 0
    village_cards: tuple[str, ...] = ()
    stage: int = 0
    stage_card: str | None = None
    progress: int = 0  # rounds, or advances, in this stage
    round: int = 1
    done: tuple[str, ...] = ()  # who has had their turn, or their card plays, this round
    turn: Turn | None = None
    shown: str | None = None  # the card that was laid last
    to_reveal: tuple[str, ...] = ()  # face-down cards that Vigil must now be shown
    waiting_draw: Draw | None = None  # Mana, from a pool that is among those
    playing: tuple[str, str] | None = None  # who, and which held card
    budget: int = 0
    bad_luck: int = 0  # cards in the GM's hand
    fates: tuple[str, ...] = ()  # as far as they have been told

    def __getitem__(self, who: str) -> Character:
        return next(character for character in self.characters if character.id == who)

    def names(self) -> dict[str, str]:
        return {character.id: character.name for character in self.characters}

    def having(self, changed: Character) -> "Saga":
        cast = tuple(changed if c.id == changed.id else c for c in self.characters)
        return replace(self, characters=cast)

    def mana(self, spirit: str) -> int | None:
        """What the pool holds, as far as the GM has told Vigil. A secret while it is hidden."""
        pool, card = self.pools[spirit], self.secrets.face_down.get(spirit)
        if pool.start is not None:
            return pool.start + pool.change + pool.unseen
        if card is None:
            return None
        return CARDS[card].strength + self.secrets.nudges.get(spirit, 0) + pool.change + pool.unseen

    def shifted(self, spirit: str, change: int = 0, unseen: int = 0) -> "Saga":
        pool = self.pools[spirit]
        pool = replace(pool, change=pool.change + change, unseen=pool.unseen + unseen)
        return replace(self, pools=self.pools | {spirit: pool})
