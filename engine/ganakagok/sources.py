"""Where extra dice and pips come from, and what drawing on each costs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from engine.core.asks import Choice, Number
from engine.core.errors import Refusal
from engine.core.lists import counted
from engine.core.prompts import GM, ROOM, Offer, action
from engine.ganakagok import events, face_down, gifts
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import CHARACTERISTICS, SPIRITS, VILLAGE, Draw, Saga, Trait, Turn

SPEND_GOOD, ADD_BAD, SPEND_BAD = "Village Good", "Add village Bad", "Village Bad"
MOST_AT_ONCE = 20


@dataclass(frozen=True)
class Source:
    name: str
    points: int
    uses_up: bool = False  # only these need declaring; the rest come back every turn
    shared: bool = False
    gift: Trait | None = None
    situation: str | None = None


def available(saga: Saga, turn: Turn, who: str) -> list[Source]:
    """With the points that are still left in each."""
    sources = _of_gm(saga, turn) if who == GM else _of_player(saga, turn, who)
    left = []
    for source in sources:
        draws = [
            d for d in turn.draws if d.source == source.name and (source.shared or d.who == who)
        ]
        if source.gift and saga.phase == "pips" and any(draw.for_dice for draw in draws):
            continue  # a Gift that added dice cannot pip, even in part
        shrinks = source.uses_up and not (source.gift and source.gift.kind in SPIRITS)
        points = source.points - (0 if shrinks else sum(draw.points for draw in draws))
        if points > 0:
            left.append(replace(source, points=points))
    return left


def card_pips(saga: Saga, turn: Turn) -> int:
    """The GM's pips from the last description card, and from the issue being tackled."""
    issue = saga.pools[turn.tackling].issue if turn.tackling in SPIRITS else None
    return sum(CARDS[card].strength for card in (turn.description, issue) if card)


def most_pips(saga: Saga, turn: Turn, who: str) -> int:
    """All that they could justify without using anything more up."""
    drawn = sum(draw.points for draw in turn.draws if draw.who == who and not draw.for_dice)
    free = sum(source.points for source in available(saga, turn, who) if not source.uses_up)
    return drawn + free + (card_pips(saga, turn) if who == GM else 0)


def offers(saga: Saga, turn: Turn) -> Iterator[Offer[Saga]]:
    for_dice = saga.phase != "pips"
    for who, name in (
        {turn.who: saga[turn.who].name} if for_dice else {GM: "GM"} | saga.names()
    ).items():
        if sources := available(saga, turn, who):
            sources.sort(key=lambda source: not source.uses_up)
            wording = {
                s.name: s.name if s.name == ADD_BAD else f"{s.name} ({s.points})" for s in sources
            }
            asks = Choice.of("From", wording), Number("Points", 1, MOST_AT_ONCE, 1)
            path = ("Add dice",) if for_dice else ("Pay for pips", name)
            draw = partial(_declared, saga, turn, who, for_dice)
            yield action(path, draw, *asks, to=ROOM if who == GM else who, key="draw")


def drawn(saga: Saga, turn: Turn, draw: Draw) -> Saga:
    source = next(s for s in available(saga, turn, draw.who) if s.name == draw.source)
    gift = source.gift
    if gift and gift.kind in SPIRITS:
        saga = face_down.turning_up(saga, gift.kind)
        if gift.kind in saga.to_reveal:
            return replace(saga, waiting_draw=draw)
        draw = replace(draw, points=max(min(draw.points, saga.mana(gift.kind) or 0), 0))
        if not draw.points:
            return saga.with_events(events.NO_MANA(what=gift.kind))
        saga = saga.shifted(gift.kind, -draw.points)
    elif gift and gift.kind == "Lore":
        rest = gifts.added(saga[draw.who].gifts, replace(gift, strength=-draw.points))
        saga = saga.having(replace(saga[draw.who], gifts=rest))
        if gift.name not in saga.facts:
            saga = replace(saga, facts=(*saga.facts, gift.name))
            turn = replace(turn, new_facts=turn.new_facts + 1)
    elif source.situation and source.uses_up:
        tabled = (
            replace(t, spent=t.spent + draw.points * (t.id == source.situation))
            for t in saga.tabled
        )
        saga = replace(saga, tabled=tuple(tabled))
    bad = {ADD_BAD: 1, SPEND_BAD: -1}.get(source.name, 0) * draw.points
    good = -draw.points if source.name == SPEND_GOOD else 0
    after = replace(saga, good=saga.good + good, bad=saga.bad + bad)
    taken = events.DICE_ADDED if draw.for_dice else events.PIPS_PAID
    after = replace(after, turn=replace(turn, draws=(*turn.draws, draw)))
    return after.with_events(taken(who=draw.who, amount=draw.points, what=source.name))


def _declared(saga: Saga, turn: Turn, who: str, for_dice: bool, name: str, points: int) -> Saga:
    left = next(source.points for source in available(saga, turn, who) if source.name == name)
    if points > left:
        raise Refusal(f"{name} has only {counted(left, 'point')} left this turn.")
    return drawn(saga, turn, Draw(who, name, points, for_dice))


def _of_player(saga: Saga, turn: Turn, who: str) -> Iterator[Source]:
    character = saga[who]
    for gift in character.gifts:
        kind, mana = gifts.KINDS[gift.kind], gift.kind in SPIRITS
        name = gift.name if gift.name.startswith(kind) else f"{kind}: {gift.name}"
        yield Source(name, gift.strength, uses_up=mana or gift.kind == "Lore", gift=gift)
    yield Source(SPEND_GOOD, saga.good, uses_up=True)
    yield Source(ADD_BAD, MOST_AT_ONCE, uses_up=True)
    yield from (Source(characteristic, 1) for characteristic in CHARACTERISTICS)
    yield from (Source(f"{b.kind}: {b.name}", b.strength) for b in character.burdens)
    known = saga.facts[: max(len(saga.facts) - turn.new_facts, 0)]
    yield from (Source(f"Public Lore: {fact}", 1, shared=True) for fact in known)
    if saga.phase == "pips":
        yield Source("Being there", 1)


def _of_gm(saga: Saga, turn: Turn) -> Iterator[Source]:
    def total(source: str, who: str | None = None) -> int:
        return sum(d.points for d in turn.draws if d.source == source and who in (None, d.who))

    # Bad that was added this turn waits for the next, or the two sides could go on for ever.
    bad = saga.bad - total(ADD_BAD)
    if turn.tackling == VILLAGE:
        bad = min(bad, total(SPEND_GOOD, turn.who) - total(SPEND_BAD))
    yield Source(SPEND_BAD, bad, uses_up=True)
    for tabled in saga.tabled:
        if tabled.kind == "situation" and tabled.card:
            name, points = f"{tabled.name} ({CARDS[tabled.card].name})", CARDS[tabled.card].strength
            yield Source(
                name, points - tabled.spent, saga.rules.situations_deplete, situation=tabled.id
            )
    yield from (Source(f"{b.kind}: {b.name}", b.strength) for b in saga[turn.who].burdens)
    yield from (Source(f"Against the {characteristic}", 1) for characteristic in CHARACTERISTICS)
    yield from (Source(f"{p.name}’s Gifts", p.gifts) for p in saga.people if not p.dead)
