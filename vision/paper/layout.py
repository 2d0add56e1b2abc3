"""Where things are on the mat and on the sheet, in millimetres from the top left corner.

Printing, reading and the simulator all take their geometry from here.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Floats:
        return np.array([self.left + self.width / 2, self.top + self.height / 2])

    @property
    def corners(self) -> Floats:
        """Clockwise from the top left."""
        shares = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        return np.asarray(shares * (self.width, self.height) + (self.left, self.top), float)

    def grown(self, margin: float) -> "Box":
        return Box(
            self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def holds(self, point: Floats) -> bool:
        return bool((np.abs(point - self.centre) <= (self.width / 2, self.height / 2)).all())


MAT = Box(0, 0, 594, 420)  # A2
TILES = (3, 2)  # for a home printer; no seam crosses a marker
# In the middle, where the camera looks straight down: a d10 is ambiguous from 26 degrees on.
TRAY = Box(162, 100, 270, 220)
ZONES = {
    "description": Box(22, 72, 120, 130),
    "risk": Box(22, 218, 120, 130),
    "consequence": Box(452, 218, 120, 130),
    "show": Box(452, 72, 120, 130),
}
MARKER_MM = 32
MARKERS = {
    number: Box(x - MARKER_MM / 2, y - MARKER_MM / 2, MARKER_MM, MARKER_MM)
    for number, (x, y) in enumerate((x, y) for y in (34, 386) for x in (38, 160, 434, 556))
}


def marker_dictionary() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def marker_cells(number: int) -> Floats:
    """Six by six, true where it is black."""
    code = marker_dictionary().bytesList[number].ravel()[:2]
    return np.pad(np.unpackbits(code).reshape(4, 4) == 0, 1, constant_values=True)


PAGES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
# On a sheet, across is measured from the middle of the page and down from its middle, so that
# the figure is the same on either paper.
BLANKS = {
    "Head": Box(-28, -108, 56, 44),
    "Arm 1": Box(-94, -54, 54, 50),
    "Arm 2": Box(40, -54, 54, 50),
    "Heart of Hearts": Box(-32, -54, 64, 42),
    "Sacrifice": Box(-32, -12, 64, 42),
    "Leg 1": Box(-58, 40, 52, 60),
    "Leg 2": Box(6, 40, 52, 60),
}
