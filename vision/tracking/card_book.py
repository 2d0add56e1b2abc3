"""Keeps each card's identity. Needs no images."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from vision.tracking.events import Card, CardLaid, CardMoved, CardRemoved, Event
from vision.tracking.votes import SAME_CARD_MM, Sighting, apart

STILL_MM = 6.0
PILE_MM = 75.0  # a card this near another can be wholly under it
CARRY_SECONDS = 3.0  # a card that a hand brings back within this has moved, not left


class CardBook:
    """The cards on the table. A deck has no card twice, so a sure card is known by its face."""

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._cards: dict[int, Card] = {}
        self._missing_at: dict[int, float] = {}

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card not yet given up as removed, in the order that they were laid."""
        return tuple(self._cards.values())

    def settle(
        self, at: float, sightings: list[Sighting[Card]], in_view: Callable[[Card], bool]
    ) -> list[Event]:
        """Take a reading. `in_view` says whether it would have shown a card at a known place."""
        events: list[Event] = []
        unseen = dict(self._cards)
        # The cards underneath come first, as they were laid.
        for seen in sorted(sightings, key=lambda seen: not seen.thing.covered):
            was = _recognised(seen.thing, list(unseen.values()))
            if was:
                del unseen[was.id]
                self._missing_at.pop(was.id, None)
            if seen.thing.sure or not seen.in_hand:
                events += self._found_again(at, was, seen) if was else [self._laid(at, seen.thing)]
        for card in filter(in_view, unseen.values()):
            if any(self._lies_over(seen.thing, card) for seen in sightings):
                self._cards[card.id] = replace(card, covered=True)
            else:
                self._missing_at.setdefault(card.id, at)
        return events

    def expire(self, at: float, *, hands_busy: bool) -> list[Event]:
        """Give up the cards that are missing, unless a hand may be about to put them back."""
        patience = CARRY_SECONDS if hands_busy else 0
        gone = [number for number, since in self._missing_at.items() if at - since >= patience]
        for number in gone:
            del self._missing_at[number]
        return [CardRemoved(at, self._cards.pop(number)) for number in gone]

    def _lies_over(self, seen: Card, card: Card) -> bool:
        """Only a card that was laid later can hide it."""
        laid_earlier = any(old.card == seen.card and old.id < card.id for old in self.cards)
        return card.id not in self._missing_at and not laid_earlier and apart(seen, card) < PILE_MM

    def _laid(self, at: float, card: Card) -> CardLaid:
        card = replace(card, id=next(self._ids))
        self._cards[card.id] = card
        return CardLaid(at, card)

    def _found_again(self, at: float, was: Card, seen: Sighting[Card]) -> list[Event]:
        now = replace(seen.thing, id=was.id)
        # With a corner hidden, a card's middle is only a guess.
        partly_hidden = seen.in_hand or now.covered
        if now.zone == was.zone and (partly_hidden or apart(was, now) < STILL_MM):
            self._cards[was.id] = replace(was, covered=now.covered and not seen.in_hand)
            return []
        self._cards[was.id] = replace(now, sure=now.sure or was.sure)
        return [CardMoved(at, self._cards[was.id], was.zone)]


def _recognised(card: Card, known: list[Card]) -> Card | None:
    alike = [old for old in known if old.card == card.card]
    both_doubtful = [
        old for old in known if not (old.sure or card.sure) and apart(old, card) < SAME_CARD_MM
    ]
    return min(alike or both_doubtful, key=lambda old: apart(old, card), default=None)
