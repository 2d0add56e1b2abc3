"""Gaining, giving and losing items, advancements and Character Cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Choice, Number, Text, Toggle, note
from engine.core.errors import Refusal
from engine.core.lists import counted, require_unused, swapped, without
from engine.core.prompts import Offer, action, field
from engine.godeater import events, ids
from engine.godeater.catalogue import CATALOGUE
from engine.godeater.entries import CARRIED, Entry, Held, Kind
from engine.godeater.gods import GODS, god_choice
from engine.godeater.state import ABILITIES, STAMINA, Campaign, Character

MOST_EXPERTISE = 2
MOST_HELD = 40
KINDS: dict[Kind, str] = {"Gadget": "a Gadget", "Arcana": "an Arcana", "Item": "an item"}
BUILT_IN = {entry.name for entry in CATALOGUE}


def gadget_shortcut(campaign: Campaign) -> Offer[Campaign]:
    """Offer the spotlight a Gadget from the top of the Menu, since they are found so often."""
    gadgets = [entry for entry in _entries(campaign) if entry.kind == "Gadget"]
    character = campaign.spotlight
    return action(
        (f"{character.name} gains a Gadget",),
        partial(_gained_by_name, campaign, character, gadgets),
        _choice("Gadget", gadgets),
        key="find-gadget",
        terms=("Gadget",),
    )


def gaining_offers(
    campaign: Campaign, character: Character, at_hand: bool
) -> Iterator[Offer[Campaign]]:
    """Offer all that this character could gain. Each option says what it does."""
    offer = partial(action, to=character.id, on=ids.inventory(character.id))
    folders = (ids.folder(character), "Something new")
    by_name = partial(_gained_by_name, campaign, character)
    for kind, title in KINDS.items():
        if entries := [entry for entry in _entries(campaign) if entry.kind == kind]:
            gain = partial(by_name, entries)
            path = (*folders, f"Gain {title}")
            yield offer(path, gain, _choice(kind, entries), key=f"gain/{kind}", at_hand=at_hand)

    owned = {held.entry.name for held in character.held}
    cards = {held.entry.card for held in character.held}
    new = [entry for entry in _entries(campaign) if entry.repeats or entry.name not in owned]
    earned = [
        entry
        for entry in new
        if entry.kind == "Advancement" or (entry.kind == "Ability" and entry.card in cards)
    ]
    if plain := [entry for entry in earned if not entry.detail and not entry.has("expertise")]:
        gain = partial(by_name, plain)
        path = (*folders, "Gain an advancement")
        yield offer(path, gain, _choice("Advancement", plain), key="gain/Advancement")
    abilities = zip(ABILITIES, character.abilities, strict=True)
    if raisable := [name for name, ability in abilities if ability.expertise < MOST_EXPERTISE]:
        expert = partial(_made_expert, campaign, character)
        yield offer((*folders, "Gain Expertise"), expert, Choice.of("In", raisable), key="expert")
    # Each of these has a prompt of its own, so that its court or its God is asked for.
    for entry in new:
        if entry.core or (entry.detail and entry in earned):
            title = f"Take the {entry.card} card" if entry.core else f"Gain a {entry.name}"
            yield offer(
                (*folders, title),
                partial(_gained_with_note, campaign, character, entry),
                *_detail_asks(entry),
                key=f"take/{entry.name}",
                hint=f"{entry.name}: {entry.text}",
                terms=("Character Card",) if entry.core else (),
                at_hand=at_hand and entry.core,
            )


def holding_offers(campaign: Campaign, owner: Character) -> Iterator[Offer[Campaign]]:
    """Offer to give away or edit each thing that this character holds."""
    takers = {one.id: one.name for one in campaign.active().values() if one.id != owner.id}
    taker = Choice.of("To", takers | {"": "Nobody: it is lost"})
    for index, held in enumerate(owner.held):
        name = held.entry.name
        piece = ids.held(owner.id, index)
        if held.entry.kind in CARRIED:
            path = (ids.folder(owner), "Give or drop", f"Give {name}")
            give = partial(_given, campaign, owner, index)
            yield action(path, give, taker, key=f"give/{name}", to=owner.id, on=piece)
        yield field(
            (ids.folder(owner), name),
            partial(_edited, campaign, owner, index),
            *_editing_asks(held),
            key=f"held/{name}",
            to=owner.id,
            on=piece,
            hint=held.entry.text,
        )


def gained(campaign: Campaign, character: Character, held: Held) -> Campaign:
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


def _choice(label: str, entries: Sequence[Entry]) -> Choice:
    return Choice(
        label,
        tuple((entry.name, entry.name) for entry in entries),
        entries[0].name,
        details=tuple((entry.name, _described(entry)) for entry in entries),
    )


def _described(entry: Entry) -> str:
    uses = f"{counted(entry.uses, 'use')} an adventure." if entry.uses else ""
    dr = f"Presence DR {entry.dr}." if entry.dr else ""
    return " ".join(filter(None, (entry.text, uses, dr)))


def _detail_asks(entry: Entry) -> list[Ask]:
    if not entry.detail:
        return []
    if entry.detail[0] in GODS:
        return [god_choice("God", entry.detail[0])]
    return [Choice.of("Court", entry.detail)]


def _gained_by_name(
    campaign: Campaign, character: Character, entries: list[Entry], name: str
) -> Campaign:
    entry = next(entry for entry in entries if entry.name == name)
    return gained(campaign, character, Held(entry))


def _gained_with_note(
    campaign: Campaign, character: Character, entry: Entry, chosen: str = ""
) -> Campaign:
    return gained(campaign, character, Held(entry, note=chosen))


def _made_expert(campaign: Campaign, character: Character, name: str) -> Campaign:
    index = ABILITIES.index(name)
    ability = character.abilities[index]
    raised = replace(ability, expertise=ability.expertise + 1)
    character = replace(character, abilities=swapped(character.abilities, index, raised))
    event = events.EXPERTISE_ROSE(who=character.id, what=name, amount=raised.expertise)
    return campaign.having(character).with_events(event)


def _given(campaign: Campaign, giver: Character, index: int, taker: str) -> Campaign:
    held = giver.held[index]
    after = campaign.having(replace(giver, held=without(giver.held, index)))
    if taker:
        return gained(after, after[taker], held)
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
    held = Held(entry, used, own_note)
    after = campaign.having(replace(owner, held=swapped(owner.held, index, held)))
    if (uses, used, dr) == (before.entry.uses, before.used, before.entry.dr):
        return after
    left = f"{held.left} of {counted(uses, 'use')}" if uses else "no limit"
    cast_at = f", at DR {dr}" if dr else ""
    return after.with_events(events.EDITED(who=owner.id, what=f"{entry.name} with {left}{cast_at}"))
