"""For the chronicle: who everyone is, and which events older saves' sentences told."""

from functools import partial

from engine.core.lists import listed
from engine.core.old_news import OldNews
from engine.ganakagok import events, ids
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import BELIEFS, Character, Saga, Villager

CARD = r"(?P<card>(?:[2-9AJQK]|10)[SHCD])"


def introductions(saga: Saga) -> dict[str, str]:
    """Return a few words on each character and villager, by the id of their piece."""
    characters = {one.id: _character(one) for one in saga.characters}
    return characters | {ids.villager(one.id): _villager(saga, one) for one in saga.people}


def _character(character: Character) -> str:
    spirit = ", who walks on as a spirit" if character.spirit else ""
    beliefs = zip(BELIEFS, character.characteristics, strict=False)
    lines = [f"{belief}: {words}" for belief, words in beliefs if words]
    return "\n".join([f"The {character.persona} of clan {character.clan}{spirit}.", *lines])


def _villager(saga: Saga, villager: Villager) -> str:
    lovers = [
        character.name
        for character in saga.characters
        if any(gift.kind == "Love" and gift.name == villager.name for gift in character.gifts)
    ]
    about = [villager.persona] if villager.persona else []
    if villager.clan:
        about.append(f"of clan {villager.clan}")
    if lovers:
        about.append(f"loved by {listed(lovers)}")
    if villager.dead:
        about.append("now dead")
    return ", ".join(about)


def _with_cards_as_codes(sentence: str) -> str:
    for code, motif in CARDS.items():
        if motif.name in sentence:
            return sentence.replace(str(motif), code).replace(motif.name, code)
    return sentence


OLD_NEWS = OldNews(
    kinds={
        rf"Village Good: the {CARD}\.": events.VILLAGE_GOOD,
        rf"Village Bad: the {CARD}\.": events.VILLAGE_BAD,
        rf"Morning: the {CARD}\.": events.SUNRISE,
        rf"(?P<what>\w+): .+ reads the {CARD}\.": events.STAGE,
        r"(?P<what>\w+) goes on\.": events.STAGE_GOES_ON,
        rf"(?P<who>.+)’s scene: the {CARD}\.": events.SCENE,
        rf"The risk is the {CARD}\.": events.RISK,
        r"(?P<who>.+) rolls (?P<faces>[1-6 ]+)\.": events.ROLLED,
        rf"The GM narrates the {CARD}\.": partial(events.CONSEQUENCE, success=False),
        rf"(?P<whom>.+) narrates the {CARD}\.": partial(events.CONSEQUENCE, success=True),
        r"Stasis: .+": events.STASIS,
        rf"The card of (?P<what>.+) is the {CARD}\.": events.CARD_TURNED,
        rf"(?P<who>.+) plays the {CARD}\.": events.CARD_PLAYED,
        r"(?P<whom>.+) enters the Village Record\.": events.PERSON_ADDED,
        r"A new situation: (?P<what>.+)\.": events.SITUATION_LAID,
        r"(?P<what>.+) is on the map\.": events.PLACE_MAPPED,
        r"The (?P<what>.+) have a new issue, .+": events.ISSUE_SETTLED,
        r"The Stars’ debt .+": events.STARS_DEBT,
        r"The village fares well: .+": partial(events.VILLAGE_FATE, success=True),
        r"The village fares ill: .+": partial(events.VILLAGE_FATE, success=False),
        r"(?P<who>.+) fares well: .+": partial(events.FATE, success=True),
        r"(?P<who>.+) fares ill: .+": partial(events.FATE, success=False),
    },
    ledger=(
        r".+ spends \w+ Medicine: .+",
        r".+ takes \d+ .+ from .+",
        r".+ reads the risk card.*",
        r".+ joins the People\.",
        r".+’s (Truth-Vision|Change-Hope|Change-Fear|Adjective|Noun): .*",
        r".+ (banked|comes|[+−]\d+|have no mana to lend)\.",
        r"(Round \d+ ends|That makes \d+ pips|Read both as|Spend its strength|An attribute of).+",
        r"Everyone has passed\.|The Ancient Ones follow their own rule\.",
    ),
    plain=_with_cards_as_codes,
)
