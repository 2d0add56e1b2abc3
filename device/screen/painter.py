"""Draws in units of a 1080th of the screen's height, so that one layout serves every size."""

import io
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import gfxdraw

from device.screen import lettering
from device.screen.lettering import Colour

HEIGHT = 1080
SMALLEST = 12  # below this, text is shortened and not shrunk
GLIDE_SECONDS = 0.4

INK: Colour = (242, 238, 228)
FAINT: Colour = (186, 192, 204)
GOLD: Colour = (255, 205, 112)
NIGHT: Colour = (9, 12, 22)
PLATE: Colour = (14, 19, 34)
GREEN: Colour = (138, 226, 168)
RED: Colour = (255, 146, 132)

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(h=height), Box(
            self.x, self.y + height + gap, self.w, self.h - height - gap
        )

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(w=width), Box(
            self.x + width + gap, self.y, self.w - width - gap, self.h
        )

    def columns(self, count: int, gap: float = 0, widest: float = 1e9) -> list["Box"]:
        """Centred, if they are too few to fill it."""
        width = min((self.w - gap * (count - 1)) / max(count, 1), widest)
        left = self.centre[0] - (width * count + gap * (count - 1)) / 2
        return [Box(left + n * (width + gap), self.y, width, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0, tallest: float = 1e9) -> list["Box"]:
        height = min((self.h - gap * (count - 1)) / max(count, 1), tallest)
        return [Box(self.x, self.y + n * (height + gap), self.w, height) for n in range(count)]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (
        round(x + (y - x) * min(max(share, 0), 1)) for x, y in zip(a, b, strict=True)
    )
    return red, green, blue


class Painter:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface, self.scale = surface, surface.get_height() / HEIGHT
        self.whole = Box(0, 0, surface.get_width() / self.scale, HEIGHT)
        self.moving = False
        self._now, self._still = 0.0, False
        self._glides: dict[Hashable, tuple[float, float, float]] = {}  # from, to, and since
        self._last_glides = self._glides
        self._backdrop: tuple[Hashable, pygame.Surface] | None = None

    def begin(self, now: float, reduced_motion: bool) -> None:
        self._now, self._still, self.moving = now, reduced_motion, False
        self._last_glides, self._glides = self._glides, {}

    def glide(
        self, key: Hashable, to: float, start: float | None = None, seconds: float = GLIDE_SECONDS
    ) -> float:
        """Where something is on its way to `to`. One that is newly drawn begins at `start`."""
        origin, aim, since = self._last_glides.get(
            key, (to if start is None else start, to, self._now)
        )
        share = 1.0 if self._still else min((self._now - since) / seconds, 1)
        at = origin + (aim - origin) * share * share * (3 - 2 * share)
        self._glides[key] = (origin, aim, since) if aim == to else (at, to, self._now)
        at = to if self._still else at
        self.moving |= abs(at - to) > 1e-6
        return at

    def backdrop(self, key: Hashable, paint: Callable[["Painter"], None]) -> None:
        """Painted only when `key` changes."""
        if self._backdrop is None or self._backdrop[0] != key:
            paint(self)
            self._backdrop = key, self.surface.copy()
        else:
            self.surface.blit(self._backdrop[1], (0, 0))

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = INK,
        style: str = "sans",
        align: Literal["left", "centre", "right"] = "centre",
        top: bool = False,
    ) -> None:
        """Wrapped and shrunk to fit."""
        if not text:
            return
        rect, least = self.rect(box), round(min(size, SMALLEST) * self.scale)
        px, lines = lettering.fitted(
            text, style, round(size * self.scale), least, rect.width, rect.height
        )
        height = lettering.line_height(px)
        y = rect.top if top else rect.centery - height * len(lines) // 2
        for index, words in enumerate(lines):
            line = lettering.line(words, style, px, colour)
            spare = (rect.width - line.get_width()) * {"left": 0, "centre": 0.5, "right": 1}[align]
            self.put_line(words, line, (rect.left + round(spare), y + index * height), colour)

    def put_line(
        self, words: str, line: pygame.Surface, at: tuple[int, int], colour: Colour
    ) -> None:
        self.surface.blit(line, at)

    def plate(
        self, box: Box, colour: Colour = PLATE, edge: Colour | None = None, radius: float = 16
    ) -> None:
        rect, corner = self.rect(box), round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, rect, 0, corner)
        if edge:
            pygame.draw.rect(self.surface, edge, rect, max(round(3 * self.scale), 1), corner)

    def polygon(self, points: Iterable[Point], colour: Sequence[int]) -> None:
        pixels = [(round(x * self.scale), round(y * self.scale)) for x, y in points]
        gfxdraw.filled_polygon(self.surface, pixels, colour)
        if len(colour) == 3:
            gfxdraw.aapolygon(self.surface, pixels, colour)

    def disc(self, centre: Point, radius: float, colour: Sequence[int]) -> None:
        x, y, r = (round(value * self.scale) for value in (*centre, radius))
        gfxdraw.filled_circle(self.surface, x, y, r, colour)
        if r > 1 and len(colour) == 3:
            gfxdraw.aacircle(self.surface, x, y, r, colour)

    def stroke(self, a: Point, b: Point, width: float, colour: Sequence[int]) -> None:
        side = pygame.Vector2(b) - a
        side = side.rotate(90).normalize() * width / 2 if side.length() else side
        self.polygon(
            [
                (x + sign * side.x, y + sign * side.y)
                for (x, y), sign in ((a, 1), (b, 1), (b, -1), (a, -1))
            ],
            colour,
        )

    def gradient(self, box: Box, colours: Sequence[Colour]) -> None:
        """From the top down."""
        rect = self.rect(box)
        for row in range(rect.height):
            index, share = divmod(row / rect.height * (len(colours) - 1), 1)
            colour = mix(colours[int(index)], colours[int(index) + 1], share)
            self.surface.fill(colour, (rect.left, rect.top + row, rect.width, 1))

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        rect = self.rect(Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius))
        self.surface.blit(
            pygame.transform.smoothscale(_glow(colour), rect.size), rect, None, pygame.BLEND_RGB_ADD
        )

    def image(self, encoded: bytes, box: Box) -> Box:
        """As large as fits. Returns where it went."""
        picture = _decoded(encoded, self.rect(box).size)
        rect = picture.get_rect(center=self.rect(box).center)
        self.surface.blit(picture, rect)
        return Box(*(value / self.scale for value in rect))

    def rect(self, box: Box) -> pygame.Rect:
        return pygame.Rect(*(round(value * self.scale) for value in box))


@lru_cache(maxsize=8)
def _glow(colour: Colour) -> pygame.Surface:
    surface = pygame.Surface((128, 128), 0, 32)
    for radius in range(64, 0, -1):
        pygame.draw.circle(
            surface, mix((0, 0, 0), colour, (1 - radius / 64) ** 2), (64, 64), radius
        )
    return surface


@lru_cache(maxsize=4)
def _decoded(encoded: bytes, room: tuple[int, int]) -> pygame.Surface:
    loaded = pygame.image.load(io.BytesIO(encoded))
    picture = pygame.Surface(loaded.get_size(), 0, 32)
    picture.blit(loaded, (0, 0))
    return pygame.transform.smoothscale(picture, picture.get_rect().fit(((0, 0), room)).size)
