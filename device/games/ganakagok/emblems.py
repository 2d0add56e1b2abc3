"""Our emblems for Ganakagok's four suits, and for the image of each of its 52 cards."""

import math
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from device.games import stonecut

DRAWINGS = Path(__file__).with_suffix(".toml")

_TURN = [n * math.pi / 18 for n in range(36)]

# About one unit tall, with y running down.
OUTLINES: dict[str, list[tuple[float, float]]] = {
    "Tears": [(0.42 * math.sin(t) * math.sin(t / 2) ** 1.3, -0.5 * math.cos(t)) for t in _TURN],
    "Flames": [
        (0.04, -0.52), (0.1, -0.3), (0.2, -0.14), (0.22, 0), (0.32, -0.14), (0.38, 0.1),
        (0.35, 0.28), (0.24, 0.43), (0.08, 0.5), (0.14, 0.34), (0.09, 0.2), (0, 0.08),
        (-0.1, 0.22), (-0.14, 0.36), (-0.08, 0.5), (-0.26, 0.42), (-0.37, 0.24), (-0.36, 0.04),
        (-0.26, -0.2), (-0.2, -0.06), (-0.15, -0.26), (-0.07, -0.41),
    ],
    "Storms": [
        (0.22, -0.52), (0.07, -0.1), (0.33, -0.1), (-0.22, 0.52), (-0.07, 0.08), (-0.33, 0.08),
    ],
    "Stars": [
        (reach * math.sin(n * math.pi / 8), -reach * math.cos(n * math.pi / 8))
        for n, reach in enumerate((0.52, 0.13, 0.3, 0.13) * 4)
    ],
}  # fmt: skip

# For pale paper.
INKS = {
    "Tears": (24, 84, 128),
    "Flames": (168, 52, 20),
    "Storms": (78, 54, 132),
    "Stars": (124, 86, 8),
}


def card_image(card: str, pixels: int) -> PIL.Image.Image:
    """Return the emblem of a card such as "10H", in white on a clear square, ready to tint."""
    image = PIL.Image.new("RGBA", (pixels, pixels), "white")
    image.putalpha(PIL.Image.fromarray(stonecut.coverage(_marks(card), pixels)))
    return image


def card_outlines(card: str) -> list[NDArray[np.float64]]:
    """Return the edges of a card's emblem, in a square one unit wide."""
    return stonecut.outlines(_marks(card))


@cache
def card_svg(card: str) -> str:
    """Return a card's emblem as an `<svg>` element, in the colour of the text around it."""
    return stonecut.svg(_marks(card))


def _marks(card: str) -> list[stonecut.Mark]:
    drawings = _drawings()
    return stonecut.parse(drawings["cards"][card], drawings["parts"])


@cache
def _drawings() -> dict[str, dict[str, str]]:
    return tomllib.loads(DRAWINGS.read_text(encoding="utf-8"))
