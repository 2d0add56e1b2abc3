"""What a roll needs, how likely that is, and why."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from engine.core.lists import listed
from engine.godeater.entries import Effect
from engine.godeater.state import Ability, Campaign, Character, Side, Threat

MOST_SPENT = 4
TOTALS = [sum(pair) for pair in product(range(1, 11), repeat=2)]


class Influence(NamedTuple):
    """Something that helps a roll, or hinders it if `amount` is negative."""

    name: str
    amount: int


def chance(need: int, edge: int = 0) -> float:
    """Return the chance of throwing `need` or more, from 0 to 1."""
    plain = len([total for total in TOTALS if total >= need]) / len(TOTALS)
    if edge > 0:
        return 1 - (1 - plain) ** 2
    if edge < 0:
        return plain**2
    return plain


def ability_of(campaign: Campaign, side: Side) -> Ability:
    """Return the ability that this side rolls with."""
    return campaign[side.who].abilities[side.ability]


def most_spend(campaign: Campaign, side: Side) -> int:
    """Return the most points that this side may put into the roll."""
    ability = ability_of(campaign, side)
    cap = MOST_SPENT - ability.expertise if campaign.cap_includes_expertise else MOST_SPENT
    return min(cap, ability.pool)


def bonus(campaign: Campaign, side: Side) -> int:
    """Return what is added to this side's dice."""
    return sum(influence.amount for influence in _bonuses(campaign, side))


def need(campaign: Campaign, dr: int) -> int:
    """Return the lowest throw that wins the roll in hand against this DR."""
    winning_total = dr if campaign.meeting_succeeds else dr + 1
    return winning_total - bonus(campaign, campaign.roll.sides[0])


def edge(campaign: Campaign, side: Side) -> int:
    """Return 1 for advantage, -1 for disadvantage, or 0. They cancel, and do not stack."""
    directions = {1 if influence.amount > 0 else -1 for influence in _edges(campaign, side)}
    return sum(directions)


def throws_needed(campaign: Campaign, side: Side) -> int:
    """Return how many pairs this side must throw."""
    return 2 if edge(campaign, side) else 1


def purpose_matters(campaign: Campaign) -> bool:
    """Return whether any effect in play cares if the roll attacks or defends."""
    effects = [*campaign.effects]
    for side in campaign.roll.sides:
        effects += campaign[side.who].effects
    return any(op.when for effect in effects for op in effect.ops)


def explained(campaign: Campaign) -> str:
    """Return the roll's arithmetic: "To beat DR 11 with Expertise 1, throw 11."."""
    roll = campaign.roll
    if roll.opposed:
        return " ".join(_side_explained(campaign, side) for side in roll.sides)
    side = roll.sides[0]
    verb = "meet" if campaign.meeting_succeeds else "beat"
    helped = listed([influence.name for influence in _bonuses(campaign, side)])
    aim = f"To {verb} DR {roll.dr} with {helped}" if helped else f"To {verb} DR {roll.dr}"
    tiers = "".join(f"; for DR {dr}, {need(campaign, dr)}" for dr in roll.tiers)
    return f"{aim}, throw {need(campaign, roll.dr)}{tiers}.{_edge_explained(campaign, side)}"


def _side_explained(campaign: Campaign, side: Side) -> str:
    helped = listed([influence.name for influence in _bonuses(campaign, side)]) or "nothing"
    return f"{campaign[side.who].name} adds {helped}.{_edge_explained(campaign, side)}"


def _edge_explained(campaign: Campaign, side: Side) -> str:
    names = listed(list(dict.fromkeys(influence.name for influence in _edges(campaign, side))))
    if not names:
        return ""
    words = {
        1: f" Advantage from {names}: the higher of two throws.",
        0: f" {names[0].upper()}{names[1:]} cancel out.",
        -1: f" Disadvantage from {names}: the lower of two throws.",
    }
    return words[edge(campaign, side)]


def _bonuses(campaign: Campaign, side: Side) -> Iterator[Influence]:
    """Yield all that is added to this side's dice, or taken from them."""
    if expertise := ability_of(campaign, side).expertise:
        yield Influence(f"Expertise {expertise}", expertise)
    if side.spend:
        yield Influence(f"{side.spend} spent", side.spend)
    for effect in campaign[side.who].effects:
        for op in effect.ops:
            if op.do == "penalty" and op.when == side.purpose:
                yield Influence(f"−{op.amount} for {effect.name}", -op.amount)


def _edges(campaign: Campaign, side: Side) -> Iterator[Influence]:
    """Yield all that gives this side advantage or disadvantage."""
    roller = campaign[side.who]
    if side.edge:
        yield Influence("the GM’s ruling", side.edge)
    for effect in (*campaign.effects, *roller.effects):
        for op in effect.ops:
            if op.do != "edge" or op.when not in (None, side.purpose):
                continue
            if op.amount < 0 and _sees_through(roller, effect):
                continue
            # A defender's edge stands for the disadvantage of a monster, which never rolls.
            # A character who attacks does roll, and has that disadvantage below.
            if not (campaign.roll.opposed and op.when == "defence"):
                yield Influence(effect.name, op.amount)
    for opponent in _opponents(campaign, side):
        for effect in opponent.effects:
            for op in effect.ops:
                if op.do == "exposed":
                    yield Influence(effect.name, op.amount)
                elif op.do == "edge" and op.when == "defence" and side.purpose == "attack":
                    yield Influence(effect.name, -op.amount)


def _sees_through(character: Character, effect: Effect) -> bool:
    return effect.has("fog") and any(own.has("see through fog") for own in character.effects)


def _opponents(campaign: Campaign, side: Side) -> list[Character | Threat]:
    roll = campaign.roll
    if roll.opposed:
        return [campaign[other.who] for other in roll.sides if other.who != side.who]
    aimed_at = roll.casting.targets if roll.casting else (roll.against,)
    return [target for target in campaign.targets().values() if target.id in aimed_at]
