"""Nothing that a player enters is lost or doubled, and no tap lands on another question."""

from unittest.mock import Mock

from playwright.sync_api import expect

from device.drivers.routines import a_fight, night_falls
from device.drivers.running import running
from device.games.registry import load_registry
from device.saves import exchange
from device.saves.keepsakes import keepsakes
from device.table.play.games import Games
from engine.core.errors import Refusal
from tests.support.browser import needs_chromium, now

pytestmark = needs_chromium

# Both taps are made by the page itself, so that a slow machine cannot stretch the gap between them.
TAP_TWICE = """async (control, gap) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true, detail: 1 };
  for (const pause of [gap, 0]) {
    const under = document.elementFromPoint(at.clientX, at.clientY);
    for (const type of ["pointerdown", "pointerup", "click"]) under.dispatchEvent(new PointerEvent(type, at));
    for (const until = performance.now() + pause; performance.now() < until; );
  }
  return document.querySelector("#alert").textContent;
}"""  # noqa: E501
COVER_AND_TAP = """async (control) => {
  const { keepingPlaces } = await import("/static/kit/places.js");
  const { x, y, width, height } = control.getBoundingClientRect();
  const cover = Object.assign(document.createElement("button"), { textContent: "Cover" });
  Object.assign(cover.style, { position: "fixed", left: `${x}px`, top: `${y}px` });
  keepingPlaces(() => document.body.append(cover), 60000);
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, detail: 1 };
  for (const type of ["pointerdown", "click"]) cover.dispatchEvent(new PointerEvent(type, at));
  return document.querySelector("#alert").textContent;
}"""
# The dark above a drawer is a button, which grows as the drawer shrinks.
SHRINK_AND_TAP = """async (control) => {
  const { keepingPlaces } = await import("/static/kit/places.js");
  const { x, y, width, height } = control.getBoundingClientRect();
  keepingPlaces(() => (control.closest("[role=dialog]").style.display = "none"), 60000);
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, detail: 1 };
  const under = document.elementFromPoint(at.clientX, at.clientY);
  for (const type of ["pointerdown", "click"]) under.dispatchEvent(new PointerEvent(type, at));
  return [under.className, document.querySelector("#alert").textContent];
}"""


def test_dice_entered_while_the_table_is_off_are_taken_when_it_is_back(tmp_path, handset):
    faces = (1, 1, 1, 2, 3, 5, 6, 6)
    with running(tmp_path) as table:
        first, *_ = night_falls(table)
        table.answer("description", "6S")
        table.answer("risk", "8H")
        phone = handset(table, first)
        phone.choose("throw", *faces[:-1])
    phone.choose("throw", faces[-1])
    expect(phone.page.locator("#receipts")).to_contain_text("Waiting to send: Throw 8 dice")
    with running(tmp_path, port=table.port) as table:
        table.until(lambda: table.state.turn.faces == faces)


def test_what_has_landed_unheard_is_not_done_again_and_every_nudge_counts(table, handset):
    ann, _ = a_fight(table)
    phone, gm = handset(table, ann), handset(table, "gm")
    for each in (phone, gm):
        expect(each.piece(ann)).to_contain_text("20/20")
        each.lose("in")
    for each in (phone, gm) * 3:
        each.tap(each.piece(ann).get_by_role("button", name="Lower Hit points"))
    phone.go_to("story")
    phone.page.get_by_role("textbox").fill("Thaw")
    phone.button("Add").dblclick()
    table.until(lambda: table.state.health_of(ann).value == 18)
    for each in (phone, gm):
        each.page.reload()
    expect(phone.page.locator(".kept")).to_contain_text("Thaw")
    expect(phone.page.get_by_role("textbox")).to_be_empty()
    expect(gm.piece(ann)).to_contain_text("14/20")
    expect(gm.page.locator("#receipts")).to_be_empty()
    assert table.state.health_of(ann).value == 14
    assert len(table.do(lambda: keepsakes(table.table.games.store, table.game.id))) == 1


def test_a_half_entered_throw_ends_with_its_asking_and_a_tile_only_opens(table, handset):
    ann, *_ = table.start("godeater")
    table.answer("begin")
    table.answer("take-roll", by=ann)
    phone = handset(table, ann)
    phone.choose("throw", 10)
    table.answer("throw", (2, 3))
    table.do(lambda: table.table.games.undo(table.game))
    expect(phone.prompt("throw").locator("button.slot")).to_have_count(0)

    head = table.game.head
    pool = phone.piece("pool/0").and_(phone.page.locator(":not([data-settling])"))
    assert "Tap not taken" in pool.evaluate(TAP_TWICE, 500)
    expect(phone.page.get_by_role("dialog")).to_contain_text("Spend 1")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    expect(phone.prompt("throw")).to_be_visible()
    assert table.game.head == head


def test_a_tap_meant_for_a_drawer_that_has_shrunk_does_not_close_it(table, handset):
    ann, *_ = table.start("godeater")
    table.answer("begin")
    phone = handset(table, ann)
    phone.tap(phone.piece("pool/0"))
    spend = phone.page.get_by_role("dialog").get_by_role("button", name="Spend 1")
    spend.hover()  # which waits until the drawer is still
    under, alert = spend.evaluate(SHRINK_AND_TAP)
    assert under == "outside"
    assert "Tap not taken" in alert


def test_a_grid_of_names_does_not_turn_into_another_under_the_finger(table, handset):
    me, other, *_ = table.start("sea-worshippers")
    phone = handset(table, me)
    expect(phone.prompt("name-heart")).to_be_visible()
    table.answer("begin")
    expect(now(phone)).to_contain_text("This is a new question")
    expect(now(phone).locator(f'[data-value="{other}"]')).to_have_count(0)
    phone.tap(phone.button("Show the choices"))
    expect(now(phone).locator(f'[data-value="{other}"]')).to_be_visible()


def test_what_another_version_stored_is_ignored(table, handset):
    seat, *_ = table.start("sea-worshippers")
    phone = handset(table, seat)
    expect(phone.prompt("name-heart")).to_be_visible()
    stored = {
        f"seat/{table.game.id}/{seat}": '{"drafts": {"x": 7}, "drawer": {"piece": 3}}',
        "outbox/a": "{not JSON",
        "outbox/b": '{"version": 99, "value": {"state": "waiting"}}',
    }
    phone.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    phone.page.reload()
    expect(phone.prompt("name-heart")).to_be_visible()
    expect(phone.page.locator("#receipts")).to_be_empty()


def test_a_refusal_goes_once_its_question_has_been_answered(table, handset, monkeypatch):
    me, first, second, *_ = table.start("sea-worshippers")
    phone = handset(table, me)
    expect(phone.prompt("name-heart")).to_be_visible()
    with monkeypatch.context() as patch:
        patch.setattr(Games, "answer", Mock(side_effect=Refusal("Name someone else.")))
        phone.choose("name-heart", first)
        expect(phone.page.locator("#receipts .refused")).to_be_visible()
    phone.choose("name-heart", second)
    table.until(lambda: table.state.secrets.hearts)
    expect(phone.page.locator("#receipts .refused")).to_have_count(0)


def test_dice_of_two_kinds_keep_their_places_and_go_with_the_last(table, handset):
    table.start("open-table")
    table.answer("game-file", "04-percentile.toml")
    table.answer("join", "Ann")
    phone = handset(table, table.state.players[0].id)
    tens, units = (now(phone).locator(".faces").nth(pad) for pad in (0, 1))
    phone.page.locator("body.lettered").wait_for()
    expect(now(phone)).not_to_contain_text("No dice yet")
    top = units.evaluate("pad => pad.offsetTop")
    phone.tap(tens.get_by_role("button", name="40"))
    assert units.evaluate("pad => pad.offsetTop") == top
    phone.tap(units.get_by_role("button", name="0"))
    table.until(lambda: table.state.results)
    assert table.state.results[-1].total == 40
    expect(now(phone).get_by_role("img", name="d10 showing 0")).to_have_count(2)


def test_what_comes_to_lie_over_a_control_does_not_take_its_tap(table, handset):
    phone = handset(table, table.start("sea-worshippers")[0])
    expect(phone.prompt("name-heart")).to_be_visible()
    assert "Tap not taken" in phone.page.locator("#bookmark button").evaluate(COVER_AND_TAP)


def test_a_refused_step_is_forgotten_once_the_table_has_taken_it_another_way(table, handset):
    table.start("ganakagok")
    table.answer("begin")
    table.answer("village-card", "5D")
    gm = handset(table, "gm")
    gm.lay("village-card", "5D")
    expect(gm.page.locator("#receipts .refused")).to_be_visible()
    gm.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 5000; }")
    table.answer("village-card", "5C")
    expect(gm.page.locator("#receipts .refused")).to_have_count(0)


def test_a_backup_is_restored_once_despite_a_double_tap_and_a_lost_answer(table, handset):
    table.start("godeater")
    store = table.table.games.store
    backup = table.do(lambda: exchange.backup(store, store.game(1), load_registry().rules))
    gm = handset(table, "gm")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    gm.page.route("**/restore*", lose_the_answer, times=1)
    gm.go_to("table")
    gm.unfold("Restore a backup")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": backup}
    gm.page.get_by_label("Backup file").set_input_files(file)
    form = gm.page.locator('form[action="/restore"]')
    form.evaluate("form => [form.requestSubmit(), form.requestSubmit()]")
    expect(gm.page.locator("#alert")).to_contain_text("has been restored")
    expect(gm.page.locator("#receipts .waiting")).to_have_count(0)
    assert len(table.do(store.games)) == 2
