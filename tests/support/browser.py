"""Pages in real Chromium, for tests. The bench's `Handset` works them."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from device.drivers.handset import PATIENCE_MS, PHONE, Handset, system_chromium

needs_chromium = pytest.mark.skipif(
    not system_chromium() and "CI" not in os.environ, reason="Chromium is not installed"
)
expect.set_options(timeout=PATIENCE_MS)


class Shaky(Handset):
    """A phone whose connection a test can make poor, through the page's `network`."""

    def __init__(self, page, lag_ms=0):
        super().__init__(page)
        script = Path(__file__).with_name("network.js").read_text()
        page.add_init_script(f"{script}\nnetwork.lag = {lag_ms};")

    def lose(self, way):
        """Lose all that goes "out" to the table, or comes "in", until the page is reloaded."""
        self.page.evaluate("way => network.stalledUntil[way] = performance.now() + 1e6", way)


def now(phone):
    """Find the top of the page, where the question is."""
    return phone.page.get_by_role("region", name="Now")


def assert_accessible(phone):
    """axe-core finds nothing serious, once nothing is faint for having only just come."""
    expect(phone.page.locator("[data-settling=new], [aria-busy=true]")).to_have_count(0)
    phone.page.wait_for_function(
        "() => document.getAnimations().every(({ playState }) => playState !== 'running')"
    )
    findings = Axe().run(phone.page).response["violations"]
    serious = [one for one in findings if one["impact"] in ("serious", "critical")]
    assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []


def assert_above_the_foot(phone, control):
    box = control.bounding_box()
    assert box["y"] >= 0
    assert box["y"] + box["height"] <= phone.page.locator("footer").bounding_box()["y"]


def assert_fits_a_small_phone(phone):
    assert_above_the_foot(phone, now(phone).locator("form, .primary").first)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    boxes = phone.page.locator("button:visible").evaluate_all(
        "all => all.map(each => [each.textContent, each.offsetWidth, each.offsetHeight])"
    )
    assert [words for words, width, height in boxes if min(width, height) < 44] == []


@contextmanager
def handsets(browser, kind=Handset):
    """Yield a function that opens one more page, and seats it. A script error fails the test."""
    opened = []

    def handset(table, seat=None, size=PHONE, path="/"):
        phone = kind(browser.new_context(viewport=size).new_page())
        opened.append(phone)
        if path == "/":
            phone.visit(table, seat)
        else:
            code = table.device.server.streams.key if path == "/table" else table.code
            phone.page.goto(f"{table.url}{path}#{code}")
        return phone

    try:
        yield handset
    finally:
        for phone in opened:
            phone.page.context.close()
    assert [error for phone in opened for error in phone.errors] == []
