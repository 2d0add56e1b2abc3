"""Dealing Harm, the reactions to it, and death."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.core.asks import Choice, Number, Several
from engine.core.prompts import ROOM, Offer, action, step
from engine.core.sections import Section
from engine.godeater import events, ids, teaching
from engine.godeater.ladder import DYING, FATAL, RUNGS, landing, marked
from engine.godeater.state import Blow, Campaign, Character, Source, Threat, Use

SOURCES: dict[Source, str] = {
    "attack": "An attack",
    "magic": "A magical attack",
    "hazard": "A hazard",
}
LEVEL = Number("Harm", 1, FATAL, 1)
SOURCE = Choice("From", tuple(SOURCES.items()), "attack")
AREA_BLOWS = {
    f"{level} from {SOURCES[source].lower()}": (level, source)
    for source in reversed(SOURCES)  # a hazard is the likeliest to catch several
    for level in range(1, FATAL + 1)
}


class Wound(NamedTuple):
    """What a blow comes to: the box that it starts at, the one that it marks, and why."""

    level: int
    box: int
    why: str


def wound_from(campaign: Campaign, blow: Blow) -> Wound:
    """Work a blow out. In order: the base, Weaponmaster, the Compass's cap, Bastion, climbing."""
    target = campaign.targets()[blow.target]
    level = blow.level
    clauses = [f"{level}-Harm"]
    if blow.source == "weapon" and blow.by in campaign.rollers():
        for entry in campaign[blow.by].holding("more harm"):
            level += entry.amount("more harm")
            clauses.append(f"plus {entry.amount('more harm')} for {entry.name}")
    if blow.source in ("attack", "weapon"):
        for effect in campaign.effects:
            for op in effect.ops:
                if op.do == "cap harm" and level > op.amount:
                    level = op.amount
                    clauses.append(f"held to {level} by {effect.name}")
    if blow.source != "hazard" and isinstance(target, Character):
        for entry in target.holding("less harm"):
            if less := min(entry.amount("less harm"), level - 1):
                level -= less
                clauses.append(f"less {less} for {entry.name}")
    level = min(level, FATAL)
    box = landing(target.harm, level)
    if box > level:
        clauses.append(f"which climbs to {box}")
    return Wound(level, box, f"{', '.join(clauses)}: {RUNGS[box - 1].lower()}")


def struck(campaign: Campaign, blows: Iterable[Blow]) -> Campaign:
    """Deal these blows. Each lands at once, unless its target has a choice to make."""
    for blow in blows:
        if blow.target not in campaign.targets():
            continue
        if len(_reactions(campaign, blow)) > 1:
            campaign = replace(campaign, blows=(*campaign.blows, blow))
        else:
            campaign = _landed(campaign, blow)
    return campaign


def blow_offer(campaign: Campaign, blow: Blow, section: Section) -> Offer[Campaign]:
    """Offer one blow with nothing to fill in: "Ashka takes 2-Harm", and what that would do."""
    title = f"{campaign.targets()[blow.target].name} takes {blow.level}-Harm"
    deal, hint = partial(_dealt, campaign, [blow]), f"{wound_from(campaign, blow).why}."
    return section.action(title, deal, key=str(blow.level), hint=hint, terms=("Harm",))


def ladder_offer(campaign: Campaign, target: Character | Threat) -> Offer[Campaign]:
    """Offer Harm of any level and source to one target."""

    def dealt(level: int, source: Source) -> Campaign:
        return _dealt(campaign, [Blow(target.id, level, source, campaign.roll.against)])

    return ids.section(target).action(
        f"{target.name} takes Harm",
        dealt,
        LEVEL,
        SOURCE,
        key=f"harm/{target.id}",
        on=ids.ladder(target.id),
        caption="Deal Harm" if isinstance(target, Threat) else "Take Harm",
        likely=1,
        terms=("Harm",),
    )


def area_offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    """Offer Harm to several at once, and the second turn of a fire."""

    def dealt(words: str, targets: tuple[str, ...]) -> Campaign:
        return _dealt(campaign, [Blow(who, *AREA_BLOWS[words]) for who in targets])

    def burnt_again(targets: tuple[str, ...]) -> Campaign:
        blows = [Blow(who, 1, "hazard") for who in targets]
        return _dealt(replace(campaign, burning=None), blows)

    if campaign.burning is not None:
        caught = [blow.target for blow in campaign.burning]
        yield action(
            ("The fire burns again",),
            burnt_again,
            targets_ask(campaign, "Who stayed in it", caught, least=0),
            key="burn-again",
            hint="1-Harm to each who has neither left it nor put it out.",
            on=ids.SCENE,
            at_hand=True,
            likely=2,
        )
    yield action(
        ("Harm to several",),
        dealt,
        Choice.of("Harm", list(AREA_BLOWS)),
        targets_ask(campaign, "Who"),
        key="harm-several",
        on=ids.SCENE,
        caption="Deal Harm",
        at_hand=not campaign.roll.staked,
        likely=-1 if campaign.roll.awaited else 1,
    )


def targets_ask(
    campaign: Campaign, label: str, ticked: Collection[str] = (), least: int = 1
) -> Several:
    """Ask for any of the characters and the foes."""
    names = {one.id: one.name for one in campaign.active().values()}
    names |= {foe.id: foe.name for foe in campaign.foes().values()}
    return Several(label, tuple(names.items()), tuple(who for who in names if who in ticked), least)


def boxes_ask(owner: Character | Threat) -> Several:
    """Ask which boxes are marked. A character's last goes by their status instead."""
    rungs = RUNGS if isinstance(owner, Threat) else RUNGS[:DYING]
    ticked = tuple(rung for box, rung in enumerate(rungs, 1) if box in owner.harm)
    return Several("Marked", tuple(zip(rungs, rungs, strict=True)), ticked, least=0)


def reaction_offer(campaign: Campaign, blow: Blow) -> Offer[Campaign]:
    """Ask the target of a waiting blow what they do. There is no default to press by mistake."""
    target = campaign.targets()[blow.target]
    wound = wound_from(campaign, blow)
    reactions = _reactions(campaign, blow)
    choice = Choice(
        "What happens",
        tuple((key, title) for key, (title, _) in reactions.items()),
        details=tuple((key, detail) for key, (_, detail) in reactions.items()),
    )
    fate = "is about to die" if wound.box == FATAL else f"faces {wound.box}-Harm"
    return step(
        f"{target.name} {fate}",
        partial(_reacted, campaign, blow),
        choice,
        key="react",
        to=target.id if isinstance(target, Character) else ROOM,
        on=ids.ladder(target.id),
        why=f"{wound.why}.",
        story=f"Tell how the blow falls, and ask what {target.name} does in that last instant.",
        terms=("Harm", "Retirement"),
        help=teaching.DYING_HELP,
    )


def is_refusing_death(campaign: Campaign) -> bool:
    """Return whether the roll in hand is an attempt to shrug off the waiting blow."""
    casting = campaign.roll.casting
    if not campaign.blows or casting is None or campaign.roll.result:
        return False
    return not campaign.blows[0].may_cancel and casting.entry.has("cancel hit")


def retired(campaign: Campaign, who: str) -> Campaign:
    """Take a character out of the story, by their own choice."""
    epitaph = f"Chose their own ending{_whereabouts(campaign)}."
    after = campaign.having(replace(campaign[who], status="retired", epitaph=epitaph))
    return after.with_events(events.RETIRED(who=who, what=epitaph))


def _dealt(campaign: Campaign, blows: list[Blow]) -> Campaign:
    roll = campaign.roll
    if result := roll.result:
        _, loser = roll.winner_and_loser(result.success)
        if any(blow.target == loser for blow in blows):
            campaign = campaign.with_roll(replace(roll, result=replace(result, harm_dealt=True)))
    return struck(campaign.without_idle_roll(), blows)


def _reactions(campaign: Campaign, blow: Blow) -> dict[str, tuple[str, str]]:
    """Return what the target may do, by key: each a title and what would come of it."""
    target = campaign.targets()[blow.target]
    wound = wound_from(campaign, blow)
    take = {"take": ("Take the Harm", f"{wound.why}.")}
    if isinstance(target, Threat):
        return take
    options = {}
    if target.holding("halo") and wound.level <= DYING <= wound.box:
        options["halo"] = ("Retreat to the emitter", "No Harm, and no body for a day.")
    if wound.box < FATAL:
        return options | take
    for held in target.held:
        if blow.may_cancel and held.ready and held.entry.has("cancel hit"):
            attempt = f"One Presence roll against DR {held.entry.dr}, to shrug it off."
            options["rampage"] = (f"Cast {held.entry.name}", attempt)
    options["retire"] = ("Retire, in glory", "One last feat that all but cannot fail.")
    options["take"] = ("Die", "The story goes on without them.")
    return options


def _reacted(campaign: Campaign, blow: Blow, reaction: str) -> Campaign:
    rest = replace(campaign, blows=campaign.blows[1:])
    if reaction == "take":
        return _landed(rest, blow)
    target = campaign[blow.target]
    if reaction == "retire":
        return retired(rest, target.id)
    if reaction == "halo":
        shrunk = rest.having(replace(target, status="emitter"))
        return shrunk.with_events(events.SHRANK(who=target.id))
    entry = next(held.entry for held in target.held if held.ready and held.entry.has("cancel hit"))
    waiting = replace(rest, blows=(replace(blow, may_cancel=False), *rest.blows))
    return waiting.about_to_cast(Use(target.id, entry))


def _landed(campaign: Campaign, blow: Blow) -> Campaign:
    target = campaign.targets()[blow.target]
    wound = wound_from(campaign, blow)
    hurt = replace(target, harm=marked(target.harm, wound.level))
    event = events.HARMED(who=target.id, amount=wound.box, why=wound.why)
    if wound.box == FATAL and isinstance(hurt, Character):
        hurt = replace(hurt, status="dead", epitaph=_epitaph(campaign, blow))
        event = events.DIED(who=hurt.id, amount=FATAL, why=wound.why, what=hurt.epitaph)
    elif wound.box == FATAL:
        event = events.FOE_SLAIN(who=hurt.id, amount=FATAL, why=wound.why)
    if blow.source != "hazard" and (dealer := campaign.targets().get(blow.by)):
        event = replace(event, whom=dealer.id)
    if wound.box > wound.level:
        campaign = campaign.with_events(events.CLIMBED(who=event.who, amount=wound.level))
    return campaign.having(hurt).with_events(event)


def _epitaph(campaign: Campaign, blow: Blow) -> str:
    killer = campaign.targets().get(blow.by)
    if killer is None or killer.id == blow.target or blow.source == "hazard":
        return f"Fell{_whereabouts(campaign)}."
    return f"Fell to {killer.name}{_whereabouts(campaign)}."


def _whereabouts(campaign: Campaign) -> str:
    return f" in the body of {campaign.god}" if campaign.god else " far from home"
