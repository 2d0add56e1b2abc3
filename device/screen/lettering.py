"""Lines of text as masks, in our own typefaces or in a system font for other scripts.

Pillow sets all of it, since pygame's fonts can neither join letters nor run from right to left.
"""

import math
import re
import subprocess
from functools import lru_cache

import cv2
import numpy as np
import PIL.features
import PIL.Image
import PIL.ImageDraw
import PIL.ImageOps
from numpy.typing import NDArray
from PIL.ImageFont import FreeTypeFont, Layout

from device.fonts import FONTS
from device.screen import emoji, glyphs

LINE_SPACING = 1.2
HALO = 0.5
BASELINE = 0.93  # below the top of a line, as a share of the type's size
CAN_SHAPE = PIL.features.check("raqm")  # only where the system has libfribidi
DIRECTION = "ltr" if CAN_SHAPE else None  # of the sentence that a name stands in
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]+( [\u0590-\u06ff]+)*")
# Type that is measured at one size and drawn at another can come out a little wider.
SAFE_WIDTH = 0.94
EMOJI = ""  # in place of a font file, for a run that is one emoji
IN_NO_FONT = "\U0010ffff"
# The serif's own are given almost no width, and would collide with the next letter.
CRAMPED = frozenset("%`¼½¾")
SANS_FOR = {"serif": "sans", "title": "bold"}

PLAIN = re.compile("[ -~\u00a0-\u017f\u2010-\u203a]*")  # letters that need no shaping

_borrowed: list[str] = []  # system fonts that have served before


def line_height(px: int) -> int:
    """Return the height of one line of type of this size."""
    return round(px * LINE_SPACING)


@lru_cache(maxsize=8192)
def width_of(text: str, style: str, px: int) -> int:
    """Return the width of the text on one line, in pixels."""
    return sum(_length(path, px, run) for path, run in _runs(text, style))


def shortened(name: str, longest: int = 20) -> str:
    """Return a name for a small label, where its start can be read and the whole could not."""
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"


def height_of(text: str, style: str, size: int, width: float) -> float:
    """Return the height that a paragraph needs, on a screen of any size."""
    if not text:
        return 0
    return len(wrapped(text, style, size, int(width * SAFE_WIDTH))) * size * (LINE_SPACING + 0.03)


def line(text: str, style: str, px: int) -> PIL.Image.Image:
    """Paint one line of text as a mask. It is `line_height(px)` tall, whatever fonts it takes."""
    ink = PIL.Image.new("L", (max(width_of(text, style, px), 1), line_height(px)))
    x = 0
    for path, run in _runs(text, style):
        if path != EMOJI:
            ink.paste(255, (x - px, 0), _ink(path, px, run))
        x += _length(path, px, run)
    return ink


@lru_cache(maxsize=256)
def emoji_in(text: str, style: str, px: int) -> list[tuple[int, str]]:
    """Return each emoji for which `line` leaves a gap, after the pixel at which it starts."""
    found = []
    x = 0
    for path, run in _runs(text, style):
        if path == EMOJI:
            found.append((x, run))
        x += _length(path, px, run)
    return found


def halo(text: str, style: str, px: int) -> NDArray[np.uint8]:
    """Paint a small, soft mask of the line, with a margin of `HALO` sizes all round."""
    margin = round(px * HALO)
    small = PIL.ImageOps.expand(line(text, style, px), margin).reduce(max(px // 12, 1))
    blurred = cv2.GaussianBlur(np.asarray(small), (0, 0), small.height / 11)
    return np.asarray(cv2.convertScaleAbs(blurred, alpha=5), np.uint8)


@lru_cache(maxsize=2048)
def fitted(
    text: str, style: str, px: int, least: int, width: int, height: int
) -> tuple[int, tuple[str, ...]]:
    """Return the largest size up to `px` at which the text fits, and its lines at that size.

    If it does not fit at `least`, it is cut short with "…".
    """
    text = " ".join(text.split())  # Pillow cannot measure a line break
    px = max(min(px, int(height / LINE_SPACING)), 1)
    while True:
        lines = wrapped(text, style, px, width)
        room = max(height // line_height(px), 1)
        if px <= least:
            break
        if len(lines) <= room and not _breaks_a_word(text, style, px, width):
            return px, lines
        px = max(min(px - 1, round(px * 0.9)), least)
    if len(lines) <= room:
        return px, lines
    last = lines[room - 1]
    while last and width_of(last + "…", style, px) > width:
        last = last[:-1]
    return px, (*lines[: room - 1], last + "…")


@lru_cache(maxsize=2048)
def wrapped(text: str, style: str, px: int, width: int) -> tuple[str, ...]:
    """Return the text's lines. A word is broken only if it is wider than a line."""
    lines: list[str] = []
    used = width + 1  # by the last line, and a space after it
    for word in text.split():
        if used + width_of(word, style, px) <= width:
            lines[-1] += f" {word}"
            used += width_of(f"{word} ", style, px)
        else:
            lines += _broken(word, style, px, width)
            used = width_of(f"{lines[-1]} ", style, px)
    return tuple(lines) or ("",)


def _breaks_a_word(text: str, style: str, px: int, width: int) -> bool:
    return any(width_of(word, style, px) > width for word in text.split())


def _broken(word: str, style: str, px: int, width: int) -> list[str]:
    if width_of(word, style, px) <= width:
        return [word]
    parts = [""]
    for letter in word:
        if parts[-1] and width_of(parts[-1] + letter, style, px) > width:
            parts.append("")
        parts[-1] += letter
    return parts


@lru_cache(maxsize=600)
def _ink(path: str, px: int, run: str) -> PIL.Image.Image:
    """Return a run's letters as a mask, with a margin of `px` on each side for what overhangs."""
    if not CAN_SHAPE:
        run = RIGHT_TO_LEFT.sub(lambda match: match[0][::-1], run)
    times = _oversampling(px)
    size = (_length(path, px, run) + 2 * px) * times, line_height(px) * times
    baseline = px * times, round(px * BASELINE) * times
    ink = PIL.Image.new("L", size)
    if _is_plain(path, run):
        glyphs.write(ink, baseline, path, px * times, run)
    else:
        font = glyphs.font(path, px * times)
        PIL.ImageDraw.Draw(ink).text(baseline, run, 255, font, "ls", direction=DIRECTION)
    return ink.reduce(times)


@lru_cache(maxsize=16384)
def _length(path: str, px: int, run: str) -> int:
    """Our typefaces set words close, which at a small size runs them together."""
    if path == EMOJI:
        return round(px * emoji.WIDTH)
    wider_space = px * 0.03 if run.endswith(" ") else 0
    if _is_plain(path, run):
        return math.ceil(glyphs.length(path, run) * px + wider_space)
    times = _oversampling(px)
    length = glyphs.font(path, px * times).getlength(run, direction=DIRECTION) / times
    return math.ceil(length + wider_space)


def _oversampling(px: int) -> int:
    """Letters land on whole pixels, so small ones are set large and shrunk, to space evenly."""
    return 3 if px < 20 else 1


def _is_plain(path: str, run: str) -> bool:
    return path not in _borrowed and bool(PLAIN.fullmatch(run))


@lru_cache(maxsize=1024)
def _runs(text: str, style: str) -> list[tuple[str, str]]:
    """Return the stretches of the text that are set as one, each with its font file.

    In our own typefaces each word is a run, so that a new sentence is made of cached words.
    In a borrowed font the words stay together, since they may run from right to left.
    """
    if text.isascii() and CRAMPED.isdisjoint(text):
        return [(str(FONTS[style]), word) for word in re.findall(r"\S+\s*|\s+", text)]
    runs = []
    for stretch, is_emoji in emoji.split(text):
        runs += [(EMOJI, stretch)] if is_emoji else _runs_of_letters(stretch, style)
    return runs


def _runs_of_letters(text: str, style: str) -> list[tuple[str, str]]:
    runs: list[tuple[str, str]] = []
    for letter in text:
        path = font_file_for(letter, style)
        if runs and _continues(*runs[-1], path, letter):
            path, run = runs.pop()
            runs.append((path, run + letter))
        else:
            runs.append((path, letter))
    return runs


def _continues(run_path: str, run: str, letter_path: str, letter: str) -> bool:
    if letter == " ":
        return True
    return letter_path == run_path and (run_path in _borrowed or not run.endswith(" "))


@lru_cache(maxsize=4096)
def font_file_for(letter: str, style: str) -> str:
    """Return a font that has this letter, or the style's own if the system has none."""
    if letter in CRAMPED and style in SANS_FOR:
        return str(FONTS[SANS_FOR[style]])
    for path in (str(FONTS[style]), str(FONTS["sans"]), *_borrowed):
        if letter.isascii() or _has(path, letter):
            return path
    pattern = f":scalable=true:color=false:charset={ord(letter):x}"
    query = ["fc-match", "--format=%{file}", pattern]
    try:
        path = subprocess.run(query, capture_output=True, text=True, timeout=2, check=True).stdout
        if _has(path, letter):
            _borrowed.append(path)
            return path
    except (OSError, subprocess.SubprocessError):
        pass  # there is no fontconfig, so the letter shows as an empty box
    return str(FONTS[style])


@lru_cache(maxsize=16)
def _plain_font(path: str) -> FreeTypeFont:
    return FreeTypeFont(path, 16, layout_engine=Layout.BASIC)


def _has(path: str, letter: str) -> bool:
    """A font draws every letter that it lacks alike."""
    font = _plain_font(path)
    return bytes(font.getmask(letter)) != bytes(font.getmask(IN_NO_FONT))
