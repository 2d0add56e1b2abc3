"""Common moments of play take no more taps than they should."""

import pytest

from device.bench.taps.counting import count
from device.bench.taps.rows import ROWS
from tests.support.browser import needs_chromium

pytestmark = needs_chromium


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.name)
def test_a_moment_of_play_is_within_its_target(row, browser):
    assert 0 < count(row, browser) <= row.target
