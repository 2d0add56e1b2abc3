"""What is known of the dice on the table, and how each event changes it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import zip_longest
from typing import cast

from device.table.readings.verdicts import Reading
from engine.core.asks import Ask, Dice
from vision.tracking.events import (
    Die,
    DieMoved,
    DiePlaced,
    DieRemoved,
    DieTurned,
    Event,
    Side,
    Surveyed,
    Throw,
)


class State(Enum):
    """The part that a die plays. It has one at a time, and only `_moved_on` changes it."""

    LYING = auto()  # nothing waits on it
    PLACED = auto()  # put down by hand, for the roll that waits
    THROWN = auto()  # for that roll
    ENTERED = auto()  # it is one of the last roll, and may be pipped
    SPARE = auto()  # it lay aside when that roll was entered


@dataclass(frozen=True)
class KnownDie:
    """A die as the camera last saw it, and what the table has made of it."""

    seen: Die
    state: State = State.LYING
    came_from: Side | None = None
    face: int | None = None  # as the table has settled it, whatever the camera says

    @property
    def die(self) -> Die:
        """The die, with any correction made."""
        if self.face is None:
            return self.seen
        return replace(self.seen, value=self.face, sure=True, trouble=None)


@dataclass(frozen=True)
class Handful:
    """How the dice have come for the waiting prompt so far, in one throw or in several."""

    astray: tuple[Die, ...] = ()  # these left the tray in the latest throw
    unconfirmed: bool = False  # some of it may not have been thrown at all
    shown: bool = False  # it is a photo, or a look that someone asked for


@dataclass(frozen=True)
class Held:
    """A throw that no roll was waiting for, as it fell."""

    dice: tuple[Die, ...]
    came_from: Mapping[int, Side | None]
    unconfirmed: bool = False  # it may not be the whole of what was thrown
    tumbled: bool = True  # if not, as from a cup, nothing takes it unasked


@dataclass(frozen=True)
class DiceOnTable:
    """Every die on the table, by the tracker's id."""

    known: Mapping[int, KnownDie] = field(default_factory=dict)
    handful: Handful = Handful()
    pool: Mapping[int, int] = field(default_factory=dict)  # the last roll's faces, lifted or not
    handled: bool = False  # whether any die has changed since those were entered
    unclaimed: Throw | None = None  # the latest throw that no prompt was waiting for
    held: Held | None = None  # what may yet be given to a roll: that throw, or dice from a cup
    overtaken: bool = False  # the game moved on while dice were tumbling

    def lying(self, ids: Iterable[int] | None = None) -> list[Die]:
        """Return the dice with these ids that are still there, or all, with corrections made."""
        wanted = self.known if ids is None else ids
        return [self.known[id_].die for id_ in wanted if id_ in self.known]

    def ids(self, *states: State) -> list[int]:
        """Return the ids of the dice in any of these states."""
        return [id_ for id_, known in self.known.items() if known.state in states]

    @property
    def thrown(self) -> dict[int, Side | None]:
        """Where each die of the handful came from. A look counts dice that nobody saw thrown."""
        shown = set(State) - {State.PLACED}
        ids = self.ids(*shown) if self.handful.shown else self.ids(State.THROWN)
        return {id_: self.known[id_].came_from for id_ in ids}


def fitting(dice: Iterable[Die], ask: Dice) -> list[Die]:
    """Return the dice in the tray that are of the kind asked for. A tens die serves as a d10."""
    kinds = ("d10", "d00") if ask.die.name == "d10" else (ask.die.name,)
    taken = (as_asked(die, ask) for die in dice)
    return [die for die in taken if die.kind in kinds and die.trouble != "outside"]


def as_asked(die: Die, ask: Ask) -> Die:
    """Where d6 are wanted, take a Fate minus for a doubtful 1, which some print as a plain bar."""
    if isinstance(ask, Dice) and ask.die.name == "d6" and (die.kind, die.value) == ("dF", -1):
        return replace(die, kind="d6", value=1, sure=False)
    return die


def every_die(throw: Throw) -> list[Die]:
    """Return all that was thrown, as if none of it had left the tray."""
    return [replace(die, trouble=None) for die in (*throw.dice, *throw.astray)]


def after_event(table: DiceOnTable, event: Event, ask: Dice | None) -> DiceOnTable:
    """Return the dice after something that happened while `ask` was waiting."""
    if isinstance(event, Surveyed):
        return _surveyed(table, event.dice)
    if not isinstance(event, Throw | DiePlaced | DieTurned | DieMoved | DieRemoved):
        return table
    pipping = ask is not None and ask.how == "lying"
    if ask and pipping:
        table = replace(_with_pool(table, ask), handled=True)
    elif not isinstance(event, DieMoved):
        table = replace(table, pool={})

    match event:
        case Throw():
            table = _with_dice(table, *event.dice, *event.astray)
            return _thrown(table, event, None if pipping else ask)
        case DiePlaced(die=die):
            return _moved_on(_with_dice(table, die), [die.id], State.PLACED)
        case DieTurned(die=die):
            return _with_dice(released(table, [die.id]), die)
        case DieMoved(die=die):
            return _with_dice(table, die)
        case DieRemoved(die=die):
            return _only(table, table.known.keys() - {die.id})


def shown(table: DiceOnTable) -> DiceOnTable:
    """Let every die answer, though nobody saw it thrown."""
    return replace(_emptied(table), handful=Handful(shown=True), overtaken=False)


def taken(table: DiceOnTable, reading: Reading, ask: Dice) -> DiceOnTable:
    """Return the dice once a reading, perhaps corrected, has become an answer."""
    entered = cast(tuple[int, ...], reading.value)
    faces = {
        id_: face
        for id_, face in zip(reading.ids, entered, strict=False)
        if id_ is not None and id_ in table.known
    }
    settled = {id_: replace(table.known[id_], face=face) for id_, face in faces.items()}
    table = replace(released(table, reading.ids), known={**table.known, **settled})
    if ask.how == "lying" and not table.handful.shown:
        return let_be(table, ask)
    table = _moved_on(_moved_on(table, table.known, State.SPARE), faces, State.ENTERED)
    return replace(table, handful=Handful(), pool=faces, handled=False, held=None)


def let_be(table: DiceOnTable, ask: Dice | None) -> DiceOnTable:
    """Return the dice once it is settled that, as they lie now, they answer nothing more."""
    table = replace(_emptied(table), handled=False)
    if ask is None or ask.how != "lying":
        return table
    dice = in_pool(table, ask)
    return _pooled(table, dice) if len(dice) == ask.count else table


def holding_the_handful(table: DiceOnTable) -> DiceOnTable:
    """Return the dice once the roll that some were thrown for has closed without them."""
    dice = table.lying(table.thrown)
    if not dice or table.handful.shown:
        return table
    return replace(table, held=Held(tuple(dice), table.thrown, table.handful.unconfirmed))


def holding_the_untumbled(table: DiceOnTable, event: Event) -> DiceOnTable:
    """Hold the dice that have come without tumbling, as from a cup, for as long as they lie there.

    `table` has had the event already.
    """
    if table.held and table.held.tumbled:
        return table
    ids = [die.id for die in table.held.dice] if table.held else []
    if isinstance(event, DiePlaced) and event.die.trouble != "outside":
        ids.append(event.die.id)
    elif isinstance(event, Throw) and not event.tumbled:
        ids += [die.id for die in event.dice]
    dice = tuple(table.lying(ids))
    return replace(table, held=Held(dice, dict.fromkeys(ids), tumbled=False) if dice else None)


def as_handful(held: Held) -> DiceOnTable:
    """Return a table on which nothing lies but a held throw, just thrown."""
    known = {die.id: KnownDie(die, State.THROWN, held.came_from[die.id]) for die in held.dice}
    return DiceOnTable(known, Handful(unconfirmed=held.unconfirmed))


def released(table: DiceOnTable, ids: Container[int | None]) -> DiceOnTable:
    """Return the dice with no throw held, if one of these was part of it."""
    if table.held and any(die.id in ids for die in table.held.dice):
        return replace(table, held=None)
    return table


def in_pool(table: DiceOnTable, ask: Dice) -> list[Die]:
    """Return the last roll's dice. One that was lifted and put back is new to the tracker."""
    original = fitting(table.lying(table.ids(State.ENTERED)), ask)
    if len(original) == len(table.pool) == ask.count:
        return original
    return fitting(table.lying(table.ids(*set(State) - {State.SPARE})), ask)


def _moved_on(table: DiceOnTable, ids: Iterable[int], state: State) -> DiceOnTable:
    moved = {id_: replace(table.known[id_], state=state) for id_ in ids}
    return replace(table, known={**table.known, **moved}) if moved else table


def _emptied(table: DiceOnTable) -> DiceOnTable:
    """Return the dice with no handful under way."""
    table = _moved_on(table, table.ids(State.THROWN, State.PLACED), State.LYING)
    return replace(table, handful=Handful())


def _pooled(table: DiceOnTable, dice: list[Die]) -> DiceOnTable:
    pool = {die.id: die.value for die in dice}
    table = _moved_on(table, table.ids(State.ENTERED), State.LYING)
    return replace(_moved_on(table, pool, State.ENTERED), pool=pool)


def _with_pool(table: DiceOnTable, ask: Dice) -> DiceOnTable:
    """After a restart, or a roll that was typed in, the pool is whatever lies in the tray."""
    if len(table.pool) == ask.count:
        return table
    dice = fitting(table.lying(), ask)
    table = _moved_on(table, table.ids(State.SPARE), State.LYING)
    return _pooled(table, dice if len(dice) == ask.count else [])


def _thrown(table: DiceOnTable, throw: Throw, ask: Dice | None) -> DiceOnTable:
    """Add the throw to the handful if it suits the roll that waits, and otherwise hold it."""
    came_from = dict(zip_longest((die.id for die in throw.dice), throw.sides))
    if ask is None or table.overtaken or not fitting(every_die(throw), ask):
        explained = throw.sure or any(not die.sure for die in throw.dice)
        fell = Held(throw.dice, came_from, unconfirmed=not explained)
        held = fell if throw.tumbled and throw.dice else table.held
        return replace(table, unclaimed=throw, held=held, overtaken=False)

    earlier = table.lying(table.ids(State.THROWN))
    if len(fitting([*earlier, *throw.dice], ask)) > ask.count:
        # A cocked die has been thrown again, though a hand may still hide the place where it lay.
        earlier = [die for die in earlier if not die.trouble]

    # Doubts about one of these dice are asked about by themselves, and end when it is mended.
    explained = bool(throw.astray) or any(not die.sure for die in fitting(throw.dice, ask))
    unconfirmed = not throw.tumbled or not (throw.sure or explained)
    handful = Handful(throw.astray, unconfirmed or (bool(earlier) and table.handful.unconfirmed))
    sided = {id_: replace(table.known[id_], came_from=side) for id_, side in came_from.items()}
    table = replace(_emptied(table), handful=handful, held=None)
    table = replace(table, known={**table.known, **sided})
    return _moved_on(table, [*(die.id for die in earlier), *came_from], State.THROWN)


def _surveyed(table: DiceOnTable, dice: tuple[Die, ...]) -> DiceOnTable:
    ids = {die.id for die in dice}
    if not table.pool.keys() <= ids:  # the tracker has numbered the dice afresh
        table = replace(table, pool={}, handled=False)
    return _with_dice(_only(table, ids), *dice)


def _with_dice(table: DiceOnTable, *dice: Die) -> DiceOnTable:
    """Take up what the camera now sees. A correction lasts until the die shows another face."""
    known = dict(table.known)
    for die in dice:
        old = known.get(die.id, KnownDie(die))
        face = old.face if old.seen.value == die.value else None
        known[die.id] = replace(old, seen=die, face=face)
    return replace(table, known=known)


def _only(table: DiceOnTable, ids: Container[int]) -> DiceOnTable:
    return replace(table, known={id_: die for id_, die in table.known.items() if id_ in ids})
