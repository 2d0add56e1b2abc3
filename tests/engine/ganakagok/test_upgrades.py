"""What the first release's states mean today."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.core.saving import decode_state
from engine.ganakagok import creation, standing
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


def test_a_character_who_was_being_made_keeps_their_place_and_card():
    _, saga = upgraded(lambda old: any(making["card"] for making in old["making"].values()))
    assert [making.cards for making in saga.making.values()] == [{"vision": "10D"}]


def test_gifts_that_were_chosen_already_are_kept():
    _, saga = upgraded(lambda old: any(making["points"] == 9 for making in old["making"].values()))
    assert [creation.points_left(making) for making in saga.making.values()] == [9]


@pytest.mark.parametrize("line", RELEASED, ids=range(len(RELEASED)))
def test_play_is_at_the_same_point(line):
    split = {"scene": {"roll"}, "medicine": {"consequence"}, "morning": {"told"}}
    old = json.loads(line)["phase"]
    assert decode_state(GAME, line, 1).phase in {old, *split.get(old, ())}


def test_a_finished_game_stays_finished():
    old, _ = upgraded(lambda old: old["fates"])
    old["done"] = [character["id"] for character in old["characters"]]
    old["fates"] *= 2 + len(old["done"])
    assert GAME.outlook(decode_state(GAME, json.dumps(old).encode(), 1)).over


def test_what_was_drawn_this_turn_stays_drawn():
    _, saga = upgraded(lambda old: old["turn"] and "Being there" in str(old["turn"]["draws"]))
    assert not Evening(saga).prompts("draw/presence", to=saga.turn.draws[0].who)
    assert saga.turn.draws[1].source == f"{saga.turn.who}/burden/t1"
