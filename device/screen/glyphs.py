"""Words in our own typefaces, put together from letters that are each drawn only once.

FreeType takes a third of a millisecond over a word, and a new question may bring a hundred.
"""

import string
from collections.abc import Iterable
from functools import lru_cache
from itertools import product, zip_longest

import PIL.Image
import PIL.ImageDraw
from PIL.ImageFont import FreeTypeFont

MEASURED_AT = 1000  # pixels, at which rounding no longer matters


@lru_cache(maxsize=160)
def font(path: str, px: int) -> FreeTypeFont:
    """Return a font at a size."""
    return FreeTypeFont(path, max(px, 1))


def measure_ahead(paths: Iterable[str]) -> None:
    """Measure the commonest pairs of letters, so that the first pages need not."""
    for path in paths:
        in_words = product(string.ascii_letters, string.ascii_lowercase + " ,.:’")
        in_numbers = product(string.digits, string.digits + " ,.:")
        for letter, following in (*in_words, *in_numbers):
            _advance(path, letter, following)


def length(path: str, word: str) -> float:
    """Return a word's length, in sizes of type."""
    return _starts(path, word)[-1]


def write(ink: PIL.Image.Image, baseline: tuple[int, int], path: str, px: int, word: str) -> None:
    """Write a word on a mask, from this point of its baseline."""
    x, y = baseline
    for letter, start in zip(word.rstrip(), _starts(path, word), strict=False):
        mask, left, top = _glyph(path, px, letter)
        ink.paste(255, (x + round(start * px) + left, y + top), mask)


@lru_cache(maxsize=4096)
def _starts(path: str, word: str) -> list[float]:
    """Return where each letter starts, and then where the word ends."""
    starts = [0.0]
    for letter, following in zip_longest(word, word[1:], fillvalue=""):
        starts.append(starts[-1] + _advance(path, letter, following))
    return starts


@lru_cache(maxsize=16384)
def _advance(path: str, letter: str, following: str) -> float:
    """Return the step from a letter to the next, kerned. An f is not, lest it make a ligature."""
    if not following:
        return font(path, MEASURED_AT).getlength(letter) / MEASURED_AT
    if letter == "f":
        return _advance(path, letter, "")
    pair = font(path, MEASURED_AT).getlength(letter + following) / MEASURED_AT
    return pair - _advance(path, following, "")


@lru_cache(maxsize=4096)
def _glyph(path: str, px: int, letter: str) -> tuple[PIL.Image.Image, int, int]:
    """Return a letter's mask, and its corner from the point where it starts on the baseline."""
    mask = PIL.Image.new("L", (2 * px, 2 * px))
    x, y = px // 2, px * 3 // 2
    PIL.ImageDraw.Draw(mask).text((x, y), letter, 255, font(path, px), "ls")
    box = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(box), box[0] - x, box[1] - y
