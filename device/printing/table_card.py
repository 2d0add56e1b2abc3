"""The card that tells newcomers what the buttons and the lights mean."""

from device.printing.pen import PALE, Pen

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
    "The ladder": "The game’s gauge: a stage, Harm boxes, or the time left.",
}
HABITS = {
    "Throwing": "Throw into the tray when you like. Leave the dice in view.",
    "Cards": "Lay each in its zone. One laid on another replaces it.",
    "A misread": "Menu, Correct the last reading.",
    "Stopping": "Every step is saved. Pull the plug whenever you like.",
}


def table_card(pen: Pen) -> None:
    """Draw the card, on one page."""
    with pen.sheet():
        left = 22.0
        y = 34.0
        pen.text("Vigil", left, y, 16, "title", align="left")
        for heading, rows in (("Buttons", BUTTONS), ("Lights", LEDS), ("At the table", HABITS)):
            y += 18
            pen.text(heading, left, y, 8, "title", align="left")
            pen.line([(left, y + 3), (pen.page.width - left, y + 3)], PALE)
            for name, words in rows.items():
                y += 11.5
                pen.text(name, left, y, 5.4, "bold", align="left")
                pen.text(words, left + 36, y, 4.8, "serif", align="left")
