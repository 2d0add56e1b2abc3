"""The pages, in real Chromium. Whole games are played on them elsewhere."""

import msgspec
from playwright.sync_api import expect

from device.drivers.handset import TABLET
from device.drivers.running import running
from engine.core.pieces import walk
from tests.support.browser import needs_chromium, now
from tests.support.pieces import FACES, ONE_OF_EACH, party

pytestmark = needs_chromium


def test_the_desk_counts_quick_taps_and_keeps_an_edit_from_undoing_others(table, handset):
    seats = table.start("godeater")
    table.answer("begin")
    table.answer("call-roll")
    gm = handset(table, "gm", TABLET)
    dr = gm.prompt("dr").get_by_role("spinbutton")
    before = int(dr.input_value())
    gm.button("Raise DR").evaluate("plus => [1, 2, 3].forEach(() => plus.click())")
    table.until(lambda: table.state.roll.dr == before + 3)
    gm.set(gm.prompt("dr"), "DR", 999)
    expect(gm.prompt("dr")).to_contain_text("whole number")
    expect(dr).to_have_value("999")
    gm.choose("throw", 4, 5)
    expect(gm.page.locator("#receipts")).to_contain_text("Put DR right first")
    assert not table.state.roll.faces
    gm.tap(gm.button("Put it back"))
    expect(dr).to_have_value(str(before + 3))

    gm.open(seats[1])
    gm.take(f"{seats[1]}/name")
    gm.set(gm.prompt("name"), "Pronouns", "he/him")
    table.answer("name", "Bo", "they/them", "", by=seats[1])
    gm.fill("name")
    table.until(lambda: table.state.party[1].pronouns == "he/him")
    assert table.state.party[1].name == "Bo"


def test_the_gms_secrets_are_veiled_and_an_omens_whole_draft_survives_a_reload(table, handset):
    seats = table.start("godeater")
    table.answer("begin")
    table.answer("prepare", "The Pale Abbot")
    player = handset(table, seats[1])
    gm = handset(table, "gm")
    expect(gm.piece("prepared")).to_be_visible()
    assert "Pale Abbot" not in gm.page.content()
    gm.open("prepared")
    expect(gm.page.get_by_text("The Pale Abbot").first).to_be_visible()
    gm.page.keyboard.press("Escape")

    gm.open("omens")
    gm.set(gm.prompt("send-omen"), "To", table.state.party[1].name)
    gm.set(gm.prompt("send-omen"), "Omen", "The wall breathes.")
    gm.page.reload()
    gm.open("omens")
    gm.fill("send-omen")

    veil = now(player).get_by_role("button", name="Hold to see")
    omen = player.page.get_by_text("The wall breathes.")
    veil.and_(player.page.locator(":not([data-settling])")).hover()
    expect(omen).to_have_count(0)
    player.page.mouse.down()
    expect(omen).to_be_visible()
    player.page.mouse.up()
    expect(omen).to_have_count(0)


def test_typing_survives_updates_and_a_restart_but_not_handing_the_phone_on(tmp_path, handset):
    with running(tmp_path) as table:
        table.start("sea-worshippers")
        phone = handset(table)
        phone.join("Mara")
        phone.take("traits")
        head = phone.prompt("traits").get_by_label("Head", exact=True)
        head.press_sequentially("Knows the ")
        table.answer("join", "Latecomer")
        expect(phone.page.locator("#news")).to_contain_text("Latecomer")
        phone.page.keyboard.type("tides")
    expect(phone.page.locator("#alert")).to_contain_text("Out of touch")
    with running(tmp_path, port=table.port) as table:
        expect(phone.page.locator("#alert")).to_be_empty()
        phone.page.reload()
        expect(head).to_have_value("Knows the tides")
        phone.page.reload()
        phone.tap(phone.button("Close"))
        phone.take("traits")
        head.fill("Sings")
        phone.page.keyboard.press("Escape")
        phone.go_to("seats")
        phone.page.get_by_label("A PIN").fill("1234")
        phone.tap(phone.button("Set the PIN"))
        expect(phone.page.get_by_label("A new PIN")).to_be_visible()
        assert "Sings" in phone.page.evaluate("JSON.stringify(localStorage)")
        phone.tap(phone.button("Lock"))
        expect(phone.page.get_by_label("Your name")).to_be_visible()
        assert "Sings" not in phone.page.evaluate("JSON.stringify(localStorage)")


SHOW_PIECES = """async (pieces) => {
  const { link, session } = await import("/static/state/session.js");
  const page = structuredClone(session.latest.page);
  page.games[0].player.pieces = pieces;
  link.dispatchEvent(new CustomEvent("message", { detail: page }));
}"""


def test_every_type_of_piece_and_kind_of_die_is_drawn(table, handset):
    phone = handset(table, table.start("godeater")[0])
    expect(phone.piece("pool/0")).to_be_visible()
    pieces = (*ONE_OF_EACH, *party(1))
    phone.page.evaluate(SHOW_PIECES, msgspec.to_builtins(pieces))
    for piece in walk(ONE_OF_EACH):
        expect(phone.piece(piece.id)).to_be_attached()
    expect(phone.page.get_by_role("img", name="showing")).to_have_count(len(FACES))
    for name in ("d00 showing 40", "dF showing +", "d30 showing 28", "10 of hearts", "3 of 8"):
        expect(phone.page.get_by_role("img", name=name)).to_be_visible()


def test_a_browser_shows_the_screen_and_works_the_simulated_table(tmp_path, handset):
    with running(tmp_path, camera="sim") as table:
        screen = handset(table, path="/screen").page
        window = handset(table, path="/table").page
        for page in (screen, window):
            expect(page.get_by_role("img")).to_be_visible()
        table.until(lambda: table.table.sensing.surveyed)
        table.start("godeater")
        table.answer("begin")
        table.answer("take-roll")
        window.keyboard.press("ArrowRight")
        table.until(lambda: table.table.presses)
        table.until(lambda: table.do(lambda: table.table.sensing.gesture))
        window.keyboard.press("t")
        table.until(lambda: table.table.sensing.last_throw)
        assert len(table.table.sensing.last_throw.dice) == 2
        # The width is 0 while a new frame loads, and the throw sends many.
        table.until(lambda: screen.evaluate("document.querySelector('img').naturalWidth") > 600)


def test_a_phones_backup_says_what_it_lacks_and_is_restored(table, handset, tmp_path):
    seats = table.start("sea-worshippers")
    table.answer("name-heart", seats[1], by=seats[0])
    host = handset(table, "gm")
    page = host.page
    host.go_to("table")
    host.unfold("Downloads")
    expect(page.get_by_text("This backup lacks the Hearts")).to_be_visible()
    with page.expect_popup() as chronicle:
        host.tap(page.get_by_role("link", name="Chronicle: "))
    expect(chronicle.value.get_by_role("heading").first).to_contain_text("Sea Worshippers")
    page.bring_to_front()
    with page.expect_download() as download:
        host.tap(page.get_by_role("link", name="Backup: "))
    download.value.save_as(tmp_path / "party.json")

    (tmp_path / "other.json").write_text("{}")
    host.unfold("Restore a backup")
    for name, outcome in (("other", "is not a Vigil backup"), ("party", "It lacks the Hearts")):
        page.get_by_label("Backup file").set_input_files(tmp_path / f"{name}.json")
        host.tap(page.get_by_role("button", name="Restore", exact=True))
        expect(page.locator("#notices")).to_contain_text(outcome)
    expect(page.locator("#alert")).to_have_class("good")


def test_a_joker_is_entered_and_shown_at_the_open_table(table, handset):
    table.start("open-table")
    phone = handset(table, "gm")
    phone.take("card")
    phone.choose("card", "joker")
    table.until(lambda: table.state.cards == ("joker",))
    expect(phone.page.get_by_role("img", name="A joker").first).to_be_visible()
