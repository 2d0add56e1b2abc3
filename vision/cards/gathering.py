"""Which corners belong to one card."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from vision.arrays import Floats
from vision.cards.corners import Corner
from vision.nets.crops import turning

LEAST_MERIT, PLAIN_MERIT = 0.4, 0.7
LEGIBLE = 0.9
SIZE_RANGE = 1.7  # the indices of one deck are of a size


@dataclass
class Gathered:
    corners: list[Corner]  # the best first

    @property
    def diagonal(self) -> tuple[Corner, Corner] | None:
        return next((pair for pair in combinations(self.corners, 2) if _opposite(*pair)), None)

    @property
    def middle(self) -> Floats:
        pair = self.diagonal
        places = [c.spot.centre for c in pair] if pair else [c.middle for c in self.corners]
        return np.asarray(np.mean(places, axis=0))

    @property
    def reach(self) -> float:
        """From its middle to an index, which is about two thirds of its width."""
        return math.dist(self.middle, self.corners[0].spot.centre)

    def encloses(self, corner: Corner) -> bool:
        """Whether that corner is about as near its middle as its own are, or nearer."""
        return math.dist(self.middle, corner.spot.centre) < 1.1 * self.reach

    def takes(self, corner: Corner) -> bool:
        """Whether that corner is another of this card's."""
        if corner.card == self.corners[0].card:
            return any(_mismatch(own, corner) < 0.8 for own in self.corners)
        # One that is hard to read, just where this card has a corner, is no card of its own.
        return corner.legibility < LEGIBLE and any(_mismatch(c, corner) < 0.3 for c in self.corners)


def gathered(corners: list[Corner]) -> list[Gathered]:
    cards: list[Gathered] = []
    for corner in _distinct(corners):
        if homes := [card for card in cards if card.takes(corner)]:
            min(homes, key=lambda card: math.dist(card.middle, corner.middle)).corners.append(
                corner
            )
            continue
        inside = any(card.encloses(corner) for card in cards)
        repeat = any(card.corners[0].card == corner.card for card in cards)
        if corner.merit > (PLAIN_MERIT if inside or repeat else LEAST_MERIT):
            cards.append(Gathered([corner]))
    return cards


def _distinct(corners: list[Corner]) -> list[Corner]:
    kept: list[Corner] = []
    for corner in sorted(corners, key=lambda corner: -corner.merit):
        spot = corner.spot
        in_proportion = not kept or 1 / SIZE_RANGE < spot.size / kept[0].spot.size < SIZE_RANGE
        apart = all(math.dist(spot.centre, k.spot.centre) > 0.35 * k.spot.size for k in kept)
        if in_proportion and apart:
            kept.append(corner)
    return kept


def _mismatch(a: Corner, b: Corner) -> float:
    """0 when they are square to each other and point to one middle; 1 when nothing ties them."""
    apart = math.dist(a.spot.centre, b.spot.centre)
    if abs(math.cos(a.spot.angle - b.spot.angle)) < 0.85 or apart > 13 * a.spot.size:
        return 1.0
    return math.dist(a.middle, b.middle) / apart


def _opposite(a: Corner, b: Corner) -> bool:
    across, down = (b.spot.centre - a.spot.centre) @ turning(a.spot.angle)
    return bool(math.cos(a.spot.angle - b.spot.angle) < 0 and abs(across) > 0.35 * down > 0)
