"""The deck, and the sorting of the dice."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from engine.core.asks import DECK
from engine.ganakagok import dice
from engine.ganakagok.deck import CARDS
from tests.support.ganakagok import faces


def test_every_card_has_a_meaning():
    assert set(CARDS) == set(DECK)
    assert str(CARDS["AS"]) == "Ancient of Tears (Polar Bear: to master or overcome)"


def test_the_strengths_of_the_cards():
    ranks = ("2", "10", "J", "Q", "K", "A")
    assert [CARDS[f"{rank}D"].strength for rank in ranks] == [2, 10, 12, 14, 14, 16]


@pytest.mark.parametrize(
    ("digits", "attribute", "groups", "narrator", "reason"),
    [
        ("113334556", 3, (2, 3, 3, 1), "gm", "it is level at 3, with more 1s than 6s"),
        ("11666", 1, (2, 0, 0, 3), "player", "it is level at 0, with more 6s than 1s"),
        ("2556", 5, (0, 3, 0, 1), "player", "Advantage leads 3 to 0"),
        ("1346", 3, (1, 1, 1, 1), "stasis", "it is level at 1, with as many 1s as 6s"),
    ],
)
def test_sorting_and_who_narrates(digits, attribute, groups, narrator, reason):
    result = dice.sort(faces(digits), attribute)
    assert result == groups
    assert result.narrator == narrator
    assert result.reason == reason


@pytest.mark.parametrize(
    ("count", "row"),
    [
        (2, [13.9, 27.8, 33.3, 33.3, 58.3, 27.8]),
        (4, [11.5, 16.5, 38.3, 23.5, 72.0, 16.5]),
        (6, [9.1, 11.3, 40.3, 19.3, 79.6, 11.3]),
        (10, [5.7, 6.1, 42.4, 15.2, 88.2, 6.1]),
        (16, [2.9, 2.8, 44.0, 12.1, 94.4, 2.8]),
    ],
)
def test_the_chance_of_leading_or_being_level(count, row):
    found = []
    for attribute in (2, 3, 4):
        leads = Counter()
        for roll in combinations_with_replacement(range(1, 7), count):
            result = dice.sort(roll, attribute)
            ways = factorial(count) // prod(factorial(roll.count(face)) for face in set(roll))
            leads[max(min(result.advantage - result.disadvantage, 1), -1)] += ways
        found += [round(100 * leads[lead] / 6**count, 1) for lead in (1, 0)]
    assert found == row
