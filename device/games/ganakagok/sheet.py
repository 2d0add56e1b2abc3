"""One character's sheet, small enough to stand beside the dice."""

from dataclasses import dataclass

from device.games.public import FAINT, GOLD, INK, PLATE, Box, Colour, Stage
from device.screen import lettering
from device.screen.colours import LIT
from device.screen.pieces.blocks import TONES
from engine.core.pieces import Inventory, Item, Person, Piece, Pool
from engine.ganakagok import ids

SIZES = (34, 31, 28, 26, 24, 22, 20)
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
    wanted = HEADING + sum(_height(row, SIZES[0], box.w - 40) for row in rows)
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

    for size in SIZES:
        heights = [_height(row, size, rest.w) for row in rows]
        if sum(heights) <= rest.h:
            break
    squeeze = min(rest.h / max(sum(heights), 1), 1)
    for row, height in zip(rows, heights, strict=True):
        place, rest = rest.cut_top(height * squeeze)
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


def _height(row: _Row, size: int, width: float) -> float:
    return lettering.height_of(row.words, row.style, size, width - _figure_width(row)) + 2


def _figure_width(row: _Row) -> float:
    return 44 if row.figure else 0
