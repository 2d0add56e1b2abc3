"""The pages, in real Chromium, at 360 pixels."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.running import running
from tests.support.tables import answer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    not CHROMIUM and "CI" not in os.environ, reason="Chromium is not installed"
)
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def table(tmp_path):
    with running(tmp_path) as device:
        yield device


@pytest.fixture
def phone(browser):
    contexts, errors = [], []

    def seated(table, name, path="/"):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.heard = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda data: page.heard.append(data)),
        )
        page.goto(
            f"{table.url}{path}#{table.device.server.key if path == '/table' else table.code}"
        )
        if name:
            page.get_by_role("button", name=name).click()
        return page

    yield seated
    for context in contexts:
        context.close()
    assert errors == []


def fill(page, title, **fields):
    form = page.get_by_role("form", name=title)
    for label, value in fields.items():
        field = form.get_by_label(label.replace("_", " "), exact=True)
        if field.evaluate("e => e.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
    form.locator("> button").click()


def unfold(page, *names):
    for name in names:
        page.locator("summary:visible", has_text=name).first.click()


def test_a_ganakagok_creation(table, phone):
    table.start("ganakagok")
    page = phone(table, "Aniluk")
    page.get_by_role("button", name="Make this character").click()
    fill(page, "your name", Name="<b>Oni</b>")
    for title, rank in (("Truth-Vision", "5"), ("Change-Hope", "3"), ("Change-Fear", "Q")):
        fill(page, f"card for your {title}", Rank=rank, Suit="♠ Spades")
        fill(page, ": what", **{title: f"<i>{title}</i>"})
    fill(page, "who are you")
    fill(page, "share out", **{"Body (doing)": 5})
    expect(page.get_by_role("alert")).to_have_text("Those add up to 11, and must come to 10.")
    fill(page, "share out", **{"Face (talking)": 1})
    page.get_by_role("button", name="Gifts").first.click()
    fill(page, "card for your Burden", Rank="K", Suit="♥ Hearts")
    fill(page, "a Burden of Hate")
    expect(page.get_by_text("Blood Brother")).to_be_visible()
    expect(page.get_by_text("<i>Change-Hope</i>")).to_be_visible()
    assert page.locator("b, i").count() == 0
    assert table.state.characters[0].attributes == (5, 1, 2, 2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_godeater_roll_from_the_gms_phone_and_a_players(table, phone):
    table.start("godeater")
    gm, player = phone(table, "GM or host"), phone(table, "Brother Null")
    table.admit()
    gm.get_by_role("button", name="Begin the adventure").click()
    player.get_by_role("button", name="Take the roll").click()
    gm.get_by_role("button", name="Raise DR").first.click()
    expect(player.get_by_role("heading", name="Need 12 · 45%")).to_be_visible()
    player.get_by_role("button", name="Raise Spend").click()
    expect(gm.get_by_role("heading", name="Need 11 · 55%")).to_be_visible()
    fill(player, "throw 2d10", Total=11)
    expect(gm.get_by_role("heading", name="11: success")).to_be_visible()
    unfold(gm, "History")
    gm.get_by_role("button", name="Undo: Brother Null").click()
    expect(player.get_by_text("7 of 7 · Expertise 1")).to_be_visible()

    gm.get_by_role("button", name="Table").click()
    unfold(gm, "Downloads")
    with gm.expect_download() as download:
        gm.get_by_role("button", name="Chronicle").click()
    assert "The adventure begins." in download.value.path().read_text()


def test_seven_phones_keep_their_secrets_to_the_end(table, phone):
    table.start("sea-worshippers")
    names, ids = list(table.state.names().values()), list(table.state.names())
    pages = [phone(table, name) for name in names]
    pages[0].get_by_role("button", name="Seats").click()
    pages[0].get_by_role("button", name="GM or host").click()
    table.admit()
    for n, page in enumerate(pages):
        fill(page, "Name your Heart", Your_Heart_of_Hearts=names[(n + 1) % 7])

    veil = pages[1].get_by_role("button", name="Hold to see")
    veil.hover()
    secret = pages[1].locator("dd", has_text=names[2])
    expect(secret).to_have_count(0)
    pages[1].mouse.down()
    expect(secret).to_be_visible()
    pages[1].mouse.up()
    expect(secret).to_have_count(0)

    table.until(lambda: len(table.state.secrets.hearts) == 7)
    table.press("next")
    table.do(lambda: answer(table, "Call midnight now"))
    for n, page in enumerate(pages):
        fill(page, "Check", Scorch=n)
    table.until(lambda: all(person.audited for person in table.state.tribe))
    table.press("next", "next")
    ballots = [3, 3, 5, 5, 3, 3, 2]
    for page, named in zip(pages, ballots, strict=True):
        fill(page, "Cast your ballot", Your_Sacrifice=names[named])
    table.until(lambda: len(table.state.secrets.ballots) == 7)
    table.press("next", "select", *["next"] * 4)
    expect(pages[6].locator("#news")).to_have_text(f"{names[3]} is given to the sea, with 4 votes.")

    for n, page in enumerate(pages):
        games = [game for text in page.heard for game in json.loads(text).get("games", [])]
        views = [game[part] for game in games for part in ("player", "gm") if part in game]
        told = {
            panel["rows"][0][1] for view in views for panel in view["panels"] if panel["secret"]
        }
        owners = {prompt["to"] for view in views for prompt in view["prompts"] if prompt["private"]}
        assert told == {names[(n + 1) % 7], names[ballots[n]]}
        assert owners == {ids[n]}
        assert not any(
            word in text for text in page.heard for word in ('"hearts"', '"ballots"', '"secrets"')
        )


def test_typing_survives_others_updates_and_a_restart(tmp_path, phone):
    with running(tmp_path) as table:
        table.start("sea-worshippers")
        page = phone(table, "Tern")
        head = page.get_by_role("form", name="What do you offer").get_by_label("Head")
        head.press_sequentially("Knows the ")
        table.do(lambda: answer(table, "Add a player", "Latecomer"))
        expect(page.locator("#news")).to_contain_text("Latecomer")
        page.keyboard.type("tides")
    expect(page.get_by_role("alert")).to_contain_text("Out of touch")
    with running(tmp_path, port=table.port) as table:
        expect(page.get_by_role("alert")).to_be_empty()
        page.reload()
        expect(head).to_have_value("Knows the tides")
        fill(page, "What do you offer")
        table.until(lambda: table.state.tribe[0].traits[0] == "Knows the tides")


def test_a_browser_shows_the_screen_and_works_the_simulated_table(tmp_path, phone):
    with running(tmp_path, camera="sim") as table:
        screen, window = phone(table, None, "/screen"), phone(table, None, "/table")
        for page in (screen, window):
            expect(page.get_by_role("img")).to_be_visible()
        table.until(lambda: table.table.sensing.surveyed)
        for key in ("ArrowRight", "Space", "Space"):
            window.keyboard.press(key)
        table.until(lambda: table.table.sensing.gesture)
        table.do(lambda: None)
        window.keyboard.press("t")
        table.until(lambda: table.table.sensing.readings or table.table.sensing.doubting)
        assert len(table.table.sensing.last_throw.dice) == 2
        # The width is 0 while a new frame loads, and the throw sends many.
        table.until(lambda: screen.evaluate("document.querySelector('img').naturalWidth") > 600)


def test_a_phones_backup_says_what_it_lacks_and_restoring_it_asks_again(table, phone, tmp_path):
    table.start("sea-worshippers")
    tern, kelp = (person.id for person in table.state.tribe[:2])
    table.do(lambda: answer(table, "Name your Heart", kelp, by=tern))
    table.do(lambda: answer(table, "Begin"))
    host = phone(table, "GM")
    table.admit()
    host.get_by_role("button", name="Table", exact=True).click()
    unfold(host, "Downloads", "Restore a backup")
    expect(host.get_by_text("This backup lacks the Hearts")).to_be_visible()
    with host.expect_download() as download:
        host.get_by_role("button", name="Backup: ").click()
    download.value.save_as(tmp_path / "party.json")
    table.do(lambda: table.table.games.delete(1))

    (tmp_path / "other.json").write_text("{}")
    expect(host.get_by_text("No game is open yet.")).to_be_visible()
    unfold(host, "Restore a backup")
    for name, outcome in (("other", "is not a Vigil backup"), ("party", "It lacks the Hearts")):
        host.get_by_label("Backup file").set_input_files(tmp_path / f"{name}.json")
        host.get_by_role("button", name="Restore", exact=True).click()
        expect(host.get_by_text(outcome)).to_be_visible()

    player = phone(table, "Tern")
    expect(player.get_by_text("Enter your secrets again")).to_be_visible()
    answers = {"Your Heart of Hearts": "Kelp", "Have you burned your Heart out?": "Yes, with a 4"}
    fill(player, "Enter your secrets again", **answers)
    table.until(lambda: table.state.secrets.heart_burns == {tern: (4, False)})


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
