"""Gaining, giving and losing items, advancements and Character Cards."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from engine.core.asks import Ask, Choice, Number, Text, Toggle, note
from engine.core.errors import Refusal
from engine.core.lists import counted, require_unused, swapped, without
from engine.core.moment import Moment
from engine.core.prompts import Offer, action
from engine.godeater import events, ids
from engine.godeater.catalogue import CATALOGUE
from engine.godeater.entries import CARRIED, Entry, Held
from engine.godeater.state import ABILITIES, STAMINA, Campaign, Character

MOST_EXPERTISE = 2
MOST_HELD = 40
CARD = "Character Card"
SORTS = {
    "Gadget": "a Gadget",
    "Arcana": "an Arcana",
    "Item": "an item",
    "Advancement": "an advancement",
    CARD: "a Character Card",
}
BUILT_IN = {entry.name for entry in CATALOGUE}


class Shelf:
    """All of one sort that a character could gain, by the words that it is chosen by."""

    def __init__(self, homemade: tuple[Entry, ...], character: Character, sort: str) -> None:
        self.things = {
            _wording(entry, detail): Held(entry, note=detail)
            for entry in (*CATALOGUE, *homemade)
            if _sort_of(entry) == sort
            for detail in _open_details(character, entry)
        }
        self._sort = sort
        self._details = {words: _described(held) for words, held in self.things.items()}

    def ask(self, optional: bool = False) -> Choice:
        """Ask for one of them, saying what each does. An optional one starts on ""."""
        options = {"": "None"} if optional else {}
        options |= {words: words for words in self.things}
        return Choice.of(self._sort, options, details=self._details)

    def taken(self, campaign: Campaign, now: Moment, who: str, words: str) -> Campaign:
        """Put the one that was chosen on this character's sheet."""
        if not words:
            return campaign
        character = campaign[who]
        held = self.things[words]
        if held.entry.has("expertise"):
            return _made_expert(campaign, character, held.note)
        fresh = f"held/{now.new_id(len(character.held))}"
        return _gained(campaign, character, replace(held, id=fresh))


shelf_for = lru_cache(maxsize=64)(Shelf)  # every step lists them all, and changes few characters


def gadget_shortcut(campaign: Campaign, now: Moment) -> Offer[Campaign]:
    """Offer the spotlight a Gadget from the top of the Menu, since they are found so often."""
    character = campaign.spotlight
    shelf = shelf_for(campaign.homemade, character, "Gadget")
    return action(
        (f"{character.name} gains a Gadget",),
        partial(shelf.taken, campaign, now, character.id),
        shelf.ask(),
        key="find-gadget",
        caption="Gain",
        terms=("Gadget",),
    )


def gaining_offers(
    campaign: Campaign, character: Character, now: Moment
) -> Iterator[Offer[Campaign]]:
    """Offer all that this character could gain."""
    for sort, title in SORTS.items():
        shelf = shelf_for(campaign.homemade, character, sort)
        if shelf.things:
            yield ids.section(character).action(
                f"Gain {title}",
                partial(shelf.taken, campaign, now, character.id),
                shelf.ask(),
                key=f"gain/{sort}",
                on=ids.inventory(character.id),
                caption="Gain",
                terms=(sort,) if sort in ("Gadget", "Arcana", CARD) else (),
            )


def holding_offers(campaign: Campaign, owner: Character) -> Iterator[Offer[Campaign]]:
    """Offer to give away or edit each thing that this character holds."""
    takers = {one.id: one.name for one in campaign.active().values() if one.id != owner.id}
    taker = Choice.of("To", takers | {"": "Nobody: it is lost"})
    for index, held in enumerate(owner.held):
        name = held.entry.name
        on_it = ids.section(owner).within(on=held.id)
        if held.entry.kind in CARRIED:
            title, give = f"Give or drop {name}", partial(_given, campaign, owner, index)
            yield on_it.action(title, give, taker, key=f"give/{name}", caption="Give")
        edit, asks = partial(_edited, campaign, owner, index), _editing_asks(held)
        yield on_it.field(name, edit, *asks, key=f"held/{name}", hint=held.entry.text)


def _gained(campaign: Campaign, character: Character, held: Held) -> Campaign:
    """Add this to the character's sheet. Going over the carrying limit only warns."""
    if len(character.held) >= MOST_HELD:
        raise Refusal(f"A sheet holds {MOST_HELD} things at most. Drop one first.")
    character = replace(character, held=(*character.held, held))
    event = events.GAINED(who=character.id, what=held.entry.name, why=held.note)
    after = campaign.having(character).without_idle_roll().with_events(event)
    limit = character.abilities[STAMINA].score
    if held.entry.kind in CARRIED and character.carried > limit:
        return after.with_events(events.OVERLOADED(amount=character.carried, what=str(limit)))
    return after


def _entries(campaign: Campaign) -> tuple[Entry, ...]:
    return (*CATALOGUE, *campaign.homemade)


def _sort_of(entry: Entry) -> str:
    """A card is gained by its Core, and its other abilities as advancements."""
    if entry.kind == "Ability":
        return CARD if entry.core else "Advancement"
    return entry.kind


def _open_details(character: Character, entry: Entry) -> tuple[str, ...]:
    """Return a court, a God or an ability for each way to gain it, or "" for the only way."""
    if entry.kind in CARRIED:
        return ("",)
    if entry.has("expertise"):
        abilities = zip(ABILITIES, character.abilities, strict=True)
        return tuple(name for name, ability in abilities if ability.expertise < MOST_EXPERTISE)
    own = [held.entry for held in character.held]
    has_it = not entry.repeats and any(other.name == entry.name for other in own)
    lacks_card = entry.card and not entry.core and all(other.card != entry.card for other in own)
    return () if has_it or lacks_card else entry.detail or ("",)


def _wording(entry: Entry, detail: str) -> str:
    """Return such as "Bomb" or "Shiide: Winter"."""
    name = entry.card if entry.core else entry.name
    return f"{name}: {re.split('[:,]', detail)[0]}" if detail else name


def _described(held: Held) -> str:
    entry = held.entry
    uses = f"{counted(entry.uses, 'use')} an adventure." if entry.uses else ""
    dr = f"Presence DR {entry.dr}." if entry.dr else ""
    choice = f"{held.note}." if entry.detail else ""
    return " ".join(filter(None, (entry.text, choice, uses, dr)))


def _made_expert(campaign: Campaign, character: Character, name: str) -> Campaign:
    index = ABILITIES.index(name)
    ability = character.abilities[index]
    raised = replace(ability, expertise=ability.expertise + 1)
    event = events.EXPERTISE_ROSE(who=character.id, what=name, amount=raised.expertise)
    return campaign.having(character.with_ability(index, raised)).with_events(event)


def _given(campaign: Campaign, giver: Character, index: int, taker: str) -> Campaign:
    held = giver.held[index]
    after = campaign.having(replace(giver, held=without(giver.held, index)))
    if taker:
        return _gained(after, after[taker], held)
    return after.with_events(events.LOST(who=giver.id, what=held.entry.name))


def _editing_asks(held: Held) -> list[Ask]:
    entry = held.entry
    asks: list[Ask] = [
        Text("Note", held.note, entry.detail, longest=200, optional=True),
        Number("Uses for each adventure", 0, 9, entry.uses),
        Number("Uses spent", 0, 9, held.used),
        Number("Presence DR", 0, 20, entry.dr),
        Toggle("Still held", True),
    ]
    if entry.name not in BUILT_IN:
        asks += [Text("Name", entry.name), note("What it does", entry.text)]
    return asks


def _edited(
    campaign: Campaign,
    owner: Character,
    index: int,
    own_note: str,
    uses: int,
    used: int,
    dr: int,
    kept: bool,
    name: str = "",
    text: str = "",
) -> Campaign:
    before = owner.held[index]
    if not kept:
        return _given(campaign, owner, index, taker="")
    if used > uses:
        raise Refusal(f"It has only {counted(uses, 'use')} to spend.")
    entry = replace(before.entry, uses=uses, dr=dr)
    if name:  # only what is home-made can be renamed, and the catalogue follows
        old_name = entry.name
        require_unused(name, (known.name for known in _entries(campaign) if known.name != old_name))
        entry = replace(entry, name=name, text=text)
        homemade = (entry if known.name == old_name else known for known in campaign.homemade)
        campaign = replace(campaign, homemade=tuple(homemade))
    held = Held(entry, used, own_note, before.id)
    return campaign.having(replace(owner, held=swapped(owner.held, index, held)))
