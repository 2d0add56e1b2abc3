"""The campaign as pieces, for the room, the GM and each player."""

from collections.abc import Iterator

from engine.core.pieces import DiceGroup, Die, Inventory, Item, Ladder, Note, Person, Piece, Pool
from engine.core.prompts import GM, ROOM, Viewer
from engine.godeater.characters import STATUSES
from engine.godeater.ladder import RUNGS
from engine.godeater.state import ABILITIES, STAMINA, THREAT, Campaign, Character, Held
from engine.godeater.views import throw_in_hand


def pieces(campaign: Campaign, viewer: Viewer) -> Iterator[Piece]:
    """Yield all that this viewer may see."""
    if campaign.adventure and campaign.active():
        throw = throw_in_hand(campaign)
        faces = [face for pair in throw.faces if len(pair) > 1 for face in pair]
        dice = tuple(Die(id=f"die/{n}", kind="d10", face=face) for n, face in enumerate(faces))
        yield DiceGroup(id="roll", title=throw.call, detail=throw.caption, parts=dice, focus=True)
    if threat := campaign.threat:
        harm = Ladder(id=f"{THREAT}/harm", title="Harm", rungs=RUNGS, marked=threat.harm or ())
        dr = Pool(id=f"{THREAT}/dr", title="DR", value=threat.dr)
        yield Person(id=THREAT, title=threat.name, detail=threat.tags, parts=(dr, harm))
    for character in campaign.party:
        if viewer in (ROOM, GM, character.id):
            yield _person(character)
    if omens := campaign.secrets.omens.get(viewer):
        rows = tuple((str(number), omen) for number, omen in enumerate(omens, 1))
        yield Note(id="omens", title="Omens", rows=rows, secret=True)
    if viewer == GM and (prepared := campaign.secrets.prepared):
        rows = tuple((threat.name, f"DR {threat.dr} {threat.tags}") for threat in prepared)
        yield Note(id="prepared", title="Prepared threats", rows=rows, secret=True)


def _person(character: Character) -> Person:
    return Person(
        id=character.id,
        title=character.name,
        detail="" if character.status == "active" else STATUSES[character.status],
        status="fallen" if character.status in ("dead", "retired") else "present",
        parts=tuple(_sheet(character)),
    )


def _sheet(character: Character) -> Iterator[Piece]:
    who = character.id
    for index, ability in enumerate(character.abilities):
        yield Pool(
            id=f"{who}/pool/{index}",
            title=ABILITIES[index],
            detail=f"Expertise {ability.expertise}",
            value=ability.pool,
            capacity=ability.score,
        )
    yield Ladder(id=f"{who}/harm", title="Harm", rungs=RUNGS, marked=character.harm)
    yield Inventory(
        id=f"{who}/held",
        title="Carrying",
        detail=f"{character.carried} of {character.abilities[STAMINA].score}",
        parts=tuple(
            Item(id=f"{who}/held/{index}", title=held.entry.name, detail=_described(held))
            for index, held in enumerate(character.held)
        ),
    )
    rows = [(f"{level} affliction", name) for name, level in character.afflictions]
    rows += [("Effect", effect.name) for effect in character.effects]
    rows += [("Soul mark", mark) for mark in character.marks]
    if character.tags:
        rows.append(("Tags", character.tags))
    if rows:
        yield Note(id=f"{who}/notes", rows=tuple(rows))


def _described(held: Held) -> str:
    uses = f"{held.left} of {held.entry.uses} left." if held.entry.uses else ""
    dr = f"Presence {held.entry.dr}." if held.entry.dr else ""
    return " ".join(filter(None, (held.entry.text, uses, dr, held.note)))
