"""What is known of the dice on the table, and how each event changes it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import cast

from device.table.readings.verdicts import Reading
from engine.core.asks import Dice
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


@dataclass(frozen=True)
class Handful:
    """The dice that have come for the waiting prompt so far, in one throw or in several."""

    thrown: Mapping[int, Side | None] = field(default_factory=dict)  # by id: where each came from
    placed: frozenset[int] = frozenset()  # these were put down by hand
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
    """Every die on the table, and the part that each plays. Dice are known by the tracker's ids."""

    seen: Mapping[int, Die] = field(default_factory=dict)
    corrections: Mapping[int, int] = field(default_factory=dict)  # faces that the table has settled
    handful: Handful = Handful()
    pool: Mapping[int, int] = field(default_factory=dict)  # the last roll's dice, as last entered
    spare: frozenset[int] = frozenset()  # these lay aside when the pool was entered
    handled: bool = False  # whether any die has changed since then
    unclaimed: Throw | None = None  # the latest throw that no prompt was waiting for
    held: Held | None = None  # what may yet be given to a roll: that throw, or dice from a cup
    overtaken: bool = False  # the game moved on while dice were tumbling

    def lying(self, ids: Iterable[int] | None = None) -> list[Die]:
        """Return the dice with these ids that are still there, or all, with corrections made."""
        wanted = self.seen if ids is None else ids
        dice = [self.seen[id_] for id_ in wanted if id_ in self.seen]
        return [
            replace(die, value=self.corrections[die.id], sure=True, trouble=None)
            if die.id in self.corrections
            else die
            for die in dice
        ]


def fitting(dice: Iterable[Die], ask: Dice) -> list[Die]:
    """Return the dice in the tray that are of the kind asked for. A tens die serves as a d10."""
    kinds = ("d10", "d00") if ask.die.name == "d10" else (ask.die.name,)
    return [die for die in dice if die.kind in kinds and die.trouble != "outside"]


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
            handful = replace(table.handful, placed=table.handful.placed | {die.id})
            return replace(_with_dice(table, die), handful=handful)
        case DieTurned(die=die):
            table = released(table, [die.id])
            return _with_dice(_without_die(table, die), die)
        case DieMoved(die=die):
            return _with_dice(table, die)
        case DieRemoved(die=die):
            return _without_die(table, die)


def shown(table: DiceOnTable) -> DiceOnTable:
    """Let every die answer, though nobody saw it thrown."""
    return replace(table, handful=Handful(dict.fromkeys(table.seen), shown=True), overtaken=False)


def taken(table: DiceOnTable, reading: Reading, ask: Dice) -> DiceOnTable:
    """Return the dice once a reading, perhaps corrected, has become an answer."""
    entered = cast(tuple[int, ...], reading.value)
    faces = {
        id_: face
        for id_, face in zip(reading.ids, entered, strict=False)
        if id_ is not None and id_ in table.seen
    }
    table = replace(released(table, reading.ids), corrections={**table.corrections, **faces})
    if ask.how == "lying" and not table.handful.shown:
        return let_be(table, ask)
    spare = frozenset(table.seen.keys() - faces.keys())
    return replace(table, handful=Handful(), pool=faces, spare=spare, handled=False, held=None)


def let_be(table: DiceOnTable, ask: Dice | None) -> DiceOnTable:
    """Return the dice once it is settled that, as they lie now, they answer nothing more."""
    table = replace(table, handful=Handful(), handled=False)
    if ask is None or ask.how != "lying":
        return table
    dice = in_pool(table, ask)
    if len(dice) != ask.count:
        return table
    return replace(table, pool={die.id: die.value for die in dice})


def holding_the_handful(table: DiceOnTable) -> DiceOnTable:
    """Return the dice once the roll that some were thrown for has closed without them."""
    dice = table.lying(table.handful.thrown)
    if not dice or table.handful.shown:
        return table
    return replace(table, held=Held(tuple(dice), table.handful.thrown, table.handful.unconfirmed))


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


def released(table: DiceOnTable, ids: Container[int | None]) -> DiceOnTable:
    """Return the dice with no throw held, if one of these was part of it."""
    if table.held and any(die.id in ids for die in table.held.dice):
        return replace(table, held=None)
    return table


def in_pool(table: DiceOnTable, ask: Dice) -> list[Die]:
    """Return the last roll's dice. One that was lifted and put back is new to the tracker."""
    original = fitting(table.lying(table.pool), ask)
    if len(original) == len(table.pool) == ask.count:
        return original
    return [die for die in fitting(table.lying(), ask) if die.id not in table.spare]


def _with_pool(table: DiceOnTable, ask: Dice) -> DiceOnTable:
    """After a restart, or a roll that was typed in, the pool is whatever lies in the tray."""
    if len(table.pool) == ask.count:
        return table
    dice = fitting(table.lying(), ask)
    pool = {die.id: die.value for die in dice} if len(dice) == ask.count else {}
    return replace(table, pool=pool, spare=frozenset())


def _thrown(table: DiceOnTable, throw: Throw, ask: Dice | None) -> DiceOnTable:
    """Add the throw to the handful if it suits the roll that waits, and otherwise hold it."""
    if ask is None or table.overtaken or not fitting(every_die(throw), ask):
        held = _held(throw) if throw.tumbled and throw.dice else table.held
        return replace(table, unclaimed=throw, held=held, overtaken=False)

    before = Handful() if table.handful.shown else table.handful
    earlier = table.lying(before.thrown)
    if len(fitting([*earlier, *throw.dice], ask)) > ask.count:
        # A cocked die has been thrown again, though a hand may still hide the place where it lay.
        earlier = [die for die in earlier if not die.trouble]
    thrown = {die.id: before.thrown[die.id] for die in earlier} | _came_from(throw)

    # Doubts about one of these dice are asked about by themselves, and end when it is mended.
    explained = bool(throw.astray) or any(not die.sure for die in fitting(throw.dice, ask))
    unconfirmed = not throw.tumbled or not (throw.sure or explained)
    handful = Handful(
        thrown,
        astray=throw.astray,
        unconfirmed=unconfirmed or (bool(earlier) and before.unconfirmed),
    )
    return replace(table, handful=handful, held=None)


def _held(throw: Throw) -> Held:
    doubted_dice = any(not die.sure for die in throw.dice)
    return Held(throw.dice, _came_from(throw), unconfirmed=not (throw.sure or doubted_dice))


def _came_from(throw: Throw) -> dict[int, Side | None]:
    return dict(zip_longest((die.id for die in throw.dice), throw.sides))


def _surveyed(table: DiceOnTable, dice: tuple[Die, ...]) -> DiceOnTable:
    faces = {die.id: die.value for die in dice}
    for die in table.seen.values():
        if faces.get(die.id) != die.value:
            table = _without_die(table, die)
    if not table.pool.keys() <= faces.keys():  # the tracker has numbered the dice afresh
        table = replace(table, pool={}, handled=False)
    return _with_dice(table, *dice)


def _with_dice(table: DiceOnTable, *dice: Die) -> DiceOnTable:
    return replace(table, seen={**table.seen, **{die.id: die for die in dice}})


def _without_die(table: DiceOnTable, gone: Die) -> DiceOnTable:
    return replace(
        table,
        seen={id_: die for id_, die in table.seen.items() if id_ != gone.id},
        corrections={id_: face for id_, face in table.corrections.items() if id_ != gone.id},
    )
