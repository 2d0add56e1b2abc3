"""A PDF in millimetres from the top left corner, as the layout gives them."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from device.fonts import FONTS
from vision.paper.layout import Box

NON_ZERO = 1  # the winding rule
Colour = tuple[int, int, int]
BLACK = (0, 0, 0)
SLATE = (46, 62, 88)
GREY = (105, 112, 124)
PALE = (176, 190, 208)


class Pen:
    """Draws the pages of one PDF. `page` is a whole page, as a box."""

    def __init__(self, title: str, page: tuple[float, float]) -> None:
        for style, path in FONTS.items():
            if style not in pdfmetrics.getRegisteredFontNames():
                pdfmetrics.registerFont(TTFont(style, str(path)))
        self.page = Box(0, 0, *page)
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, (page[0] * mm, page[1] * mm), invariant=True)
        self._canvas.setTitle(title)

    @contextmanager
    def sheet(self) -> Iterator[None]:
        """Make a page of all that is drawn in the block."""
        self._canvas.transform(mm, 0, 0, -mm, 0, self.page.height * mm)
        yield
        self._canvas.showPage()

    def finished(self) -> bytes:
        """Return the PDF."""
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def moved(
        self, x: float, y: float, degrees: float = 0, clip: Box | None = None
    ) -> Iterator[None]:
        """Shift and turn all that is drawn in the block. `clip` is in the new coordinates."""
        canvas = self._canvas
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(degrees)
        if clip:
            path = canvas.beginPath()
            path.rect(*clip)
            canvas.clipPath(path, stroke=0)
        yield
        canvas.restoreState()

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        style: str = "sans",
        colour: Colour = SLATE,
        align: Literal["left", "centre"] = "centre",
        width: float = 1000,
    ) -> float:
        """Write from the baseline `y` down, and return where a further line would go."""
        canvas = self._canvas
        for line in simpleSplit(words, style, size, width):
            with self.moved(x, y):
                canvas.scale(1, -1)
                canvas.setFont(style, size)
                canvas.setFillColorRGB(*(part / 255 for part in colour))
                if align == "left":
                    canvas.drawString(0, 0, line)
                else:
                    canvas.drawCentredString(0, 0, line)
            y += size * 1.22
        return y

    def box(self, box: Box, colour: Colour = SLATE, weight: float = 0.4, radius: float = 0) -> None:
        """Outline a box."""
        self._stroke(colour, weight)
        self._canvas.roundRect(*box, radius)

    def line(
        self,
        points: Iterable[Sequence[float]],
        colour: Colour = SLATE,
        weight: float = 0.3,
        dashed: bool = False,
    ) -> None:
        """Join the points."""
        (x, y), *rest = points
        path = self._canvas.beginPath()
        path.moveTo(x, y)
        for x, y in rest:
            path.lineTo(x, y)
        self._stroke(colour, weight, dashed)
        self._canvas.drawPath(path)

    def fill(
        self, shapes: Iterable[Iterable[Sequence[float]]], colour: Colour, seamless: bool = False
    ) -> None:
        """Fill shapes. `seamless` makes them one path, so no hairline shows where they meet."""
        self._canvas.setFillColorRGB(*(part / 255 for part in colour))
        shapes = list(shapes)
        for group in [shapes] if seamless else ([shape] for shape in shapes):
            path = self._canvas.beginPath()
            for (x, y), *rest in group:
                path.moveTo(x, y)
                for x, y in rest:
                    path.lineTo(x, y)
                path.close()
            self._canvas.drawPath(path, stroke=0, fill=1, fillMode=NON_ZERO)

    def cut_marks(self, xs: Sequence[float], ys: Sequence[float], length: float = 4) -> None:
        """Mark the ends of each cut, outside the grid that they make."""
        for x in xs:
            self.line([(x, ys[0] - 1), (x, ys[0] - 1 - length)], BLACK, 0.15)
            self.line([(x, ys[-1] + 1), (x, ys[-1] + 1 + length)], BLACK, 0.15)
        for y in ys:
            self.line([(xs[0] - 1, y), (xs[0] - 1 - length, y)], BLACK, 0.15)
            self.line([(xs[-1] + 1, y), (xs[-1] + 1 + length, y)], BLACK, 0.15)

    def _stroke(self, colour: Colour, weight: float, dashed: bool = False) -> None:
        self._canvas.setStrokeColorRGB(*(part / 255 for part in colour))
        self._canvas.setLineWidth(weight)
        self._canvas.setDash([3, 3] if dashed else [])
