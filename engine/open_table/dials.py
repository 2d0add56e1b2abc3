"""The dials beside a throw: who makes which roll, at whom, and with what."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.asks import Choice, Number
from engine.core.lists import counted
from engine.core.prompts import GM, Offer, dial
from engine.open_table import attempts
from engine.open_table.reading import Reading, sheet_of
from engine.open_table.ruleset import LARGEST_TARGET, MOST_DICE
from engine.open_table.state import NOBODY, Actor, Attempt, OpenTable, Setup
from engine.rolls import wording
from engine.rolls.tree import PERCENTILE

LARGEST_MODIFIER = 30
EDGES = {0: "Neither", 1: "Advantage", -1: "Disadvantage"}
WIDE_EDGES = {2: "Best of three", -2: "Worst of three"}


def offers(table: OpenTable, reading: Reading) -> Iterator[Offer[OpenTable]]:
    """Offer the dials of the roll in hand, the likeliest first."""
    attempt, rule, thrower = reading.attempt, reading.rule, reading.thrower
    setup = attempt.setup
    turning = partial(dial, to=table.seat_of(attempt.who))
    is_free = not attempts.is_under_way(attempt) and rule.effect != "initiative"

    def setting(name: str, ask: Number | Choice) -> Offer[OpenTable]:
        return turning(lambda value: turned(table, attempt, **{name: value}), ask, key=name)

    if aims := _aims(reading):
        start = setup.whom if setup.whom in aims else NOBODY
        yield setting("whom", Choice.of("Heals" if rule.effect == "healing" else "On", aims, start))
    if table.people and not attempt.before:
        who = Choice.of("Who", _throwers(table), attempt.who)
        yield dial(partial(handed_to, table), who, key="who", names_thrower=True)
    rolls = list(attempts.rolls_of(table, thrower))
    if is_free and len(rolls) > 1:
        choice = Choice.of("Roll", rolls, attempt.name)
        yield turning(partial(chosen, table, thrower), choice, key="roll")
    sheet = sheet_of(table, thrower)
    if len(reading.stats) > 1:
        stats = {name: f"{name} {wording.amount(sheet[name])}" for name in reading.stats}
        yield setting("stat", Choice.of("With", stats, reading.stat))
    if reading.stat and not rule.modifier:
        value = Number(reading.stat, -LARGEST_MODIFIER, LARGEST_TARGET, sheet[reading.stat])
        yield turning(partial(with_number, table, thrower, reading.stat), value, key="value")
    if rule.modifier:
        limit = LARGEST_MODIFIER
        yield setting("modifier", Number("Modifier", -limit, limit, setup.modifier))
    if reading.problem:
        return
    if rule.pool is not None:
        yield setting("pool", Number("Dice", 0, MOST_DICE, reading.numbers["pool"]))
    if isinstance(rule.target, int) and not reading.defender:
        lowest = min(rule.target, 0)
        yield setting("target", Number("Target", lowest, LARGEST_TARGET, reading.numbers["target"]))
    if rule.advantage:
        names = {
            str(edge): name
            for edge, name in edges(reading).items()
            if name not in WIDE_EDGES.values()
        }
        edge = Choice.of("Edge", names, str(setup.edge))
        yield turning(lambda key: turned(table, attempt, edge=int(key)), edge, key="edge")


def on_people(table: OpenTable) -> Iterator[Offer[OpenTable]]:
    """Offer each person a roll at any time, and the thrower each foe."""
    reading = Reading(table, attempts.in_hand(table))
    if table.readings or attempts.throwing_initiative(table):
        return
    for actor in (*table.people, table.gm) if table.people else ():
        names = list(attempts.rolls_of(table, actor))
        own = actor.section.within(on="" if actor.id == GM else actor.id, caption="Roll", likely=1)
        title, choose = f"{actor.name} rolls", partial(chosen, table, actor)
        if len(names) == 1:
            yield own.action(title, partial(choose, *names), key="roll")
        else:
            roll = Choice.of("Roll", names, attempts.likeliest_name(table, actor))
            yield own.action(title, choose, roll, key="roll")
    thrower = reading.thrower
    attacks = [name for name, rule in attempts.rolls_of(table, thrower).items() if rule.against]
    attack = reading.attempt.name if reading.attempt.name in attacks else next(iter(attacks), "")
    if not attack or attempts.is_under_way(reading.attempt):
        return
    for foe in table.foes_of(thrower):
        on_foe = foe.section.within(to=thrower.seat, caption="Attack", likely=1)
        attacking = partial(_attacking, table, thrower, attack, foe.id)
        yield on_foe.action(f"{thrower.name} attacks {foe.name}", attacking, key="attack")


def edges(reading: Reading) -> dict[int, str]:
    """Return what each edge is called for this roll."""
    if reading.roll.dice and reading.roll.dice[0].faces == PERCENTILE:
        edge = reading.attempt.setup.edge
        return {n: _spare_tens(n) for n in (0, 1, 2, -2, -1, edge)}
    return EDGES | WIDE_EDGES


def turned(table: OpenTable, attempt: Attempt, **changes: Any) -> OpenTable:
    """Return the table with a dial turned, for this roll and for its thrower's next like it."""
    actor = table.actor(attempt.who)
    if "stat" in changes and isinstance(table.rules.rule(attempt.rule).pool, str):
        changes["pool"] = None
    if "pool" in changes:
        changes["counted"] = changes["pool"] is not None

    def set_up(one: Actor) -> Actor:
        setup = replace(one.setups.get(attempt.name, Setup()), **changes)
        return replace(one, setups=one.setups | {attempt.name: setup})

    if changes.keys().isdisjoint(("whom", "edge", "pool")):
        table = table.for_the_group(actor, set_up)
    elif not attempt.follows:
        table = table.having(set_up(actor))
    if not table.attempts:
        return table
    return attempts.holding(table, replace(attempt, setup=replace(attempt.setup, **changes)))


def with_number(table: OpenTable, actor: Actor, name: str, value: int) -> OpenTable:
    """Return the table with one number of a sheet changed. A monster's defences are its own."""

    def changed(one: Actor) -> Actor:
        return replace(one, numbers=one.numbers | {name: value})

    if name in table.rules.defences:
        return table.having(changed(actor))
    return table.for_the_group(actor, changed)


def chosen(table: OpenTable, actor: Actor, name: str) -> OpenTable:
    """Return the table with one of someone's rolls in hand. On their turn, it stays chosen."""
    table = attempts.called_off(_put_down(table), actor.id)
    if actor.id == table.in_turn.id:
        actor = replace(actor, chosen=name)
        table = table.having(actor)
        if not table.attempts and attempts.likeliest_name(table, actor) == name:
            return table
    return attempts.holding(table, attempts.named(table, actor, name))


def handed_to(table: OpenTable, who: str) -> OpenTable:
    """Return the table with someone else about to throw."""
    table = _put_down(table)
    if not table.attempts and who == table.in_turn.id:
        return table
    attempt = attempts.waiting_for(table, who) or attempts.likeliest(table, table.actor(who))
    return attempts.holding(table, attempt)


def _put_down(table: OpenTable) -> OpenTable:
    """Drop the roll in hand, if nothing has come of it."""
    held = attempts.in_hand(table)
    if attempts.is_under_way(held) or attempts.is_initiative(table, held):
        return table
    return attempts.without(table, held.who)


def _attacking(table: OpenTable, thrower: Actor, name: str, foe: str) -> OpenTable:
    table = chosen(table, thrower, name)
    return turned(table, attempts.in_hand(table), whom=foe)


def _throwers(table: OpenTable) -> dict[str, str]:
    """The players come first, since they throw out of turn the most."""
    held = attempts.in_hand(table).who
    people = sorted(table.people, key=lambda actor: actor.monster)
    able = [actor for actor in people if actor.id == held or not (actor.monster and actor.fallen)]
    return {actor.id: actor.name for actor in able} | {GM: "the GM"}


def _aims(reading: Reading) -> dict[str, str]:
    table, rule = reading.table, reading.rule
    if rule.effect == "healing":
        people = [actor for actor in table.people if actor.monster == reading.thrower.monster]
    elif rule.against or rule.effect == "damage":
        people = table.foes_of(reading.thrower)
    else:
        return {}
    names = {actor.id: actor.name for actor in filter(None, (*people, reading.whom))}
    return names | {NOBODY: "Nobody yet" if rule.effect else "Nobody"} if names else {}


def _spare_tens(edge: int) -> str:
    kind = "bonus" if edge > 0 else "penalty"
    return counted(abs(edge), f"{kind} die", f"{kind} dice") if edge else "Neither"
