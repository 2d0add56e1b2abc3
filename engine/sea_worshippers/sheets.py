"""What each sheet says, and putting the log right by it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.asks import Ask, Choice, Number, Text, Toggle
from engine.core.lists import require_unused, unused
from engine.core.prompts import Folder, Offer, field, step
from engine.sea_worshippers import events, hearts
from engine.sea_worshippers.state import TRAITS, Party, Tribesperson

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
HEADS = ("a reader of the weather", "a keeper of old songs", "a settler of quarrels")
ARMS = ("a weaver of nets", "a carver of canoes", "a thrower of spears", "a builder of huts")
LEGS = ("a diver for pearls", "a climber of palms", "a silent hunter", "a tireless runner")
SUGGESTED_TRAITS = (HEADS, ARMS, ARMS, LEGS, LEGS)


def offers(party: Party) -> Iterator[Offer[Party]]:
    """Offer to change anyone's words, and once play has begun, their Burns."""
    spare = unused(NAMES, party.names().values())
    for person in party.tribe:
        folder = Folder(person.id, person.name)
        editing = partial(field, to=person.id, on=person.id)
        words = [
            Text(trait, text, suggestions, optional=True)
            for trait, text, suggestions in zip(
                TRAITS, person.traits, SUGGESTED_TRAITS, strict=True
            )
        ]
        name = Text("Name", person.name, spare, remembered=True)
        reword = partial(_reworded, party, person)
        yield editing((folder, "Name and Traits"), reword, name, *words, key="words")
        if party.phase != "gathering":
            correct = partial(corrected, party, person)
            yield editing((folder, "Burns"), correct, *burn_asks(party, person), key="burns")
        elif not any(person.traits):
            yield step(
                "What do you offer the tribe?",
                partial(reword, person.name),
                *words,
                key="traits",
                to=person.id,
                private=True,
                hint="Optional. Traits that you have drawn need no words.",
                terms=("Trait",),
            )


def burn_asks(party: Party, person: Tribesperson) -> list[Ask]:
    """Return a question for each thing that fire can change. `corrected` takes their answers."""
    options = {key: text for key, text in CONDITIONS.items() if party.flame or key != "burned"}
    traits = zip(TRAITS, person.conditions, strict=True)
    asks: list[Ask] = [Choice.of(trait, options, condition) for trait, condition in traits]
    asks.append(Toggle("Heart legible", person.heart_legible))
    asks.append(Toggle("Sacrifice blank usable", person.can_vote))
    if not party.flame:
        asks.append(Number("Scorch", 0, 99, min(person.scorch, 99)))
    return asks


def corrected(party: Party, person: Tribesperson, *answers: Any) -> Party:
    """Return the party with this sheet as the answers give it. The room is told of any change."""
    conditions = answers[: len(TRAITS)]
    heart_legible, can_vote, *scorch = answers[len(TRAITS) :]
    changed = replace(
        person,
        conditions=conditions,
        heart_legible=heart_legible,
        can_vote=can_vote,
        scorch=scorch[0] if scorch else 0,
    )
    after = party.having(changed)
    if changed != person:
        after = after.with_events(events.CORRECTED(who=person.id, what=summary(party, changed)))
    if heart_legible != person.heart_legible:
        after = hearts.without_ballot(after, person.id)
    if changed.burned != person.burned or changed.scorch != person.scorch:
        after = reopened(after)
    return after


def summary(party: Party, person: Tribesperson) -> str:
    """Return a sheet's damage in a line, such as "2 Burned, scorch 7"."""
    parts = [f"{person.burned} Burned" if person.burned else "nothing Burned"]
    if person.scorch and not party.flame:
        parts.append(f"scorch {person.scorch}")
    if not person.heart_legible:
        parts.append("Heart burned out")
    if not person.can_vote:
        parts.append("no vote")
    return ", ".join(parts)


def reopened(party: Party) -> Party:
    """Return the party with the exemption to be decided again. Ballots stay."""
    if party.phase in ("exemption", "vote"):
        return replace(party, phase="audit", tie=None, exempt=None)
    return party


def _reworded(party: Party, person: Tribesperson, name: str, *traits: str) -> Party:
    others = (other.name for other in (*party.tribe, *party.away) if other.id != person.id)
    require_unused(name, others)
    head, arm_1, arm_2, leg_1, leg_2 = traits
    after = party.having(replace(person, name=name, traits=(head, arm_1, arm_2, leg_1, leg_2)))
    return after.with_events(events.WROTE_SHEET(who=person.id))
