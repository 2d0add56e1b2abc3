"""A pool of dice: thrown in handfuls, corrected, and pipped by hand and on the screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.table.readings import pips
from device.table.readings.dice import DiceOnTable, KnownDie, State
from engine.core.asks import Dice
from engine.core.prompts import Prompt
from tests.support.reports import Reports
from tests.support.tables import answer, begun
from vision.tracking.events import Die, Place, Surveyed


@pytest.fixture
def table(rehearse):
    table = begun(rehearse(), "ganakagok")
    for words, value in (("description", "6S"), ("risk", "4D"), ("Attribute", "Body")):
        answer(table, words, value)
    return table


@pytest.fixture
def camera(table):
    return Reports(table)


def faces(table):
    return table.game.match.state.turn.faces


def test_a_handful_survives_the_menu(table, camera):
    camera.throw("d6", 1, 2)
    table.press("menu")
    assert table.face.title == "Menu"
    table.press("back")
    assert table.face.title == "2 of 4 seen"
    camera.throw("d6", 5, 6)
    assert faces(table) == (1, 2, 5, 6)


def test_a_pool_larger_than_the_tables_dice_is_banked_in_batches(table, camera):
    dice = camera.throw("d6", 2, 3, 4)
    table.press("select")
    camera.remove(*dice)
    camera.throw("d6", 1)
    assert faces(table) == (1, 2, 3, 4)


def test_a_turned_die_is_a_pip(table, camera):
    dice = camera.throw("d6", 1, 3, 5, 6)
    camera.turn(dice[1], 4)
    assert faces(table) == (1, 4, 5, 6)


def test_a_die_that_is_lifted_is_missed_and_may_come_back_turned(table, camera):
    camera.place("d6", 2)  # a spare, which must not take its place
    dice = camera.throw("d6", 1, 3, 5, 6)
    camera.remove(dice[0])
    assert table.picture().notice == "3 of 4 seen"
    camera.place("d6", 2)
    assert faces(table) == (2, 3, 5, 6)


@pytest.mark.parametrize("how", ["when asked", "from the Menu"])
def test_a_correction_lasts_until_its_die_is_turned(table, camera, how):
    misread = camera.die("d6", 2, sure=how == "from the Menu")
    *_, six = camera.throw_these(misread, *(camera.die("d6", value) for value in (4, 5, 6)))
    if how == "from the Menu":
        table.menu("Correct the last reading")
    table.press("plus", "next")
    camera.slide(misread)
    camera.turn(six, 5)
    assert faces(table) == (3, 4, 5, 5)
    camera.turn(misread, 4)
    assert faces(table) == (4, 4, 5, 5)


def test_a_pip_on_the_screen_is_kept_when_another_die_is_turned(table, camera):
    dice = camera.throw("d6", 2, 4, 5, 6)
    answer(table, "Pip a die on the screen", "23")
    camera.turn(dice[3], 5)
    assert faces(table) == (3, 4, 5, 5)


def test_turning_a_die_to_match_the_screen_is_no_second_pip(table, camera):
    dice = camera.throw("d6", 2, 2, 5, 6)
    answer(table, "Pip a die on the screen", "23")
    turned = camera.turn(dice[1], 3)
    assert faces(table) == (2, 3, 5, 6)
    camera.turn(turned, 4)
    assert faces(table) == (2, 4, 5, 6)


def test_an_undone_pip_stays_undone(table, camera):
    dice = camera.throw("d6", 1, 3, 5, 6)
    camera.turn(dice[0], 2)
    table.press("back")
    camera.turn(dice[3], 5)
    assert faces(table) == (1, 3, 5, 5)


def test_a_doubtful_pip_is_asked_about(table, camera):
    dice = camera.throw("d6", 1, 3, 5, 6)
    camera.turn(dice[1], 2, sure=False)
    assert faces(table) == (1, 3, 5, 6)
    table.press("plus", "plus", "select")
    assert faces(table) == (1, 4, 5, 6)
    assert not table.table.sensing.doubting


def test_dice_thrown_during_the_pips_do_not_replace_the_roll(table, camera):
    camera.remove(*camera.throw("d6", 1, 3, 5, 6))
    camera.throw("d6", 6, 6, 6, 6)
    assert table.face.title == "Do these count as pips?"
    table.press("back")
    assert faces(table) == (1, 3, 5, 6)
    assert not table.table.sensing.doubting


def test_pipping_goes_on_after_a_restart(table, camera, rehearse):
    dice = camera.throw("d6", 1, 3, 5, 6)
    table = rehearse()
    camera = Reports(table)
    camera.tell(Surveyed(0, dice, ()))
    camera.turn(dice[0], 2)
    assert faces(table) == (2, 3, 5, 6)


def test_pipping_goes_on_when_the_tracker_numbers_the_dice_afresh(table, camera):
    camera.throw("d6", 1, 3, 5, 6)
    dice = tuple(camera.die("d6", value) for value in (1, 3, 5, 6))
    camera.tell(Surveyed(0, dice, ()))
    camera.turn(dice[0], 2)
    assert faces(table) == (2, 3, 5, 6)


FIVE_FACES = st.lists(st.integers(1, 6), min_size=5, max_size=5)


@given(in_game=FIVE_FACES, before=FIVE_FACES, after=FIVE_FACES)
def test_any_turns_change_no_more_faces_than_there_were_turns(in_game, before, after):
    ask = Dice("Dice", 6, 5, "lying", tuple(in_game))
    seen = {n: Die(n, "d6", face, True, Place(0, 0, 0, 0), 16, 45) for n, face in enumerate(after)}
    known = {n: KnownDie(die, State.ENTERED) for n, die in seen.items()}
    table = DiceOnTable(known, pool=dict(enumerate(before)), handled=True)
    verdict = pips.judge(table, Prompt("step", "Pip", (ask,)), ask)
    result = list(verdict.value) if verdict else in_game
    assert len(result) == 5
    kept = sum(min(result.count(face), in_game.count(face)) for face in range(1, 7))
    assert 5 - kept <= sum(old != new for old, new in zip(before, after, strict=True))


def test_a_misread_die_is_corrected_after_pipping_and_then_followed_from_its_true_face(
    table, camera
):
    dice = camera.throw("d6", 1, 3, 5, 6)
    camera.turn(dice[0], 2)
    answer(table, "Correct a misread die", "3", 4)
    camera.slide(dice[1])
    assert faces(table) == (2, 4, 5, 6)
    camera.turn(dice[1], 5)
    assert faces(table) == (2, 5, 5, 6)
