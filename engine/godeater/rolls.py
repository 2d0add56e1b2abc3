"""Setting a roll up, throwing it, and dismissing its result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Dice, Number
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.lists import swapped
from engine.core.moment import Moment
from engine.core.prompts import Offer, action, dial, step
from engine.godeater import events, harm, items, odds
from engine.godeater.state import ABILITIES, THREAT, Campaign, Hit, Purpose, Result, Side

EDGES = {"-1": "Disadvantage", "0": "Neither", "1": "Advantage"}
PURPOSES = {"task": "A task", "attack": "Attacking", "defence": "Defending"}
HIGHEST_DR = 30


def offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    roll = campaign.roll
    if roll.result:
        yield from _result_offers(campaign, roll.result)
        return
    if not roll.locked:
        yield from _setting_offers(campaign)
    due = [side for side in roll.sides if len(side.throws) <= abs(odds.edge(campaign, side))]
    names = " and ".join(campaign[side.who].name for side in due)
    title = f"{names}: throw {'again' if due[0].throws else '2d10'}"
    hint = f"{campaign[due[0].who].name} throws on the left." if len(due) > 1 else ""
    totals = [Number(campaign[s.who].name if len(due) > 1 else "Total", 2, 20) for s in due]
    dice = Dice("Dice", 10, 2 * len(due), "halves" if len(due) > 1 else "throw")

    def thrown(*throws: tuple[int, ...]) -> Campaign:
        return _thrown(campaign, now, {side.who: t for side, t in zip(due, throws, strict=True)})

    yield step(
        title,
        lambda *sums: thrown(*((s,) for s in sums)),
        *totals,
        key="total",
        to=due[0].who,
        hint=hint,
    )
    yield step(
        title, lambda d: thrown(*(d[i : i + 2] for i in range(0, len(d), 2))), dice, key="throw"
    )


def _setting_offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    roll, active = campaign.roll, campaign.active()
    plain = len(roll.sides) == 1 and not roll.casting
    if plain:
        yield dial(
            partial(_passed, campaign), Choice.of("Who", active, roll.sides[0].who), key="who"
        )
    for index, side in enumerate(roll.sides):
        whose = f"{campaign[side.who].name}’s " if len(roll.sides) > 1 else ""
        yield from _side_offers(campaign, index, whose)
    if odds.purpose_matters(campaign):
        yield dial(
            partial(_purposed, campaign), Choice.of("For", PURPOSES, roll.purpose), key="purpose"
        )
    if not plain:
        if not campaign.blows:
            yield action(("Roll", "Call this roll off"), campaign.settled, key="call-off")
        return

    order = list(active)
    following = order[(order.index(roll.sides[0].who) + 1) % len(order)]
    yield step("Next character", partial(_passed, campaign, following), key="next-character")
    for who in order:
        if who != roll.sides[0].who:
            yield action(
                ("Take the roll",),
                partial(_passed, campaign, who),
                key="take-roll",
                to=who,
                private=True,
            )
    tiers = [Number(label, 0, HIGHEST_DR, 0) for label in ("Better at DR", "Best at DR")]
    yield action(
        ("Roll", "Degrees of success"),
        partial(_tiered, campaign),
        *tiers,
        key="degrees",
        hint="Higher DRs for a better result. 0 is none.",
    )
    if rivals := {who: name for who, name in active.items() if who != roll.sides[0].who}:
        rival = Choice.of("Against", rivals)
        yield action(
            ("Roll", "Oppose another character"), partial(_opposed, campaign), rival, key="oppose"
        )


def _side_offers(campaign: Campaign, index: int, whose: str) -> Iterator[Offer[Campaign]]:
    roll = campaign.roll
    side = roll.sides[index]

    def becomes(changed: Side) -> Campaign:
        return replace(campaign, roll=replace(roll, sides=swapped(roll.sides, index, changed)))

    if not roll.casting:
        yield dial(
            lambda name: becomes(replace(side, ability=ABILITIES.index(name), spend=0)),
            Choice.of(f"{whose}Ability", ABILITIES, ABILITIES[side.ability]),
            key="ability",
            to=side.who,
        )
    if len(roll.sides) == 1:
        yield dial(
            lambda dr: replace(
                campaign, roll=replace(roll, dr=dr, tiers=tuple(t for t in roll.tiers if t > dr))
            ),
            Number("DR", 1, HIGHEST_DR, roll.dr),
            key="dr",
        )
    yield dial(
        lambda points: becomes(replace(side, spend=points)),
        Number(f"{whose}Spend", 0, odds.most_spend(campaign, side), side.spend),
        key="spend",
        to=side.who,
    )
    yield dial(
        lambda key: becomes(replace(side, edge=int(key))),
        Choice.of(f"{whose}Edge", EDGES, str(side.edge)),
        key="edge",
        to=side.who,
    )


def _result_offers(campaign: Campaign, result: Result) -> Iterator[Offer[Campaign]]:
    """Harm is never automatic, but it is one press away."""
    roller, *rivals = (side.who for side in campaign.roll.sides)
    hit = Hit((roller,), 0, "weapon", rivals[0]) if rivals else Hit((roller,), 0)
    if result.success:
        hit = Hit((*rivals, THREAT)[:1], 0, "weapon", roller)
    if hit.targets[0] in campaign.targets():
        yield harm.level_dial(campaign, hit)
    yield step("Carry on", campaign.settled, key="carry-on")


def _passed(campaign: Campaign, who: str) -> Campaign:
    side = Side(who, campaign.roll.sides[0].ability)
    after = replace(campaign, roll=replace(campaign.roll, sides=(side,)))
    return after.with_events(events.STEPPED_UP(who=who))


def _purposed(campaign: Campaign, purpose: Purpose) -> Campaign:
    return replace(campaign, roll=replace(campaign.roll, purpose=purpose))


def _tiered(campaign: Campaign, *drs: int) -> Campaign:
    tiers = tuple(sorted({dr for dr in drs if dr}))
    if tiers and tiers[0] <= campaign.roll.dr:
        raise Refusal(f"A better degree needs a DR above {campaign.roll.dr}.")
    return replace(campaign, roll=replace(campaign.roll, tiers=tiers))


def _opposed(campaign: Campaign, rival: str) -> Campaign:
    first = campaign.roll.sides[0]
    return replace(campaign, roll=replace(campaign.roll, sides=(first, Side(rival, first.ability))))


def _thrown(campaign: Campaign, now: Moment, throws: dict[str, tuple[int, ...]]) -> Campaign:
    sides = tuple(
        replace(side, throws=(*side.throws, throws[side.who])) if side.who in throws else side
        for side in campaign.roll.sides
    )
    roll = replace(campaign.roll, sides=sides)
    campaign = replace(campaign, roll=roll)
    edges = [odds.edge(campaign, side) for side in sides]
    if any(len(side.throws) <= abs(edge) for side, edge in zip(sides, edges, strict=True)):
        return campaign.with_events(
            events.FIRST_THROWN(what=" and ".join(str(sum(throw)) for throw in throws.values()))
        )

    kept = [(min if e < 0 else max)(map(sum, s.throws)) for s, e in zip(sides, edges, strict=True)]
    result = _against_dr(campaign, kept[0]) if len(sides) == 1 else _against_rival(campaign, kept)
    if result is None:
        again = replace(roll, sides=tuple(replace(side, throws=()) for side in sides), tied=True)
        return replace(campaign, roll=again).with_events(events.TIED())
    for side in sides:
        campaign = _paid(campaign, side)
    campaign = replace(campaign, roll=replace(roll, result=result))
    campaign = campaign.with_events(_event_of(campaign, result))
    return items.cast(campaign, roll.casting, now, result.success) if roll.casting else campaign


def _against_dr(campaign: Campaign, total: int) -> Result:
    roll = campaign.roll
    need = odds.need(campaign, roll.dr)
    beaten = [dr for dr in (roll.dr, *roll.tiers) if total >= odds.need(campaign, dr)]
    verdict = f"beats DR {max(beaten)}" if beaten else f"fails against DR {roll.dr}"
    words = f"needing {need}, and {verdict}"
    return Result(bool(beaten), words, (total,), need)


def _against_rival(campaign: Campaign, kept: list[int]) -> Result | None:
    sides = campaign.roll.sides
    first, second = (t + odds.bonus(campaign, side) for t, side in zip(kept, sides, strict=True))
    if first == second:
        return None
    words = f"{max(first, second)} to {min(first, second)}"
    return Result(first > second, words, (first, second), 0)


def _event_of(campaign: Campaign, result: Result) -> Event:
    sides = campaign.roll.sides
    faces = tuple(face for side in sides for pair in side.throws if len(pair) > 1 for face in pair)
    if len(sides) == 1:
        return events.ROLLED(
            who=sides[0].who,
            amount=result.totals[0],
            why=result.words,
            faces=faces,
            success=result.success,
        )
    winner, loser = sides if result.success else reversed(sides)
    return events.CONTEST_WON(who=winner.who, whom=loser.who, why=result.words, faces=faces)


def _paid(campaign: Campaign, side: Side) -> Campaign:
    """Points are gone win or lose, and so is a penalty that bore on this roll."""
    character, ability = campaign[side.who], odds.ability_of(campaign, side)
    drained = replace(ability, pool=max(ability.pool - side.spend, 0))
    effects = tuple(
        effect
        for effect in character.effects
        if not any(op.do == "penalty" and op.when == campaign.roll.purpose for op in effect.ops)
    )
    abilities = swapped(character.abilities, side.ability, drained)
    return campaign.having(replace(character, abilities=abilities, effects=effects))
