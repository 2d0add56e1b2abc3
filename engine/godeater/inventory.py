"""Gaining, giving and losing items, advancements and Character Cards, home-made ones too."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Choice, Number, Text, note
from engine.core.errors import Refusal
from engine.core.lists import require_unused, swapped, without
from engine.core.prompts import Folder, Offer, action, field
from engine.godeater import events
from engine.godeater.catalogue import CATALOGUE
from engine.godeater.state import ABILITIES, STAMINA, Campaign, Character, Entry, Held, Kind, Op

MOST_EXPERTISE = 2
MOST_HELD = 40
CARRIED: tuple[Kind, ...] = ("Gadget", "Arcana", "Item")
POWERS: dict[str, tuple[str, Entry]] = {
    "none": ("Only what its text says", Entry("", "Item", "")),
    "effect": ("Lasts the encounter", Entry("", "Item", "", effect=())),
    **{
        f"harm {n}": (f"Deals {n}-Harm", Entry("", "Item", "", ops=(Op("harm", n),), on="foe"))
        for n in (1, 2, 3, 4)
    },
    "heal": ("Clears the highest Harm", Entry("", "Item", "", ops=(Op("heal"),), on="ally")),
    "restore": ("Restores 3 points", Entry("", "Item", "", ops=(Op("restore", 3),), on="ally")),
    "edge": ("Advantage this encounter", Entry("", "Item", "", effect=(Op("edge", 1),))),
}


def offers(campaign: Campaign, character: Character) -> Iterator[Offer[Campaign]]:
    who = character.id
    folder = Folder(who, character.name)
    for title, entries in _gainable(campaign, character).items():
        if entries and len(character.held) < MOST_HELD:
            choice = Choice.of("Which", (entry.name for entry in entries))
            gain = partial(_gained_by_name, campaign, character, entries)
            yield action(
                (folder, "Gain", title),
                gain,
                choice,
                key=f"gain/{entries[-1].kind}/{entries[-1].core}",
                to=who,
            )
    raisable = [
        a
        for a, b in zip(ABILITIES, character.abilities, strict=True)
        if b.expertise < MOST_EXPERTISE
    ]
    if raisable:
        expert = partial(_made_expert, campaign, character)
        yield action(
            (folder, "Gain", "Expert"), expert, Choice.of("In", raisable), key="expert", to=who
        )

    losable = {
        str(i): h.entry.name for i, h in enumerate(character.held) if h.entry.kind in CARRIED
    }
    if losable:
        takers = {"": "Nobody: it is lost"} | {
            k: v for k, v in campaign.active().items() if k != who
        }
        asks = Choice.of("What", losable), Choice.of("To", takers)
        yield action(
            (folder, "Give or drop"),
            partial(_given, campaign, character),
            *asks,
            key="give",
            to=who,
        )
    for index, held in enumerate(character.held):
        edit = partial(_edited, campaign, character, index)
        yield field(
            (folder, held.entry.name),
            edit,
            *_held_asks(held),
            key=f"held/{held.entry.name}",
            on=f"{who}/held/{index}",
            to=who,
            hint=held.entry.text,
        )


def homemade_offers(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    name = Text("Name", suggestions=tuple(f"Relic {n}" for n in range(1, 10)))
    power = Choice.of("Power", {key: wording for key, (wording, _) in POWERS.items()})
    text, uses = note("What it does"), Number("Uses for each adventure", 0, 9, 2)
    made = partial(_made, campaign)
    yield action(
        ("Home-made", "Gadget"), partial(made, "Gadget"), name, text, power, key="invent-gadget"
    )
    yield action(
        ("Home-made", "Ordinary item"), partial(made, "Item"), name, text, key="invent-item"
    )
    dr = Number("Presence DR", 1, 20, 8)
    yield action(
        ("Home-made", "Arcana"),
        partial(made, "Arcana"),
        name,
        text,
        power,
        uses,
        dr,
        key="invent-arcana",
    )
    yield action(
        ("Home-made", "Character Card ability"),
        lambda card, name, text, power, uses: made("Ability", name, text, power, uses, card=card),
        Text("Card", suggestions=("Home-made card",)),
        *(name, text, power, uses),
        key="invent-ability",
        hint="The first ability on a new card is its Core. 0 uses is no limit.",
    )


def gained(campaign: Campaign, character: Character, held: Held) -> Campaign:
    character = replace(character, held=(*character.held, held))
    after = campaign.having(character).with_events(
        events.GAINED(who=character.id, what=held.entry.name)
    )
    limit = character.abilities[STAMINA].score
    if held.entry.kind in CARRIED and character.carried > limit:
        return after.with_events(events.OVERLOADED(amount=character.carried, what=str(limit)))
    return after


def _gainable(campaign: Campaign, character: Character) -> dict[str, list[Entry]]:
    owned = {held.entry.name for held in character.held}
    cards = {held.entry.card for held in character.held}
    entries = (*CATALOGUE, *campaign.homemade)
    new = [e for e in entries if (e.repeats or e.name not in owned) and not e.amount("expertise")]
    return {
        "A Gadget": [entry for entry in entries if entry.kind == "Gadget"],
        "An Arcana": [entry for entry in entries if entry.kind == "Arcana"],
        "An item": [entry for entry in entries if entry.kind == "Item"],
        "A Character Card’s Core": [entry for entry in new if entry.core],
        "An advancement": [
            entry
            for entry in new
            if entry.kind == "Advancement" or (entry.kind == "Ability" and entry.card in cards)
        ],
    }


def _gained_by_name(
    campaign: Campaign, character: Character, entries: list[Entry], name: str
) -> Campaign:
    entry = next(entry for entry in entries if entry.name == name)
    return gained(campaign, character, Held(entry, note=next(iter(entry.detail), "")))


def _made_expert(campaign: Campaign, character: Character, name: str) -> Campaign:
    index = ABILITIES.index(name)
    ability = replace(
        character.abilities[index], expertise=character.abilities[index].expertise + 1
    )
    after = campaign.having(
        replace(character, abilities=swapped(character.abilities, index, ability))
    )
    return after.with_events(
        events.EXPERTISE_ROSE(who=character.id, what=name, amount=ability.expertise)
    )


def _given(campaign: Campaign, giver: Character, index: str, taker: str) -> Campaign:
    held = giver.held[int(index)]
    after = campaign.having(replace(giver, held=without(giver.held, int(index))))
    if taker:
        return gained(after, after[taker], held)
    return after.with_events(events.LOST(who=giver.id, what=held.entry.name))


def _held_asks(held: Held) -> list[Ask]:
    entry = held.entry
    return [
        Text("Note", held.note, entry.detail, longest=200, optional=True),
        Number("Uses for each adventure", 0, 9, entry.uses),
        Number("Uses spent", 0, 9, held.used),
        Number("Presence DR", 0, 20, entry.dr),
        Choice.of("Still held", ("Yes", "No")),
    ]


def _edited(
    campaign: Campaign,
    owner: Character,
    index: int,
    text: str,
    uses: int,
    used: int,
    dr: int,
    kept: str,
) -> Campaign:
    if used > uses:
        raise Refusal(f"It has only {uses} uses to spend.")
    held = Held(replace(owner.held[index].entry, uses=uses, dr=dr), used, text)
    everything = swapped(owner.held, index, held) if kept == "Yes" else without(owner.held, index)
    return campaign.having(replace(owner, held=everything))


def _made(
    campaign: Campaign,
    kind: Kind,
    name: str,
    text: str,
    power: str = "none",
    uses: int = 0,
    dr: int = 0,
    card: str = "",
) -> Campaign:
    known = (*CATALOGUE, *campaign.homemade)
    require_unused(name, (entry.name for entry in known))
    core = bool(card) and not any(entry.card == card for entry in known)
    entry = replace(POWERS[power][1], name=name, kind=kind, text=text, uses=uses, dr=dr)
    after = replace(campaign, homemade=(*campaign.homemade, replace(entry, card=card, core=core)))
    return after.with_events(events.INVENTED(what=name))
