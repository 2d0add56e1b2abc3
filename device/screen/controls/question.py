"""The question that is being put, and its wheels."""

from device.screen import lettering
from device.screen.controls import regions
from device.screen.controls.lists import around_focus
from device.screen.controls.regions import AMBER
from device.screen.painter import FAINT, GOLD, INK, NIGHT, RAISED, Box, Painter, mix
from device.table.buttons.face import Cell, Face

MOST_WHEELS = 5
TITLE_HEIGHT = 74
SMALLEST_HINT = 27
TYPING = "Or type it, on a phone or a keyboard."


def draw_question(paint: Painter, face: Face, ambient: bool) -> None:
    """Draw the title, the wheels, and as much explanation as can be read there."""
    if ambient:
        paint.text(face.title, regions.question(paint), 58, FAINT, "title", "left")
        return
    words, wheels = _divided(paint, face)
    _wheels(paint, wheels.inset(0, 14), face.cells)
    explanation = " ".join(_explanations(face)[: _count_that_fit(paint, face)])
    if explanation:
        words, below = words.cut_top(TITLE_HEIGHT)
        paint.text(explanation, below, 32, FAINT, align="left", top=True)
    paint.text(face.title, words, 58, INK, "title", "left")


def overflow(paint: Painter, face: Face) -> str:
    """Return the explanation that is too long to be read beside the wheels."""
    return " ".join(_explanations(face)[_count_that_fit(paint, face) :])


def _explanations(face: Face) -> list[str]:
    """What the lit wheel's value does comes first. A list says what its own entries do."""
    turned = (cell.detail for cell in face.cells if cell.focused)
    listed = {cell.detail for cell in (*face.items, *face.lines) if cell.focused}
    texts = dict.fromkeys((*turned, face.hint, face.why, TYPING if face.typing else ""))
    return [text for text in texts if text and text not in listed]


def _count_that_fit(paint: Painter, face: Face) -> int:
    _, room = _divided(paint, face)[0].cut_top(TITLE_HEIGHT)
    explanations = _explanations(face)
    for count in range(len(explanations), 0, -1):
        text = " ".join(explanations[:count])
        if lettering.height_of(text, "sans", SMALLEST_HINT, room.w) <= room.h:
            return count
    return 0


def _divided(paint: Painter, face: Face) -> tuple[Box, Box]:
    """Return the room for the words, and for the wheels beside them."""
    count = min(len(face.cells), MOST_WHEELS)
    width = {0: 0, 1: 430, 2: 650}.get(count, count * 220)
    return regions.question(paint).cut_right(width, 28)


def _wheels(paint: Painter, row: Box, cells: tuple[Cell, ...]) -> None:
    shown = around_focus(cells, MOST_WHEELS)
    for index, box in zip(shown, row.columns(len(shown), 12), strict=True):
        _wheel(paint, box, cells[index])
    if len(shown) < len(cells):
        for index, cell in enumerate(cells):
            dot = row.centre[0] + (index - len(cells) / 2) * 20, row.y + row.h + 12
            paint.disc(dot, 5, GOLD if cell.focused else mix(FAINT, NIGHT, 0.5))


def _wheel(paint: Painter, box: Box, cell: Cell) -> None:
    unlit = AMBER if cell.doubted else RAISED
    paint.plate(box, GOLD if cell.focused else unlit, GOLD if cell.doubted else None)
    label, value = box.inset(10, 6).cut_top(54)
    words = f"{cell.label}?" if cell.doubted else cell.label
    paint.text(words, label, 28, NIGHT if cell.focused else FAINT)
    paint.text(cell.text, value, 50, NIGHT if cell.focused else INK, "bold")
