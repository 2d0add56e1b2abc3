"""Putting a turn right afterwards."""

import pytest

from engine.core.errors import Refusal
from engine.core.prompts import GM
from engine.ganakagok import standing
from engine.ganakagok.state import Tabled
from tests.support.ganakagok import faces, night, pools


@pytest.mark.parametrize(("misread", "really"), [("5", 2), ("2", 6), ("3", 4)])
def test_a_die_corrected_while_pipping_is_nobodys_pip(misread, really):
    play = night().rolled("2225").answer("lying", faces("2235"))
    play.answer("correct/die", misread, really)
    assert standing.pips_made(play.state.turn, GM) == 1


def test_a_correction_keeps_the_goes_and_what_was_paid():
    play = night().rolled("2225").answer("lying", faces("2245")).next()
    play.answer("draw/village/good", to="Dave").answer("correct/die", "5", 3)
    assert play.state.turn.faces == faces("2234")
    assert play.state.turn.pips == {GM: 2}
    assert standing.pips_made(play.state.turn, "Dave") == 0
    assert play.state.good == 4


def test_a_correction_before_any_pip_changes_who_starts():
    assert night().rolled("225").answer("correct/die", "2", 4).state.turn.go.who == "Dave"


def test_a_banked_die_can_be_corrected():
    play = night().staked("4H").answer("throw", (2, 3)).answer("correct/die", "3", 6)
    assert play.state.turn.faces == (2, 6)


def test_a_correction_after_the_consequence_changes_the_narrator_and_the_medicine():
    play = night().rolled("245").answer("consequence", "KD").answer("budget/person")
    play.answer("correct/die", "5", 6)
    assert play.state.budget.who == "Dave"
    assert play.state.budget.left == 13
    assert play.state["Dave"].unspent_bad.points == 1


def test_a_correction_says_when_medicine_was_spent_already():
    play = night().rolled("124").answer("consequence", "KD").next().answer("spend/good/own")
    assert "spent-already" in play.answer("correct/die", "1", 4).events
    assert play.state["Dave"].unspent_good.points == 0


def test_the_attribute_is_put_right_after_the_throw():
    assert night().rolled("45").answer("correct/stakes", "Mind").sort == (0, 2, 0, 0)


def test_who_rolled_is_put_right_after_the_consequence():
    play = night().rolled("126").answer("consequence", "KD").answer("correct/stakes", "Face", "Eve")
    assert play.state["Dave"].unspent_good.points == 0
    assert play.state["Eve"].unspent_good.points == 1
    assert play.state.budget.who == "Eve"
    assert play.next(2).state.turn.who == "Dave"


def test_a_misread_consequence_card_changes_the_budget():
    play = night().rolled("22").answer("consequence", "KD").answer("correct/consequence", "3D")
    assert play.state.budget.left == 3


def slots(play):
    return {event.slot.rpartition("/")[2]: event for event in play.state.step_events if event.slot}


def test_a_corrected_die_tells_the_roll_and_its_end_again():
    play = night().rolled("245").answer("consequence", "KD")
    cruel = slots(play)["end"]
    told = slots(play.answer("correct/die", "5", 2))
    assert told["roll"].faces == (2, 2, 4)
    assert told["end"].success
    assert told["end"].slot == cruel.slot


@pytest.mark.parametrize(
    ("correction", "parts"),
    [
        (("correct/description", "9C"), {"scene"}),
        (("correct/risk", "3C"), {"risk"}),
        (("correct/stakes", "Mind"), {"roll"}),
        (("correct/stakes", "Face", "Eve"), {"scene", "risk", "roll"}),
    ],
)
def test_a_correction_tells_again_only_what_it_changed(correction, parts):
    assert slots(night().rolled("245").answer(*correction)).keys() == parts


def test_a_corrected_consequence_takes_back_what_it_did_to_a_spirit():
    play = night(pools=pools(sun=9)).answer("description", "6S").answer("tackle", "Sun")
    play.rolled("22").answer("consequence", "4D").answer("issue", "lose")
    play.answer("correct/consequence", "7D").answer("issue", "lose")
    assert play.state.mana("Sun") == 2
    assert play.state.pools["Sun"].issue == "7D"


def test_a_win_that_has_solved_a_situation_is_not_corrected_into_a_loss():
    play = night(tabled=(Tabled("t", "situation", "A hunger", "9C"),)).rolled("224")
    play.answer("correct/stakes", "Face", "Dave", "t").answer("consequence", "KD").answer("solve/t")
    with pytest.raises(Refusal, match="Undo "):
        play.answer("correct/die", "2", 5)


@pytest.mark.parametrize(("card", "is_told"), [("AH", True), ("3C", False)])
def test_a_risk_card_of_another_strength_says_that_the_roll_stands(card, is_told):
    play = night().rolled("225").answer("correct/risk", card)
    assert play.state.turn.faces == faces("225")
    assert ("dice-stand" in play.events) == is_told
