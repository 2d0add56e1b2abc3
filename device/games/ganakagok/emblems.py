"""Our emblems for Ganakagok's suits: outlines about one unit tall, with y running down."""

import math

_TURN = [n * math.pi / 18 for n in range(36)]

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
