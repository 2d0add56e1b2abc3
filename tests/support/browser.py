"""Phones and tablets as pages in real Chromium, worked by taps."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and "CI" not in os.environ, reason="Chromium is not installed"
)
PHONE = {"width": 360, "height": 640}
TABLET = {"width": 1024, "height": 768}
PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


class Handset:
    """One browser page. `taps` counts what a finger does; typing is not counted."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.heard = []
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("websocket", self._listen)

    def _listen(self, socket):
        socket.on("framereceived", lambda data: self.heard.append(data))

    def prompt(self, key):
        """Find a prompt's button, form or dial, by the key that its game gave it."""
        return self._reachable(f'[data-key$="/{key}"], [data-key$="/{key}>"]')

    def piece(self, piece_id):
        """Find a piece by its id, or by the end of it."""
        return self._reachable(f'[data-piece="{piece_id}"], [data-piece$="/{piece_id}"]')

    def button(self, name):
        return self._uncovered().get_by_role("button", name=name)

    def _reachable(self, selector):
        return self._uncovered().locator(selector).locator("visible=true").first

    def _uncovered(self):
        """An open drawer covers the rest of the page."""
        return self.page.locator("body > :not([inert])")

    def tap(self, control):
        """Wait until the control has settled, as an eye would, and tap it."""
        ready = ":not([data-settling], [aria-busy=true], [aria-busy=true] *)"
        control.and_(self.page.locator(ready)).click()
        self.taps += 1

    def take(self, key):
        """Tap a prompt's button, which answers it or opens its form."""
        self.tap(self.prompt(key))

    def choose(self, key, *values):
        """Tap options, die faces, or a card's suit and rank, by their values."""
        for value in values:
            self.tap(self.prompt(key).locator(f'[data-value="{value}"]'))

    def lay(self, key, card):
        self.choose(key, card[-1], card[:-1])

    def fill(self, key, **fields):
        """Set a form's fields, by their labels with _ for a space, and send it."""
        form = self.prompt(key)
        for name, value in fields.items():
            self.set(form, name.replace("_", " "), value)
        self.tap(form.locator("> .primary"))

    def set(self, form, label, value):
        """Set a field to the words or the number that it should show."""
        field = form.get_by_label(label, exact=True).last
        match field.evaluate("field => field.type ?? 'segments'"):
            case "segments":
                self.tap(field.get_by_role("button", name=str(value), exact=True))
            case "select-one":
                field.select_option(label=value)
                self.taps += 2
            case "checkbox":
                field.set_checked(value)
                self.taps += 1
            case _:
                field.fill(str(value))
                field.blur()

    def open(self, piece_id):
        """Open the drawer of a secret, or of a piece that holds others."""
        self.tap(self._reachable(f'[data-more="{piece_id}"], [data-more$="/{piece_id}"]'))

    def confirm(self):
        self.tap(self._reachable("[data-confirm]"))

    def undo(self):
        self.tap(self._reachable("[data-undo]"))

    def go_to(self, tab):
        """Go to the tab play, gm, table or seats."""
        self.tap(self._reachable(f'[data-tab="{tab}"]'))

    def unfold(self, *titles):
        for title in titles:
            self.tap(self.page.locator("summary:visible", has_text=title).first)

    def sit(self, seat):
        """Take a seat by its id. The GM's is "gm", and the table must then admit the phone."""
        self.tap(self._reachable(f'[data-seat="{seat}"]'))

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.tap(self.button("Join"))


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def handsets(browser):
    """Yield a function that opens one more page, and seats it. A script error fails the test."""
    opened = []

    def handset(table, seat=None, size=PHONE, path="/"):
        phone = Handset(browser.new_context(viewport=size).new_page())
        opened.append(phone)
        code = table.device.server.key if path == "/table" else table.code
        phone.page.goto(f"{table.url}{path}#{code}")
        if seat:
            phone.sit(seat)
        if seat == "gm":
            table.admit()
        return phone

    try:
        yield handset
    finally:
        for phone in opened:
            phone.page.context.close()
    assert [error for phone in opened for error in phone.errors] == []
