"""A character's sheet as pieces."""

from collections.abc import Iterator

from msgspec import structs

from engine.core.pieces import Inventory, Item, Note, Person, Piece, Pool
from engine.core.prompts import Viewer
from engine.ganakagok import events, gifts, ids, morning, sources
from engine.ganakagok.state import ATTRIBUTES, CHARACTERISTICS, SIDES, Character, Saga


def portrait(character: Character) -> Person:
    """Return the character without their sheet."""
    person = Person(
        id=character.id,
        title=character.name,
        detail=f"{character.persona} of clan {character.clan}",
    )
    if character.away:
        return structs.replace(person, status="away")
    return structs.replace(person, status="fallen") if character.spirit else person


def sheet(saga: Saga, character: Character, viewer: Viewer) -> Person:
    """Return the whole sheet. It has the focus in the spotlight, and while its owner may pip."""
    in_spotlight = saga.turn is not None and saga.turn.who == character.id
    may_pip = saga.phase == "pips" and viewer == character.id and not character.away
    parts = (*_pressing(saga, character, viewer), *_lasting(saga, character))
    return structs.replace(portrait(character), parts=parts, focus=in_spotlight or may_pip)


def _pressing(saga: Saga, character: Character, viewer: Viewer) -> Iterator[Piece]:
    who = character.id
    if saga.fates and who in saga.done and viewer == who:
        fate = events.EVENTS.sentence(morning.fate_of(character), saga.names())
        yield Note(id=ids.part(who, "fate"), title="Your fate", detail=fate, focus=True)
    for side in SIDES:
        if points := character.purse(side).points:
            title = f"{side.title()} Medicine to spend"
            yield Pool(id=ids.unspent(who, side), title=title, value=points, tone=side, focus=True)


def _lasting(saga: Saga, character: Character) -> Iterator[Piece]:
    who = character.id
    scores = tuple(
        Pool(id=ids.part(who, f"attributes/{name}"), title=name, value=score)
        for name, score in zip(ATTRIBUTES, character.attributes, strict=True)
    )
    yield Inventory(id=ids.part(who, "attributes"), title="Attributes", parts=scores)
    yield Inventory(id=ids.part(who, "gifts"), title="Gifts", parts=tuple(_gifts(saga, character)))
    burdens = tuple(
        Item(id=ids.burden(who, b), title=b.name, detail=b.kind, amount=b.strength, tone="bad")
        for b in character.burdens
    )
    yield Inventory(id=ids.part(who, "burdens"), title="Burdens", parts=burdens)
    characteristics = tuple(
        Item(id=ids.characteristic(who, index), title=name, detail=character.characteristics[index])
        for index, name in enumerate(CHARACTERISTICS)
    )
    yield Inventory(id=ids.part(who, "characteristics"), title="Who you are", parts=characteristics)
    totals = (
        Pool(id=ids.part(who, "good"), title="Good", value=character.good, tone="good"),
        Pool(id=ids.part(who, "bad"), title="Bad", value=character.bad, tone="bad"),
        Pool(id=ids.part(who, "cards"), title="Cards held", value=len(character.hand)),
    )
    yield Inventory(id=ids.part(who, "medicine"), title="Medicine and cards", parts=totals)


def _gifts(saga: Saga, character: Character) -> Iterator[Item]:
    """While the dice are in play, each says how much of it is left."""
    turn = saga.turn if saga.phase in ("roll", "pips") else None
    left = {s.key: s.points for s in sources.available(saga, turn, character.id)} if turn else {}
    for gift in character.gifts:
        gift_id = ids.gift(character.id, gift)
        kind = gifts.KINDS[gift.kind]
        item = Item(id=gift_id, title=gift.name, detail=kind, amount=gift.strength)
        points = left.get(gift_id, 0)
        if turn and points < gift.strength:
            detail = f"{kind} · {points} left this turn"
            item = structs.replace(item, detail=detail, tone="plain" if points else "spent")
        yield item
