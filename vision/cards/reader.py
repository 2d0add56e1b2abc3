"""Gathers corners into cards, and decides which of them to trust."""

import math
import statistics
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Image
from vision.cards import inputs
from vision.cards.corners import Corner, look
from vision.cards.inputs import BACK, BACKS, COVERED, INDEX, NOTHING, ON_TOP, RANKS, SUITS
from vision.nets.crops import turning
from vision.nets.finder import Spot, find
from vision.nets.network import WEIGHTS, Network, log_chances
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

# From the small indices of French decks to jumbo ones, and then a card's back.
SIZES_MM = (12.0, 24.0, 63 * inputs.BACK_SHARE)
SURE, PLAIN = 0.9, 0.99
LEAST_MERIT, LEAST_BACK_MERIT, PLAIN_MERIT = 0.4, 0.5, 0.7
BACK_REACHES = 1.7
SEARCH_PX = 1_200_000  # an index is far smaller than its card
SIZE_RANGE = 1.9


@dataclass(frozen=True)
class CardReading:
    """`card` is a rank and a suit, such as "10H", or "back". `x` and `y` are its middle."""

    card: str
    sure: bool
    x: float
    y: float
    covered: bool = False  # another card lies over part of it
    zone: str | None = None


class CardReader:
    """Not safe to share between threads."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._index = (Network(f"card-{n}", weights) for n in ("finder", "index"))

    def read(self, image: Image, rig: Rig | None = None) -> list[CardReading]:
        """One reading for each card, from left to right."""
        picture = Pyramid(image)
        corners = self._corners(picture, rig)
        cards = _gathered(_distinct([c for c in corners if c.kind == INDEX]))
        readings = [_reading(card) for card in cards]
        for index, card in enumerate(cards):
            if any(_overlap(card, other) for other in cards if other is not card):
                readings[index] = replace(readings[index], covered=self._covered(picture, card))
        return sorted(readings + _backs(corners, cards), key=lambda card: (card.x, card.y))

    def _corners(self, picture: Pyramid, rig: Rig | None) -> list[Corner]:
        sizes = rig.pixels(*SIZES_MM) if rig else []
        glanced = look(self._index, picture, find(self._finder, picture, sizes, SEARCH_PX))
        glanced = [corner for corner in glanced if corner.kinds[NOTHING] < 0.95]
        unclear = [corner.spot for corner in glanced if corner.legibility < PLAIN]
        return [c for c in glanced if c.legibility >= PLAIN] + look(self._index, picture, unclear)

    def _covered(self, picture: Pyramid, card: list[Corner]) -> bool:
        if not (pair := _opposite_pair(card)):
            return True
        span = math.dist(*(corner.spot.centre for corner in pair)) * inputs.WHOLE_SPAN / inputs.SPAN
        (whole,) = look(self._index, picture, [Spot(_middle(card), span, 1, pair[0].spot.angle)])
        return bool(whole.kinds[COVERED] > whole.kinds[ON_TOP])


def _merit(corner: Corner) -> float:
    return math.sqrt(corner.spot.chance) * corner.legibility


def _distinct(corners: list[Corner]) -> list[Corner]:
    """The best first. The indices of one deck are of a size."""
    kept: list[Corner] = []
    for corner in sorted(corners, key=_merit, reverse=True):
        spot = corner.spot
        in_proportion = not kept or 1 / SIZE_RANGE < spot.size / kept[0].spot.size < SIZE_RANGE
        apart = all(math.dist(spot.centre, k.spot.centre) > 0.35 * k.spot.size for k in kept)
        if in_proportion and apart:
            kept.append(corner)
    return kept


def _relation(a: Corner, b: Corner) -> str | None:
    """How two indices would sit on one card, if they could."""
    across, down = (b.spot.centre - a.spot.centre) @ turning(a.spot.angle) / a.spot.size
    facing = math.cos(b.spot.angle - a.spot.angle)
    agree = math.dist(a.middle, b.middle) < 0.45 * math.hypot(across, down) * a.spot.size
    if facing < -0.93 and 1.2 < down < 12 and abs(across) < down and agree:
        return "opposite" if abs(across) > 0.3 * down else "below"
    return "beside" if facing > 0.93 and abs(down) < 0.25 * abs(across) < 2.2 and agree else None


def _gathered(corners: list[Corner]) -> list[list[Corner]]:
    cards: list[list[Corner]] = []
    for corner in corners:
        fitting = [card for card in cards if any(_relation(other, corner) for other in card)]
        home = [card for card in fitting if card[0].card == corner.card and _has_room(card, corner)]
        if home:
            min(home, key=lambda card: math.dist(_middle(card), corner.middle)).append(corner)
        # A corner that is hard to read does not invent a card where a better one lies.
        elif _merit(corner) > (PLAIN_MERIT if _accounted_for(corner, cards) else LEAST_MERIT):
            cards.append([corner])
    return cards


def _has_room(card: list[Corner], corner: Corner) -> bool:
    return len(card) < 4 and math.dist(_middle(card), corner.middle) < _reach(card)


def _accounted_for(corner: Corner, cards: list[list[Corner]]) -> bool:
    return any(math.dist(_middle(card), corner.spot.centre) < 1.15 * _reach(card) for card in cards)


def _reach(card: list[Corner]) -> float:
    """From its middle to an index, which is about two thirds of its width."""
    return math.dist(_middle(card), card[0].spot.centre)


def _opposite_pair(card: list[Corner]) -> tuple[Corner, Corner] | None:
    return next(((a, b) for a in card for b in card if _relation(a, b) == "opposite"), None)


def _middle(card: list[Corner]) -> Floats:
    pair = _opposite_pair(card)
    return np.mean([c.spot.centre for c in pair] if pair else [c.middle for c in card], axis=0)


def _overlap(a: list[Corner], b: list[Corner]) -> bool:
    return math.dist(_middle(a), _middle(b)) < 1.3 * _reach(a)


def _reading(card: list[Corner]) -> CardReading:
    ranks = log_chances(np.sum([corner.ranks for corner in card], axis=0))
    suits = log_chances(np.sum([corner.suits for corner in card], axis=0))
    real = 1 - np.prod([1 - corner.kinds[INDEX] for corner in card])
    sure = real * np.exp(ranks.max() + suits.max()) > SURE
    x, y = _middle(card).round(1).tolist()
    return CardReading(RANKS[ranks.argmax()] + SUITS[suits.argmax()], bool(sure), x, y)


def _backs(corners: list[Corner], faces: list[list[Corner]]) -> list[CardReading]:
    def merit(corner: Corner) -> float:
        return math.sqrt(corner.spot.chance) * float(corner.kinds[[BACK, BACKS]].sum())

    backs = sorted((c for c in corners if merit(c) > LEAST_BACK_MERIT), key=merit, reverse=True)
    # Backs are the size of the other cards. What is smaller is a pip, a coin or a chip.
    sizes = [_reach(card) * BACK_REACHES for card in faces] or [c.spot.size for c in backs[:1]]
    readings, taken = [], [_middle(card) for card in faces]
    for corner in backs:
        spot = corner.spot
        clear = all(math.dist(spot.centre, other) > 0.55 * spot.size for other in taken)
        if clear and 1 / 1.5 < spot.size / statistics.median(sizes) < 1.5:
            taken.append(spot.centre)
            x, y = spot.centre.round(1).tolist()
            sure = bool(corner.kinds.max() > SURE and merit(corner) > PLAIN_MERIT)
            for covered in (False, True)[: 1 + (corner.kind == BACKS)]:
                readings.append(CardReading("back", sure, x, y, covered))
    return readings
