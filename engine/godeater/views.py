"""What the room sees of a campaign."""

from dataclasses import dataclass

from engine.core.view import Lights, Outlook, Seat
from engine.godeater import odds
from engine.godeater.characters import MOST
from engine.godeater.harm import harm_of, level_for
from engine.godeater.ladder import landing
from engine.godeater.state import ABILITIES, Campaign, Character, Threat


@dataclass(frozen=True)
class Throw:
    """The roll in hand, in words and dice."""

    caption: str
    call: str  # "Need 11 · 55%", or the verdict
    faces: tuple[tuple[int, ...], ...]
    success: bool | None


@dataclass(frozen=True)
class Wasteland:
    party: tuple[Character, ...]
    rolling: tuple[str, ...]
    threat: Threat | None
    effects: tuple[str, ...]
    throw: Throw | None
    climbs: dict[str, tuple[int, int]]  # by target: the box that a hit starts at, and ends in


def outlook(campaign: Campaign) -> Outlook:
    roll, active = campaign.roll, campaign.active()
    levels = {blow.target: blow.level for blow in campaign.blows}
    if hit := campaign.hit:
        levels |= {target: level_for(campaign, hit, target) for target in hit.targets}
    climbs = {t: (level, landing(harm_of(campaign, t), level)) for t, level in levels.items()}
    # The fallen make way on the screen when it is full.
    by_need = sorted(campaign.party, key=lambda c: c.status in ("active", "emitter"))
    shown = tuple(character for character in campaign.party if character in by_need[-MOST:])
    playing = bool(campaign.adventure and active)
    rolling = tuple(side.who for side in roll.sides) if playing else ()
    effects = tuple(effect.name for effect in campaign.effects)
    throw = throw_in_hand(campaign) if playing else None
    watched = next((who for who in (*levels, *rolling) if who in active), None)
    return Outlook(
        headline=f"Adventure {campaign.adventure}" if campaign.adventure else "The party gathers",
        scene=Wasteland(shown, rolling, campaign.threat, effects, throw, climbs),
        seats=tuple(Seat(character.id, character.name) for character in campaign.party),
        lights=Lights(throw.success if throw else None, campaign[watched].harm if watched else ()),
        gathering=not campaign.adventure,
        over=all(character.status in ("dead", "retired") for character in campaign.party),
    )


def throw_in_hand(campaign: Campaign) -> Throw:
    roll = campaign.roll
    first = roll.sides[0]
    faces = tuple(throw for side in roll.sides for throw in side.throws)
    if len(roll.sides) > 1:
        names = [campaign[side.who].name for side in roll.sides]
        if result := roll.result:
            call = f"{names[not result.success]} wins"
            return Throw(
                "{} to {}".format(*sorted(result.totals)[::-1]), call, faces, result.success
            )
        bonuses = " against ".join(f"{odds.bonus(campaign, side):+}" for side in roll.sides)
        return Throw(" against ".join(names), bonuses, faces, None)

    what = roll.casting.entry.name if roll.casting else ABILITIES[first.ability]
    caption = f"{campaign[first.who].name} · {what} · DR {roll.dr}"
    if result := roll.result:
        call = f"{result.totals[0]}: {'success' if result.success else 'failure'}"
        return Throw(f"{caption} · needed {result.need}", call, faces, result.success)
    edge, need = odds.edge(campaign, first), odds.need(campaign, roll.dr)
    caption += {1: " · advantage", 0: "", -1: " · disadvantage"}[edge]
    caption += "".join(f" · {odds.need(campaign, dr)} beats DR {dr}" for dr in roll.tiers)
    return Throw(caption, f"Need {need} · {odds.chance(need, edge) * 100:.4g}%", faces, None)
