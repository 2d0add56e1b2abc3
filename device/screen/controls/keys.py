"""The six buttons, each with what it would do."""

from device.screen import lettering
from device.screen.colours import GOLD, INK, PLATE, RAISED
from device.screen.controls import regions
from device.screen.stage import Stage
from device.table.buttons.face import Face
from device.table.buttons.names import BUTTONS

WIDTHS = {"back": 0.28, "minus": 0.1, "plus": 0.1, "select": 0.2, "next": 0.24, "menu": 0.08}
GAP = 10
LONGEST_CAPTION = 44  # letters; any more would be too small to read
UNUSED = (140, 146, 160)


def draw_keys(stage: Stage, face: Face) -> None:
    """Draw the buttons in the order in which they are wired."""
    row = regions.keys(stage)
    width = row.w - GAP * (len(BUTTONS) - 1)
    for button in BUTTONS:
        key, row = row.cut_left(width * WIDTHS[button], GAP)
        caption = face.captions.get(button, "")
        stage.plate(key, RAISED if caption else PLATE, radius=12)
        name, does = key.inset(10, 3).cut_top(27)
        stage.text(button.upper(), name, 22, GOLD if caption else UNUSED, "bold")
        stage.text(lettering.shortened(caption, LONGEST_CAPTION), does, 30, INK)
