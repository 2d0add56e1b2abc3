"""The latest throw, large: its dice, and what they come to."""

from collections.abc import Mapping

from device.games.public import (
    BLACK,
    FAINT,
    GOLD,
    GREEN,
    INK,
    RED,
    Box,
    Colour,
    Stage,
    mix,
    smooth,
    thrown_die,
)
from device.screen import lettering, paging
from device.screen.dice import LIES_SECONDS, SMALLEST_DIE, TRAVELS_SECONDS, grid
from device.screen.paging import LINE, Paragraph
from engine.core.asks import Faces
from engine.core.dice import as_they_count
from engine.open_table.state import THROW, Result
from engine.open_table.views import Pending, Tabletop

TONES: dict[bool | None, Colour] = {True: GREEN, False: RED, None: GOLD}
UNCOUNTED: Colour = (174, 176, 192)
LEAST_WIDTH = 900
LEAST_HEIGHT = 264
TALLEST = 460
TOTAL_SIZE = 150
OUTCOME_SIZE = 72
LARGEST_PITCH = 250
LYING_DIE = 100
DIE_SHARE = 0.88  # of the distance from one die to the next


def draw(stage: Stage, box: Box, table: Tabletop, names: Mapping[str, str]) -> None:
    """Draw who threw what, then the dice beside their total and its outcome, and then why."""
    box = box.centred(box.w, min(box.h, TALLEST))
    stage.place(stage.spark, box.inset(-200, -160), 0.8, BLACK)
    stage.mark(THROW, box.inset(6))
    heading, rest = box.cut_top(44)
    middle, why = rest.cut_bottom(LINE if rest.h < 290 else 2 * LINE)
    # The verdict waits for thrown dice to reach their places.
    arrival = LIES_SECONDS + TRAVELS_SECONDS if stage.landed else 0.3
    just_thrown = any(event.dice for event in stage.events)
    told = smooth(stage.since_step, arrival - 0.3, arrival + 0.1) if just_thrown else 1
    stage.moving = stage.moving or told < 1
    if pending := table.pending:
        more = pending.next
        _heading(stage, heading, pending, names)
        tray, words = _side_by_side(middle, len(pending.dice), min(_width(more, OUTCOME_SIZE), 700))
        stage.text(more, words, OUTCOME_SIZE, GOLD, "title", halo=0.8)
        _draw_dice(stage, tray, pending.dice, (True,) * len(pending.dice), GOLD, told)
        return
    result = table.results[-1]
    tone = TONES[result.success]
    total_width = _width(figure(result.total), TOTAL_SIZE)
    outcome_width = min(_width(result.words, OUTCOME_SIZE), 440)
    tray, words = _side_by_side(middle, len(result.dice), total_width + outcome_width)
    total, outcome = words.cut_left(total_width)
    _heading(stage, heading, result, names)
    with stage.gliding("verdict", words), stage.moved(down=24 * (1 - told), alpha=told):
        stage.glow(total.centre, *((380, tone, 0.7) if result.critical else (200, tone, 0.2)))
        colour = INK if table.fresh else FAINT
        stage.text(
            figure(result.total), total.centred(total.w, 200), TOTAL_SIZE, colour, "title", halo=0.5
        )
        stage.text(result.words, outcome, OUTCOME_SIZE, tone, "title", halo=0.8)
        working = Paragraph(result.why.removesuffix("."), INK, "serif")
        paging.write(stage, [working], why, align="centre", halo=1)
    _draw_dice(stage, tray, result.dice, result.counted, tone, told, table.fresh)


def figure(total: int) -> str:
    """Return a total as it is shown."""
    return str(total).replace("-", "−")


def _heading(stage: Stage, box: Box, roll: Result | Pending, names: Mapping[str, str]) -> None:
    what = f"{roll.roll} on {names[roll.whom]}" if roll.whom in names else roll.roll
    title = " · ".join(filter(None, (names.get(roll.who), what)))
    paging.write(stage, [Paragraph(title, INK, "serif")], box, size=36, align="centre", halo=1)


def _width(words: str, size: int) -> float:
    return lettering.width_of(words, "title", size) + 36 if words else 0


def _side_by_side(box: Box, dice: int, words: float) -> tuple[Box, Box]:
    """Return a tray for so many dice and, of that width, the room for words, centred together."""
    words = min(words, box.w * 0.7)
    tray = min(dice * min(box.h, LARGEST_PITCH), box.w - words - 20)
    return box.centred(tray + 20 + words, box.h).cut_left(tray, 20)


def _draw_dice(
    stage: Stage,
    tray: Box,
    dice: Faces,
    counts: tuple[bool, ...],
    tone: Colour,
    told: float,
    fresh: bool = True,
) -> None:
    """Those of an earlier turn have lost their light, so that nobody takes them for this one's."""
    places = grid(stage, "dice", tray, len(dice), LARGEST_PITCH)
    if not places:
        return
    size = stage.ease("die size", places[0][1].w * DIE_SHARE)
    # They lie and travel small, or they would hide each other, and flicker as they pass.
    if stage.landed:
        arrival = LIES_SECONDS + TRAVELS_SECONDS
        grown = smooth(stage.since_step, arrival - 0.1, arrival + 0.5)
        size -= max(size - LYING_DIE, 0) * (1 - grown)
    for index, place in places:
        if counts[index] and fresh:
            stage.glow(place.centre, size * 1.35, tone, 0.6 * told)
    shown = as_they_count(dice)
    # The last come first, so that of two like dice it is the newer that is seen to land.
    for index, place in reversed(places):
        kind, face = shown[index]
        dimmed = 0 if counts[index] else told
        side = max(size * (1 - 0.26 * dimmed), min(size, SMALLEST_DIE))
        colour = mix(INK, UNCOUNTED, dimmed if fresh else 1)
        x, y = thrown_die(stage, ("die", index, kind, face), place.centre, side, kind, face, colour)
        if dimmed:  # struck through at its corners, clear of its figure
            for way in (-1, 1):
                ends = [(x + way * side * reach, y - way * side * reach) for reach in (0.26, 0.52)]
                stage.stroke(ends[0], ends[1], 5, RED, dimmed)
