"""Rendered frames, through the real reader and the table."""

from dataclasses import replace

import pytest

from device.simulator import props
from tests.support.tables import answer, seated
from vision.paper.layout import ZONES


@pytest.fixture
def players(rehearse):
    return seated(rehearse, "ganakagok")


def lay(players, card, zone, over=False):
    players.mat.lay(card, zone, over)
    players.table.settle()


def cards(players):
    turn = players.table.game.match.state.turn
    return turn.description, turn.risk, turn.consequence


def slide_last(players, zone):
    *rest, last = players.mat.final.flats
    slid = replace(last, at=tuple(ZONES[zone].centre))
    players.mat.reach(ZONES[zone].centre, replace(players.mat.final, flats=(*rest, slid)))
    players.table.settle()


def test_a_card_that_moves_on_takes_its_answer_with_it(players):
    lay(players, "6S", "description")
    lay(players, "4H", "risk")
    assert cards(players) == ("6S", "4H", None)
    slide_last(players, "description")
    assert cards(players) == ("4H", None, None)


def test_a_card_laid_on_another_replaces_it_and_uncovering_is_nothing(players):
    lay(players, "6S", "description")
    lay(players, "KD", "description", over=True)
    assert cards(players) == ("KD", None, None)
    players.mat.reach(
        ZONES["risk"].centre, replace(players.mat.final, flats=players.mat.final.flats[:1])
    )
    players.table.settle()
    assert cards(players) == ("KD", None, None)


def test_early_cards_wait_and_last_turns_are_inert(players):
    lay(players, "2H", "risk")
    lay(players, "QC", "consequence")
    assert cards(players) == (None, None, None)
    lay(players, "6S", "description")
    assert cards(players) == ("6S", "2H", None)

    players.press("select")
    players.mat.throw(6, [2, 5])
    players.table.settle()
    assert (players.asked("already lies there"), cards(players)[2]) == (True, None)
    players.press("select")
    assert cards(players) == ("6S", "2H", "QC")
    players.press("next")
    players.mat.reach(ZONES["risk"].centre, replace(players.mat.final, dice=()))
    players.table.settle()
    assert cards(players) == (None, None, None)


def test_a_card_known_to_be_elsewhere_is_questioned_like_any_doubt(players):
    answer(players.table, "The card of the Sun", "8D", by="gm")
    lay(players, "8D", "description")
    assert (cards(players)[0], players.table.face.title) == (None, "Is this card right?")
    assert "Sun" not in str(players.table.face)
    players.press("next")
    assert cards(players)[0] == "8D"


def test_without_a_mat_a_new_card_answers_the_open_prompt(rehearse):
    players = seated(rehearse, "ganakagok", mat=False)
    for card, at in (("6S", (100, 200)), ("3H", (480, 150))):
        flat = props.card(players.mat.rng, card, at)
        players.mat.reach(at, replace(players.mat.final, flats=(*players.mat.final.flats, flat)))
        players.table.settle()
    assert cards(players) == ("6S", "3H", None)


def test_a_spent_card_that_was_hidden_for_a_moment_stays_spent(players):
    lay(players, "6S", "description")
    players.press("back")
    scene = players.mat.final
    for after in (replace(scene, flats=()), scene):
        players.mat.reach(ZONES["description"].centre, after)
        players.table.settle()
    assert cards(players) == (None, None, None)
