"""The ends of effects, encounters and adventures, and the two rules that a table may switch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Toggle
from engine.core.prompts import Offer, field
from engine.core.sections import Section
from engine.godeater import events, ids
from engine.godeater.entries import Effect
from engine.godeater.gods import god_choice
from engine.godeater.state import USUAL_DR, Ability, Campaign, Character, Threat


def offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    """Offer each thing that can be brought to an end."""
    bearers: list[Campaign | Character | Threat] = [campaign, *campaign.party, *campaign.threats]
    names = [effect.name for bearer in bearers for effect in bearer.effects]
    is_tired = any(ability.missing for one in campaign.party for ability in one.abilities)
    has_begun = bool(campaign.threats or campaign.roll.result or names or is_tired)
    ending = Section("End", on=ids.SCENE)
    yield ending.action(
        "End the encounter",
        partial(_encounter_ended, campaign),
        Toggle("With a rest", True),
        key="end-encounter",
        hint="Threats and effects go. A rest gives each pool 1 point back.",
        at_hand=has_begun and not campaign.roll.staked,
        likely=-1 if campaign.roll.awaited else 0,
        terms=("Encounter",),
    )
    yield ending.action(
        "End the adventure",
        partial(_adventure_ended, campaign),
        god_choice("The next leads into", campaign.god, otherwise="Somewhere else"),
        key="end-adventure",
        confirm="End the adventure? Pools, uses and traded scores return.",
        terms=("Adventure",),
    )
    if names:
        dispel = partial(_dispelled, campaign)
        yield ending.action("End an effect", dispel, Choice.of("Effect", names), key="end-effect")


def switches(campaign: Campaign) -> Offer[Campaign]:
    """Offer the two rulings that tables differ on."""
    return field(
        ("Rules",),
        lambda meet, cap: replace(campaign, meeting_succeeds=meet, cap_includes_expertise=cap),
        Toggle("Meeting the DR succeeds", campaign.meeting_succeeds),
        Toggle("The cap of four includes Expertise", campaign.cap_includes_expertise),
        key="rules",
    )


def _dispelled(campaign: Campaign, name: str) -> Campaign:
    def others(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if effect.name != name)

    party = tuple(replace(one, effects=others(one.effects)) for one in campaign.party)
    threats = tuple(replace(one, effects=others(one.effects)) for one in campaign.threats)
    after = replace(campaign, party=party, threats=threats, effects=others(campaign.effects))
    return after.with_events(events.EFFECT_ENDED(what=name))


def _calmed(campaign: Campaign, points: int) -> Campaign:
    """Clear the encounter away, and give each pool these points."""

    def afterwards(character: Character) -> Character:
        if character.fallen:
            return replace(character, effects=(), relapse=None)
        harm = character.harm if character.relapse is None else character.relapse
        abilities = tuple(ability.refilled(points) for ability in character.abilities)
        return replace(character, abilities=abilities, harm=harm, relapse=None, effects=())

    party = tuple(afterwards(character) for character in campaign.party)
    calm = replace(campaign, party=party, threats=(), effects=(), burning=None).with_roll_cleared()
    return calm.with_roll(replace(calm.roll, dr=USUAL_DR))


def _encounter_ended(campaign: Campaign, rest: bool) -> Campaign:
    if rest:
        return _calmed(campaign, points=1).with_events(events.RESTED())
    return _calmed(campaign, points=0).with_events(events.ENCOUNTER_ENDED())


def _adventure_ended(campaign: Campaign, god: str) -> Campaign:
    def recovered(character: Character) -> Character:
        if character.fallen:
            return character
        abilities = tuple(Ability(old.full, old.full, old.expertise) for old in character.abilities)
        held = tuple(replace(held, used=0) for held in character.held)
        return replace(character, status="active", abilities=abilities, held=held, harm=())

    calm = _calmed(campaign, points=0)
    party = tuple(recovered(character) for character in calm.party)
    after = replace(calm, party=party, adventure=calm.adventure + 1, god=god)
    return after.with_events(
        events.ADVENTURE_ENDED(amount=campaign.adventure),
        events.ADVENTURE_BEGAN(amount=after.adventure, what=god),
    )
