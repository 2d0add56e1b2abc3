"""Turns a drawing into a PDF."""

from collections.abc import Callable

from device.printing.pen import Pen
from vision.paper.layout import MAT, PAGES

WHOLE_MAT_PAPER = "a2"


def pdf(name: str, draw: Callable[[Pen], None], paper: str) -> bytes:
    """Return the pages that `draw` makes, on a4, letter or a2 paper."""
    size = (MAT.width, MAT.height) if paper == WHOLE_MAT_PAPER else PAGES[paper]
    pen = Pen(f"Vigil: {name}", size)
    draw(pen)
    return pen.finished()
