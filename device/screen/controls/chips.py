"""What the buttons choose between, from left to right: a list's entries, and wheels."""

from collections.abc import Callable, Sequence

from device.screen import cursor, lettering, paging
from device.screen.box import Box
from device.screen.colours import AMBER, FAINT, GOLD, INK, NIGHT, RAISED, Colour, mix
from device.screen.stage import SMALLEST, Stage
from device.table.buttons.face import Cell

CHIP_HEIGHT = 48
WHEEL_HEIGHT = 100
GAP = 8
PADDING = 16
LABEL_SIZE = 34
VALUE_SIZE = 48
TICK_WIDTH = 42
NARROWEST_WHEEL = 130
WIDEST_WHEEL = 620
PAGER_WIDTH = 92
ROOMY_ZOOM = 1.25  # of chips that leave a row to spare
BARRED = "×"
OUTLINE = mix(RAISED, FAINT, 0.25)


def draw_chips(stage: Stage, box: Box, cells: Sequence[Cell], may_grow: bool) -> Box:
    """Draw the page of a list that has the lit entry, and return what is left below it."""
    rows = len(paging.in_rows(cells, _chip_width, box.w / ROOMY_ZOOM, GAP))
    is_roomy = (rows + 1) * (CHIP_HEIGHT + GAP) <= box.h
    zoom = ROOMY_ZOOM if may_grow and is_roomy else 1
    with stage.magnified(box, zoom) as room:
        rest = _draw(stage, room, cells, _chip_width, CHIP_HEIGHT, _chip)
    return box.cut_top((rest.y - room.y) * zoom)[1]


def draw_wheels(stage: Stage, box: Box, cells: Sequence[Cell]) -> Box:
    """Draw one row of wheels, and return the part of the box that is left below it."""
    row, rest = box.cut_top(WHEEL_HEIGHT, GAP)
    _draw(stage, row, cells, wheel_width, WHEEL_HEIGHT, _wheel)
    return rest


def draw_tabs(stage: Stage, box: Box, tabs: Sequence[Cell]) -> Box:
    """Draw the names of a piece's pages, and return what is left below them."""
    return _draw(stage, box, tabs, _tab_width, CHIP_HEIGHT, _tab)


def wheel_width(cell: Cell) -> float:
    """Return a wheel's width, in steps, so that it does not twitch as it turns."""
    label = lettering.width_of(_label(cell), "sans", SMALLEST)
    needed = max(label, lettering.width_of(cell.text, "bold", VALUE_SIZE)) + 2 * PADDING
    return min(-(-needed // (NARROWEST_WHEEL / 2)) * NARROWEST_WHEEL / 2, WIDEST_WHEEL)


def _draw(
    stage: Stage,
    box: Box,
    cells: Sequence[Cell],
    width_of: Callable[[Cell], float],
    height: float,
    draw: Callable[[Stage, Box, Cell], None],
) -> Box:
    most = max(int((box.h + GAP) // (height + GAP)), 1)
    width = box.w
    rows = paging.in_rows(cells, width_of, width, GAP)
    if len(rows) > most:
        width -= PAGER_WIDTH
        rows = paging.in_rows(cells, width_of, width, GAP)
        lit = next((n for n, row in enumerate(rows) if any(cell.focused for cell in row)), 0)
        page, count = lit // most, -(-len(rows) // most)
        pager = box.cut_right(PAGER_WIDTH - GAP)[1]._replace(h=most * (height + GAP) - GAP)
        stage.text(f"{page + 1}/{count}", pager, SMALLEST, FAINT, align="right")
        rows = rows[page * most :][:most] + [[]] * most
    for row in rows[:most]:
        line, box = box.cut_top(height, GAP)
        for cell in row:
            place, line = line.cut_left(min(width_of(cell), width), GAP)
            draw(stage, place, cell)
    return box


def _tab_width(tab: Cell) -> float:
    return lettering.width_of(tab.label, "bold", SMALLEST) + PADDING


def _tab(stage: Stage, box: Box, tab: Cell) -> None:
    name, line = box.cut_right(PADDING)[0].cut_bottom(4)
    stage.text(tab.label, name, SMALLEST, GOLD if tab.focused else FAINT, "bold", "left")
    stage.place(None, line, tint=GOLD if tab.focused else RAISED)


def _chip_width(cell: Cell) -> float:
    label = lettering.width_of(cell.label, "sans", LABEL_SIZE)
    tick = 0 if cell.ticked is None else TICK_WIDTH
    return max(tick + label + _value_width(cell) + 2 * PADDING, CHIP_HEIGHT * 1.2)


def _value_width(cell: Cell) -> float:
    return lettering.width_of(cell.text, "bold", LABEL_SIZE) + 12 if cell.text else 0


def _chip(stage: Stage, box: Box, cell: Cell) -> None:
    """Something to do is a solid tile. A piece that the scene does not show is a quiet outline."""
    is_quiet = cell.is_piece or cell.text == BARRED
    fill = GOLD if cell.focused else NIGHT if is_quiet else RAISED
    edge = OUTLINE if is_quiet and not cell.focused else None
    stage.plate(box, fill, edge, radius=box.h / 2 if cell.is_piece else 10)
    line = box.inset(PADDING, 0)
    if cell.ticked is not None:
        tick, line = line.cut_left(TICK_WIDTH)
        middle = tick.x + 14, tick.centre[1]
        stage.disc(middle, 16, NIGHT if cell.focused else FAINT)
        stage.disc(middle, 13, GOLD if cell.focused else RAISED)
        if cell.ticked:
            cursor.draw_tick(stage, middle, 15)
    label, value = line.cut_right(min(_value_width(cell), line.w * 0.7 if line.w > 600 else line.w))
    stage.text(cell.label, label, LABEL_SIZE, _ink(cell, FAINT if is_quiet else INK))
    stage.text(cell.text, value, LABEL_SIZE, _ink(cell, GOLD), "bold", "right")


def _wheel(stage: Stage, box: Box, cell: Cell) -> None:
    unlit = AMBER if cell.doubted else RAISED
    stage.plate(box, GOLD if cell.focused else unlit, GOLD if cell.doubted else None, radius=12)
    label, value = box.inset(PADDING, 1.5).cut_top(paging.LINE)
    stage.text(_label(cell), label, SMALLEST, _ink(cell, mix(FAINT, INK, 0.3)))
    stage.text(cell.text, value, VALUE_SIZE, _ink(cell, INK), "bold")


def _label(cell: Cell) -> str:
    return cell.label + "?" * cell.doubted + " ±10" * cell.by_tens


def _ink(cell: Cell, unlit: Colour) -> Colour:
    return NIGHT if cell.focused else unlit
