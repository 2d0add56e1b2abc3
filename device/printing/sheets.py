"""The Sea Worshippers' figure, and the table card."""

import math

import numpy as np

from device.printing.pen import GREY, PALE, Pen
from engine.sea_worshippers.clock import FIRE_SAFETY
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

BUTTONS = {
    "Next": "Move on, or enter what is shown.",
    "Back": "Undo the step that the screen names. Redo is in the Menu.",
    "Minus, Plus": "Change the lit value, or move through a list. Hold to repeat.",
    "Select": "Go to the next value, choose, or accept a reading.",
    "Menu": "Every other action, editing any number, games and settings.",
}
LEDS = {
    "Ready": "Throw the dice, or lay the card.",
    "Check": "Vigil is in doubt. Look at the screen.",
    "Yes": "The roll succeeded, or the player would narrate.",
    "No": "The roll failed, or the GM would narrate.",
    "The ladder": "Ganakagok’s stage, Godeater’s Harm boxes, or the rising tide.",
}
HABITS = {
    "Throwing": "Throw into the tray, and take your hand away.",
    "Cards": "Lay each in its zone. One laid on another replaces it.",
    "A misread": "Menu, Correct the last reading.",
    "Stopping": "Every step is saved. Pull the plug whenever you like.",
}


def character_sheet(pen: Pen) -> None:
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


def table_card(pen: Pen) -> None:
    with pen.sheet():
        left, y = 22.0, 34.0
        pen.text("Vigil", left, y, 16, "title", align="left")
        for heading, rows in (("Buttons", BUTTONS), ("Lights", LEDS), ("At the table", HABITS)):
            y += 18
            pen.text(heading, left, y, 8, "title", align="left")
            pen.line([(left, y + 3), (pen.page.width - left, y + 3)], PALE)
            for name, words in rows.items():
                y += 11.5
                pen.text(name, left, y, 5.4, "bold", align="left")
                pen.text(words, left + 36, y, 4.8, "serif", align="left")
