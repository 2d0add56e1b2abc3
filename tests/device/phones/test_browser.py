"""The pages, in real Chromium. Whole games are played on them elsewhere."""

import msgspec
import pytest
from playwright.sync_api import expect

from device.bench.taps.handset import PHONE, TABLET, chromium
from device.bench.taps.running import running
from engine.core.match import Answer
from engine.core.pieces import walk
from tests.support.browser import handsets, needs_chromium
from tests.support.pieces import FACES, ONE_OF_EACH, party

pytestmark = needs_chromium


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


def started(table, kind):
    """Start a game, and return its seats' ids."""
    table.start(kind)
    return [seat.id for seat in table.game.match.outlook.seats]


def answer(table, key, *values, by=None):
    """Answer as someone else at the table would. With no values, the starting ones will do."""

    def job():
        prompts = table.game.match.prompts.values()
        prompt = next(p for p in prompts if p.key.endswith(f"/{key}") and by in (None, p.to))
        given = values or [ask.value for ask in prompt.asks]
        table.table.games.answer(table.game, Answer(prompt.id, given, prompt.to))

    table.do(job)


def assert_fits_a_small_phone(phone):
    question = phone.page.get_by_role("region", name="Now").bounding_box()
    assert question["y"] + question["height"] <= phone.page.locator("footer").bounding_box()["y"]
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    boxes = phone.page.locator("button:visible").evaluate_all(
        "all => all.map(each => [each.textContent, each.offsetWidth, each.offsetHeight])"
    )
    assert [words for words, width, height in boxes if min(width, height) < 44] == []


def test_a_character_is_made_step_by_step_and_names_stay_text(table, handset):
    seats = started(table, "ganakagok")
    phone = handset(table, seats[0])
    phone.take("make")
    phone.fill("make/name", Name="<b>Oni</b>")
    phone.lay("make/card", "5S")
    expect(phone.page.get_by_role("img", name="5 of spades")).to_be_visible()
    assert_fits_a_small_phone(phone)
    phone.take("make/back")
    expect(phone.prompt("make/card")).to_be_visible()
    assert_fits_a_small_phone(phone)
    assert table.state.characters[0].name == "<b>Oni</b>"
    assert phone.page.locator("b").count() == 0


def test_a_die_is_tapped_to_pip_it_and_each_question_fits(table, handset):
    seats = started(table, "ganakagok")
    answer(table, "begin")
    for key, card in (("village-card", "4H"), ("village-card", "2D"), ("stage-card", "7C")):
        answer(table, key, card)
    answer(table, "description", "6S")
    answer(table, "risk", "9D")
    phone = handset(table, seats[0])
    phone.choose("throw", 1, 2, 2, 3, 4, 4, 5, 6)
    assert_fits_a_small_phone(phone)
    phone.choose("throw", 6)
    phone.tap(phone.piece("die/3/0"))
    phone.take("pip/die/3/0/4")
    expect(phone.piece("die/4/2")).to_be_visible()
    assert_fits_a_small_phone(phone)
    answer(table, "consequence", "KH")
    expect(phone.piece("budget")).to_be_visible()
    assert_fits_a_small_phone(phone)


def test_a_pool_is_tapped_to_spend_and_a_double_tap_spends_once(table, handset):
    seats = started(table, "godeater")
    answer(table, "begin")
    phone = handset(table, seats[1])
    phone.piece("pool/1").and_(phone.page.locator(":not([data-settling])")).dblclick(delay=60)
    expect(phone.prompt("throw")).to_be_visible()
    assert_fits_a_small_phone(phone)
    phone.choose("throw", 10, 5)
    table.until(lambda: table.state.roll.result)
    assert sorted(table.state.roll.faces) == [5, 10]
    assert table.state.roll.sides[0].spend == 1
    phone.undo()
    table.until(lambda: not table.state.roll.result)


def test_the_desk_counts_quick_taps_and_keeps_an_edit_from_undoing_others(table, handset):
    seats = started(table, "godeater")
    answer(table, "begin")
    answer(table, "call-roll")
    gm = handset(table, "gm", TABLET)
    dr = gm.prompt("dr").get_by_role("spinbutton")
    before = int(dr.input_value())
    gm.button("Raise DR").evaluate("plus => [1, 2, 3].forEach(() => plus.click())")
    table.until(lambda: table.state.roll.dr == before + 3)
    gm.set(gm.prompt("dr"), "DR", 999)
    expect(gm.page.locator("#alert")).to_contain_text("whole number")
    expect(dr).to_have_value(str(before + 3))

    gm.open(seats[1])
    gm.take(f"{seats[1]}/name")
    gm.set(gm.prompt("name"), "Pronouns", "he/him")
    answer(table, "name", "Bo", "they/them", "", by=seats[1])
    gm.fill("name")
    table.until(lambda: table.state.party[1].pronouns == "he/him")
    assert table.state.party[1].name == "Bo"


def test_an_omens_whole_draft_survives_a_reload_and_it_arrives_veiled(table, handset):
    seats = started(table, "godeater")
    player = handset(table, seats[1])
    gm = handset(table, "gm")
    gm.open("omens")
    gm.set(gm.prompt("send-omen"), "To", table.state.party[1].name)
    gm.set(gm.prompt("send-omen"), "Omen", "The wall breathes.")
    gm.page.reload()
    gm.open("omens")
    gm.fill("send-omen")

    veil = player.page.get_by_role("region", name="Now").get_by_role("button", name="Hold to see")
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
        answer(table, "join", "Latecomer")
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
        assert phone.page.evaluate("Object.keys(localStorage)") == ["token"]


SHOW_PIECES = """async (pieces) => {
  const { session } = await import("/static/session.js");
  const page = structuredClone(session.latest);
  page.games[0].player.pieces = pieces;
  session.link.receive(page);
}"""


def test_every_type_of_piece_and_kind_of_die_is_drawn(table, handset):
    phone = handset(table, started(table, "godeater")[0])
    expect(phone.piece("pool/0")).to_be_visible()
    pieces = (*ONE_OF_EACH, *party(1))
    phone.page.evaluate(SHOW_PIECES, msgspec.to_builtins(pieces))
    expect(phone.page.locator("[data-piece]")).to_have_count(len(list(walk(pieces))))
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
    seats = started(table, "sea-worshippers")
    answer(table, "name-heart", seats[1], by=seats[0])
    host = handset(table, "gm")
    page = host.page
    host.go_to("table")
    host.unfold("Downloads")
    expect(page.get_by_text("This backup lacks the Hearts")).to_be_visible()
    with page.expect_download() as download:
        host.tap(host.button("Backup: "))
    download.value.save_as(tmp_path / "party.json")

    (tmp_path / "other.json").write_text("{}")
    host.unfold("Restore a backup")
    for name, outcome in (("other", "is not a Vigil backup"), ("party", "It lacks the Hearts")):
        page.get_by_label("Backup file").set_input_files(tmp_path / f"{name}.json")
        host.tap(page.get_by_role("button", name="Restore", exact=True))
        expect(page.locator("#alert")).to_contain_text(outcome)


HANG_ONCE = """
const Real = WebSocket;
window.WebSocket = class {
  static OPEN = Real.OPEN;
  constructor() { window.WebSocket = Real; }
  close() {}
};
"""


def test_a_socket_that_never_opens_is_explained_and_tried_again(browser, table):
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        page.clock.pause_at(2**32)
        page.add_init_script(HANG_ONCE)
        page.goto(f"{table.url}/#{table.code}")
        page.clock.run_for(6100)
        expect(page.get_by_role("alert")).to_contain_text(f".local:{table.port}")
        page.clock.run_for(1500)
        table.until(lambda: table.table.seats.online)
