"""The three games on small phones: what each shows, and what others' steps leave alone."""

from playwright.sync_api import expect

from device.drivers.handset import SETTLED
from device.drivers.routines import a_fight, night_falls
from tests.support.browser import (
    assert_above_the_foot,
    assert_fits_a_small_phone,
    needs_chromium,
    now,
)

pytestmark = needs_chromium
GADGET = "Resonant Quartz"


def test_a_character_is_made_step_by_step_and_names_stay_text(table, handset):
    first, *_ = table.start("ganakagok")
    phone = handset(table, first)
    phone.take("make")
    expect(phone.prompt("make/name")).to_be_visible()
    expect(phone.button("Put it on the screen")).to_have_count(0)
    phone.fill("make/name", Name="<b>Oni</b>")
    with phone.page.expect_response("**/5S.svg") as emblem:
        phone.lay("make/card", "5S")
    assert emblem.value.ok
    expect(phone.page.get_by_role("img", name="5 of spades")).to_be_visible()
    assert_fits_a_small_phone(phone)
    phone.take("make/back")
    expect(phone.prompt("make/card")).to_be_visible()
    assert_fits_a_small_phone(phone)
    assert table.state.characters[0].name == "<b>Oni</b>"
    assert phone.page.locator("b").count() == 0

    for card in ("5S", "9H", "QC"):
        table.answer("make/card", card)
        table.answer("make/answer")
    table.answer("make/identity")
    table.answer("make/attributes")
    table.answer("make/gift/Goods", 4)
    expect(phone.piece("making/points")).to_contain_text("6")
    phone.take("make/gift/Lore")
    expect(phone.prompt("make/gift/Lore").locator('[data-value="6"]')).to_be_in_viewport(ratio=1)


def test_a_ganakagok_player_throws_pips_and_spends_medicine_once(table, handset):
    first, *_ = night_falls(table)
    table.answer("description", "6S")
    table.answer("risk", "8H")
    phone = handset(table, first)
    phone.choose("throw", 1, 1, 1, 2, 3, 5, 6)
    assert_fits_a_small_phone(phone)
    phone.choose("throw", 6)
    table.until(lambda: table.state.turn.faces)
    table.answer("go")
    expect(phone.prompt("go")).to_be_in_viewport()
    for group in ("Good", "Advantage", "Disadvantage", "Bad"):
        expect(now(phone).get_by_role("heading", name=group).first).to_be_in_viewport()
    expect(now(phone).locator(".is-die")).to_have_count(8)
    expect(phone.piece("pips-left")).to_be_in_viewport()
    phone.tap(phone.piece("die/3/0"))
    phone.take("pip/die/3/0/4")
    expect(phone.piece("die/4/0")).to_be_visible()
    assert_fits_a_small_phone(phone)

    table.answer("consequence", "4C")
    expect(phone.piece("budget")).to_be_visible()
    assert_fits_a_small_phone(phone)
    table.answer("narrated")
    before = table.state[first].unspent_good.points
    phone.tap(phone.piece("unspent/good"))
    phone.prompt("spend/good/own").and_(phone.page.locator(SETTLED)).dblclick(delay=30)
    table.until(lambda: table.state[first].good)
    table.answer("pass")
    expect(now(phone)).to_contain_text(f"Waiting for {table.state.characters[1].name}")
    assert table.state[first].unspent_good.points == before - 1


def test_the_step_in_hand_is_in_reach_on_a_gms_small_phone(table, handset):
    night_falls(table)
    table.answer("description", "6S")
    gm = handset(table, "gm")
    expect(gm.prompt("risk")).to_be_visible()
    gm.page.locator(".folders").scroll_into_view_if_needed()
    gm.tap(gm.page.locator("[data-to-the-step]"))
    assert_above_the_foot(gm, gm.prompt("risk"))

    table.answer("risk", "8H")
    table.answer("throw", (1, 1, 1, 2, 3, 5, 6, 6))
    assert_above_the_foot(gm, gm.prompt("consequence"))
    gm.page.locator(".folders").scroll_into_view_if_needed()
    gm.undo()
    expect(gm.prompt("throw")).to_be_in_viewport(ratio=1)


def test_a_godeater_player_sees_the_fight_and_keeps_a_half_entered_roll(table, handset):
    ann, bo, _ = table.start("godeater")
    table.answer("begin")
    table.answer("sample-threat", "Chimera")
    phone = handset(table, ann)
    expect(phone.piece(table.state.threats[0].id)).to_contain_text("Harm")
    phone.piece("pool/0").locator("+ .verb").and_(phone.page.locator(SETTLED)).dblclick(delay=60)
    expect(phone.prompt("throw")).to_be_visible()
    assert_fits_a_small_phone(phone)
    phone.take("edge/1")
    phone.choose("throw", 10)
    table.answer("pool/0", 1, by=bo)
    table.answer("arrange", "Roll new scores", by=bo)
    expect(phone.page.locator("[data-take-back]")).to_be_disabled()
    phone.choose("throw", 8)
    table.until(lambda: table.state.roll.faces)
    (side,) = table.state.roll.sides
    assert [sorted(throw) for throw in side.throws] == [[8, 10]]
    assert side.spend == 1
    assert side.edge == 1
    phone.undo()
    table.until(lambda: not table.state.roll.faces)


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

    phone.tap(phone.piece(table.state[ann].held[0].id))
    phone.prompt(f"use/{GADGET}").and_(phone.page.locator(SETTLED)).dblclick(delay=30)
    table.until(lambda: len(table.state[ann].held) < 3)
    expect(phone.page.locator('[data-piece^="held/"]')).to_have_count(2)
    assert [held.entry.name for held in table.state[ann].held] == [GADGET, "Shroud of Mists"]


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
    head = table.game.head
    fails = phone.prompt("outcome/first").locator('[data-value="challenged fails"]')
    fails.and_(phone.page.locator(SETTLED)).dblclick(delay=100)  # the Traits come next
    phone.undo()
    phone.choose("outcome/first", "end")
    table.until(lambda: not table.state.challenges)
    assert table.game.head == head + 1
    expect(phone.prompt("challenge")).to_be_visible()
    assert "Burn your Heart out" not in phone.page.content()
    phone.open("heart")
    expect(phone.prompt("burn-heart")).to_be_visible()
    phone.page.keyboard.press("Escape")

    table.answer("call-midnight")
    for seat in (heart, third, fourth, *others):
        table.answer(f"check/{seat}", ["Head"])
    table.answer("exempt")
    phone.choose("ballot", third)
    expect(phone.piece("ballot")).to_be_visible()
    assert "Change your ballot" not in phone.page.content()
    phone.open("ballot")
    phone.choose("change-ballot", fourth)
    table.until(lambda: table.state.secrets.ballots[me] == fourth)


def test_the_gm_alone_is_told_when_a_secret_countdown_runs_out(table, handset):
    ann, _ = a_fight(table)
    table.answer("secret-countdown", "Fuse", 1)
    table.answer("start", by="gm")
    gm, player = handset(table, "gm"), handset(table, ann)
    for phone in (gm, player):
        expect(phone.piece(ann)).to_be_visible()
    table.answer("alarm", by="gm")
    expect(gm.page.locator("#announcement")).to_have_text("Your countdown has run out")
    expect(player.page.locator("#announcement")).to_be_empty()


def test_a_held_card_is_offered_at_the_top_of_its_holders_page(table, handset):
    _, holder, _ = night_falls(table)
    table.answer(f"{holder}/medicine", 0, 0, 1)
    for key in ("skip", "skip", "skip", "ancient-ones"):
        table.answer(key)
    phone = handset(table, holder)
    phone.tap(now(phone).get_by_role("button", name="held card"))
    table.until(lambda: table.state.playing)


def test_the_narrator_is_the_one_who_is_waited_for(table):
    night_falls(table)
    for key, value in (("description", "6S"), ("risk", "2H"), ("throw", (5, 5))):
        table.answer(key, value)
    table.answer("consequence", "4C")
    assert table.game.prompts[0].title == "The GM tells how it ends"
    assert table.game.awaited == ("the GM",)
    assert any("description" in prompt.key for prompt in table.game.ahead)
