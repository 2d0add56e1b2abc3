"""A roll with advantage, whose two pairs may be thrown together or one after the other."""

import pytest

from tests.support.reports import Reports
from tests.support.tables import answer, begun


@pytest.fixture
def table(rehearse):
    table = begun(rehearse(), "godeater")
    answer(table, "With advantage")
    return table


def thrown(table):
    return table.game.match.state.roll.sides[0].throws


def test_four_dice_thrown_together_are_paired_as_they_lie(table):
    camera = Reports(table)
    values_by_place = {380: 1, 200: 9, 350: 8, 220: 2}
    camera.throw_these(*(camera.die("d10", value, x) for x, value in values_by_place.items()))
    assert thrown(table) == ((9, 2), (8, 1))


def test_two_throws_of_one_pair_serve_as_well(table):
    camera = Reports(table)
    camera.throw("d10", 2, 9)
    camera.throw("d10", 1, 8)
    assert thrown(table) == ((2, 9), (1, 8))
