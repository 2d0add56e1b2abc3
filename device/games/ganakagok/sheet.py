"""One character's sheet, small enough to stand beside the dice."""

from dataclasses import dataclass

from device.games.public import FAINT, GOLD, INK, PLATE, Box, Colour, Stage
from device.screen import lettering
from device.screen.colours import LIT
from device.screen.pieces.blocks import TONES
from engine.core.pieces import Inventory, Item, Person, Piece, Pool
from engine.ganakagok import ids

SIZES = (34, 31, 28, 26, 24, 22, 20)
SMALLEST_IN_ONE_COLUMN = 28
TWO_COLUMNS = 560  # the least width that they need
COLUMN_GAP = 30
HEADING = 150  # the name, the attributes and the margins
HOPE_AND_FEAR = (1, 2)  # among the characteristics


@dataclass(frozen=True)
class _Row:
    id: str
    words: str
    figure: str
    colour: Colour
    style: str = "sans"


def draw_sheet(stage: Stage, box: Box, person: Person, pointed_at: str) -> None:
    """Draw the attributes, the Gifts and Burdens, and the hope and the fear."""
    rows = _rows(person)
    wanted = HEADING + _total_height(rows, SIZES[0], box.w - 40)
    box = box.centred(box.w, min(box.h, wanted))
    stage.plate(box, PLATE, radius=22, alpha=0.86)
    stage.place(stage.spark, Box.around((box.centre[0], box.y), box.w * 1.2, 8), 1, GOLD, add=True)
    name, rest = box.inset(20, 8).cut_top(52)
    stage.text(person.title, name, 42, GOLD, "title")
    scores = [pool for pool in _part(person, "attributes") if isinstance(pool, Pool)]
    attributes, rest = rest.cut_top(68, 4)
    for pool, place in zip(scores, attributes.columns(len(scores)), strict=True):
        label, figure = place.cut_top(29)
        stage.text(pool.title, label, 24, FAINT)
        stage.text(str(pool.value), figure, 34, INK, "title")

    columns = [rows]
    if rest.w >= TWO_COLUMNS and _largest_size(columns, rest) < SMALLEST_IN_ONE_COLUMN:
        columns = _halved(rows, rest.w / 2)
    places = rest.columns(len(columns), COLUMN_GAP)
    size = _largest_size(columns, places[0])
    for column, place in zip(columns, places, strict=True):
        _draw_rows(stage, place, column, size, pointed_at)


def _largest_size(columns: list[list[_Row]], box: Box) -> int:
    """Return the largest type at which each column would fit in the box, or else the smallest."""
    for size in SIZES:
        if all(_total_height(rows, size, box.w) <= box.h for rows in columns):
            return size
    return SIZES[-1]


def _halved(rows: list[_Row], width: float) -> list[list[_Row]]:
    """Return the rows in two columns that are as nearly level as can be."""

    def tallest(columns: list[list[_Row]]) -> float:
        return max(_total_height(column, SMALLEST_IN_ONE_COLUMN, width) for column in columns)

    return min(([rows[:n], rows[n:]] for n in range(len(rows), -1, -1)), key=tallest)


def _draw_rows(stage: Stage, box: Box, rows: list[_Row], size: int, pointed_at: str) -> None:
    squeeze = min(box.h / max(_total_height(rows, size, box.w), 1), 1)
    for row in rows:
        place, box = box.cut_top(_height(row, size, box.w) * squeeze)
        if row.id == pointed_at:
            stage.plate(place.inset(-10, 0), LIT, radius=8)
        words, figure = place.cut_right(_figure_width(row))
        stage.text(row.words, words, size, row.colour, row.style, "left")
        stage.text(row.figure, figure, size, row.colour, "bold", "right")


def _rows(person: Person) -> list[_Row]:
    rows = [
        _Row(pool.id, pool.title, str(pool.value), GOLD, "bold")
        for pool in person.parts
        if isinstance(pool, Pool)
    ]
    rows += [
        _Row(item.id, item.title, str(item.amount), TONES[item.tone])
        for item in (*_part(person, "gifts"), *_part(person, "burdens"))
        if isinstance(item, Item)
    ]
    rows += [
        _Row(item.id, f"{item.title}: {item.detail}", "", FAINT, "serif")
        for item in _part(person, "characteristics")
        if item.detail and item.id in (ids.characteristic(person.id, n) for n in HOPE_AND_FEAR)
    ]
    return rows


def _part(person: Person, name: str) -> tuple[Piece, ...]:
    wanted = ids.part(person.id, name)
    lists = (part for part in person.parts if isinstance(part, Inventory))
    return next((part.parts for part in lists if part.id == wanted), ())


def _total_height(rows: list[_Row], size: int, width: float) -> float:
    return sum(_height(row, size, width) for row in rows)


def _height(row: _Row, size: int, width: float) -> float:
    return lettering.height_of(row.words, row.style, size, width - _figure_width(row)) + 2


def _figure_width(row: _Row) -> float:
    return 44 if row.figure else 0
