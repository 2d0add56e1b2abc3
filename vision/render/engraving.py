"""Ranks in the single-stroke style of card makers, which no typeface of ours has.

Its 3 has a flat top and its Q a box-like bowl, so a reader raised on print takes them for 5 and K.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats

HEIGHT = 80


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Floats:
    """Degrees run clockwise from the right, as y runs down."""
    angles = np.radians(np.linspace(start, end, 16))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)])


def engraved(rng: Generator, rank: str) -> Floats | None:
    """None for a rank that card makers draw as printers do."""
    waist, round_ = rng.uniform(0.34, 0.45), rng.uniform(0.18, 0.34)
    half = (1 - waist) / 2
    bowl = _arc(0.29, waist + half, 0.31, half, -rng.uniform(95, 125), rng.uniform(135, 165))
    ring = np.vstack(
        [
            _arc(0.3, round_, 0.3, round_, 180, 360),
            _arc(0.3, 1 - round_, 0.3, round_, 0, 180),
            [(0, round_)],
        ]
    )
    serif, tail = rng.uniform(0, 0.16), rng.uniform(0.6, 0.78)
    strokes: dict[str, list[list[Floats]]] = {
        "3": [[np.array([(0.04, serif), (0.04, 0), (0.56, 0)]), bowl]],
        "5": [[np.array([(0.55, serif / 2), (0.55, 0), (0.08, 0), (0.04, waist + 0.12)]), bowl]],
        "2": [
            [
                _arc(0.3, 0.27, 0.28, 0.27, 180, 400),
                np.array([(0.02, 1), (0.6, 1), (0.6, 1 - serif)]),
            ]
        ],
        "7": [[np.array([(0, serif), (0, 0), (0.6, 0), (0.35, 0.5), (0.25, 1)])]],
        "10": [[ring * (0.85, 1)], [np.array([(-0.25, 0), (-0.25, 1)])]],
        "Q": [
            [ring],
            [np.array([(rng.uniform(-0.12, 0.2), tail), (0.28, tail), (0.56, 1), (0.72, 1.02)])],
        ],
    }
    if rank not in strokes:
        return None
    page = np.zeros((HEIGHT * 2, HEIGHT * 2), np.uint8)
    lines = [(np.vstack(stroke) * HEIGHT + HEIGHT / 2).astype(np.int32) for stroke in strokes[rank]]
    cv2.polylines(page, lines, False, [255], int(rng.integers(6, 16)), cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(page)
    return page[top : top + height, left : left + width]
