"""Lines of text as surfaces, in our own typefaces or in a system font for other scripts."""

import subprocess
from functools import cache, lru_cache

import pygame
import pygame.freetype

from device.fonts import FONTS
from device.screen.shaping import ShapingFont

Colour = tuple[int, int, int]

# The serif's own are given almost no width, and would collide with the next letter.
CRAMPED = frozenset("%`¼½¾")
SANS_FOR = {"serif": "sans", "title": "bold"}


@lru_cache(maxsize=160)
def _font(path: str, px: int) -> pygame.font.Font | ShapingFont:
    if path in _borrowed:
        return ShapingFont(path, px)
    pygame.font.init()
    return pygame.font.Font(path, px)


@cache
def _outlines(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


@lru_cache(maxsize=4096)
def _file_for(letter: str, style: str) -> str:
    if letter in CRAMPED and style in SANS_FOR:
        return str(FONTS[SANS_FOR[style]])
    for path in (str(FONTS[style]), str(FONTS["sans"]), *_borrowed):
        if letter.isascii() or _outlines(path).get_metrics(letter) != [None]:
            return path
    try:
        query = [
            "fc-match",
            "--format=%{file}",
            f":scalable=true:color=false:charset={ord(letter):x}",
        ]
        path = subprocess.run(query, capture_output=True, text=True, timeout=2, check=True).stdout
        _outlines(path)
    except (OSError, subprocess.SubprocessError):
        return str(FONTS[style])
    _borrowed[path] = None
    return path


_borrowed: dict[str, None] = {}  # system fonts that have served before


def _runs(text: str, style: str) -> list[tuple[str, str]]:
    """Stretches of the text that one font file covers."""
    if text.isascii() and CRAMPED.isdisjoint(text):
        return [(str(FONTS[style]), text)]
    runs: list[tuple[str, str]] = []
    for letter in text:
        letter = letter if ord(letter) <= 0xFFFF else "□"  # pygame 2.1 stops at 16 bits
        path = runs[-1][0] if runs and letter == " " else _file_for(letter, style)
        runs[-1:] = (
            [(path, runs[-1][1] + letter)]
            if runs and runs[-1][0] == path
            else [*runs[-1:], (path, letter)]
        )
    return runs


@lru_cache(maxsize=8192)
def width_of(text: str, style: str, px: int) -> int:
    return sum(_font(path, px).size(run)[0] for path, run in _runs(text, style))


@lru_cache(maxsize=400)
def line(text: str, style: str, px: int, colour: Colour) -> pygame.Surface:
    """Always `line_height(px)` tall, with one baseline for every font."""
    surface = pygame.Surface((max(width_of(text, style, px), 1), line_height(px)), pygame.SRCALPHA)
    x = 0
    for path, run in _runs(text, style):
        font = _font(path, px)
        if font.size(run)[0]:
            top = round(px * 0.93) - font.get_ascent()
            x += surface.blit(
                font.render(run, True, colour), (x, top), None, pygame.BLEND_RGBA_MAX
            ).width
    return surface


def line_height(px: int) -> int:
    return round(px * 1.2)


@lru_cache(maxsize=2048)
def fitted(
    text: str, style: str, px: int, least: int, width: int, height: int
) -> tuple[int, tuple[str, ...]]:
    """The largest size at which it fits, and its lines. At `least`, the rest becomes "…"."""
    px = max(min(px, int(height / 1.2)), 1)
    while True:
        lines, room = _wrapped(text, style, px, width), max(height // line_height(px), 1)
        whole_words = all(width_of(word, style, px) <= width for word in text.split())
        if len(lines) <= room and (whole_words or px <= least):
            return px, tuple(lines)
        if px <= least:
            last = lines[room - 1]
            while last and width_of(last + "…", style, px) > width:
                last = last[:-1]
            return px, (*lines[: room - 1], last + "…")
        px = max(min(px - 1, round(px * 0.9)), least)


def _wrapped(text: str, style: str, px: int, width: int) -> list[str]:
    if width_of(text, style, px) <= width:
        return [text]
    lines = [""]
    for word in text.split():
        if width_of(joined := f"{lines[-1]} {word}".lstrip(), style, px) <= width:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        for letter in word:
            lines += [""] if lines[-1] and width_of(lines[-1] + letter, style, px) > width else []
            lines[-1] += letter
    return lines
