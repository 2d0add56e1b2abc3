"""Editing the numbers of the village and the spirits. Each edit makes news."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card, Number
from engine.core.prompts import Offer, field
from engine.ganakagok import events, ids, sheets
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import Saga

MOST_MANA = 9999


def offers(saga: Saga) -> Iterator[Offer[Saga]]:
    """Yield a field for each number, and for each issue that is face up."""
    yield from _village_offers(saga)
    for spirit in saga.pools:
        yield from _pool_offers(saga, spirit)


def _village_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    yield field(
        ("Village", "Good Medicine"),
        lambda good: _edited(replace(saga, good=good), "village Good", good),
        Number("Good", 0, sheets.MOST_MEDICINE, saga.good),
        key=ids.VILLAGE_GOOD,
        on=ids.VILLAGE_GOOD,
    )
    yield field(
        ("Village", "Bad Medicine"),
        lambda bad: _edited(replace(saga, bad=bad), "village Bad", bad),
        Number("Bad", 0, sheets.MOST_MEDICINE, saga.bad),
        key=ids.VILLAGE_BAD,
        on=ids.VILLAGE_BAD,
    )
    yield field(
        ("Village", "The GM’s bad-luck cards"),
        lambda cards: _edited(replace(saga, bad_luck=cards), "the GM’s bad-luck cards", cards),
        Number("Cards", 0, sheets.MOST_CARDS, saga.bad_luck),
        key=ids.BAD_LUCK,
        on=ids.BAD_LUCK,
    )


def _pool_offers(saga: Saga, spirit: str) -> Iterator[Offer[Saga]]:
    pool = saga.pools[spirit]
    if pool.start is None:
        ask = Number("Change so far", -MOST_MANA, MOST_MANA, pool.change)
    else:
        ask = Number("Mana", -MOST_MANA, MOST_MANA, saga.mana(spirit))
    edit = partial(_pool_edited, saga, spirit, ask.value or 0)
    yield field(("Mana", spirit), edit, ask, key=ids.pool(spirit), on=ids.pool(spirit))
    if pool.issue:
        yield field(
            ("Mana", f"Issue of the {spirit}"),
            partial(_issue_edited, saga, spirit),
            Card("Card", value=pool.issue),
            key=f"issue/{spirit}",
            on=ids.pool(spirit),
        )


def _edited(saga: Saga, what: str, new: str | int) -> Saga:
    return saga.with_events(events.EDITED(what=what, why=str(new)))


def _issue_edited(saga: Saga, spirit: str, card: str) -> Saga:
    after = saga.with_issue(spirit, card)
    return _edited(after, f"the issue of the {spirit}", f"the {CARDS[card].name}")


def _pool_edited(saga: Saga, spirit: str, was: int, mana: int) -> Saga:
    change = mana - was
    return _edited(saga.shifted(spirit, change), f"{spirit} {events.signed(change)}", "")
