"""Draws in units of a 1080th of the screen's height, so that one layout serves every size."""

import io
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import gfxdraw

from device.screen import lettering
from device.screen.box import Box, Point
from device.screen.lettering import Colour

HEIGHT = 1080
SMALLEST = 12  # below this, text is shortened and not shrunk
GLIDE_SECONDS = 0.4

INK: Colour = (242, 238, 228)
FAINT: Colour = (186, 192, 204)
GOLD: Colour = (255, 205, 112)
NIGHT: Colour = (9, 12, 22)
PLATE: Colour = (14, 19, 34)
RAISED: Colour = (30, 38, 60)
LIT: Colour = (58, 50, 36)  # behind whatever the buttons are on
GREEN: Colour = (138, 226, 168)
RED: Colour = (255, 146, 132)

Align = Literal["left", "centre", "right"]
ALIGNMENTS = {"left": 0.0, "centre": 0.5, "right": 1.0}

__all__ = ["FAINT", "GOLD", "GREEN", "INK", "LIT", "NIGHT", "PLATE", "RAISED", "RED"]
__all__ += ["Align", "Box", "Colour", "Painter", "Point", "mix"]


class _Glide(NamedTuple):
    origin: float
    aim: float
    since: float


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """Return the colour that lies this share of the way from `a` to `b`."""
    red, green, blue = (
        round(x + (y - x) * min(max(share, 0), 1)) for x, y in zip(a, b, strict=True)
    )
    return red, green, blue


class Painter:
    """Draws on one surface. `whole` is all of it, and `moving` says that a glide is under way."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.scale = surface.get_height() / HEIGHT
        self.whole = Box(0, 0, surface.get_width() / self.scale, HEIGHT)
        self.moving = False
        self._now = 0.0
        self._reduced_motion = False
        self._glides: dict[Hashable, _Glide] = {}
        self._last_glides = self._glides
        self._backdrop: tuple[Hashable, pygame.Surface] | None = None

    def begin(self, now: float, reduced_motion: bool) -> None:
        """Start a frame. A glide that the last frame did not ask for is forgotten."""
        self._now = now
        self._reduced_motion = reduced_motion
        self.moving = False
        self._last_glides = self._glides
        self._glides = {}

    def glide(
        self, key: Hashable, to: float, start: float | None = None, seconds: float = GLIDE_SECONDS
    ) -> float:
        """Return where something is on its way to `to`. One newly drawn begins at `start`."""
        if self._reduced_motion:
            return to
        glide = self._last_glides.get(key) or _Glide(to if start is None else start, to, self._now)
        share = min((self._now - glide.since) / seconds, 1)
        eased = share * share * (3 - 2 * share)
        at = glide.origin + (glide.aim - glide.origin) * eased
        self._glides[key] = glide if glide.aim == to else _Glide(at, to, self._now)
        if abs(at - to) > 1e-6:
            self.moving = True
        return at

    @contextmanager
    def magnified(self, box: Box, zoom: float) -> Iterator[Box]:
        """Draw everything `zoom` times as large, and yield `box` as it then measures."""
        scale = self.scale
        self.scale = scale * zoom
        try:
            yield Box(*(value / zoom for value in box))
        finally:
            self.scale = scale

    def backdrop(self, key: Hashable, paint: Callable[["Painter"], None]) -> None:
        """Cover the surface with what `paint` draws. It is called only when `key` changes."""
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
        align: Align = "centre",
        top: bool = False,
    ) -> None:
        """Write in a box, wrapped and shrunk to fit. The styles: sans, bold, serif and title."""
        if not text:
            return
        rect = self.rect(box)
        least = round(min(size, SMALLEST) * self.scale)
        px, lines = lettering.fitted(
            text, style, round(size * self.scale), least, rect.width, rect.height
        )
        height = lettering.line_height(px)
        y = rect.top if top else rect.centery - height * len(lines) // 2
        for index, words in enumerate(lines):
            line = lettering.line(words, style, px, colour)
            spare = (rect.width - line.get_width()) * ALIGNMENTS[align]
            self.put_line(words, line, (rect.left + round(spare), y + index * height), colour)

    def put_line(
        self, words: str, line: pygame.Surface, at: tuple[int, int], colour: Colour
    ) -> None:
        """Put one line of text on the surface. Tests listen here for what the screen says."""
        self.surface.blit(line, at)

    def plate(
        self, box: Box, colour: Colour = PLATE, edge: Colour | None = None, radius: float = 16
    ) -> None:
        """Fill a rounded rectangle."""
        rect = self.rect(box)
        corner = round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, rect, 0, corner)
        if edge:
            pygame.draw.rect(self.surface, edge, rect, max(round(3 * self.scale), 1), corner)

    def polygon(self, points: Iterable[Point], colour: Sequence[int]) -> None:
        """Fill a shape. A colour's fourth number, if it has one, is its opacity up to 255."""
        pixels = [(round(x * self.scale), round(y * self.scale)) for x, y in points]
        gfxdraw.filled_polygon(self.surface, pixels, colour)
        if len(colour) == 3:
            gfxdraw.aapolygon(self.surface, pixels, colour)

    def disc(self, centre: Point, radius: float, colour: Sequence[int]) -> None:
        """Fill a circle."""
        x, y, r = (round(value * self.scale) for value in (*centre, radius))
        gfxdraw.filled_circle(self.surface, x, y, r, colour)
        if r > 1 and len(colour) == 3:
            gfxdraw.aacircle(self.surface, x, y, r, colour)

    def stroke(self, a: Point, b: Point, width: float, colour: Sequence[int]) -> None:
        """Draw a straight line."""
        start = pygame.Vector2(a)
        end = pygame.Vector2(b)
        if start == end:
            return
        side = (end - start).rotate(90).normalize() * width / 2
        corners = (start + side, end + side, end - side, start - side)
        self.polygon([(corner.x, corner.y) for corner in corners], colour)

    def gradient(self, box: Box, colours: Sequence[Colour]) -> None:
        """Fill a box with colours that blend from the top down."""
        rect = self.rect(box)
        for row in range(rect.height):
            index, share = divmod(row / rect.height * (len(colours) - 1), 1)
            colour = mix(colours[int(index)], colours[int(index) + 1], share)
            self.surface.fill(colour, (rect.left, rect.top + row, rect.width, 1))

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        """Add a soft light to what is already drawn."""
        rect = self.rect(Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius))
        self.surface.blit(
            pygame.transform.smoothscale(_glow(colour), rect.size), rect, None, pygame.BLEND_RGB_ADD
        )

    def image(self, encoded: bytes, box: Box) -> Box:
        """Draw a JPEG or a PNG as large as fits, and return where it went."""
        picture = _decoded(encoded, self.rect(box).size)
        rect = picture.get_rect(center=self.rect(box).center)
        self.surface.blit(picture, rect)
        return Box(*(value / self.scale for value in rect))

    def rect(self, box: Box) -> pygame.Rect:
        """Return a box in pixels."""
        scale = self.scale
        x, y, width, height = box
        return pygame.Rect(
            round(x * scale), round(y * scale), round(width * scale), round(height * scale)
        )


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
