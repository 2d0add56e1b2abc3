"""The four French suit signs, as outlines about one unit tall with y running down."""

import numpy as np

from vision.arrays import Floats

AROUND = np.linspace(0, 2 * np.pi, 40, endpoint=False)


def outlines(suit: str, curve: float = 0.5) -> list[Floats]:
    """Shapes whose union is the sign. `curve`, from 0 to 1, varies it as makers do."""
    if suit == "H":
        return [_heart(curve)]
    if suit == "D":
        circle = np.column_stack([np.cos(AROUND), np.sin(AROUND)])
        return [np.sign(circle) * np.abs(circle) ** (1.9 + curve * 0.8) * (0.42, 0.53)]
    foot = 0.12 + 0.12 * curve
    half = np.array([(0.02, 0), (0.04, 0.3), (foot * 0.5, 0.44), (foot, 0.5)])
    stem = np.vstack([half, half[::-1] * (-1, 1)])
    if suit == "S":
        return [_heart(curve) * (0.92, -0.84) - (0, 0.08), stem]
    radius = 0.2 + 0.04 * curve
    leaf = np.column_stack([np.cos(AROUND), np.sin(AROUND)]) * radius
    places = np.array([(0, radius - 0.5), (radius - 0.49, 0.1), (0.49 - radius, 0.1)])
    return [*(leaf + place for place in places), places * 0.6, stem]


def _heart(curve: float) -> Floats:
    x = np.sign(np.sin(AROUND)) * np.abs(np.sin(AROUND)) ** (1.9 + curve * 1.1) * 0.48
    y = -(
        13 * np.cos(AROUND) - 5 * np.cos(2 * AROUND) - 2 * np.cos(3 * AROUND) - np.cos(4 * AROUND)
    )
    return np.column_stack([x, (y - 2.5) / 29])
