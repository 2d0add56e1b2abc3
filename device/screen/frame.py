"""What surrounds every scene: the heading, the news, the question and the buttons."""

from device.screen.painter import FAINT, GOLD, INK, NIGHT, PLATE, RAISED, Box, Painter, mix
from device.table.buttons.face import Cell, Face
from device.table.buttons.names import BUTTONS
from device.table.picture import CameraState, Picture

MARGIN = 36
HEADER, BAR = 92, 806
AMBER = (70, 44, 6)
MOST_CELLS, MOST_ITEMS = 5, 8


def stage(paint: Painter) -> Box:
    """The part of the screen that is the scene's."""
    return Box(MARGIN, HEADER + 14, paint.whole.w - 2 * MARGIN, BAR - HEADER - 88)


def ground(paint: Painter) -> None:
    """Painted over the scene's backdrop, to carry the text."""
    paint.plate(Box(0, 0, paint.whole.w, HEADER), NIGHT, radius=0)
    paint.plate(Box(0, BAR, paint.whole.w, paint.whole.h - BAR), NIGHT, radius=0)


RECORDING_RED = (170, 30, 30)


def header(paint: Painter, picture: Picture, countdown: str) -> None:
    line, front = (
        Box(MARGIN, 8, paint.whole.w - 2 * MARGIN, HEADER - 16),
        next(iter(picture.games), None),
    )
    title, rest = line.cut_left(line.w * 0.42, 20)
    paint.text(front.outlook.headline if front else "", title, 52, INK, "title", "left")
    rest, camera = rest.cut_left(rest.w - 250, 20)
    if picture.recording:
        rest, sign = rest.cut_left(rest.w - 230, 20)
        paint.plate(sign.inset(0, 10), RECORDING_RED, radius=28)
        paint.text("Recording", sign.inset(14, 12), 30, INK, "bold")
    if countdown:
        rest, clock = rest.cut_right(310, 20)
        paint.text(countdown, clock, 36, GOLD, "bold", "right")
    paint.text(picture.footnote, rest, 27, FAINT, align="right")
    doubt = picture.camera is CameraState.IN_DOUBT
    paint.plate(camera.inset(0, 10), AMBER if doubt else RAISED, radius=28)
    paint.text(picture.camera.value, camera.inset(14, 12), 30, GOLD if doubt else FAINT, "bold")


def news(paint: Painter, picture: Picture) -> None:
    box = Box(0, BAR - 66, paint.whole.w, 66)
    if words := picture.notice or ("" if picture.ambient else picture.news):
        paint.plate(box, AMBER if picture.notice else PLATE, radius=0)
        style = "bold" if picture.notice else "serif"
        paint.text(words, box.inset(MARGIN, 4), 36, GOLD if picture.notice else INK, style)


def bar(paint: Painter, face: Face, ambient: bool) -> None:
    asking, keys = Box(MARGIN, BAR + 14, paint.whole.w - 2 * MARGIN, 250).cut_top(168, 12)
    cells = () if ambient else face.cells
    if cells:
        width = min(len(cells), MOST_CELLS) * 226 + (200 if len(cells) < 3 else 0)
        asking, row = asking.cut_left(asking.w - width - 28, 28)
        _cells(paint, row.inset(0, 12), cells)
    hint = "" if ambient else face.hint
    title, below = asking.cut_top(88 if hint else asking.h)
    paint.text(face.title, title, 58, FAINT if ambient else INK, "title", "left")
    paint.text(hint, below, 32, FAINT, align="left", top=True)

    widths = dict(zip(BUTTONS, (0.29, 0.11, 0.11, 0.17, 0.24, 0.08), strict=True))
    total = keys.w - 10 * (len(BUTTONS) - 1)
    for button, share in widths.items():
        key, keys = keys.cut_left(total * share, 10)
        caption = face.captions.get(button)
        paint.plate(key, RAISED if caption and not ambient else PLATE, radius=12)
        name, does = key.inset(10, 3).cut_top(27)
        paint.text(button.upper(), name, 22, GOLD if caption else (140, 146, 160), "bold")
        paint.text(caption or "", does, 30, INK)


def menu(paint: Painter, items: tuple[Cell, ...]) -> None:
    (box,) = stage(paint).columns(1, widest=1100)
    paint.plate(box, PLATE, RAISED)
    shown = _around_focus(items, MOST_ITEMS)
    listing, scroll = box.inset(20, 14).cut_left(box.w - 64, 12)
    for item, row in zip(shown, listing.rows(MOST_ITEMS, 4), strict=False):
        if item.focused:
            paint.plate(row, GOLD, radius=12)
        name, more = row.inset(24, 2).cut_left(row.w - 90)
        paint.text(
            item.label,
            name,
            44,
            NIGHT if item.focused else INK,
            "bold" if item.focused else "sans",
            "left",
        )
        paint.text(item.text, more, 44, NIGHT if item.focused else FAINT)
    if len(shown) < len(items):
        step = scroll.h / len(items)
        first = next(n for n, item in enumerate(items) if item is shown[0])
        paint.plate(
            scroll._replace(y=scroll.y + first * step, h=len(shown) * step), FAINT, radius=6
        )


def _cells(paint: Painter, row: Box, cells: tuple[Cell, ...]) -> None:
    shown = _around_focus(cells, MOST_CELLS)
    for cell, box in zip(shown, row.columns(len(shown), 12), strict=True):
        fill = GOLD if cell.focused else AMBER if cell.doubted else RAISED
        paint.plate(box, fill, GOLD if cell.doubted else None)
        label, value = box.inset(10, 6).cut_top(54)
        paint.text(cell.label + "?" * cell.doubted, label, 28, NIGHT if cell.focused else FAINT)
        paint.text(cell.text, value, 50, NIGHT if cell.focused else INK, "bold")
    for cell, x in zip(cells, range(len(cells)) if len(shown) < len(cells) else (), strict=False):
        dot = row.centre[0] + (x - len(cells) / 2) * 20, row.y + row.h + 12
        paint.disc(dot, 5, GOLD if cell.focused else mix(FAINT, NIGHT, 0.5))


def _around_focus(cells: tuple[Cell, ...], most: int) -> tuple[Cell, ...]:
    focus = next((index for index, cell in enumerate(cells) if cell.focused), 0)
    first = max(min(focus - most // 2, len(cells) - most), 0)
    return cells[first : first + most]
