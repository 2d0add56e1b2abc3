"""The latest throw, large: its dice, and what they come to."""

import math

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
from device.screen.dice import LIES_SECONDS, TRAVELS_SECONDS
from engine.core.asks import Faces
from engine.core.lists import counted
from engine.open_table import events
from engine.open_table.views import Tabletop

TONES: dict[bool | None, Colour] = {True: GREEN, False: RED, None: GOLD}
UNCOUNTED: Colour = (150, 152, 170)
LARGEST_DIE = 290
LYING_DIE = 100
PITCH = 1.24  # from one die to the next, in sizes of a die


def draw(stage: Stage, box: Box, table: Tabletop, names: dict[str, str]) -> None:
    """Draw the dice and their verdict: side by side in a wide box, or else one over the other."""
    dice = table.unfinished.dice if table.unfinished else table.results[-1].dice
    if box.w > box.h * 1.5:
        width = min(box.w * 0.56, max(len(dice), 1.3) * LARGEST_DIE * PITCH)
        pair = box.centred(min(box.w, width + 640), min(box.h, 620))
        tray, words = pair.cut_left(width, 20)
    else:
        tray, words = box.cut_top(box.h * 0.44)
    # The verdict waits for thrown dice to reach their places.
    arrival = LIES_SECONDS + TRAVELS_SECONDS if stage.landed else 0.3
    just_thrown = any(event.kind == events.THROWN.key for event in stage.events)
    told = smooth(stage.since_step, arrival - 0.3, arrival + 0.1) if just_thrown else 1
    stage.moving = stage.moving or told < 1
    stage.place(stage.spark, words.inset(-260, -200), 0.8, BLACK)
    if table.unfinished:
        more = counted(table.unfinished.needs, "more die", "more dice")
        stage.text(f"Throw {more}", words.inset(20), 104, GOLD, "title", halo=0.8)
        _draw_dice(stage, tray, dice, (True,) * len(dice), GOLD, told)
        return
    result = table.results[-1]
    tone = TONES[result.success] if table.fresh else FAINT
    thrower = names.get(result.who)
    with stage.gliding("verdict", words), stage.moved(down=24 * (1 - told), alpha=told):
        heading, rest = words.cut_top(words.h * 0.13)
        total, rest = rest.cut_top(rest.h * (0.58 if result.words else 0.8))
        outcome, why = rest.cut_top(rest.h * 0.58 if result.words else 0)
        title = f"{thrower} · {result.roll}" if thrower else result.roll
        stage.text(title, heading, 48, INK, "serif", halo=0.8)
        stage.glow(total.centre, total.h * 1.1, tone, 0.2)
        figure = str(result.total).replace("-", "−")
        stage.text(figure, total, 320, INK if table.fresh else FAINT, "title", halo=0.4)
        stage.text(result.words, outcome, 104, tone, "title", halo=0.8)
        stage.text(result.why, why, 40, INK, "serif", halo=0.8)
    _draw_dice(stage, tray, dice, result.counted, tone, told)


def _draw_dice(
    stage: Stage, tray: Box, dice: Faces, counts: tuple[bool, ...], tone: Colour, told: float
) -> None:
    def pitch_with(rows: int) -> float:
        return min(tray.w / math.ceil(len(dice) / rows), tray.h / rows, LARGEST_DIE * PITCH)

    rows = max(range(1, len(dice) + 1), key=pitch_with)
    pitch = pitch_with(rows)
    across = math.ceil(len(dice) / rows)
    centres = [
        place.centre
        for number, row in enumerate(tray.centred(tray.w, pitch * rows).rows(rows))
        for place in row.columns(min(across, len(dice) - number * across), 0, pitch)
    ]
    size = stage.ease("die size", pitch / PITCH)
    # They lie and travel small, or they would hide each other, and flicker as they pass.
    if stage.landed:
        arrival = LIES_SECONDS + TRAVELS_SECONDS
        grown = smooth(stage.since_step, arrival - 0.1, arrival + 0.5)
        size -= max(size - LYING_DIE, 0) * (1 - grown)
    for centre, does_count in zip(centres, counts, strict=True):
        if does_count:
            stage.glow(centre, size * 1.35, tone, 0.6 * told)
    # The last come first, so that of two like dice it is the newer that is seen to land.
    for index in reversed(range(len(dice))):
        kind, face = dice[index]
        dimmed = 0 if counts[index] else told
        colour = mix(INK, UNCOUNTED, dimmed)
        key = "die", index, kind, face
        thrown_die(stage, key, centres[index], size * (1 - 0.26 * dimmed), kind, face, colour)
