"""Damage and healing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Number, Several
from engine.core.prompts import Offer, action
from engine.open_table import attempts, events, trackers
from engine.open_table.reading import Reading
from engine.open_table.ruleset import LARGEST_COUNT
from engine.open_table.state import THROW, Actor, Blow, OpenTable, Tracker

LARGEST = 999


def offers(table: OpenTable) -> Iterator[Offer[OpenTable]]:
    """Offer to hurt anyone, or heal the hurt, by hand or by a result that has had no effect yet."""
    mortal = [actor for actor in table.people if table.can_be_hurt(actor)]
    for actor in mortal:
        yield _by_hand(table, actor, "Damage", 1)
        if _is_hurt(table, actor):
            yield _by_hand(table, actor, "Heal", -1)
    if table.blow and table.blow.amount > 1:
        halved = partial(_halved, table, table.blow)
        yield action(("Halve it",), halved, key="halve", to=table.seat_of(table.blow.by), on=THROW)
    if mortal and table.open_to_change and not (table.attempts or table.readings):
        yield from _from_the_result(Reading(table, table.open_to_change), mortal)


def struck(table: OpenTable, blow: Blow) -> OpenTable:
    """Return the table once a roll's damage is done."""
    if not table.can_be_hurt(table.actor(blow.whom)):
        return table
    after = dealt(replace(table, step_events=()), blow.whom, blow.amount, blow.by)
    told = (replace(event, slot=blow.roll.slot) for event in after.step_events)
    return replace(after, step_events=(*table.step_events, *told), blow=blow)


def dealt(table: OpenTable, whom: str, amount: int, by: str = "") -> OpenTable:
    """Return the table once someone has taken damage or, below zero, been healed."""
    actor = table.actor(whom)
    if not amount or not table.can_be_hurt(actor):
        return table
    is_first = table.fighting and not any(
        _is_hurt(table, one) for one in table.people if one.monster
    )
    table = replace(table, blow=None)
    health = table.health_of(whom)
    left = ""
    if health:
        changed = _after(health, amount)
        table = trackers.having(table, changed)
        left = "" if actor.veiled else trackers.in_words(changed)
    if actor.veiled:
        table = table.having(replace(actor, wounds=max(actor.wounds + amount, 0)))
    if amount < 0:
        kind = events.HEALED
    else:
        kind = events.FIRST_BLOOD if is_first and actor.monster else events.HURT
    table = table.with_events(kind(who=by, whom=whom, amount=abs(amount), why=left))
    return trackers.following_health(table, whom, by, max(amount, 0))


def _after(health: Tracker, damage: int) -> Tracker:
    value = health.value - damage if health.kind == "counter" else health.value + damage
    return replace(health, value=min(max(value, 0), health.most or LARGEST_COUNT), was=health.value)


def _is_hurt(table: OpenTable, actor: Actor) -> bool:
    health = table.health_of(actor.id)
    if actor.veiled or health is None:
        return actor.wounds > 0
    return health.value != (health.most if health.kind == "counter" else 0)


def _halved(table: OpenTable, blow: Blow) -> OpenTable:
    """The lesser blow is told in place of the first."""
    actor = table.actor(blow.whom)
    table = table.having(replace(actor, wounds=max(actor.wounds - blow.amount, 0)))
    if health := table.health_of(blow.whom):
        table = trackers.having(table, replace(health, value=health.was))
        table = replace(trackers.following_health(table, blow.whom), step_events=())
    table = table.with_events(blow.roll)
    return replace(struck(table, replace(blow, amount=blow.amount // 2)), blow=None)


def _by_hand(table: OpenTable, actor: Actor, verb: str, sign: int) -> Offer[OpenTable]:
    return actor.section.action(
        f"{verb} {actor.name}",
        lambda amount: dealt(table, actor.id, sign * amount),
        Number(verb, 1, LARGEST, 1),
        key=verb.lower(),
        caption=verb,
    )


def _from_the_result(latest: Reading, mortal: list[Actor]) -> Iterator[Offer[OpenTable]]:
    """A roll with outcomes of its own is no damage, unless the game says so."""
    table, effect = latest.table, latest.rule.effect
    if latest.problem or latest.progress.score is None or (latest.rule.endings and not effect):
        return
    amount = latest.amount(latest.progress.score)
    offer = partial(action, to=table.seat_of(latest.attempt.who), on=THROW)

    def applied(sign: int, whole: tuple[str, ...], half: tuple[str, ...] = ()) -> OpenTable:
        after = replace(table, open_to_change=None)
        shares = dict.fromkeys(whole, amount) | dict.fromkeys(half, amount // 2)
        for whom, share in shares.items():
            after = dealt(after, whom, sign * share, table.results[-1].who)
        return after

    thrower = latest.thrower
    foes = [foe for foe in table.foes_of(thrower) if foe in mortal]
    friends = [actor for actor in mortal if actor.monster == thrower.monster]
    hurt = sorted((one for one in friends if _is_hurt(table, one)), key=lambda one: not one.fallen)
    if amount and effect != "healing":
        aim = attempts.likeliest(table, thrower).setup.whom
        for foe in sorted(foes, key=lambda foe: foe.id != aim)[:1]:
            deal = partial(applied, 1, (foe.id,))
            yield offer((f"Deal {amount} to {foe.name}",), deal, key="deal", at_hand=True, likely=2)
        everyone = tuple({actor.id: actor.name for actor in (*foes, *mortal)}.items())
        yield offer(
            (f"Deal {amount} to…",),
            partial(applied, 1),
            Several("All of it", everyone, least=0),
            Several("Half of it", everyone, least=0),
            key="deal-several",
            at_hand=table.fighting,
            likely=1,
        )
    if amount and hurt and effect != "damage":
        if effect:
            heal = partial(applied, -1, (hurt[0].id,))
            yield offer(
                (f"Heal {hurt[0].name} by {amount}",), heal, key="heal", at_hand=True, likely=2
            )
        whom = Several("Whom", tuple((actor.id, actor.name) for actor in hurt))
        yield offer((f"Heal by {amount}…",), partial(applied, -1), whom, key="heal-several")
