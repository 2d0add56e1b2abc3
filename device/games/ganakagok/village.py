"""Ganakagok between rolls: the Village Record as a web, and the map."""

import math
import zlib

from device.screen import lettering
from device.screen.painter import FAINT, GOLD, INK, NIGHT, PLATE, Box, Colour, Painter
from engine.ganakagok.views import Figure, Ice

THREAD = (150, 196, 226)
LABELLED = ((255, 190, 150), (160, 224, 190), (206, 186, 255), (255, 176, 206), (232, 222, 150))
NODE_WIDTH = 225
ROWS = 5
LABEL_SIZE = 24
MOST_LISTED = 7


def web(paint: Painter, box: Box, ice: Ice) -> None:
    """Draw the people, and the ties between them, each labelled in a colour of its own."""
    slots = [
        slot
        for row in box.rows(ROWS, 32)
        for slot in row.columns(max(int(box.w // NODE_WIDTH), 2), 26)
    ]
    if (hidden := len(ice.villagers) - len(slots)) > 0:
        last = slots.pop()
        paint.plate(last)
        paint.text(f"and {hidden + 1} more", last.inset(8), 30, FAINT)
    placed = _placed(box, slots, ice)
    ties = [
        (a, b, strength, label)
        for (a, b, strength), label in zip(ice.ties, ice.tie_labels, strict=True)
        if a in placed and b in placed
    ]
    for a, b, strength, label in ties:
        paint.stroke(placed[a].centre, placed[b].centre, 1.5 + min(strength, 5), _colour(label))
    taken = list(placed.values())
    notes = {index: [ice.villagers[index].note] for index in placed}
    for a, b, _, label in ties:
        if not label:
            continue
        if tag := _room_on_line(placed[a], placed[b], label, taken):
            taken.append(tag)
            paint.plate(tag, _colour(label), radius=14)
            paint.text(label, tag, LABEL_SIZE, NIGHT, "bold")
        else:  # the line is hidden, so the later of the two says it
            notes[max(a, b)].append(
                f"{lettering.shortened(ice.villagers[min(a, b)].name, 12)}: {label}"
            )
    for index, slot in placed.items():
        _villager(paint, slot, ice.villagers[index], " · ".join(filter(None, notes[index])))


def _villager(paint: Painter, slot: Box, villager: Figure, note: str) -> None:
    present = villager.played and not villager.away
    if not (villager.played or note):
        slot = slot.inset(14, 8)
    edge = THREAD if present else None
    colour = INK if present else FAINT
    if villager.spotlit:
        edge = GOLD
        colour = GOLD
    paint.plate(slot, PLATE, edge, radius=16 if villager.played else 30)
    above, below = slot.inset(12, 2).cut_bottom(29 if note else 0)
    name = f"† {villager.name}" if villager.dead else villager.name
    paint.text(lettering.shortened(name), above, 34 if villager.played else 31, colour, "title")
    paint.text(note, below, 23, FAINT)


def _colour(label: str) -> Colour:
    return LABELLED[zlib.crc32(label.encode()) % len(LABELLED)] if label else THREAD


def _room_on_line(a: Box, b: Box, label: str, taken: list[Box]) -> Box | None:
    """Return a free place for a label on the line between two people, as near its middle as any."""
    width = lettering.width_of(label, "bold", LABEL_SIZE) * 1.08 + 20
    (x, y), (far_x, far_y) = a.centre, b.centre
    for step in sorted(range(3, 22), key=lambda step: abs(step - 12)):
        share = step / 24
        tag = Box(x + (far_x - x) * share, y + (far_y - y) * share, 0, 0).centred(width, 30)
        if width < NODE_WIDTH and not any(tag.overlaps(other) for other in taken):
            return tag
    return None


def chart(paint: Painter, box: Box, ice: Ice) -> None:
    """The places as stops along a trail, and below them the situations."""
    entries = [(name, True) for name in ice.places] + [(name, False) for name in ice.situations]
    if len(entries) > MOST_LISTED:
        entries[MOST_LISTED - 1 :] = [(f"and {len(entries) - MOST_LISTED + 1} more", False)]
    paint.plate(box._replace(h=min(box.h, 24 + 70 * len(entries))))
    last = None
    for n, ((name, is_place), row) in enumerate(
        zip(entries, box.inset(16, 12).rows(len(entries), 2, 68), strict=True)
    ):
        mark, words = row.cut_left(64, 8)
        x, y = mark.centre[0] + (12 if n % 2 else -12) * is_place, mark.centre[1]
        if is_place:
            paint.stroke(last or (x, y), (x, y), 2, THREAD)
            paint.polygon([(x - 16, y + 12), (x, y - 18), (x + 16, y + 12)], THREAD)
            last = x, y
        else:
            paint.polygon([(x - 12, y), (x, y - 16), (x + 12, y), (x, y + 16)], GOLD)
        paint.text(name, words, 30, INK if is_place else GOLD, "serif", "left")


def _placed(box: Box, slots: list[Box], ice: Ice) -> dict[int, Box]:
    """The players on a ring, and everyone else as near as may be to someone they are tied to."""
    placed: dict[int, Box] = {}
    players = sum(villager.played for villager in ice.villagers)
    for index, villager in enumerate(ice.villagers[: len(slots)]):
        angle = 2 * math.pi * (index / players - 0.5)
        x, y = (
            box.centre[0] + math.cos(angle) * box.w * 0.22,
            box.centre[1] + math.sin(angle) * box.h * 0.26,
        )
        friends = [
            placed[a + b - index]
            for a, b, _ in ice.ties
            if index in (a, b) and a + b - index in placed
        ]
        if friends and not villager.played:
            x, y = (
                2 * near - middle
                for near, middle in zip(friends[0].centre, box.centre, strict=True)
            )
        placed[index] = min(slots, key=lambda slot: math.dist(slot.centre, (x, y)))
        slots.remove(placed[index])
    return placed
