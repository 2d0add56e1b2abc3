"""Held cards, which are played at a round's end from the oldest down, and last by the GM."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card, Choice, Text
from engine.core.lists import counted, swapped, without
from engine.core.moment import Moment
from engine.core.prompts import GM, ROOM, Offer, action, step
from engine.ganakagok import events, rounds, village
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import ANCESTORS, ANCIENT_ONES, CHARACTERISTICS, STARS, SUN, Saga

# By suit: the pool that a card adds to, and the one it takes from.
SHIFTS = {
    "Tears": (ANCESTORS, ANCIENT_ONES),
    "Flames": (SUN, STARS),
    "Storms": (ANCIENT_ONES, ANCESTORS),
    "Stars": (STARS, SUN),
}


def round_end_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    hands = {c.id: len(c.hand) for c in reversed(saga.characters)} | {GM: saga.bad_luck}
    holder = next((who for who, cards in hands.items() if cards and who not in saga.done), None)
    if holder is None:
        yield step("Look to the sky", partial(rounds.stage_checked, saga), key="next-round")
        return
    name, to = saga.names().get(holder, "The GM"), ROOM if holder == GM else holder
    hint = f"{counted(hands[holder], 'card')} held."
    yield step(
        f"{name} may lay a held card",
        partial(_laid, saga, holder),
        Card("Card"),
        to=to,
        hint=hint,
        key="held-card",
    )
    yield step(
        f"{name} keeps the rest",
        lambda: replace(saga, done=(*saga.done, holder), budget=0),
        to=to,
        key="keep-cards",
    )


def bad_luck_offer(saga: Saga) -> Offer[Saga]:
    return action(
        ("Situations", "Play a bad-luck card"),
        partial(_laid, saga, GM),
        Card("Card"),
        key="bad-luck",
    )


def use_offer(saga: Saga, now: Moment, who: str, card: str) -> Offer[Saga]:
    motif = CARDS[card]
    gainer, loser = SHIFTS[motif.suit]
    uses = {
        "add": f"{gainer} +{motif.strength}",
        "subtract": f"{loser} −{motif.strength}",
        "people": "Add people to the Record",
        "place": "Put a place on the map",
    }
    if who == GM:
        uses = {"event": "An event, as a situation"} | (uses if saga.phase == "plays" else {})
    else:
        uses |= {name: f"Rewrite your {name}" for name in CHARACTERISTICS}
    asks = Choice.of("Use", uses), Text("Words", motif.image)
    play, to = (
        partial(_played, replace(saga, playing=None), now, who, card),
        ROOM if who == GM else who,
    )
    return step(f"Play the {motif.name}", play, *asks, to=to, hint=str(motif), key="play")


def _laid(saga: Saga, who: str, card: str) -> Saga:
    saga = replace(saga, playing=(who, card), shown=card)
    if who == GM:
        return replace(saga, bad_luck=saga.bad_luck - 1)
    hand = saga[who].hand
    index = next((hand.index(held) for held in (card, None) if held in hand), 0)
    return saga.having(replace(saga[who], hand=without(hand, index)))


def _played(saga: Saga, now: Moment, who: str, card: str, use: str, words: str) -> Saga:
    motif = CARDS[card]
    gainer, loser = SHIFTS[motif.suit]
    saga = saga.with_events(events.CARD_PLAYED(who=who, card=card))
    match use:
        case "add":
            return saga.shifted(gainer, motif.strength).with_events(
                events.POOL_SHIFTED(what=gainer, amount=motif.strength)
            )
        case "subtract":
            return saga.shifted(loser, -motif.strength).with_events(
                events.POOL_SHIFTED(what=loser, amount=-motif.strength)
            )
        case "people":
            return replace(saga, budget=motif.strength).with_events(events.BUDGET_OPENED())
        case "place":
            return village.with_tabled(saga, now, "place", words)
        case "event":
            return village.with_tabled(saga, now, "situation", words, card)
        case name:
            rewritten = swapped(saga[who].characteristics, CHARACTERISTICS.index(name), words)
            return saga.having(replace(saga[who], characteristics=rewritten)).with_events(
                events.CHARACTERISED(who=who, why=name, what=words)
            )
