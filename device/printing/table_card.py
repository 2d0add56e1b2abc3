"""The card that tells newcomers what the buttons and the lights mean."""

from device.printing.pen import PALE, Pen

BUTTONS = {
    "Minus, Plus": "Move the light, or change the lit value. Hold to repeat.",
    "Select": "Open or take what is lit. On a person, list all that they can do.",
    "Next": "Move play on, or enter a form as it stands.",
    "Back": "Step out, or undo the step that the screen names.",
    "Menu": "Games, Help and settings; then each person’s menu. For a break, press Menu and"
    " then Next.",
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
    "To overrule": "Light its person or thing, press Select, and choose Edit.",
    "A misread": "Menu, Correct the last reading.",
    "Stopping": "Every step is saved. Pull the plug whenever you like.",
}


def table_card(pen: Pen) -> None:
    """Draw the card, on one page."""
    with pen.sheet():
        left = 22.0
        width = pen.page.width - 2 * left - 32
        pen.text("Vigil", left, 34, 16, "title", align="left")
        y = 40.0
        for heading, rows in (("Buttons", BUTTONS), ("Lights", LEDS), ("At the table", HABITS)):
            y += 12
            pen.text(heading, left, y, 8, "title", align="left")
            pen.line([(left, y + 3), (pen.page.width - left, y + 3)], PALE)
            y += 6
            for name, words in rows.items():
                y += 5
                pen.text(name, left, y, 5.4, "bold", align="left")
                y = pen.text(words, left + 36, y, 4.8, "serif", align="left", width=width)
