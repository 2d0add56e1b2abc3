"""The game as pieces, for the room, the GM and each seat."""

from collections.abc import Iterator

from engine.core.pieces import (
    DiceGroup,
    Die,
    Inventory,
    Item,
    Ladder,
    Note,
    Person,
    Piece,
    PlayingCard,
    Pool,
    Tone,
)
from engine.core.prompts import GM, ROOM, Viewer
from engine.ganakagok import dice, face_down, gifts, views
from engine.ganakagok.deck import CARDS
from engine.ganakagok.settings import FATES
from engine.ganakagok.state import (
    ATTRIBUTES,
    CHARACTERISTICS,
    SPIRITS,
    STAGES,
    Character,
    Saga,
    Turn,
)

GROUP_TONES: tuple[Tone, ...] = ("good", "plain", "plain", "bad")


def pieces(saga: Saga, viewer: Viewer) -> Iterator[Piece]:
    """Yield all that this viewer may see."""
    if saga.shown:
        yield card_piece(saga.shown, "card", focus=True)
    if saga.turn and saga.turn.faces:
        yield _dice(saga, saga.turn)
    for character in saga.characters:
        if viewer in (ROOM, GM, character.id):
            yield _sheet(saga, character)
        if viewer == character.id and character.hand:
            yield _hand(character)
    yield Inventory(id="world", title="The world", parts=tuple(_world(saga)))
    if viewer == GM and (rows := tuple(_secrets(saga))):
        yield Note(id="secrets", title="Secrets", rows=rows, secret=True)


def card_piece(card: str, piece_id: str = "meaning", focus: bool = False) -> PlayingCard:
    """Return a card with its name, its strength and what it means."""
    motif = CARDS[card]
    title = f"{motif.name} ({motif.strength})"
    detail = f"{motif.image}: {motif.meaning}"
    return PlayingCard(id=piece_id, title=title, detail=detail, card=card, focus=focus)


def _dice(saga: Saga, turn: Turn) -> DiceGroup:
    spread = views.spread(saga, turn)
    groups = []
    for name, faces, tone in zip(dice.GROUPS, spread.groups, GROUP_TONES, strict=True):
        parts = tuple(Die(id=f"die/{name}/{n}", kind="d6", face=f) for n, f in enumerate(faces))
        groups.append(DiceGroup(id=f"dice/{name}", title=name, parts=parts, tone=tone))
    return DiceGroup(
        id="dice", title=spread.verdict, detail=spread.detail, parts=tuple(groups), focus=True
    )


def _sheet(saga: Saga, character: Character) -> Person:
    who = character.id
    *beliefs, adjective, noun = character.characteristics
    parts: list[Piece] = [
        Pool(id=f"{who}/{name}", title=name, value=score)
        for name, score in zip(ATTRIBUTES, character.attributes, strict=True)
    ]
    parts += [
        Pool(id=f"{who}/good", title="Good Medicine", value=character.good, tone="good"),
        Pool(id=f"{who}/bad", title="Bad Medicine", value=character.bad, tone="bad"),
    ]
    parts += [
        Item(id=f"{who}/{name}", title=name, detail=words)
        for name, words in zip(CHARACTERISTICS, beliefs, strict=False)
        if words
    ]
    carried = tuple(
        Item(id=f"{who}/gift/{n}", title=g.name, detail=gifts.KINDS[g.kind], amount=g.strength)
        for n, g in enumerate(character.gifts)
    )
    borne = tuple(
        Item(id=f"{who}/burden/{n}", title=b.name, detail=b.kind, amount=b.strength, tone="bad")
        for n, b in enumerate(character.burdens)
    )
    parts.append(Inventory(id=f"{who}/gifts", title="Gifts", parts=carried))
    parts.append(Inventory(id=f"{who}/burdens", title="Burdens", parts=borne))
    return Person(
        id=who,
        title=character.name,
        detail=f"{adjective} {noun} of clan {character.clan}",
        parts=tuple(parts),
        status="fallen" if character.spirit else "present",
        focus=saga.turn is not None and saga.turn.who == who,
    )


def _hand(character: Character) -> Inventory:
    cards = tuple(
        card_piece(card, f"hand/{n}")
        if card
        else PlayingCard(id=f"hand/{n}", title="A card you drew", card=None)
        for n, card in enumerate(character.hand)
    )
    return Inventory(id="hand", title="Your hand", parts=cards, secret=True)


def _world(saga: Saga) -> Iterator[Piece]:
    yield Ladder(id="stage", title="Stage", rungs=STAGES, marked=(saga.stage + 1,))
    yield Pool(id="village/good", title="Village Good", value=saga.good, tone="good")
    yield Pool(id="village/bad", title="Village Bad", value=saga.bad, tone="bad")
    for spirit, pool in saga.pools.items():
        if pool.start is None:
            yield Pool(id=f"pool/{spirit}", title=spirit, value=None, change=pool.change)
        else:
            issue = f"Issue: {CARDS[pool.issue]}" if pool.issue else ""
            yield Pool(id=f"pool/{spirit}", title=spirit, value=saga.mana(spirit), detail=issue)
    for tabled in saga.tabled:
        pips = CARDS[tabled.card].strength - tabled.spent if tabled.card else None
        kind = tabled.kind.capitalize()
        yield Item(id=f"tabled/{tabled.id}", title=tabled.name, detail=kind, amount=pips)
    for number, fact in enumerate(saga.facts):
        yield Item(id=f"fact/{number}", title=fact, detail="Public Lore")


def _secrets(saga: Saga) -> Iterator[tuple[str, str]]:
    for key, name in face_down.hidden(saga).items():
        if card := saga.secrets.face_down.get(key):
            yield name, (f"{saga.mana(key)} mana. " if key in SPIRITS else "") + str(CARDS[card])
    if rule := saga.secrets.ancient:
        gain = f"{rule.halves}/2 N {rule.flat:+}, from {rule.taken_from}"
        yield "Ancient Ones", f"{rule.when}: {gain}"
    if fate := saga.secrets.fate:
        yield "Final Fate", f"{FATES[fate.kind]} {fate.words}".strip()
