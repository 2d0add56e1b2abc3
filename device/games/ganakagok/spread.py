"""The risk dice in their four groups, and who would narrate."""

import math

from device.screen import props
from device.screen.painter import FAINT, GOLD, GREEN, INK, RED, Box, Painter
from engine.ganakagok.dice import GROUPS
from engine.ganakagok.views import Spread

COLOURS = (GREEN, INK, (176, 186, 214), RED)
NARROWEST_COLUMNS = 640  # in less room, the groups lie in rows
LARGEST_DIE = 120


def draw_spread(paint: Painter, box: Box, spread: Spread) -> None:
    """Draw the groups. A die that is pipped glides from one to the next."""
    in_columns = box.w >= NARROWEST_COLUMNS
    groups, verdict = box.cut_bottom(124 if in_columns else 156, 10)
    trays = groups.columns(len(GROUPS), 14) if in_columns else groups.rows(len(GROUPS), 6)
    floors = []
    for name, faces, tray, colour in zip(GROUPS, spread.groups, trays, COLOURS, strict=True):
        if in_columns:
            heading, floor = tray.cut_top(64, 10)
            paint.plate(heading)
        else:
            paint.plate(tray)
            heading, floor = tray.inset(4).cut_left(190)
        size = 42 if in_columns else 30
        paint.text(f"{name} {len(faces)}", heading.inset(8, 2), size, colour, "title")
        floors.append(floor)

    pitch = _pitch(floors[0], max(len(faces) for faces in spread.groups))
    across = max(int(floors[0].w / pitch + 0.01), 1)
    number = 0
    for faces, floor, colour in zip(spread.groups, floors, COLOURS, strict=True):
        if not in_columns:
            floor = floor.centred(floor.w, math.ceil(len(faces) / across) * pitch)
        for nth, face in enumerate(faces):
            row, column = divmod(nth, across)
            in_row = min(len(faces) - row * across, across)
            x = paint.glide(("x", number), floor.centre[0] + (column - (in_row - 1) / 2) * pitch)
            y = paint.glide(("y", number), floor.y + (row + 0.5) * pitch)
            paint.plate(Box(x, y, 0, 0).centred(pitch * 0.94, pitch * 0.94), radius=pitch / 6)
            props.d6(paint, (x, y), pitch * 0.86, face, colour)
            number += 1

    paint.plate(verdict)
    who, detail = verdict.inset(14, 4).cut_top(58)
    paint.text(spread.verdict, who, 52 if in_columns else 42, GOLD, "title")
    paint.text(spread.detail, detail, 31, FAINT)


def _pitch(floor: Box, count: int) -> float:
    """Return the most room that each of so many dice can have."""
    count = max(count, 2)
    fits = (min(floor.w / n, floor.h / math.ceil(count / n)) for n in range(1, count + 1))
    return min(max(fits), LARGEST_DIE)
