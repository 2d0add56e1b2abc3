"""What the room sees of the game, for its own scene and the LEDs."""

from dataclasses import dataclass

from engine.core.lists import counted
from engine.core.prompts import GM
from engine.core.view import Lights, Outlook, Seat
from engine.ganakagok import dice, morning, sources, turns, village
from engine.ganakagok.deck import CARDS, Motif
from engine.ganakagok.rounds import STAGE_LENGTHS
from engine.ganakagok.state import (
    ATTRIBUTES,
    MORNING,
    SPIRITS,
    STAGES,
    Character,
    Saga,
    Turn,
)


@dataclass(frozen=True)
class Mana:
    spirit: str
    amount: int  # while it is hidden, only the change that everyone has seen
    hidden: bool

    def __str__(self) -> str:
        return str(self.amount) if not self.hidden else f"? {self.amount:+}" if self.amount else "?"


@dataclass(frozen=True)
class Spread:
    """The risk dice in their four groups."""

    groups: tuple[tuple[int, ...], ...]
    verdict: str
    detail: str


@dataclass(frozen=True)
class Villager:
    name: str
    note: str
    played: bool
    dead: bool
    spotlit: bool


@dataclass(frozen=True)
class Ice:
    daylight: float  # 0 at the start of Night, 1 in the Morning
    pools: tuple[Mana, ...]
    good: int
    bad: int
    card: Motif | None
    spread: Spread | None
    villagers: tuple[Villager, ...]
    ties: tuple[tuple[int, int, int], ...]  # two indices into `villagers`, and a strength
    places: tuple[str, ...]
    situations: tuple[str, ...]
    fates: tuple[str, ...]


def outlook(saga: Saga) -> Outlook:
    turn = saga.turn
    narrator = turns.standing(saga, turn).narrator if turn and turn.go else "stasis"
    headline = f"{STAGES[saga.stage]} · round {saga.round}"
    if saga.phase in ("gathering", "village"):
        headline = "The People gather"
    elif saga.stage == MORNING:
        headline = "Morning"
    elif turn:
        headline += f" · {saga[turn.who].name}"
    return Outlook(
        headline=headline,
        scene=_ice(saga),
        seats=tuple(Seat(character.id, character.name) for character in saga.characters),
        lights=Lights({"player": True, "gm": False}.get(narrator), tuple(range(1, saga.stage + 2))),
        gathering=saga.phase == "gathering" and not saga.making,
        over=morning.told_in_full(saga),
    )


def _ice(saga: Saga) -> Ice:
    keys = list(village.everyone(saga))
    spotlit = (saga.turn and saga.turn.who, *saga.making)
    played = [
        Villager(c.name, _summary(c), True, c.spirit, c.id in spotlit) for c in saga.characters
    ]
    others = [Villager(p.name, p.persona, False, p.dead, False) for p in saga.people]
    shown = saga.stage_card if saga.fates else saga.shown
    length = (*STAGE_LENGTHS[saga.rules.stages], 1)[saga.stage]
    return Ice(
        daylight=min((saga.stage + saga.progress / (length + 1)) / MORNING, 1),
        pools=pools(saga),
        good=saga.good,
        bad=saga.bad,
        card=CARDS[shown] if shown else None,
        spread=spread(saga, saga.turn) if saga.turn and saga.turn.faces else None,
        villagers=(*played, *others),
        ties=tuple((keys.index(t.ends[0]), keys.index(t.ends[1]), t.strength) for t in saga.ties),
        places=_tabled(saga, "place"),
        situations=_tabled(saga, "situation"),
        fates=saga.fates,
    )


def _summary(character: Character) -> str:
    cards = f" · {counted(len(character.hand), 'card')}" if character.hand else ""
    return f"{character.good} Good · {character.bad} Bad{cards}"


def pools(saga: Saga) -> tuple[Mana, ...]:
    return tuple(
        Mana(spirit, pool.change, True)
        if pool.start is None
        else Mana(spirit, saga.mana(spirit) or 0, False)
        for spirit, pool in ((spirit, saga.pools[spirit]) for spirit in SPIRITS)
    )


def _tabled(saga: Saga, kind: str) -> tuple[str, ...]:
    return tuple(
        t.name
        + (" (?)" if t.face_down else f" ({CARDS[t.card].strength - t.spent})" if t.card else "")
        for t in saga.tabled
        if t.kind == kind
    )


def spread(saga: Saga, turn: Turn) -> Spread:
    score, name = turns.score(saga, turn), saga[turn.who].name
    groups = tuple(
        tuple(face for face in turn.faces if dice.group(face, score) == index)
        for index in range(len(dice.GROUPS))
    )
    detail = f"{ATTRIBUTES[turn.attribute or 0]} {score}"
    if turn.go is None:
        return Spread(groups, f"{len(turn.faces)} of {turns.dice_count(turn)} dice", detail)
    narrator = turns.standing(saga, turn).narrator
    verb = "narrates" if turn.consequence else "would narrate"
    verdict = {"player": f"{name} {verb}", "gm": f"The GM {verb}", "stasis": "Stasis"}[narrator]
    if saga.budget:
        detail += f" · {counted(saga.budget, 'point')} to spend on the Record"
    elif not (turn.consequence or turn.go.over):
        left = max(sources.card_pips(saga, turn) - turns.pips_made(turn, GM), 0)
        going = saga.names().get(turn.go.who, "The GM")
        detail += f" · {going} to pip · {counted(left, 'card pip')} left"
    return Spread(groups, verdict, detail)
