"""Harm, as a ladder or as a row of boxes."""

from device.games.godeater.colours import BLOOD, EMPTY
from device.screen.painter import FAINT, GOLD, INK, NIGHT, Box, Painter, mix
from engine.godeater.ladder import RUNGS, Harm
from engine.godeater.state import Character

Climb = tuple[int, int]  # the box that a hit starts at, and the one that it ends in


def draw_boxes(paint: Painter, box: Box, harm: Harm, climb: Climb | None = None) -> None:
    """Draw the four boxes in a row, with an edge on the one that a hit would mark."""
    for level, slot in enumerate(box.columns(len(RUNGS), 5), 1):
        marked = level in harm
        coming = climb is not None and level == climb[1]
        paint.plate(slot, BLOOD if marked else EMPTY, GOLD if coming else None, radius=8)
        paint.text("×" if marked else str(level), slot, 32, INK if marked else FAINT, "bold")


def draw_ladder(paint: Painter, box: Box, character: Character, climb: Climb | None) -> None:
    """Draw the named rungs, and a hit climbing past those that are marked."""
    rungs = box.inset(10, 0).rows(len(RUNGS), 5)[::-1]
    for x in (box.x + 4, box.x + box.w - 4):
        paint.stroke((x, box.y), (x, box.y + box.h), 5, mix(EMPTY, FAINT, 0.3))
    for level, (words, rung) in enumerate(zip(RUNGS, rungs, strict=True), 1):
        marked = level in character.harm
        colour = INK if marked else FAINT
        bloodied = paint.glide((character.id, level), 1 if marked else 0)
        paint.plate(rung, mix(EMPTY, BLOOD, bloodied), radius=6)
        number, label = rung.inset(6, 0).cut_left(28, 4)
        paint.text("×" if marked else str(level), number, 30, colour, "bold")
        label, _ = label.cut_right(22)
        paint.text(words, label, 27, colour, "bold" if marked else "sans", "left")
    if climb:
        start, end = (rungs[level - 1] for level in climb)
        y = paint.glide(("hit", character.id, climb), end.y, start=start.y + start.h, seconds=0.8)
        x = end.x + end.w
        paint.stroke((x - 4, start.centre[1]), (x - 4, y + end.h / 2), 6, GOLD)
        paint.polygon([(x + 10, y), (x - 24, y + end.h / 2), (x + 10, y + end.h)], GOLD)
        paint.disc((x - 2, y + end.h / 2), 4, NIGHT)
