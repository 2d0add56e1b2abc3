"""Gaining and losing Gifts and Burdens, with what each brings along."""

from dataclasses import replace
from itertools import count

from engine.core.lists import swapped, unused
from engine.ganakagok import village
from engine.ganakagok.state import ANCESTORS, SPIRITS, STARS, SUN, Saga, Trait

KINDS = {"Goods": "Goods", "Love": "Love", "Lore": "Lore"} | {s: f"{s} Mana" for s in SPIRITS}
PLACEHOLDERS = {"Goods": "A tool", "Lore": "A tale"}


def with_gift(
    saga: Saga, who: str, kind: str, name: str = "", strength: int = 1, via: str = ""
) -> Saga:
    """A Love is tied to its owner, or to `via` when the connection is indirect."""
    character = saga[who]
    if kind == "Love":
        name = name or village.spare_names(saga)[0]
        loved = next((key for key, known in village.everyone(saga).items() if known == name), None)
        saga = saga if loved else village.with_person(saga, name)
        saga = village.with_tie(saga, via or who, loved or name, strength)
    if kind == "Lore" and not name:  # each becomes a public fact of its own
        told = (
            *(gift for c in saga.characters for gift in c.gifts),
            *(Trait(kind, fact) for fact in saga.facts),
        )
        name = _numbered(PLACEHOLDERS[kind], told)
    name = name or _numbered(PLACEHOLDERS.get(kind, KINDS[kind]), character.gifts)
    gifts, burdens = added(character.gifts, Trait(kind, name, strength)), character.burdens
    if len(gifts) > len(character.gifts) and kind == ANCESTORS:
        gifts = added(gifts, Trait("Goods", _numbered("A talisman", gifts)))
    if len(gifts) > len(character.gifts) and kind in (STARS, SUN):
        burdens = added(burdens, Trait("Scars", _numbered(f"Mark of the {kind}", burdens)))
    return saga.having(replace(character, gifts=gifts, burdens=burdens))


def with_burden(saga: Saga, who: str, kind: str, name: str = "", strength: int = 1) -> Saga:
    character = saga[who]
    name = name or _numbered("Unspoken", character.burdens)
    return saga.having(
        replace(character, burdens=added(character.burdens, Trait(kind, name, strength)))
    )


def added(traits: tuple[Trait, ...], change: Trait) -> tuple[Trait, ...]:
    """Stacks on a trait of the same kind and name. One that falls to nothing is gone."""
    for index, trait in enumerate(traits):
        if (trait.kind, trait.name) == (change.kind, change.name):
            stacked = swapped(
                traits, index, replace(trait, strength=trait.strength + change.strength)
            )
            return tuple(trait for trait in stacked if trait.strength > 0)
    return (*traits, change)


def _numbered(name: str, traits: tuple[Trait, ...]) -> str:
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if unused([name], (trait.name for trait in traits)))
