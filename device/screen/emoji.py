"""Emoji, in colour, from the system's Noto Color Emoji. Without that font they are letters."""

import re
from functools import cache, lru_cache

import PIL.Image
import PIL.ImageDraw
from PIL.ImageFont import FreeTypeFont, truetype

BITMAP_SIZE = 109  # the only size that the font has
WIDTH = 1.2  # of one emoji, in sizes of type

_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_SIGN = "[\U0001f300-\U0001faff\u231a-\u23ff\u2600-\u265f\u2668-\u27bf\u2b50\u2b55]"
_ASKED_FOR = ".\ufe0f"  # any letter, with the mark that asks for its emoji
_MODIFIERS = "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_ONE = f"(?:{_FLAG}|{_ASKED_FOR}|{_SIGN}){_MODIFIERS}"
SEQUENCE = re.compile(f"{_ONE}(?:\u200d{_ONE})*")


def split(text: str) -> list[tuple[str, bool]]:
    """Return the stretches of the text, each with whether it is one emoji."""
    stretches = []
    done = 0
    for match in SEQUENCE.finditer(text):
        if _bitmap(match[0]):
            stretches += [(text[done : match.start()], False), (match[0], True)]
            done = match.end()
    return [*stretches, (text[done:], False)]


def picture(sequence: str, side: int) -> PIL.Image.Image:
    """Paint one emoji in a square."""
    bitmap = _bitmap(sequence)
    assert bitmap
    return bitmap.resize((side, side), PIL.Image.Resampling.LANCZOS)


@lru_cache(maxsize=64)
def _bitmap(sequence: str) -> PIL.Image.Image | None:
    font = _font()
    if font is None:
        return None
    image = PIL.Image.new("RGBA", (136, 136))
    PIL.ImageDraw.Draw(image).text((0, 4), sequence, font=font, embedded_color=True)
    return image if image.getbbox() else None


@cache
def _font() -> FreeTypeFont | None:
    try:
        return truetype("NotoColorEmoji.ttf", BITMAP_SIZE)  # Pillow looks among the system's fonts
    except OSError:
        return None
