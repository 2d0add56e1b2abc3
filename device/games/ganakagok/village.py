"""Ganakagok between rolls: the Village Record as a web, and the map."""

import math

from device.screen.painter import FAINT, GOLD, INK, PLATE, Box, Painter
from engine.ganakagok.views import Ice

THREAD = (150, 196, 226)
NODE_WIDTH, ROWS = 250, 5
MOST_LISTED = 7


def web(paint: Painter, box: Box, ice: Ice) -> None:
    slots = [
        slot
        for row in box.rows(ROWS, 22)
        for slot in row.columns(max(int(box.w // NODE_WIDTH), 2), 36)
    ]
    if (hidden := len(ice.villagers) - len(slots)) > 0:
        last = slots.pop()
        paint.plate(last)
        paint.text(f"and {hidden + 1} more", last.inset(8), 30, FAINT)
    placed = _placed(box, slots, ice)
    for a, b, strength in ice.ties:
        if a in placed and b in placed:
            paint.stroke(placed[a].centre, placed[b].centre, 1.5 + min(strength, 5), THREAD)
    for index, slot in placed.items():
        villager = ice.villagers[index]
        slot = slot if villager.played or villager.note else slot.inset(14, 12)
        edge = GOLD if villager.spotlit else THREAD if villager.played else None
        paint.plate(slot, PLATE, edge, radius=16 if villager.played else 40)
        name, note = slot.inset(12, 3).cut_top(slot.h - (34 if villager.note else 6))
        colour = GOLD if villager.spotlit else INK if villager.played else FAINT
        paint.text(
            "† " * villager.dead + villager.name,
            name,
            36 if villager.played else 31,
            colour,
            "title",
        )
        paint.text(villager.note, note, 23, FAINT)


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
