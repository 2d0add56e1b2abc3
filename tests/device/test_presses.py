"""Common moments of play take no more presses than they should."""

from contextlib import suppress

import pytest

from device.bench.presses import every_action
from device.bench.presses.counting import count, rows
from device.bench.presses.row import Row
from device.errors import DeviceError
from device.games.registry import load_registry
from device.table.names import BUTTONS
from engine.core.errors import Refusal
from engine.games import GAMES


@pytest.mark.parametrize("row", list(rows()), ids=lambda row: row.name)
def test_a_moment_of_play_is_within_its_target(row):
    assert count(row) <= row.target


def test_only_the_presses_of_the_moment_are_counted():
    def look_at_the_menu(play):
        play.start("Godeater")
        with play.counting():
            play.press("menu", "plus", "back")

    assert count(Row("The Menu", 3, look_at_the_menu)) == 3


def test_a_play_that_ends_in_a_menu_is_not_counted():
    def open_the_menu(play):
        with play.counting():
            play.press("menu")

    with pytest.raises(DeviceError, match="closed"):
        count(Row("The Menu", 1, open_the_menu))


@pytest.mark.parametrize("bundle", load_registry().bundles.values(), ids=lambda one: one.rules.name)
def test_the_presses_that_the_measure_counts_really_answer_each_prompt(bundle):
    for match in list(every_action.states(bundle.rules, 60))[9::25]:
        start = every_action.at_rest(match)
        for prompt, presses in every_action.answers(start):
            cursor, answers = start, []
            for button in presses:
                cursor, answer = cursor.pressed(button)
                answers.append(answer and answer.prompt)
            assert answers == [None] * (len(presses) - 1) + [prompt.id], (prompt.title, presses)


def answered_within(cursor, presses):
    """Try every button on the real cursor, and yield the id of each prompt that is answered."""
    for button in BUTTONS if presses else ():
        with suppress(Refusal):
            after, answer = cursor.pressed(button)
            if answer:
                yield answer.prompt
            elif after is not cursor:
                yield from answered_within(after, presses - 1)


def test_no_presses_are_fewer_than_those_that_the_measure_counts():
    *_, match = every_action.states(GAMES["godeater"], 30)
    start = every_action.at_rest(match)
    reached = set(answered_within(start, 4))
    counted = {
        prompt.id: len(way) for prompt, way in every_action.answers(start) if not prompt.asks
    }
    assert {prompt for prompt, count in counted.items() if count <= 4} == reached & set(counted)
    assert len(reached & set(counted)) > 3
