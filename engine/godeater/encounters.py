"""Threats, and the ends of encounters and adventures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Choice, Number, Text, Toggle, note
from engine.core.lists import without
from engine.core.prompts import GM, Offer, action, field
from engine.godeater import events
from engine.godeater.catalogue import THREATS
from engine.godeater.ladder import RUNGS
from engine.godeater.state import Ability, Campaign, Character, Effect, Threat

NAMELESS = Threat("A threat", 11)


def offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    samples = {threat.name: threat for threat in THREATS}
    announce = partial(_announced, campaign)
    yield action(
        ("Threat", "A sample"),
        lambda name: announce(samples[name]),
        Choice.of("Which", list(samples)),
        key="sample-threat",
    )
    yield action(
        ("Threat", "A new one"),
        lambda *values: announce(Threat(*values)),
        *_asks(NAMELESS),
        key="new-threat",
    )
    for threat in campaign.secrets.prepared:
        path = ("Threat", f"Announce {threat.name}")
        yield action(
            path,
            partial(announce, threat),
            key=f"announce/{threat.name}",
            to=GM,
            private=True,
            hint=f"DR {threat.dr}",
        )
    if threat_now := campaign.threat:
        harm = threat_now.harm or ()
        boxes = (Toggle(rung, box in harm) for box, rung in enumerate(RUNGS, 1))
        yield field(
            ("Threat",),
            partial(_changed, campaign, threat_now),
            *_asks(threat_now),
            *boxes,
            key="threat",
            on="threat",
        )

    bearers = (
        *(c.effects for c in campaign.party),
        campaign.threat.effects if campaign.threat else (),
    )
    if names := [effect.name for effects in (campaign.effects, *bearers) for effect in effects]:
        yield action(
            ("End", "An effect"),
            partial(_dispelled, campaign),
            Choice.of("Which", names),
            key="end-effect",
        )
    yield action(
        ("End", "The encounter"),
        partial(_rested, campaign),
        Toggle("With a rest", True),
        key="end-encounter",
    )
    ask = "End the adventure? Pools, uses and traded scores return."
    yield action(
        ("End", "The adventure"), partial(_recovered, campaign), key="end-adventure", confirm=ask
    )


def secret_offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    secrets = campaign.secrets

    def preparing(threats: tuple[Threat, ...]) -> Campaign:
        return replace(campaign, secrets=replace(secrets, prepared=threats))

    def sending(who: str, omen: str) -> Campaign:
        omens = secrets.omens | {who: (*secrets.omens.get(who, ()), omen)}
        return replace(campaign, secrets=replace(secrets, omens=omens))

    yield action(
        ("Threat", "Prepare one in secret"),
        lambda *values: preparing((*secrets.prepared, Threat(*values))),
        *_asks(NAMELESS),
        key="prepare",
        to=GM,
        private=True,
    )
    if secrets.prepared:
        yield action(
            ("Threat", "Discard a prepared one"),
            lambda index: preparing(without(secrets.prepared, int(index))),
            Choice.of("Which", {str(i): threat.name for i, threat in enumerate(secrets.prepared)}),
            key="discard",
            to=GM,
            private=True,
        )
    if active := campaign.active():
        asks = Choice.of("To", active), Text("Omen", longest=200)
        yield action(("Send a private omen",), sending, *asks, key="omen", to=GM, private=True)


def switches(campaign: Campaign) -> Offer[Campaign]:
    def switched(meet: bool, cap: bool) -> Campaign:
        return replace(campaign, meeting_succeeds=meet, cap_includes_expertise=cap).settled()

    return field(
        ("Rules",),
        switched,
        Toggle("Meeting the DR succeeds", campaign.meeting_succeeds),
        Toggle("The cap of four includes Expertise", campaign.cap_includes_expertise),
        key="rules",
    )


def _asks(threat: Threat) -> tuple[Ask, ...]:
    names = ("A threat", "A monster", "A hazard", "A rival")
    return (
        Text("Name", threat.name, names),
        Number("DR", 1, 20, threat.dr),
        note("Tags", threat.tags),
    )


def _announced(campaign: Campaign, threat: Threat) -> Campaign:
    ready = campaign.settled()
    after = replace(ready, threat=threat, roll=replace(ready.roll, dr=threat.dr))
    return after.with_events(events.THREAT_APPEARED(who=threat.name, amount=threat.dr))


def _changed(
    campaign: Campaign, threat: Threat, name: str, dr: int, tags: str, *boxes: bool
) -> Campaign:
    harm = tuple(box for box, on in enumerate(boxes, 1) if on) or None
    return replace(
        _announced(campaign, Threat(name, dr, tags, harm, threat.effects)), step_events=()
    )


def _dispelled(campaign: Campaign, name: str) -> Campaign:
    def rest(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if effect.name != name)

    party = tuple(replace(c, effects=rest(c.effects)) for c in campaign.party)
    threat = campaign.threat and replace(campaign.threat, effects=rest(campaign.threat.effects))
    after = replace(campaign, party=party, threat=threat, effects=rest(campaign.effects))
    return after.settled().with_events(events.EFFECT_ENDED(what=name))


def _rested(campaign: Campaign, rest: bool) -> Campaign:
    def afterwards(character: Character) -> Character:
        if character.status in ("dead", "retired"):
            return replace(character, effects=(), relapse=None)
        harm = character.harm if character.relapse is None else character.relapse
        abilities = tuple(ability.refilled(1 if rest else 0) for ability in character.abilities)
        return replace(character, abilities=abilities, harm=harm, relapse=None, effects=())

    party = tuple(map(afterwards, campaign.party))
    after = replace(campaign, party=party, threat=None, effects=(), burning=None).settled()
    return after.with_events(events.RESTED() if rest else events.ENCOUNTER_ENDED())


def _recovered(campaign: Campaign) -> Campaign:
    def afterwards(character: Character) -> Character:
        if character.status in ("dead", "retired"):
            return character
        abilities = tuple(Ability(a.full, a.full, a.expertise) for a in character.abilities)
        held = tuple(replace(held, used=0) for held in character.held)
        return replace(character, status="active", abilities=abilities, held=held, harm=())

    calm = replace(_rested(campaign, rest=False), step_events=())
    after = replace(calm, party=tuple(map(afterwards, calm.party)), adventure=calm.adventure + 1)
    return after.settled().with_events(events.ADVENTURE_ENDED(amount=campaign.adventure))
