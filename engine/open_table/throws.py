"""Throwing at any time, and the dials that say how the next throw is read."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import AnyDice, Choice, Dice, Faces, Number
from engine.core.dice import DIE_KINDS
from engine.core.lists import counted, swapped
from engine.core.moment import Moment
from engine.core.prompts import ROOM, Offer, action, dial, step
from engine.open_table import events, odds, reading, turns
from engine.open_table.ruleset import LARGEST_TARGET, MOST_DICE, MOST_EXPLODING_DICE, Roll, Ruleset
from engine.open_table.state import PLAIN_SUM, OpenTable, Setup, Unfinished

MOST_RESULTS = 6
LARGEST_MODIFIER = 30
EDGES = {"none": "Neither", "advantage": "Advantage", "disadvantage": "Disadvantage"}
PIECE = "throw"
HELP = (
    "Throw any dice into the tray, at any time. They are read by the roll that is chosen if they"
    " fit it, or else by another of the game’s rolls, or else added up. The Menu chooses how"
    " this game reads dice, and adds players and trackers."
)


def first_setups(rules: Ruleset) -> tuple[Setup, ...]:
    """Return each roll as its file starts it."""
    return tuple(
        Setup(number, roll.count, target=roll.target) for number, roll in enumerate(rules.rolls)
    )


def offers(table: OpenTable, now: Moment) -> Iterator[Offer[OpenTable]]:
    """Offer the throw, by camera, by hand or by Vigil, and its dials."""
    thrower = table.player.id if table.player else ROOM
    expected = _expected_dice(table)
    title = _heading(table, expected)
    ask = AnyDice("Dice", likely=expected[0])
    hint = "" if table.unfinished else odds_in_words(table)
    yield step(title, partial(_thrown, table), ask, key="throw", to=thrower, hint=hint, help=HELP)

    def typed(*groups: tuple[int, ...]) -> OpenTable:
        pairs = zip(expected, groups, strict=True)
        return _thrown(table, tuple((kind, face) for (_, kind), faces in pairs for face in faces))

    asks = [Dice(kind, len(DIE_KINDS[kind].faces), count, kind=kind) for count, kind in expected]
    yield step(title, typed, *asks, key="faces", to=thrower, hint=hint, by_hand=True, help=HELP)

    def rolled() -> OpenTable:
        chance = now.chance()
        return typed(*(tuple(chance.choices(ask.die.faces, k=ask.count)) for ask in asks))

    yield action(("Let Vigil roll",), rolled, key="let-vigil-roll", to=thrower, on=PIECE)
    if table.unfinished:
        give_up = partial(replace, table, unfinished=None)
        yield action(("Call this roll off",), give_up, key="call-off", to=thrower, on=PIECE)
    elif not table.throwing_initiative:
        yield from _dials(table, thrower)
    if not table.unfinished and not _chosen(table)[0].kind:
        count, kind = table.by_hand
        yield action(
            ("Other dice by hand",),
            lambda count, kind: replace(table, by_hand=(count, kind)),
            Number("How many", 1, MOST_DICE, count),
            Choice.of("Kind", list(DIE_KINDS), kind),
            key="other-dice",
            to=thrower,
            on=PIECE,
            hint="The dice to type in, or for Vigil to roll. The camera takes any.",
        )


def odds_in_words(table: OpenTable) -> str:
    """Return the chances of the chosen roll, such as "Miss 41.7% · Hit 58.3%"."""
    if table.throwing_initiative:
        return "The highest goes first."
    roll, setup = _chosen(table)
    chances = odds.chances(roll, setup)
    if setup.target is not None and chances:
        chance = odds.in_percent(odds.of_success(roll, setup))
        return f"{reading.target_in_words(roll, setup)}: {chance}"
    if chances:
        return " · ".join(f"{words} {odds.in_percent(chance)}" for words, chance in chances.items())
    average = odds.average(roll, setup)
    return "" if average is None else f"On average {round(float(average), 1):g}"


def _chosen(table: OpenTable) -> tuple[Roll, Setup]:
    return table.rules.rolls[table.chosen], table.setups[table.chosen]


def _expected_dice(table: OpenTable) -> list[tuple[int, str]]:
    """Return how many of each kind the table is likely to throw next."""
    if table.unfinished:
        return [(min(table.unfinished.needs, MOST_DICE), table.unfinished.dice[0][0])]
    roll, setup = _chosen(table)
    if roll.read == "percentile":
        return [(1, kind) for kind in reading.PERCENTILE_DICE]
    if not roll.kind:
        return [table.by_hand]
    with_edge = setup.edge != "none" and not table.throwing_initiative
    return [(2 if with_edge else setup.count, roll.kind)]


def _heading(table: OpenTable, expected: list[tuple[int, str]]) -> str:
    roll, _ = _chosen(table)
    if table.throwing_initiative:
        what = "for initiative"
    elif table.unfinished:
        what = f"{expected[0][0]} more {expected[0][1]}"
    elif roll.kind or roll.read == "percentile":
        what = " and ".join(kind if count == 1 else f"{count}{kind}" for count, kind in expected)
    else:
        what = "any dice"
    return f"{table.player.name}: throw {what}" if table.player else f"Throw {what}"


def _dials(table: OpenTable, thrower: str) -> Iterator[Offer[OpenTable]]:
    roll, setup = _chosen(table)

    def becomes(changed: Setup) -> OpenTable:
        return replace(table, setups=swapped(table.setups, table.chosen, changed))

    turning = partial(dial, to=thrower)
    if roll.modifier:
        modifier = Number("Modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER, setup.modifier)
        yield turning(lambda n: becomes(replace(setup, modifier=n)), modifier, key="modifier")
    if roll.pool:
        count = Number("Dice", 1, MOST_EXPLODING_DICE if roll.explode else MOST_DICE, setup.count)
        yield turning(lambda n: becomes(replace(setup, count=n)), count, key="count")
    if roll.target is not None:
        target = Number("Target", 1, LARGEST_TARGET, setup.target)
        yield turning(lambda n: becomes(replace(setup, target=n)), target, key="target")
    if roll.advantage:
        edge = Choice.of("Edge", EDGES, setup.edge)
        yield turning(lambda key: becomes(replace(setup, edge=key)), edge, key="edge")
    if len(table.setups) > 1:
        names = {str(number): other.name for number, other in enumerate(table.rules.rolls)}
        choice = Choice.of("Roll", names, str(table.chosen))
        yield turning(lambda key: replace(table, chosen=int(key)), choice, key="roll")


def _thrown(table: OpenTable, dice: Faces) -> OpenTable:
    """Dice that cannot finish the unfinished roll begin a new one."""
    if table.throwing_initiative:
        return turns.initiative_thrown(table, dice)
    if (begun := table.unfinished) and _continues(begun, dice):
        roll = table.rules.rolls[begun.roll]
        needs = begun.needs - len(dice) + reading.exploded(roll, dice)
        return _so_far(table, Unfinished(begun.roll, begun.dice + dice, needs))
    for setup in (table.setups[table.chosen], *table.setups):
        roll = table.rules.rolls[setup.roll]
        if reading.fits(roll, setup, dice):
            needs = reading.still_needed(roll, setup, dice)
            return _so_far(table, Unfinished(setup.roll, dice, needs))
    return _finished(table, PLAIN_SUM, Setup(), dice)


def _continues(begun: Unfinished, dice: Faces) -> bool:
    return len(dice) <= begun.needs and all(kind == begun.dice[0][0] for kind, _ in dice)


def _so_far(table: OpenTable, throw: Unfinished) -> OpenTable:
    roll = table.rules.rolls[throw.roll]
    setup = table.setups[throw.roll]
    if throw.needs == 0:
        # Advantage is for one roll, and the rest stays as it was set.
        table = replace(
            table, setups=swapped(table.setups, throw.roll, replace(setup, edge="none"))
        )
        return _finished(table, roll, setup, throw.dice)
    more = counted(throw.needs, "more die", "more dice")
    why = f"It explodes: throw {more}." if roll.explode else "Throw again, for the second die."
    return replace(table, unfinished=throw).with_events(events.UNFINISHED(why=why))


def _finished(table: OpenTable, roll: Roll, setup: Setup, dice: Faces) -> OpenTable:
    result = reading.result(roll, setup, dice, table.player.id if table.player else "")
    results = (*table.results, result)[-MOST_RESULTS:]
    return replace(table, unfinished=None, results=results, fresh=True).with_events(
        events.THROWN(
            who=result.who,
            what=result.words,
            amount=result.total,
            why=result.why,
            faces=tuple(face for _, face in dice),
            success=result.success,
        )
    )
