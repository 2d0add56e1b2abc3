"""The Sea Worshippers' character sheet: a figure with a blank for each part."""

import math

import numpy as np

from device.printing.pen import GREY, PALE, Pen
from engine.sea_worshippers.gathering import FIRE_SAFETY
from vision.paper.layout import BLANKS

ASKS = {
    "Head": "A gift of thought",
    "Arm": "Strength or craft",
    "Leg": "Swiftness or stealth",
    "Heart of Hearts": "Another player, in secret",
    "Sacrifice": "Leave empty until midnight",
}
# Down the figure's right-hand side, from the neck to the crotch, around the blanks.
OUTLINE = [
    (12, -61), (12, -58), (97, -58), (99, -30), (97, 0), (36, 0), (36, 34), (62, 36),
    (62, 103), (74, 110), (3, 110), (2, 36), (0, 35),
]  # fmt: skip


def character_sheet(pen: Pen) -> None:
    """Draw the sheet, on one page."""
    with pen.sheet(), pen.moved(*pen.page.centre):
        pen.text("The Sea Worshippers", 0, -121, 9, "title")
        pen.text("Name", -94, -84, 4.5, "bold", align="left")
        pen.line([(-94, -72), (-40, -72)], GREY)
        for side in (1, -1):
            pen.line(np.array(OUTLINE) * (side, 1), PALE, 0.6)
        for row in range(3):
            pen.line(
                [(x, -92 + row * 7 + 3 * abs(math.sin(x / 4))) for x in np.arange(44, 94, 0.5)],
                PALE,
                0.4,
            )
        for name, box in BLANKS.items():
            pen.box(box, radius=14 if name == "Head" else 3)
            pen.text(name, box.centre[0], box.top + 6.5, 4.6, "title")
            pen.text(ASKS[name.rstrip(" 12")], box.centre[0], box.top + 10.5, 3, colour=GREY)
        pen.text(f"With real flame: {FIRE_SAFETY[0].lower()}{FIRE_SAFETY[1:]}", 0, 119, 3.7, "bold")
        pen.text("Without: cross the blank out, roll a d6, and write the roll in it.", 0, 125, 3.7)
