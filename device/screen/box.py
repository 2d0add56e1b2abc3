"""Rectangles, in units of a 1080th of the screen's height, and ways to divide them."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle: its top left corner, its width and its height."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float | None = None) -> "Box":
        """Return a box with this centre. It is a square, unless `height` is given."""
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        """The point in the middle."""
        return self.x + self.w / 2, self.y + self.h / 2

    def overlaps(self, other: "Box") -> bool:
        """Return whether the two boxes have any part in common."""
        across = self.x < other.x + other.w and other.x < self.x + self.w
        return across and self.y < other.y + other.h and other.y < self.y + self.h

    def joined(self, other: "Box") -> "Box":
        """Return the smallest box that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.w, other.x + other.w)
        return Box(x, y, right - x, max(self.y + self.h, other.y + other.h) - y)

    def inset(self, across: float, down: float | None = None) -> "Box":
        """Return the box less a margin on each side, the same all round unless `down` is given."""
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        """Return a box of this size with the same centre."""
        return self.inset((self.w - width) / 2, (self.h - height) / 2)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return a strip from the top, and what is left below it."""
        x, y, w, h = self
        return Box(x, y, w, height), Box(x, y + height + gap, w, h - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return what is left above a strip at the bottom, and the strip."""
        return self.cut_top(self.h - height - gap, gap)

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return a strip from the left, and what is left beside it."""
        x, y, w, h = self
        return Box(x, y, width, h), Box(x + width + gap, y, w - width - gap, h)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return what is left beside a strip at the right, and the strip."""
        return self.cut_left(self.w - width - gap, gap)

    def columns(self, count: int, gap: float = 0, widest: float = math.inf) -> list["Box"]:
        """Return equal columns. They are centred, if they are too few to fill the box."""
        width = min((self.w - gap * (count - 1)) / max(count, 1), widest)
        left = self.centre[0] - (width * count + gap * (count - 1)) / 2
        return [Box(left + n * (width + gap), self.y, width, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0, tallest: float = math.inf) -> list["Box"]:
        """Return equal rows, from the top."""
        height = min((self.h - gap * (count - 1)) / max(count, 1), tallest)
        return [Box(self.x, self.y + n * (height + gap), self.w, height) for n in range(count)]
