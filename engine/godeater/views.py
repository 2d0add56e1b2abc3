"""What the room sees of a campaign."""

from dataclasses import dataclass

from engine.core.view import Lights, Outlook, Seat
from engine.godeater import events, harm, odds, party
from engine.godeater.state import ABILITIES, Campaign, Character, Threat


@dataclass(frozen=True)
class Throw:
    """The roll in hand, in words and dice."""

    caption: str  # who, with what, against what
    call: str  # "Need 11 · 55%", or the verdict
    why: str  # "To beat DR 11 with Expertise 1, throw 11."
    faces: tuple[tuple[int, ...], ...]
    success: bool | None
    chance: float | None = None  # of beating the DR, until the dice are judged
    total: int = 0  # once they are: the higher, if the roll was opposed


@dataclass(frozen=True)
class Wasteland:
    """All that the game's own scene draws."""

    party: tuple[Character, ...]
    spotlight: str
    rolling: tuple[str, ...]
    god: str
    threats: tuple[Threat, ...]
    against: str
    effects: tuple[str, ...]
    throw: Throw | None  # None while the party rests
    climbs: dict[str, tuple[int, int]]  # by target: the box that a hit starts at, and ends in


def outlook(campaign: Campaign) -> Outlook:
    """Return what the whole room may know."""
    throw = throw_in_hand(campaign)
    climbs = {}
    for blow in campaign.blows:
        wound = harm.wound_from(campaign, blow)
        climbs[blow.target] = (wound.level, wound.box)
    # The fallen make way on the screen when it is full.
    living_first = sorted(campaign.party, key=lambda character: character.fallen)
    scene = Wasteland(
        party=tuple(one for one in campaign.party if one in living_first[: party.MOST]),
        spotlight=campaign.spotlight.id,
        rolling=tuple(side.who for side in campaign.roll.sides) if throw else (),
        god=campaign.god,
        threats=campaign.threats,
        against=campaign.roll.against,
        effects=tuple(effect.name for effect in campaign.effects),
        throw=throw,
        climbs=climbs,
    )
    return Outlook(
        headline=f"Adventure {campaign.adventure}" if campaign.adventure else "The party gathers",
        scene=scene,
        seats=tuple(Seat(character.id, character.name) for character in campaign.party),
        others=tuple(Seat(threat.id, threat.name) for threat in campaign.threats),
        lights=Lights(throw.success if throw else None, _watched(campaign).harm),
        gathering=not campaign.adventure,
        over=all(character.fallen for character in campaign.party),
        interval=any(event.kind == events.ADVENTURE_ENDED.key for event in campaign.step_events),
    )


def throw_in_hand(campaign: Campaign) -> Throw | None:
    """Return the roll that has been called or made, if there is one."""
    roll = campaign.roll
    if not roll.called or not campaign.active():
        return None
    result = roll.result
    first = roll.sides[0]
    faces = tuple(throw for side in roll.sides for throw in side.throws)
    if roll.opposed:
        caption = " against ".join(campaign[side.who].name for side in roll.sides)
    else:
        what = roll.casting.entry.name if roll.casting else ABILITIES[first.ability]
        foe = campaign.foes().get(roll.against) if roll.plain else None
        target = f"{foe.name}, DR {roll.dr}" if foe else f"DR {roll.dr}"
        caption = f"{campaign.spotlight.name} · {what} · {target}"

    if result is None:
        chance = None if roll.opposed else _chance(campaign)
        why = odds.explained(campaign)
        return Throw(caption, _odds_in_words(campaign), why, faces, None, chance)
    if roll.opposed:
        winner, _ = roll.winner_and_loser(result.success)
        caption += f" · {' to '.join(map(str, result.totals))}"
        call = f"{campaign[winner].name} wins"
    else:
        call = f"{result.totals[0]}: {'success' if result.success else 'failure'}"
    return Throw(caption, call, result.why, faces, result.success, total=max(result.totals))


def _odds_in_words(campaign: Campaign) -> str:
    roll = campaign.roll
    if roll.opposed:
        return " against ".join(f"{odds.bonus(campaign, side):+}" for side in roll.sides)
    return f"Need {odds.need(campaign, roll.dr)} · {_chance(campaign) * 100:.4g}%"


def _chance(campaign: Campaign) -> float:
    roll = campaign.roll
    (side,) = roll.sides
    need, edge = odds.need(campaign, roll.dr), odds.edge(campaign, side)
    if not side.throws:
        return odds.chance(need, edge)
    # Of two throws, the first has either settled it, or no longer matters.
    first_wins = sum(side.throws[0]) >= need
    return float(first_wins) if first_wins == (edge > 0) else odds.chance(need)


def _watched(campaign: Campaign) -> Character:
    """Return whose Harm the LEDs show: whoever is being hurt, or else the spotlight."""
    hurt = [blow.target for blow in campaign.blows]
    hurt += [event.who for event in campaign.step_events if event.kind == events.HARMED.key]
    return next((one for one in campaign.party if one.id in hurt), campaign.spotlight)
