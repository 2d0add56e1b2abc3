"""Text in any script. Skia shapes it, breaks it into lines and paints it."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import cv2
import numpy as np
import skia
from numpy.typing import NDArray

from device.fonts import FONTS
from device.screen.colours import WHITE, Colour
from device.screen.hush import hushed

Align = Literal["left", "centre", "right"]

LINE_SPACING = 1.2
MARGIN = 0.25  # around painted text, in sizes of type, for whatever overhangs its line
HALO = 0.5  # a further margin, for the shadow
# Type that is measured at one size and drawn at another can come out a little wider.
SAFE_WIDTH = 0.97
NARROW_LETTER = 0.35  # in sizes of type. Words are seldom narrower than this on average
ENDLESS = 1_000_000  # a width in which nothing wraps
ALIGNMENTS = {
    "left": skia.textlayout.TextAlign.kLeft,
    "centre": skia.textlayout.TextAlign.kCenter,
    "right": skia.textlayout.TextAlign.kRight,
}
# Control codes, and the marks that would reverse all the text after them.
UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
SHORT_LAST_WORD = re.compile(r" (?=\S{1,9}$)")

with hushed():  # on Windows it reports its data missing, and then finds it
    _unicode = skia.Unicodes.ICU.Make()
_provider = skia.textlayout.TypefaceFontProvider()
_collection = skia.textlayout.FontCollection()
_collection.setDefaultFontManager(_provider)
_files = skia.FontMgr.New_Custom_Empty()  # which, unlike the system's, lists no fonts first
_own = {style: _files.makeFromFile(str(path), 0) for style, path in FONTS.items()}
for _style, _typeface in _own.items():
    _provider.registerTypeface(_typeface, _style)


class Setting(NamedTuple):
    """Text as it is set. All lengths are in pixels, and `width` is that of its longest line."""

    text: str
    style: str
    px: int
    width: int
    lines: int

    @property
    def height(self) -> int:
        """The height of all its lines."""
        return self.lines * line_height(self.px)


def line_height(px: int) -> int:
    """Return the height of one line of type of this size."""
    return round(px * LINE_SPACING)


@lru_cache(maxsize=2048)
def width_of(text: str, style: str, size: int) -> float:
    """Return the width that the text needs on one line, on a screen of any size."""
    return typeset(text, style, size).width / SAFE_WIDTH + 2 if text else 0


def height_of(text: str, style: str, size: int, width: float) -> float:
    """Return the height that a paragraph needs, on a screen of any size."""
    lines = typeset(text, style, size, int(width * SAFE_WIDTH)).lines if text else 0
    return lines * size * (LINE_SPACING + 0.01)


def shortened(name: str, longest: int = 20) -> str:
    """Return a name for a small label, where its start can be read and the whole could not."""
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"


@lru_cache(maxsize=4096)
def typeset(text: str, style: str, px: int, width: int = ENDLESS) -> Setting:
    """Break the text into lines no wider than this."""
    if len(text) * px * NARROW_LETTER < width < ENDLESS:
        whole = typeset(text, style, px)  # which is likely to have been measured already
        if whole.width < width:
            return whole
    paragraph = _paragraph(text, style, px)
    paragraph.layout(max(width, 1))
    lines = max(round(paragraph.Height / line_height(px)), 1)
    return Setting(text, style, px, max(math.ceil(paragraph.LongestLine), 1), lines)


@lru_cache(maxsize=2048)
def fitted(text: str, style: str, px: int, least: int, width: int, height: int) -> Setting:
    """Set the text at the largest size up to `px` that fits. At `least`, cut it short with "…"."""

    def fits(setting: Setting) -> bool:
        return setting.lines <= max((height + 1) // line_height(setting.px), 1)

    px = min(px, int((height + 1) / LINE_SPACING))
    while px > least:
        setting = typeset(text, style, px, width)
        if fits(setting) and (setting.lines == 1 or _longest_word(text, style, px) <= width):
            return setting
        px = min(px - 1, round(px * 0.9))

    def start(letters: int) -> Setting:
        return typeset(text[:letters].rstrip() + "…", style, least, width)

    whole = typeset(text, style, least, width)
    return whole if fits(whole) else start(_most(len(text), lambda letters: fits(start(letters))))


def start_of(text: str, style: str, size: int, width: float, height: float) -> str:
    """Return as much of the text as fits, a line at least. It ends with a sentence if it can."""
    lines = max(height // (size * (LINE_SPACING + 0.01)), 1)

    def fits(letters: int) -> bool:
        return typeset(text[:letters], style, size, int(width * SAFE_WIDTH)).lines <= lines

    if fits(len(text)):
        return text
    most = max(_most(len(text), fits), 1)
    sentence = text.rfind(". ", most * 2 // 3, most + 1) + 1
    return text[: sentence or max(text.rfind(" ", 0, most + 1), 0) or most]


def has_pictures(text: str) -> bool:
    """Return whether the text has emoji, whose colours a tint would spoil."""
    return any("Emoji" in family for family in _borrowed_for(text))


def margin(px: int) -> int:
    """Return how far `paint` reaches beyond a setting's own size, on each side."""
    return math.ceil(px * MARGIN)


def paint(setting: Setting, align: Align = "left", colour: Colour = WHITE) -> NDArray[np.uint8]:
    """Paint the text on a clear ground, with a `margin` all round."""
    text, style, px, width, _ = setting
    edge = margin(px)
    paragraph = _paragraph(text, style, px, align, colour)
    paragraph.layout(width + 1)
    pixels = np.zeros((setting.height + 2 * edge, width + 2 * edge, 4), np.uint8)
    if has_pictures(text):
        paragraph.paint(skia.Canvas(pixels, skia.kRGBA_8888_ColorType), edge, edge)
        return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_mRGBA2RGBA), np.uint8)
    paragraph.paint(skia.Canvas(pixels, alphaType=skia.kPremul_AlphaType), edge, edge)
    return np.ascontiguousarray(pixels[..., 3])


def halo(setting: Setting, align: Align) -> NDArray[np.uint8]:
    """Paint a small, soft mask of the text, with a further margin of `HALO` sizes all round."""
    painted = paint(setting, align)
    mask = np.pad(painted if painted.ndim == 2 else painted[..., 3], round(setting.px * HALO))
    shrink = min(12 / setting.px, 1)
    small = cv2.resize(mask, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    blurred = cv2.GaussianBlur(small, (0, 0), setting.px * shrink / 5)
    return np.asarray(cv2.convertScaleAbs(blurred, alpha=5), np.uint8)


@cache
def _system_fonts() -> skia.FontMgr:
    """Return the fonts that other scripts borrow, which are listed only once one is needed."""
    with hushed():  # Skia's own fontconfig warns of settings that are newer than it is
        return skia.FontMgr.RefDefault()


def _most(limit: int, holds: Callable[[int], bool]) -> int:
    """Return the greatest number below the limit for which this still holds, or else 0."""
    return bisect_left(range(1, limit), True, key=lambda number: not holds(number))


def _longest_word(text: str, style: str, px: int) -> float:
    paragraph = _paragraph(text, style, px)
    paragraph.layout(ENDLESS)
    return float(paragraph.MinIntrinsicWidth)


def _paragraph(
    text: str, style: str, px: int, align: Align = "left", colour: Colour = WHITE
) -> skia.textlayout.Paragraph:
    text = " ".join(UNPRINTABLE.sub(" ", text).split())
    is_prose = text.count(" ") >= 5  # in which a short word should not have a line to itself
    layout = _paragraph_style((style, "sans", *_borrowed_for(text)), px, align, colour)
    builder = skia.textlayout.ParagraphBuilder.make(layout, _collection, _unicode)
    builder.addText(SHORT_LAST_WORD.sub("\N{NO-BREAK SPACE}", text) if is_prose else text)
    return builder.Build()


@lru_cache(maxsize=256)
def _paragraph_style(
    families: tuple[str, ...], px: int, align: Align, colour: Colour
) -> skia.textlayout.ParagraphStyle:
    letters = skia.textlayout.TextStyle()
    letters.setFontFamilies(list(families))
    letters.setFontSize(px)
    letters.setColor(skia.Color(*colour))
    letters.setWordSpacing(px * 0.03)  # our typefaces would run small words together
    strut = skia.textlayout.StrutStyle()  # so that a borrowed font makes no line taller
    strut.setFontFamilies(["sans"])
    strut.setFontSize(px)
    strut.setHeight(line_height(px) / px)
    strut.setHeightOverride(True)
    strut.setForceStrutHeight(True)
    strut.setStrutEnabled(True)
    layout = skia.textlayout.ParagraphStyle()
    layout.setTextStyle(letters)
    layout.setStrutStyle(strut)
    layout.setTextAlign(ALIGNMENTS[align])
    return layout


def _borrowed_for(text: str) -> list[str]:
    """Return the families that have the letters which ours lack."""
    families = () if text.isascii() else dict.fromkeys(map(_lender, text))
    return [family for family in families if family]


@cache
def _lender(letter: str) -> str:
    """Skia looks no further than the fonts that it is given, so it is given each as needed."""
    if _own["sans"].unicharToGlyph(ord(letter)) or not letter.isprintable():
        return ""
    typeface = _system_fonts().matchFamilyStyleCharacter(
        "Noto Sans", skia.FontStyle.Normal(), [], ord(letter)
    )
    if typeface is None:
        return ""
    family = str(typeface.getFamilyName())
    if not _provider.matchFamily(family):
        _provider.registerTypeface(typeface)
    return family
