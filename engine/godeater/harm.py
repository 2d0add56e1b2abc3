"""Dealing Harm, the reactions to it, and death."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Number, Toggle
from engine.core.errors import Refusal
from engine.core.lists import listed
from engine.core.prompts import Offer, action, dial, step
from engine.godeater import events
from engine.godeater.ladder import FATAL, landing, marked
from engine.godeater.state import THREAT, Blow, Campaign, Character, Harm, Hit, Source, Use

SOURCES = {"attack": "An attack", "magic": "A magical attack", "hazard": "A hazard"}
HALO_BOX = 3


def level_for(campaign: Campaign, hit: Hit, target: str) -> int:
    """In order: the base, Weaponmaster, the Compass's cap, Bastion."""
    level = hit.level
    if hit.source == "weapon" and hit.by:
        level += campaign[hit.by].total("more harm")
    caps = [op.amount for e in campaign.effects for op in e.ops if op.do == "cap harm"]
    if hit.source in ("attack", "weapon"):
        level = min(level, *caps, FATAL)
    if hit.source != "hazard" and target != THREAT:
        level = max(level - campaign[target].total("less harm"), 1)
    return min(level, FATAL)


def harm_of(campaign: Campaign, target: str) -> Harm:
    if target != THREAT:
        return campaign[target].harm
    return (campaign.threat and campaign.threat.harm) or ()


def level_dial(campaign: Campaign, hit: Hit) -> Offer[Campaign]:
    def turned(level: int) -> Campaign:
        return replace(campaign, hit=replace(hit, level=level) if level else None)

    names = listed([campaign.targets()[target] for target in hit.targets], most=2)
    return dial(turned, Number(f"Harm to {names}", 0, FATAL, hit.level), key="harm-level")


def hit_offers(campaign: Campaign, hit: Hit) -> Iterator[Offer[Campaign]]:
    yield level_dial(campaign, hit)
    yield step("Deal the Harm", lambda: struck(campaign.settled(), hit), key="deal-harm")
    if hit.source == "weapon" and hit.by and campaign[hit.by].total("more harm"):
        plain = replace(campaign, hit=replace(hit, source="attack"))
        yield action(("Harm", "Not with the favoured weapon"), lambda: plain, key="other-weapon")


def new_offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    targets = campaign.targets()
    source = Choice.of("From", SOURCES)

    def aimed(struck_ones: tuple[str, ...], source: Source) -> Campaign:
        if not struck_ones:
            raise Refusal("Choose at least one target.")
        return replace(campaign, hit=Hit(struck_ones, 1, source))

    one = Choice.of("Who", targets, campaign.roll.sides[0].who)
    yield action(
        ("Harm", "To one"), lambda who, source: aimed((who,), source), one, source, key="harm-one"
    )
    yield action(
        ("Harm", "To several"),
        lambda source, *hit: aimed(chosen(campaign, hit), source),
        source,
        *map(Toggle, targets.values()),
        key="harm-several",
    )
    if fire := campaign.burning:
        yield action(
            ("Harm", "The fire burns again"),
            lambda *hit: struck(
                replace(campaign, burning=None), replace(fire, targets=chosen(campaign, hit))
            ),
            *(Toggle(f"{name} stayed", who in fire.targets) for who, name in targets.items()),
            key="burn-again",
        )


def chosen(campaign: Campaign, toggles: tuple[object, ...]) -> tuple[str, ...]:
    return tuple(who for who, on in zip(campaign.targets(), toggles, strict=True) if on)


def struck(campaign: Campaign, hit: Hit) -> Campaign:
    """Harm lands at once, unless its target has a choice to make."""
    for target in hit.targets:
        if target in campaign.targets():
            blow = Blow(target, level_for(campaign, hit, target))
            if target != THREAT and len(_reactions(campaign[target], blow)) > 1:
                # A casting that is still to be thrown would pass for the reaction to this.
                ready = campaign if campaign.roll.result else campaign.settled()
                campaign = replace(ready, blows=(*campaign.blows, blow))
            else:
                campaign = _landed(campaign, blow)
    return campaign


def reaction_offer(campaign: Campaign, blow: Blow) -> Offer[Campaign]:
    target = campaign[blow.target]
    fatal = landing(target.harm, blow.level) == FATAL
    title = f"{target.name} is about to die" if fatal else f"{target.name} faces 3-Harm"
    choice = Choice("What happens", tuple(_reactions(target, blow).items()))  # no default to hit
    return step(title, partial(_reacted, campaign, blow), choice, key="react", to=target.id)


def retired(campaign: Campaign, who: str) -> Campaign:
    after = campaign.having(replace(campaign[who], status="retired")).settled()
    return after.with_events(events.RETIRED(who=who))


def _reactions(target: Character, blow: Blow) -> dict[str, str]:
    box = landing(target.harm, blow.level)
    options = {}
    if target.total("halo") and blow.level <= HALO_BOX <= box:
        options["halo"] = "Retreat to the emitter"
    for held in target.held:
        if box == FATAL and blow.may_cancel and held.ready and held.entry.amount("cancel hit"):
            options[held.entry.name] = f"Cast {held.entry.name}"
    if box == FATAL:
        return options | {"retire": "Retire, in glory", "take": "Die"}
    return options | {"take": "Take the Harm"}


def _reacted(campaign: Campaign, blow: Blow, reaction: str) -> Campaign:
    target, rest = campaign[blow.target], replace(campaign, blows=campaign.blows[1:])
    match reaction:
        case "take":
            return _landed(rest, blow)
        case "retire":
            return retired(rest, target.id)
        case "halo":
            shrunk = rest.having(replace(target, status="emitter")).settled()
            return shrunk.with_events(events.SHRANK(who=target.id))
        case name:
            entry = next(held.entry for held in target.held if held.entry.name == name)
            waiting = replace(rest, blows=(replace(blow, may_cancel=False), *rest.blows))
            return waiting.casting(Use(target.id, entry))


def _landed(campaign: Campaign, blow: Blow) -> Campaign:
    before = harm_of(campaign, blow.target)
    box = landing(before, blow.level)
    harm = marked(before, blow.level)
    who = campaign.targets()[THREAT] if blow.target == THREAT else blow.target
    kind = events.DIED if box == FATAL else events.HARMED
    if campaign.threat and blow.target == THREAT:
        after = replace(campaign, threat=replace(campaign.threat, harm=harm))
    elif box == FATAL:
        after = campaign.having(replace(campaign[blow.target], harm=harm, status="dead")).settled()
    else:
        after = campaign.having(replace(campaign[blow.target], harm=harm))
    return after.with_events(kind(who=who, amount=blow.level, what=str(box)))
