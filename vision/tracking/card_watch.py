"""Decides when and where to read cards, and gives the book what the pictures show."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Image
from vision.tracking.card_book import CardBook
from vision.tracking.changes import Background, Changes
from vision.tracking.events import Blocked, Card, Event
from vision.tracking.reading import Readers
from vision.tracking.view import View, share
from vision.tracking.votes import Sighting, Vote

REST_SECONDS = 0.12
BETWEEN_LOOKS_SECONDS = 0.05
FIDGET_SECONDS = 0.7  # a zone where a hand never rests is still read this often
CARD_MM = 80.0
LEAST_MOVEMENT_MM2 = 100.0
HELD_SHARE = 0.1


@dataclass
class _Zone:
    """One zone's progress from disturbed to read."""

    disturbed_at: float | None = None
    moved_at: float = -math.inf
    looked_at: float = -math.inf
    vote: Vote[Card] = field(default_factory=Vote[Card])
    obscured: Card | None = None  # a card that a hand keeps from being read


class CardWatch:
    """Follows the cards in one view. Without a mat, the whole picture is one zone."""

    def __init__(self, view: View, readers: Readers, ids: Iterator[int]) -> None:
        self.book = CardBook(ids)
        self._readers = readers
        self.look_through(view)

    @property
    def busy(self) -> bool:
        """Whether the next frame matters, even if it is just like this one."""
        return any(zone.disturbed_at is not None for zone in self._zones.values())

    def hold_up(self, at: float) -> Blocked | None:
        """Return what keeps a card from being read, if anything does."""
        for name, zone in self._zones.items():
            if zone.obscured:
                return Blocked(at, "covered", name, zone.obscured.place)
        return None

    def look_through(self, view: View) -> None:
        """Go on in another view of the same table."""
        self._view = view
        self._zones = {name: _Zone() for name in view.zones}

    def lose_sight(self, at: float) -> None:
        """Read every zone again when it shows."""
        self._zones = {name: _Zone(disturbed_at=at) for name in self._zones}

    def survey(self, at: float, frame: Image, changes: Changes | None) -> list[Event]:
        """Read every zone at one look."""
        self.look_through(self._view)
        cards = [c for name in self._zones for c in self._readers.cards(frame, self._view, name)]
        return self.book.settle(
            at,
            [Sighting(card) for card in cards],
            lambda c: not (changes and self._held(c, changes)),
        )

    def see(
        self, at: float, full: Callable[[], Image], changes: Changes, background: Background
    ) -> list[Event]:
        """Take one frame."""
        events: list[Event] = []
        least = LEAST_MOVEMENT_MM2 * self._view.small_px_per_mm**2
        for name, zone in self._zones.items():
            window = self._view.window(self._view.zones[name])
            if np.count_nonzero(changes.moved[window]) > least:
                zone.moved_at = at
                if zone.disturbed_at is None:
                    zone.disturbed_at = at
            if zone.disturbed_at is None or at - zone.looked_at < BETWEEN_LOOKS_SECONDS:
                continue
            if at - zone.moved_at >= REST_SECONDS or at - zone.disturbed_at >= FIDGET_SECONDS:
                stirring = background.moved_since(at - REST_SECONDS)
                events += self._look(at, full(), name, changes, stirring)
            else:
                zone.vote = Vote[Card]()
        return events

    def _look(
        self, at: float, frame: Image, name: str | None, changes: Changes, stirring: Image
    ) -> list[Event]:
        zone = self._zones[name]
        cards = self._readers.cards(frame, self._view, name)
        zone.looked_at = at
        zone.vote.add([Sighting(card, held=self._held(card, changes)) for card in cards])
        if not zone.vote.decided:
            return []

        def stirs(card: Card) -> bool:
            return share(stirring, self._view.around(card.place.mm, CARD_MM)) > 2 * HELD_SHARE

        def in_view(card: Card) -> bool:
            return card.zone == name and not self._held(card, changes) and not stirs(card)

        sightings = [seen for seen in zone.vote.result() if not stirs(seen.thing)]
        events = self.book.settle(at, sightings, in_view)
        known = [card for card in self.book.cards if card.zone == name]
        unclear = [seen.thing for seen in sightings if seen.held and not seen.thing.sure]
        self._zones[name] = _Zone(
            disturbed_at=at if at - zone.moved_at < REST_SECONDS else None,
            moved_at=zone.moved_at,
            obscured=unclear[0] if unclear and not known else None,
        )
        return events

    def _held(self, card: Card, changes: Changes) -> bool:
        return share(changes.cover, self._view.around(card.place.mm, CARD_MM)) > HELD_SHARE
