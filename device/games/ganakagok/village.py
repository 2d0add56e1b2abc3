"""The Village Record, as people on the ice and the threads between them, and the map."""

import itertools
import math
import zlib
from typing import NamedTuple

from device.games.ganakagok.figures import ASPECT, draw_figure
from device.games.public import GOLD, INK, NIGHT, Align, Box, Colour, Point, Stage, mix
from device.screen import lettering
from engine.ganakagok.views import Figure, Ice

THREAD = (150, 196, 226)
LABELLED = ((255, 190, 150), (160, 224, 190), (206, 186, 255), (255, 176, 206), (232, 222, 150))
SMALLEST_PLOT = (170, 74)
UPRIGHT_HEIGHT = 150  # in a lower plot, the name stands beside the figure
LABEL_SIZE = 25
NOTE_SIZE = 25
WIDEST_LABEL = 240
MOST_LISTED = 7


class _Plot(NamedTuple):
    """Where one person stands, and where their name and note go."""

    figure: Box
    words: Box
    upright: bool

    @property
    def body(self) -> Box:
        """The part of the figure that no label may cover."""
        return self.figure.inset(self.figure.w * 0.18, 0)

    @property
    def hands(self) -> Point:
        """Where their threads end."""
        return self.figure.centre[0], self.figure.y + self.figure.h * 0.58


def draw_village(stage: Stage, box: Box, ice: Ice) -> None:
    """Draw the people, and the ties between them, each labelled in a colour of its own."""
    slots = _slots(box, len(ice.villagers))
    unseen = len(ice.villagers) - len(slots)
    if unseen > 0:  # the count takes one more person's place
        stage.text(f"and {unseen + 1} more", slots.pop().inset(8), 30, INK, "serif", halo=1)
    plots = {
        index: _plot(slot, ice.villagers[index]) for index, slot in _placed(box, slots, ice).items()
    }
    ties = [
        (a, b, strength, label)
        for (a, b, strength), label in zip(ice.ties, ice.tie_labels, strict=True)
        if a in plots and b in plots
    ]
    for a, b, strength, label in ties:
        ends = plots[a].hands, plots[b].hands
        width = 1 + min(strength, 5) * 0.8
        stage.stroke(*ends, width + 7, _colour(label), 0.1, add=True)
        stage.stroke(*ends, width, _colour(label), 0.62)
    for index, plot in plots.items():
        feet = plot.figure.centre[0], plot.figure.y + plot.figure.h
        draw_figure(stage, feet, plot.figure.h, ice.villagers[index])

    taken = [part for plot in plots.values() for part in (plot.body, plot.words)]
    notes = {index: [ice.villagers[index].note] for index in plots}
    for a, b, _, label in ties:
        if not label:
            continue
        if tag := _room_on_line(plots[a].hands, plots[b].hands, label, taken):
            taken.append(tag)
            stage.plate(tag, mix(NIGHT, _colour(label), 0.12), radius=16)
            stage.text(label, tag, LABEL_SIZE, _colour(label), "bold")
        else:  # the line has no room, so the later of the two says it
            other = lettering.shortened(ice.villagers[min(a, b)].name, 12)
            notes[max(a, b)].append(f"{other}: {label}")
    for index, plot in plots.items():
        _name(stage, plot, ice.villagers[index], " · ".join(filter(None, notes[index])))


def _name(stage: Stage, plot: _Plot, person: Figure, note: str) -> None:
    colour = GOLD if person.spotlit else INK
    name = lettering.shortened(f"† {person.name}" if person.dead else person.name)
    above, below = plot.words.cut_top(min(plot.words.h * 0.56, 46))
    size = 38 if person.played else 32
    align: Align = "centre" if plot.upright else "left"
    # Threads and the dawn pass behind the words.
    width = min(lettering.width_of(name, "title", size), above.w)
    written = above.centred(width, above.h) if plot.upright else above._replace(w=width)
    stage.place(stage.spark, written.inset(-width * 0.6, -above.h * 0.7), 0.7, NIGHT)
    if note:
        width = min(lettering.width_of(note, "sans", NOTE_SIZE) * 1.08, below.w)
        backing = below.centred(width, below.h) if plot.upright else below._replace(w=width)
        stage.plate(backing.inset(-7, 0), NIGHT, radius=12, alpha=0.74)
    stage.text(name, above, size, colour, "title", align, halo=1)
    stage.text(note, below, NOTE_SIZE, INK, align=align, top=True)


def _plot(slot: Box, person: Figure) -> _Plot:
    stature = 1 if person.played else 0.82
    if slot.h >= UPRIGHT_HEIGHT:
        above, words = slot.centred(min(slot.w - 8, 250), min(slot.h, 330)).cut_bottom(72)
        height = above.h * stature
        width = height * ASPECT
        figure = Box(above.centre[0] - width / 2, words.y - height, width, height)
        return _Plot(figure, words, upright=True)
    figure, words = slot.centred(min(slot.w - 6, 300), slot.h - 6).cut_left(slot.h * 0.56, 2)
    figure = figure.cut_bottom(figure.h * stature)[1]
    return _Plot(figure, words.centred(words.w, min(words.h, 84)), upright=False)


def _slots(box: Box, count: int) -> list[Box]:
    """Return the roomiest plots that hold everyone, or as many of the smallest as there can be."""
    most_columns = max(int(box.w // SMALLEST_PLOT[0]), 1)
    most_rows = max(int(box.h // SMALLEST_PLOT[1]), 1)
    rows = max(math.ceil(count / most_columns), 2 if count > 2 else 1)
    rows = min(rows, most_rows)
    columns = min(max(math.ceil(count / rows) + 1, 2), most_columns)
    # Where there is room, every other row is one short, so that nobody stands in a file.
    staggered = rows * columns - rows // 2 >= count
    slots = []
    for number, row in enumerate(box.rows(rows, 4)):
        in_row = columns - 1 if staggered and number % 2 else columns
        slots += row.columns(in_row, 0, box.w / columns)
    return slots


def _placed(box: Box, slots: list[Box], ice: Ice) -> dict[int, Box]:
    """The players on a ring, and everyone else as near as may be to someone they are tied to."""
    placed: dict[int, Box] = {}
    players = max(sum(villager.played for villager in ice.villagers), 1)
    for index, villager in enumerate(ice.villagers[: len(slots)]):
        angle = math.tau * (index / players - 0.5)
        x = box.centre[0] + math.cos(angle) * box.w * 0.22
        y = box.centre[1] + math.sin(angle) * box.h * 0.26
        others = (b if a == index else a for a, b, _ in ice.ties if index in (a, b))
        friend = next((placed[other] for other in others if other in placed), None)
        if friend and not villager.played:
            x, y = friend.centre
            x += (x - box.centre[0]) * 0.5
        placed[index] = min(slots, key=lambda slot: math.dist(slot.centre, (x, y)))
        slots.remove(placed[index])
    return placed


def _colour(label: str) -> Colour:
    return LABELLED[zlib.crc32(label.encode()) % len(LABELLED)] if label else THREAD


def _room_on_line(a: Point, b: Point, label: str, taken: list[Box]) -> Box | None:
    """Return a free place for a label on the line between two people, as near its middle as any."""
    width = lettering.width_of(label, "bold", LABEL_SIZE) * 1.08 + 20
    steps = sorted(range(3, 22), key=lambda step: abs(step - 12))
    for nudge, step in itertools.product((0, -0.45, 0.45), steps):
        share = step / 24
        x = a[0] + (b[0] - a[0]) * share + nudge * width
        tag = Box.around((x, a[1] + (b[1] - a[1]) * share), width, 32)
        if width < WIDEST_LABEL and not any(tag.overlaps(other) for other in taken):
            return tag
    return None


def draw_map(stage: Stage, box: Box, ice: Ice) -> None:
    """Draw the places as peaks along a trail, and below them the situations as beacons."""
    entries = [(name, True) for name in ice.places] + [(name, False) for name in ice.situations]
    if not entries:
        return
    if len(entries) > MOST_LISTED:
        entries[MOST_LISTED - 1 :] = [(f"and {len(entries) - MOST_LISTED + 1} more", False)]
    box = box.centred(box.w, min(box.h, 76 * len(entries)))
    stage.place(stage.spark, box.inset(-140, -120), 0.8, NIGHT)
    last = None
    for number, row in enumerate(box.rows(len(entries), 2)):
        name, is_place = entries[number]
        mark, words = row.cut_left(68, 8)
        x, y = mark.centre
        if is_place:
            x += 10 if number % 2 else -10
            if last:
                stage.stroke(last, (x, y), 2, THREAD, 0.5)
            stage.polygon([(x - 22, y + 16), (x - 3, y - 22), (x + 22, y + 16)], (70, 120, 164))
            stage.polygon([(x - 22, y + 16), (x - 3, y - 22), (x + 2, y + 16)], (206, 232, 246))
            last = x, y
        else:
            stage.glow((x, y), 46, GOLD, 0.6)
            stage.polygon([(x - 9, y), (x, y - 16), (x + 9, y), (x, y + 16)], GOLD)
        stage.text(name, words, 31, INK if is_place else GOLD, "serif", "left", halo=1)
