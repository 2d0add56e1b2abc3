"""Who is playing, and what their sheets say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Choice, Number, Text, Toggle
from engine.core.errors import Refusal
from engine.core.lists import require_unused, unused
from engine.core.moment import Moment
from engine.core.prompts import Offer, action, dial, field, join, step
from engine.sea_worshippers.state import TRAITS, Condition, Party, Tribesperson

FEWEST, USUAL, MOST = 2, 7, 40
NAMES = (
    *("Tern", "Kelp", "Reef", "Coral", "Gull", "Dune", "Pearl", "Squall", "Conch", "Marlin"),
    *("Drift", "Heron", "Brine", "Palm", "Ray", "Cove", "Wrasse", "Ember", "Shoal", "Petrel"),
    *("Cowrie", "Gale", "Limpet", "Taro", "Skua", "Foam", "Urchin", "Reed", "Manta", "Flint"),
    *("Eddy", "Plover", "Lagoon", "Sprat", "Basalt", "Rill", "Mango", "Whelk", "Spray", "Atoll"),
)
CONDITIONS: dict[str, str] = {
    "whole": "Whole",
    "burned": "Burned, legible",
    "illegible": "Burned out",
}


def start(now: Moment) -> Party:
    return _sized(Party(tribe=()), now, USUAL)


def headcount(party: Party, now: Moment) -> Offer[Party]:
    return dial(partial(_sized, party, now), Number("Players", FEWEST, MOST, len(party.tribe)))


def offers(party: Party, now: Moment) -> Iterator[Offer[Party]]:
    spare = unused(NAMES, party.names().values())
    if len(party.tribe) < MOST:
        name = Text("Name", spare[0], spare)
        if party.phase == "gathering":
            yield join(partial(_joined, party, now), name)
        else:  # a latecomer needs the table's consent, so no phone may add itself
            yield action(("Tribe", "A latecomer joins"), partial(_joined, party, now), name)
    if len(party.tribe) > FEWEST:
        leaver = Choice.of("Who", party.names())
        yield action(("Tribe", "Someone leaves"), partial(_left, party), leaver)
    for person in party.tribe:
        words = [
            Text(t, text, optional=True) for t, text in zip(TRAITS, person.traits, strict=True)
        ]
        name = Text("Name", person.name, spare)
        reword, correct = partial(_reworded, party, person), partial(corrected, party, person)
        yield field((person.name, "Name and Traits"), reword, name, *words, to=person.id)
        if party.phase == "gathering" and person.name in NAMES and not any(person.traits):
            hint = "Traits that you have drawn need no words."
            yield step("Who are you?", reword, name, *words, to=person.id, private=True, hint=hint)
        if party.phase != "gathering":
            yield field((person.name, "Burns"), correct, *burn_asks(party, person), to=person.id)


def burn_asks(party: Party, person: Tribesperson) -> list[Ask]:
    options = {k: text for k, text in CONDITIONS.items() if party.flame or k != "burned"}
    asks: list[Ask] = [
        *(Choice.of(t, options, now) for t, now in zip(TRAITS, person.conditions, strict=True)),
        Toggle("Heart legible", person.heart_legible),
        Toggle("Sacrifice blank usable", person.can_vote),
    ]
    return asks if party.flame else [*asks, Number("Scorch", 0, 99, min(person.scorch, 99))]


def corrected(
    party: Party,
    person: Tribesperson,
    head: Condition,
    arm_1: Condition,
    arm_2: Condition,
    leg_1: Condition,
    leg_2: Condition,
    heart_legible: bool,
    can_vote: bool,
    scorch: int = 0,
) -> Party:
    conditions = (head, arm_1, arm_2, leg_1, leg_2)
    changed = replace(person, conditions=conditions, scorch=scorch)
    after = party.having(replace(changed, heart_legible=heart_legible, can_vote=can_vote))
    worth_changed = (changed.burned, scorch) != (person.burned, person.scorch)
    return reopened(after) if worth_changed else after


def reopened(party: Party) -> Party:
    """The exemption is decided again. Ballots stay."""
    if party.phase in ("exemption", "vote"):
        return replace(party, phase="audit", tie=None, exempt=None)
    return party


def _reworded(party: Party, person: Tribesperson, name: str, *traits: str) -> Party:
    require_unused(name, party.names(but=(person.id,)).values())
    head, arm_1, arm_2, leg_1, leg_2 = traits
    after = party.having(replace(person, name=name, traits=(head, arm_1, arm_2, leg_1, leg_2)))
    return after.telling(f"{name} has written a sheet.")


def _sized(party: Party, now: Moment, players: int) -> Party:
    while len(party.tribe) > players:
        unclaimed = [p for p in party.tribe if p.name in NAMES and not any(p.traits)]
        if not unclaimed:
            raise Refusal("Everyone here has a name. Say who is going under Menu, Tribe.")
        party = _left(party, unclaimed[-1].id)
    while len(party.tribe) < players:
        party = _joined(party, now, unused(NAMES, party.names().values())[0])
    return replace(party, news=())


def _joined(party: Party, now: Moment, name: str) -> Party:
    require_unused(name, party.names().values())
    newcomer = Tribesperson(now.new_id(len(party.tribe)), name)
    return replace(party, tribe=(*party.tribe, newcomer)).telling(f"{name} joins the tribe.")


def _left(party: Party, who: str) -> Party:
    rest = replace(
        party,
        tribe=tuple(person for person in party.tribe if person.id != who),
        challenges=tuple(c for c in party.challenges if who not in (c.challenger, c.challenged)),
        burns=tuple(burn for burn in party.burns if burn.who != who),
    )
    rest = reopened(rest) if party.exempt in (who, None) else rest
    return rest.telling(f"{party[who].name} leaves the island.")
