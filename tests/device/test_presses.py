"""Common moments of play take no more presses than they should."""

import pytest

from device.bench.presses.counting import count, rows
from device.bench.presses.play import Row
from device.errors import DeviceError


@pytest.mark.parametrize("row", list(rows()), ids=lambda row: row.name)
def test_a_moment_of_play_is_within_its_target(row):
    assert count(row) <= row.target


def test_only_the_presses_of_the_moment_are_counted():
    def look_at_the_menu(play):
        play.start("Godeater")
        with play.counting():
            play.press("menu", "plus", "menu")

    assert count(Row("The Menu", 3, look_at_the_menu)) == 3


def test_a_play_that_ends_in_a_menu_is_not_counted():
    def open_the_menu(play):
        with play.counting():
            play.press("menu")

    with pytest.raises(DeviceError, match="closed"):
        count(Row("The Menu", 1, open_the_menu))
