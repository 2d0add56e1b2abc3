"""Cards keep their identities, told from readings alone."""

import itertools

import pytest

from vision.tracking.card_book import CardBook
from vision.tracking.events import Card, CardLaid, CardMoved, CardRemoved, Place
from vision.tracking.votes import Sighting

RISK, SHOW = ("risk", 80, 280), ("show", 510, 140)


def seen(name, where=RISK, sure=True, in_hand=False):
    zone, *at = where
    return Sighting(Card(0, name, sure, Place(*at, *at), zone), in_hand=in_hand)


def read(book, *sightings, in_view=True, hands_busy=False):
    events = book.settle(1, list(sightings), lambda _: in_view)
    return [type(event) for event in events + book.expire(1, hands_busy=hands_busy)]


@pytest.fixture
def book():
    book = CardBook(itertools.count(1))
    assert read(book, seen("QS")) == [CardLaid]
    return book


def test_a_card_is_laid_only_once(book):
    assert read(book, seen("QS")) == []


def test_a_card_under_a_hand_is_kept(book):
    assert read(book, in_view=False) == []


def test_a_card_that_is_gone_is_removed(book):
    assert read(book) == [CardRemoved]


def test_a_card_that_is_carried_to_another_zone_has_moved(book):
    assert read(book, hands_busy=True) == []
    assert read(book, seen("QS", SHOW)) == [CardMoved]


def test_a_card_under_another_stays_and_is_not_laid_again(book):
    assert read(book, seen("2H")) == [CardLaid]
    assert book.cards[0].covered
    assert read(book, seen("QS")) == [CardRemoved]
    assert [card.card for card in book.cards] == ["QS"]


@pytest.mark.parametrize(("sure", "events"), [(True, [CardLaid]), (False, [])])
def test_a_card_that_a_hand_touches_counts_once_it_is_sure(book, sure, events):
    assert read(book, seen("2H", SHOW, sure, in_hand=True), in_view=False) == events
