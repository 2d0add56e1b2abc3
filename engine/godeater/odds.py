"""What a roll needs, and how likely that is."""

from collections.abc import Iterator

from engine.godeater.state import THREAT, Ability, Campaign, Effect, Op, Side

MOST_SPENT = 4


def chance(need: int, edge: int = 0) -> float:
    plain = sum(a + b >= need for a in range(1, 11) for b in range(1, 11)) / 100
    return {0: plain, 1: 1 - (1 - plain) ** 2, -1: plain**2}[edge]


def ability_of(campaign: Campaign, side: Side) -> Ability:
    return campaign[side.who].abilities[side.ability]


def most_spend(campaign: Campaign, side: Side) -> int:
    ability = ability_of(campaign, side)
    cap = MOST_SPENT - (ability.expertise if campaign.cap_includes_expertise else 0)
    return max(min(cap, ability.pool), 0)


def bonus(campaign: Campaign, side: Side) -> int:
    penalty = sum(op.amount for op in _bearing(campaign, side) if op.do == "penalty")
    return side.spend + ability_of(campaign, side).expertise - penalty


def need(campaign: Campaign, dr: int) -> int:
    """The lowest total that wins."""
    return dr + (not campaign.meeting_succeeds) - bonus(campaign, campaign.roll.sides[0])


def edge(campaign: Campaign, side: Side) -> int:
    """Edges do not stack, and any of each kind cancel."""
    edges = [side.edge, *(op.amount for op in _bearing(campaign, side) if op.do == "edge")]
    edges += [op.amount for e in _opposing(campaign, side) for op in e.ops if op.do == "exposed"]
    return (max(edges) > 0) - (min(edges) < 0)


def purpose_matters(campaign: Campaign) -> bool:
    effects = (
        *campaign.effects,
        *(e for s in campaign.roll.sides for e in campaign[s.who].effects),
    )
    return any(op.when for effect in effects for op in effect.ops)


def _bearing(campaign: Campaign, side: Side) -> Iterator[Op]:
    for effect in (*campaign.effects, *campaign[side.who].effects):
        yield from (op for op in effect.ops if op.when in (None, campaign.roll.purpose))


def _opposing(campaign: Campaign, side: Side) -> tuple[Effect, ...]:
    if rival := next((other for other in campaign.roll.sides if other.who != side.who), None):
        return campaign[rival.who].effects
    cast = campaign.roll.casting
    targets = [t for t in (cast.targets if cast else (THREAT,)) if t in campaign.targets()]
    bearers = (campaign.threat if target == THREAT else campaign[target] for target in targets)
    return tuple(effect for bearer in bearers if bearer for effect in bearer.effects)
