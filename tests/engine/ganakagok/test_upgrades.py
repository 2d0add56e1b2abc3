"""What the first release's states mean today."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.core.saving import decode_state
from engine.ganakagok import standing
from engine.ganakagok.game import GAME
from tests.support.ganakagok import Evening

RELEASED = (Path(__file__).parents[1] / "released" / "ganakagok-1.jsonl").read_bytes().splitlines()


def upgraded(matches):
    """Return the first released state that matches, as it was saved and as it is read."""
    line = next(line for line in RELEASED if matches(json.loads(line)))
    return json.loads(line), decode_state(GAME, line, 1)


@pytest.mark.parametrize("line", RELEASED, ids=range(len(RELEASED)))
def test_every_tie_and_love_finds_its_people(line):
    saga = decode_state(GAME, line, 1)
    known = saga.names() | {person.id: person.name for person in saga.people}
    assert {end for tie in saga.ties for end in tie.ends} <= set(known)
    assert all(known[g.whom] == g.name for c in saga.characters for g in c.gifts if g.whom)


def test_a_half_spent_turn_keeps_its_medicine_and_its_budget():
    old, saga = upgraded(lambda old: old["turn"] and old["turn"]["good"] and old["turn"]["bad"])
    assert saga[saga.turn.who].unspent_good.points == old["turn"]["good"]
    assert saga[saga.turn.who].unspent_bad.points == old["turn"]["bad"]
    assert saga.budget.left == old["budget"]


def test_unnamed_extra_dice_are_still_thrown():
    old, saga = upgraded(lambda old: old["turn"] and old["turn"]["extra_dice"])
    assert standing.dice_count(saga.turn) > old["turn"]["extra_dice"]
    assert saga.turn.draws[-1].points == old["turn"]["extra_dice"]


def test_mana_that_was_waiting_for_its_card_is_still_drawn():
    _, saga = upgraded(lambda old: old["waiting_draw"])
    assert "die-added" in Evening(saga).answer("turn-over", "9C").events


def test_a_card_that_was_being_played_is_played_once():
    old, saga = upgraded(lambda old: old["playing"])
    play = Evening(replace(saga, to_reveal=()))
    assert play.answer("use/situation").state.bad_luck == old["bad_luck"]
