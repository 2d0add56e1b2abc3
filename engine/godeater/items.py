"""Using what a character holds: the catalogue's operations, carried out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.asks import Ask, Choice, Number, Toggle
from engine.core.errors import Refusal
from engine.core.lists import swapped, without
from engine.core.moment import Moment
from engine.core.prompts import Folder, Offer, action, step
from engine.godeater import events, harm
from engine.godeater.catalogue import ARCANA
from engine.godeater.ladder import eased
from engine.godeater.state import (
    ABILITIES,
    THREAT,
    Campaign,
    Character,
    Effect,
    Entry,
    Hit,
    Op,
    Use,
)

ELSEWHERE = "elsewhere"
NOBODY = "nobody"


def offers(campaign: Campaign, character: Character, now: Moment) -> Iterator[Offer[Campaign]]:
    for index, held in enumerate(character.held):
        entry = held.entry
        if held.ready and (entry.kind == "Gadget" or entry.uses or entry.dr or _acts(entry)):
            use, asks = partial(_declared, campaign, character, entry, now), _asks(campaign, entry)
            path = (
                Folder(character.id, character.name),
                f"{'Cast' if entry.dr else 'Use'} {entry.name}",
            )
            yield action(
                path,
                use,
                *asks,
                key=f"use/{entry.name}",
                on=f"{character.id}/held/{index}",
                to=character.id,
                hint=entry.text,
            )


def random_arcana_offer(campaign: Campaign, now: Moment) -> Offer[Campaign]:
    def kept(name: str, target: str) -> Campaign:
        use = next(use for use in campaign.offered if use.entry.name == name)
        targets = (target,) if use.entry.on in ("foe", "ally") else ()
        return _performed(replace(campaign, offered=()), replace(use, targets=targets), now)

    return step(
        "The GM keeps the more helpful",
        kept,
        Choice.of("Arcana", (use.entry.name for use in campaign.offered)),
        Choice.of("Target, if any", campaign.targets() | {ELSEWHERE: "Something else"}),
        key="keep-arcana",
        hint=" Or: ".join(use.entry.text for use in campaign.offered),
    )


def cast(campaign: Campaign, use: Use, now: Moment, success: bool) -> Campaign:
    """Only success costs a use."""
    if campaign.blows:  # a reaction, which goes straight back to the blow
        campaign = replace(campaign.settled(), blows=campaign.blows[success:])
    return _performed(_spent(campaign, use), use, now) if success else campaign


def _acts(entry: Entry) -> bool:
    return entry.effect is not None or entry.on != "self"


def _asks(campaign: Campaign, entry: Entry) -> list[Ask]:
    asks: list[Ask] = []
    if entry.on == "area":
        asks += [Toggle(name, who == THREAT) for who, name in campaign.targets().items()]
    elif entry.on in ("ally", "foe"):
        known = campaign.active() if entry.on == "ally" else campaign.targets()
        asks.append(Choice.of("On", known | {ELSEWHERE: "Something else"}))
    if entry.amount("smother"):
        asks.append(Choice.of("Smothered by", {NOBODY: "Nobody"} | campaign.targets()))
    if points := entry.amount("restore"):
        asks += [Number(ability, 0, points, 0) for ability in ABILITIES]
    if entry.amount("restore one"):
        asks.append(Choice.of("Pool", ABILITIES))
    return asks


def _declared(
    campaign: Campaign, user: Character, entry: Entry, now: Moment, *values: Any
) -> Campaign:
    targets: tuple[str, ...] = ()
    if entry.on == "area":
        count = len(campaign.targets())
        targets, values = harm.chosen(campaign, values[:count]), values[count:]
    elif entry.on in ("ally", "foe"):
        targets, values = values[:1], values[1:]

    amounts: tuple[int, ...] = ()
    if (level := entry.amount("smother")) and values[0] != NOBODY:
        targets, amounts = values[:1], (level,)
    elif points := entry.amount("restore one"):
        amounts = tuple(points * (ability == values[0]) for ability in ABILITIES)
    elif points := entry.amount("restore"):
        amounts = values
        if sum(amounts) > points:
            raise Refusal(f"{entry.name} restores {points} points in all.")
    use = Use(user.id, entry, targets, amounts)
    return campaign.casting(use) if entry.dr else _performed(_spent(campaign, use), use, now)


def _spent(campaign: Campaign, use: Use) -> Campaign:
    user = campaign[use.who]
    for index, held in enumerate(user.held):
        if held.entry == use.entry and held.ready:
            if held.entry.kind == "Gadget":
                return campaign.having(replace(user, held=without(user.held, index)))
            used = replace(held, used=held.used + bool(held.entry.uses))
            return campaign.having(replace(user, held=swapped(user.held, index, used)))
    return campaign


def _performed(campaign: Campaign, use: Use, now: Moment) -> Campaign:
    entry = use.entry
    campaign = campaign.with_events(events.USED(who=use.who, what=entry.name))
    targets = (use.who,) if entry.on == "self" else use.targets
    targets = tuple(target for target in targets if target in campaign.targets())
    if entry.effect is not None:
        campaign = _affected(
            campaign, Effect(entry.name, entry.effect), entry.on == "scene", targets
        )
    for op in entry.ops:
        campaign = _operated(campaign, op, replace(use, targets=targets), now)
    return campaign


def _affected(
    campaign: Campaign, effect: Effect, scene: bool, targets: tuple[str, ...]
) -> Campaign:
    def adding(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(dict.fromkeys((*effects, effect)))

    if scene:
        return replace(campaign, effects=adding(campaign.effects))
    for target in targets:
        if target != THREAT:
            bearer = campaign[target]
            campaign = campaign.having(replace(bearer, effects=adding(bearer.effects)))
        elif threat := campaign.threat:
            campaign = replace(campaign, threat=replace(threat, effects=adding(threat.effects)))
    return campaign


def _operated(campaign: Campaign, op: Op, use: Use, now: Moment) -> Campaign:
    if op.do in ("harm", "burn"):
        level = use.amounts[0] if use.amounts else op.amount
        hit = Hit(use.targets, level, "hazard" if use.entry.on == "area" else "magic", use.who)
        return harm.struck(replace(campaign, burning=hit) if op.do == "burn" else campaign, hit)
    if op.do == "random arcana":
        drawn = now.chance().sample(ARCANA, op.amount)
        return replace(campaign, offered=tuple(Use(use.who, entry) for entry in drawn))
    for target in (campaign[who] for who in use.targets if who != THREAT):
        if op.do == "take affliction" and target.afflictions and target.id != use.who:
            user = campaign[use.who]
            taken = replace(user, afflictions=(*user.afflictions, target.afflictions[-1]))
            campaign = campaign.having(taken).having(
                replace(target, afflictions=target.afflictions[:-1])
            )
        else:
            campaign = campaign.having(_treated(target, op, use))
    return campaign


def _treated(target: Character, op: Op, use: Use) -> Character:
    match op.do:
        case "heal":
            return replace(target, harm=target.harm[:-1])
        case "heal all":
            return replace(target, harm=())
        case "ease":
            return replace(target, harm=eased(target.harm))
        case "mend":
            return replace(target, harm=(), relapse=target.relapse or target.harm)
        case "restore" | "restore one":
            pairs = zip(target.abilities, use.amounts, strict=True)
            return replace(target, abilities=tuple(pool.refilled(n) for pool, n in pairs))
        case _:
            return target
