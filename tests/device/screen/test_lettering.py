"""Text in our own scripts and in others."""

import numpy as np
import pytest

from device.fonts import FONTS
from device.screen import lettering


def test_text_that_cannot_fit_is_cut_short_within_its_width():
    _, lines = lettering.fitted("word " * 40, "sans", 30, 20, 200, 50)
    assert len(lines) == 2
    assert lines[-1].endswith("…")
    assert max(lettering.width_of(line, "sans", 20) for line in lines) <= 200


@pytest.mark.parametrize("text", ["", " ", "a\nb", "\0", "🎲 dice", "e\u0301", "50%"])
def test_odd_text_is_one_line(text):
    px, (words,) = lettering.fitted(text, "title", 30, 12, 400, 40)
    assert lettering.line(words, "title", px).height == 36


def test_other_scripts_borrow_a_system_font():
    if lettering.font_file_for("א", "title") == str(FONTS["title"]):
        pytest.skip("No system font has Hebrew")
    first, second = (lettering.line(c, "title", 40).tobytes() for c in "אב")
    assert first != second


def test_arabic_letters_join_and_run_from_the_right():
    if not lettering.CAN_SHAPE or lettering.font_file_for("س", "title") == str(FONTS["title"]):
        pytest.skip("This system cannot shape Arabic")
    ink = np.asarray(lettering.line("سسا", "title", 60)).T > 100
    inked = np.flatnonzero(ink.any(axis=1))
    assert len(inked) == np.ptp(inked) + 1  # with no gap
    assert ink.sum(axis=1).argmax() < len(ink) / 4  # the tall alif comes last
