"""The three games on small phones: what each shows, and what others' steps leave alone."""

import pytest
from playwright.sync_api import expect

from device.bench.taps.handset import SETTLED, chromium
from device.bench.taps.rows import night_falls
from device.bench.taps.running import running
from engine.godeater import places
from tests.support.browser import handsets, needs_chromium

pytestmark = needs_chromium
GADGET = "Resonant Quartz"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def table(tmp_path):
    with running(tmp_path) as device:
        yield device


@pytest.fixture
def handset(browser):
    with handsets(browser) as opening:
        yield opening


def now(phone):
    return phone.page.get_by_role("region", name="Now")


def test_a_character_is_made_with_one_box_for_words_and_every_number_in_sight(table, handset):
    first, *_ = table.start("ganakagok")
    phone = handset(table, first)
    phone.take("make")
    expect(phone.prompt("make/name")).to_be_visible()
    expect(phone.button("Put it on the screen")).to_have_count(0)

    table.answer("make/name")
    for card in ("5S", "9H", "QC"):
        table.answer("make/card", card)
        table.answer("make/answer")
    table.answer("make/identity")
    table.answer("make/attributes")
    table.answer("make/gift/Goods", 4)
    expect(phone.piece("making/points")).to_contain_text("6")
    phone.take("make/gift/Lore")
    expect(phone.prompt("make/gift/Lore").locator('[data-value="6"]')).to_be_in_viewport(ratio=1)


def test_a_ganakagok_player_sees_the_dice_and_spends_medicine_once(table, handset):
    first, *_ = night_falls(table)
    table.answer("description", "6S")
    table.answer("risk", "8H")
    table.answer("throw", (1, 1, 1, 2, 3, 5, 6, 6))
    table.answer("go")
    phone = handset(table, first)
    for group in ("Good", "Advantage", "Disadvantage", "Bad"):
        expect(now(phone).get_by_role("heading", name=group).first).to_be_in_viewport()
    expect(now(phone).locator(".is-die")).to_have_count(8)
    expect(phone.piece("pips-left")).to_be_in_viewport()
    expect(phone.prompt("go")).to_be_in_viewport()

    table.answer("consequence", "4C")
    table.answer("narrated")
    before = table.state[first].unspent_good.points
    phone.tap(phone.piece("unspent/good"))
    phone.prompt("spend/good/own").and_(phone.page.locator(SETTLED)).dblclick(delay=30)
    table.until(lambda: table.state[first].good)
    table.answer("pass")
    expect(now(phone)).to_contain_text(f"Waiting for {table.state.characters[1].name}")
    assert table.state[first].unspent_good.points == before - 1


def test_a_godeater_player_sees_the_fight_and_keeps_a_half_entered_roll(table, handset):
    ann, bo, _ = table.start("godeater")
    table.answer("begin")
    table.answer("sample-threat", "Chimera")
    phone = handset(table, ann)
    expect(phone.piece(table.state.threats[0].id)).to_contain_text("Harm")
    phone.tap(phone.piece("pool/0"))
    phone.take("edge/1")
    phone.choose("throw", 7)
    table.answer("pool/0", 1, by=bo)
    table.answer("roll-scores", by=bo)
    expect(phone.page.locator("[data-undo]")).to_be_disabled()
    phone.choose("throw", 8)
    table.until(lambda: table.state.roll.faces)
    (side,) = table.state.roll.sides
    assert side.throws == ((7, 8),)
    assert side.spend == 1
    assert side.edge == 1


def test_a_godeater_player_sees_effects_and_purpose_and_uses_one_gadget_at_a_time(table, handset):
    ann, *_ = table.start("godeater")
    table.answer("begin")
    for _ in range(2):
        table.answer("gain/Gadget", GADGET, by=ann)
    table.answer("gain/Arcana", "Shroud of Mists", by=ann)
    table.answer("use/Shroud of Mists", by=ann)
    table.answer("total", 20)
    table.answer("take-roll", by=ann)
    phone = handset(table, ann)
    expect(phone.piece("scene")).to_contain_text("Shroud of Mists")
    expect(phone.prompt("purpose")).to_contain_text("Defending")

    phone.tap(phone.piece(places.held(ann, 0)))
    phone.prompt(f"use/{GADGET}").and_(phone.page.locator(SETTLED)).dblclick(delay=30)
    expect(phone.piece(places.held(ann, 2))).to_have_count(0)
    assert [held.entry.name for held in table.state[ann].held] == [GADGET, "Shroud of Mists"]


def test_prepared_threats_are_in_the_page_only_while_they_are_revealed(table, handset):
    table.start("godeater")
    table.answer("begin")
    table.answer("prepare", "The Pale Abbot")
    gm = handset(table, "gm")
    expect(gm.piece("prepared")).to_be_visible()
    assert "Pale Abbot" not in gm.page.content()
    gm.open("prepared")
    expect(gm.page.get_by_text("The Pale Abbot").first).to_be_visible()


def test_a_worshippers_form_outlasts_others_steps_and_their_secrets_need_a_hold(table, handset):
    me, heart, third, fourth, *others = table.start("sea-worshippers")
    phone = handset(table, me)
    phone.choose("name-heart", heart)
    table.until(lambda: table.state.secrets.hearts)
    table.answer("begin")
    phone.open(me)
    phone.take("words")
    phone.set(phone.prompt("words"), "Head", "Knows the tides")
    table.answer("challenge", fourth, by=third)
    table.answer("pause")
    expect(phone.page.locator("header")).to_contain_text("aused")
    phone.fill("words")
    table.until(lambda: table.state[me].traits[0] == "Knows the tides")

    table.answer("resume")
    table.answer("outcome/first", "end")
    table.answer("challenge", me, by=heart)
    phone.choose("outcome/first", "end")
    expect(phone.prompt("challenge")).to_be_visible()
    assert "Burn your Heart out" not in phone.page.content()
    phone.open("heart")
    expect(phone.prompt("burn-heart")).to_be_visible()
    phone.page.keyboard.press("Escape")

    table.answer("call-midnight")
    for seat in (heart, third, fourth, *others):
        table.answer(f"check/{seat}", "illegible")
    table.answer("exempt")
    phone.choose("ballot", third)
    expect(phone.piece("ballot")).to_be_visible()
    assert "Change your ballot" not in phone.page.content()
    phone.open("ballot")
    phone.choose("change-ballot", fourth)
    table.until(lambda: table.state.secrets.ballots[me] == fourth)
