"""Godeater's scene: what its ladders, its roll and its big moments tell."""

from dataclasses import replace

import pytest

from device.games.godeater import ladders, moments
from device.screen.moments import BigMoment
from device.screen.stage import Stage
from device.table.events import Tick
from engine.core.match import Answer
from tests.support.screens import LOOKS, AuditedScreen, Auditor, faults, said
from tests.support.tables import begun

SMALL = (800, 480)


def take(table, key, *values):
    prompts = table.game.match.view("room").prompts
    prompt = next(prompt for prompt in prompts if prompt.key.endswith(key))
    table.table.games.answer(table.game, Answer(prompt.id, list(values)))
    table.handle(Tick())


def hit(table, level):
    take(table, f"harm/{table.game.match.state.party[0].id}", level, "attack")


@pytest.fixture
def table(rehearse):
    return begun(rehearse(), "godeater")


@pytest.fixture(scope="module")
def stage():
    return Auditor(SMALL)


@pytest.mark.parametrize(
    ("reaction", "told"), [("take", "Ashka Dead Fell"), ("retire", "Ashka One last feat Chose")]
)
def test_a_hero_s_end_takes_the_screen_with_its_epitaph(table, stage, reaction, told):
    screen = AuditedScreen(stage, LOOKS)
    hit(table, 4)
    screen.draw(table.picture(), 0)
    take(table, "react", reaction)
    assert faults(screen, table.picture(), 1) == []
    assert told in said(screen)
    assert "Corvane" not in said(screen)


def test_at_rest_the_odds_come_with_their_reason_and_the_rungs_with_their_names(table, stage):
    screen = AuditedScreen(stage, LOOKS)
    assert faults(screen, replace(table.picture(), resting=True)) == []
    throw = table.game.match.outlook.scene.throw
    wanted = (throw.call, throw.why, "Bruised", "Barely standing")
    assert [words for words in wanted if words not in said(screen)] == []


def test_a_hit_on_a_marked_rung_strikes_it_before_it_marks_the_next(table, monkeypatch):
    hit(table, 1)
    hit(table, 1)
    (game,) = table.picture().games
    stage = Stage((160, 90))
    stage.events = game.view.events
    moment = BigMoment(stage.events[-1], "", "Ashka", False, 5)
    shown = []
    monkeypatch.setattr(ladders, "draw_ladder", lambda stage, key, box, harm: shown.append(harm))
    for age in (moments.STRIKES + 0.1, moments.STRIKES + ladders.SECONDS_A_RUNG + 0.1):
        LOOKS["godeater"].scene.moment(stage, game, replace(moment, age=age))
    assert shown == [(1,), (1, 2)]
