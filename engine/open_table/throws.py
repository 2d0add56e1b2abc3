"""Throwing at any time: by camera, by hand or by Vigil."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import MOST_AT_ONCE, AnyDice, Choice, Dice, Faces, Number
from engine.core.dice import DIE_KINDS
from engine.core.moment import Moment
from engine.core.prompts import Offer, action, step
from engine.open_table import attempts, dials, fitting, questions, results, second_thoughts
from engine.open_table.reading import Reading
from engine.open_table.state import THROW, Attempt, OpenTable
from engine.rolls import wording
from engine.rolls.throwing import Need

HELP = (
    "Throw at any time, in as many handfuls as you like. The dice go to the roll that is shown if"
    " they fit it, or else to another of the thrower’s rolls, or else they are added up. The dials"
    " say who throws, which roll, and at whom. The Menu chooses the game, and adds people."
)


def offers(table: OpenTable, now: Moment) -> Iterator[Offer[OpenTable]]:
    """Offer the throw, and all that goes with the roll in hand."""
    reading = Reading(table, attempts.in_hand(table))
    attempt = reading.attempt
    to = table.seat_of(attempt.who)
    if table.readings:
        yield questions.which(table)
    needs = [] if reading.problem else reading.progress.needs[:MOST_AT_ONCE]
    asking = partial(step, _heading(reading), to=to, hint=_hint(reading), help=HELP)
    throw = AnyDice("Dice", likely=_likely(needs))
    yield asking(partial(results.thrown, table, attempt.who), throw, key="throw")
    for player in table.players:
        if player.id != attempt.who:  # for dice that are known to be theirs
            own = partial(results.thrown, table, player.id)
            yield step(f"{player.name} throws", own, throw, key=f"own/{player.id}", to=player.id)
    if table.readings:
        return
    if needs:
        asks = _asks(reading, needs)
        typed = partial(_typed, table, attempt, asks)
        yield asking(typed, *(ask for ask, _ in asks), key="faces", by_hand=True, likely=1)
    on_the_throw = partial(action, to=to, on=THROW)
    if not reading.problem and not attempt.before:
        roll = partial(results.by_chance, table, attempt, now)
        yield on_the_throw(("Let Vigil roll",), roll, key="let-vigil-roll", likely=2)
    if attempts.is_initiative(table, attempt):
        yield _initiative_by_chance(table, reading, now)
    elif table.attempts:
        off = partial(attempts.called_off, table, attempt.who)
        yield on_the_throw(("Call this roll off",), off, key="call-off")
    if attempt.handfuls and any(need.reason == "first" for need in needs):
        yield from _cut_short(table, reading)
    if not attempt.begun:
        yield from dials.offers(table, reading)
    if reading.takes_any and not attempt.before:
        kind, count = reading.kinds[0]
        yield on_the_throw(
            ("Other dice by hand",),
            lambda count, kind: dials.turned(table, attempt, usual=((kind, count),)),
            Number("How many", 1, 30, count),
            Choice.of("Kind", list(DIE_KINDS), kind),
            key="other-dice",
            hint="The dice to type in, or for Vigil to roll. The camera takes any.",
        )
    if table.open_to_change and not attempt.begun and not attempt.before:
        yield from second_thoughts.offers(Reading(table, table.open_to_change))


def _heading(reading: Reading) -> str:
    """Return such as "Ann: throw 2d20kh1 + 5", or "Ann: throw the 1 again"."""
    attempt = reading.attempt
    if reading.problem:
        what = "any dice"
    elif attempt.before:
        what = "the dice to add"
    elif attempt.begun:
        what = wording.next_throw(reading.progress) or "nothing more"
    else:
        what = reading.in_words
    if attempts.is_initiative(reading.table, attempt):
        what += " for initiative"
    elif attempt.follows and not attempt.begun and not attempt.slot:
        what += f" for {attempt.rule.lower()}"
    return f"{reading.thrower.name}: throw {what}" if reading.table.people else f"Throw {what}"


def _hint(reading: Reading) -> str:
    if reading.problem:
        return f"{reading.attempt.name} cannot be rolled. {reading.problem}"
    if attempts.is_initiative(reading.table, reading.attempt):
        return "The highest goes first."
    if reading.attempt.follows and not reading.attempt.begun and reading.whom:
        return reading.odds or f"On {reading.whom.name}"
    # The dials name any other roll.
    return reading.odds or (reading.title if attempts.is_under_way(reading.attempt) else "")


def _likely(needs: list[Need]) -> tuple[int, str]:
    kinds = [need.kind for need in needs if need.kind in DIE_KINDS] or ["d6"]
    return kinds.count(kinds[0]), kinds[0]


def _asks(reading: Reading, needs: list[Need]) -> list[tuple[Dice, str]]:
    """Return an ask, and its kind of die, for each run of dice that have the same job."""
    labels = {dice.number: dice.label for dice in reading.roll.dice}
    runs = defaultdict(list)
    for need in needs:
        runs[need.place.dice, need.kind, need.reason].append(need)
    return [
        (
            Dice(
                f"{labels[number]} {kind}".strip(),
                len(set(run[0].faces)),
                len(run),
                kind=kind if kind in DIE_KINDS else "",
                units=kind == "d10" and run[0].place.part > 0,
            ),
            kind,
        )
        for (number, kind, _), run in runs.items()
    ]


def _typed(
    table: OpenTable, attempt: Attempt, asks: list[tuple[Dice, str]], *groups: tuple[int, ...]
) -> OpenTable:
    pairs = zip(asks, groups, strict=True)
    dice = tuple((kind, face) for (_, kind), faces in pairs for face in faces)
    return results.entered(table, attempt, dice)


def _initiative_by_chance(table: OpenTable, reading: Reading, now: Moment) -> Offer[OpenTable]:
    """Next rolls for whoever is awaited, and for all the monsters at once."""
    thrower = reading.thrower
    waiting = [
        attempt
        for attempt in reversed(table.attempts)
        if attempts.is_initiative(table, attempt)
        and (attempt.who == thrower.id or (thrower.monster and table.actor(attempt.who).monster))
    ]

    def rolled() -> OpenTable:
        after = table
        for nth, attempt in enumerate(waiting):
            after = results.by_chance(after, attempt, now, nth)
        return after

    whom = "the monsters" if len(waiting) > 1 else thrower.name
    return step(f"Roll for {whom}", rolled, key="roll-initiative", to=thrower.seat)


def _cut_short(table: OpenTable, reading: Reading) -> Iterator[Offer[OpenTable]]:
    """Next says that no more dice are coming: a pool was smaller, or they were not that roll."""
    attempt = reading.attempt
    if attempts.is_initiative(table, attempt):
        return
    dice: Faces = tuple(die for handful in attempt.handfuls for die in handful.dice)
    smaller = fitting.resized(table, replace(attempt, handfuls=()), dice)
    read = (smaller or fitting.simply_added(attempt.who, dice))[0]
    yield step(
        "That is all the dice" if smaller else "Just add these up",
        partial(results.settled, attempts.without(table, attempt.who), read),
        key="that-is-all",
        to=table.seat_of(attempt.who),
    )
