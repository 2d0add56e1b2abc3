"""Screens that note where their text really lands, and what lies behind it."""

import itertools

import numpy as np
import pygame

from device.games.registry import load_registry
from device.screen.painter import Painter
from device.screen.screen import Screen

LOOKS = load_registry().looks
SIZES = [(800, 480), (1920, 1080)]


class Auditor(Painter):
    def begin(self, now, reduced_motion):
        super().begin(now, reduced_motion=True)
        self.lines = []
        self.cut_short = []

    def text(self, text, *arguments, **options):
        before = len(self.lines)
        super().text(text, *arguments, **options)
        written = "".join(words for words, *_ in self.lines[before:])
        if "".join(written.split()) != "".join(text.split()):
            self.cut_short.append(text)

    def put_line(self, words, line, at, colour):
        ink = line.get_bounding_rect().move(at)
        behind = pygame.surfarray.array3d(
            self.surface.subsurface(ink.clip(self.surface.get_rect()))
        )
        self.lines.append((words, ink, contrast(colour, behind)))
        super().put_line(words, line, at, colour)


def luminance(colours):
    linear = np.where(colours <= 10, colours / 3294, (colours / 269 + 0.052) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722) + 0.05


def contrast(colour, behind):
    """Against all but the worst hundredth of the pixels behind it, which may be a star."""
    ratios = luminance(np.array(colour)) / luminance(behind[::2, ::2].astype(float))
    return np.percentile(np.maximum(ratios, 1 / ratios), 1) if ratios.size else 21


def faults(screen, picture):
    screen.paint.moving = True  # so that all of it is drawn again
    screen.draw(picture, 0)
    lines, whole = screen.paint.lines, screen.paint.surface.get_rect()
    found = [
        f"{a!r} overlaps {b!r}"
        for (a, p, _), (b, q, _) in itertools.combinations(lines, 2)
        if p.colliderect(q)
    ]
    found += [f"{words!r} is off the screen" for words, ink, _ in lines if not whole.contains(ink)]
    found += [f"{words!r} has contrast {ratio:.1f}" for words, _, ratio in lines if ratio < 4.5]
    found += [f"{text!r} is cut short" for text in screen.paint.cut_short]
    return found + [words for words, *_ in lines if "could not be drawn" in words]


def screens(looks=LOOKS):
    return [Screen(Auditor(pygame.Surface(size, 0, 32)), looks) for size in SIZES]


def said(screen):
    """Return all the words of the last frame."""
    return " ".join(words for words, *_ in screen.paint.lines)
