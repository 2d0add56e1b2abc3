"""The ring that lights a piece wherever a scene has marked it, and the ticks on chosen ones."""

from collections import Counter
from collections.abc import Sequence

from device.screen.box import Box, Point
from device.screen.colours import GOLD, NIGHT, WHITE, mix
from device.screen.stage import Stage
from device.table.buttons.face import Cell, Face
from engine.core.pieces import Item, Person, Piece, walk

GLIDE_SECONDS = 0.14
TICK_RADIUS = 24
LOW_ROW = 50
CORNER_ARM = 22
CORNER_THICKNESS = 4


def trail_to(lit: str, pieces: Sequence[Piece]) -> tuple[str, ...]:
    """Return the ids of the pieces that hold the lit one, from the outside in, and then its own."""
    for piece in pieces:
        if piece.id == lit:
            return (lit,)
        if inside := trail_to(lit, piece.parts):
            return piece.id, *inside
    return ()


def in_scene(stage: Stage, pieces: Sequence[Piece], face: Face) -> frozenset[Cell]:
    """Return the entries that the scene shows, so that the dock need not.

    They are the pieces, and any action that is a piece's only one and is named after it: by its
    name alone, as an item's use, or in words that several pieces share ("Kelp challenges…").
    """
    marked = {piece for piece, _ in stage.marks}
    entries = [cell for cell in face.items if cell.on and cell.on in marked]
    actions = [cell for cell in entries if not cell.is_piece]
    by_id = {piece.id: piece for piece in walk(pieces)} if actions else {}
    uses = Counter(cell.on for cell in actions)
    wordings = {
        cell: "" if isinstance(piece, Item) else cell.label.replace(piece.title, "")
        for cell in actions
        if uses[cell.on] == 1 and (piece := by_id.get(cell.on)) and piece.title in cell.label
    }
    shared = Counter(
        words for cell, words in wordings.items() if isinstance(by_id[cell.on], Person)
    )
    named = (cell for cell, words in wordings.items() if not words or shared[words] > 1)
    return frozenset((*named, *(cell for cell in entries if cell.is_piece)))


def draw(stage: Stage, face: Face, shown: frozenset[Cell]) -> None:
    """Ring the lit piece or, if that is not drawn, the innermost that holds it and is.

    `shown` is from `in_scene`. Unless one of those is lit, its corners only point.
    """
    places = {piece: box for piece, box in stage.marks if box}
    for cell in face.items:
        if cell in shown and not (cell.is_piece or cell.focused) and (box := places.get(cell.on)):
            _flag(stage, box)
    if lit := next(filter(None, map(places.get, reversed(stage.trail))), None):
        _ring(stage, lit, bold=any(cell.focused for cell in shown))
    for box in filter(None, map(places.get, face.chosen)):
        draw_tick(stage, (box.x + TICK_RADIUS, box.y + TICK_RADIUS), TICK_RADIUS)


def draw_tick(stage: Stage, centre: Point, radius: float) -> None:
    """Draw a tick on a gold disc."""
    x, y = centre
    stage.disc(centre, radius + 3, NIGHT)
    stage.disc(centre, radius, GOLD)
    low = x - radius * 0.14, y + radius * 0.42
    stage.stroke((x - radius * 0.55, y), low, radius * 0.22, NIGHT)
    stage.stroke(low, (x + radius * 0.55, y - radius * 0.42), radius * 0.22, NIGHT)


def _flag(stage: Stage, box: Box) -> None:
    """Say that a piece can be used now: by a tab beside a row, or else a dot under a figure."""
    x, y = box.centre
    if box.w > 3 * box.h:
        stage.plate(Box.around((box.x - 8, y), 6, 24), GOLD, radius=3)
    else:
        stage.disc((x, box.y + box.h + 6), 5, GOLD)


def _ring(stage: Stage, box: Box, bold: bool) -> None:
    sides = (
        stage.ease(("vigil/cursor", side), length, seconds=GLIDE_SECONDS)
        for side, length in enumerate(box.inset(-6))
    )
    ring = Box(*sides)
    if not bold:
        _corners(stage, ring)
        return
    light = mix(GOLD, WHITE, 0.2)
    if box.h < LOW_ROW:  # a thicker ring would cover the words above and below
        stage.plate(ring.inset(0, 1), GOLD, light, radius=12, alpha=0, edge_width=4)
        return
    stage.plate(ring.inset(-4), NIGHT, NIGHT, radius=20, alpha=0, edge_width=4)
    stage.plate(ring.inset(-1), GOLD, light, radius=17, alpha=0, edge_width=6)


def _corners(stage: Stage, box: Box) -> None:
    arm = min(CORNER_ARM, box.h / 4)
    for across, down in ((arm, CORNER_THICKNESS), (CORNER_THICKNESS, arm)):
        for x in (box.x, box.x + box.w - across):
            for y in (box.y, box.y + box.h - down):
                stage.place(None, Box(x, y, across, down), tint=GOLD)
