"""Pages in real Chromium, for tests. The bench's `Handset` works them."""

import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from device.bench.taps.handset import PATIENCE_MS, PHONE, Handset, system_chromium

needs_chromium = pytest.mark.skipif(
    not system_chromium() and "CI" not in os.environ, reason="Chromium is not installed"
)
expect.set_options(timeout=PATIENCE_MS)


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
            code = table.device.server.key if path == "/table" else table.code
            phone.page.goto(f"{table.url}{path}#{code}")
        return phone

    try:
        yield handset
    finally:
        for phone in opened:
            phone.page.context.close()
    assert [error for phone in opened for error in phone.errors] == []
