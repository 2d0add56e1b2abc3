"""Reads the cards in a picture, and decides which of them to trust."""

import math
import statistics
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Image
from vision.cards import dark, inputs, jokers, outlines
from vision.cards.corners import Corner, are_mirrored, look
from vision.cards.gathering import PLAIN_MERIT, Gathered, gathered
from vision.cards.inputs import BACK, BACKS, COVERED, INDEX, JOKER, NOTHING, ON_TOP, RANKS, SUITS
from vision.nets.finder import Spot, find
from vision.nets.network import WEIGHTS, Network, log_chances
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

# From the small indices of French decks to jumbo ones, and then a card's back.
SIZES_MM = (12.0, 24.0, 63 * inputs.BACK_SHARE)
SURE, ALONE, PLAIN = 0.9, 0.95, 0.99
MIRROR_WITNESSES = 4  # the indices that say whether the picture is mirrored
LEAST_INDEX_PX = 10  # nothing smaller can be read, and a speck of dust passes for an ace
FRAME_PX = (24, 24, 24, 24)  # of table, around a straightened card
BACK_REACHES = 1.7
SLANT_STRETCH = 1.5  # which undoes a view from about 50 degrees off vertical
SEARCH_PX = 1_200_000  # an index is far smaller than its card


@dataclass(frozen=True)
class CardReading:
    """`card` is a rank and a suit, such as "10H", "joker" or "back". `x`, `y` is its middle."""

    card: str
    sure: bool
    x: float
    y: float
    covered: bool = False  # another card lies over part of it
    zone: str | None = None
    mirrored: bool = False  # the picture seems to run backwards, and so it is never sure
    size: float = 0.0  # roughly its length, in pixels


class CardReader:
    """Finds and reads the playing cards in a picture, whose bytes are blue first."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._index = (Network(f"card-{n}", weights) for n in ("finder", "index"))

    def read(self, image: Image, rig: Rig | None = None) -> list[CardReading]:
        """One reading for each card, from left to right."""
        cards = self._at_any_slant(image, rig)
        if not any(card.sure for card in _faces(cards)) and dark.may_show(image):
            gilded = _faces(self._at_any_slant(dark.negative(image), rig))
            # A table has one deck. To the first look, a dark deck's pips pass for backs.
            if _weight(gilded) > _weight(_faces(cards)):
                cards = gilded
        return sorted(
            cards + self._by_outlines(image, rig, cards), key=lambda card: (card.x, card.y)
        )

    def _at_any_slant(self, image: Image, rig: Rig | None) -> list[CardReading]:
        """A photo from a seat at the table squashes the cards. If any is unclear, undo that."""
        cards = self._by_indices(image, rig)
        if rig or all(card.sure for card in _faces(cards)):
            return cards
        stretched = cv2.resize(image, None, None, 1, SLANT_STRETCH, cv2.INTER_CUBIC)
        again = [
            replace(card, y=round(card.y / SLANT_STRETCH, 1))
            for card in self._by_indices(stretched, None)
        ]
        sure_before, sure_now = (_weight(_faces(some))[0] for some in (cards, again))
        return again if sure_now > sure_before else cards

    def _by_outlines(
        self, image: Image, rig: Rig | None, found: list[CardReading]
    ) -> list[CardReading]:
        """Return the things shaped like a card in which none was found, such as jokers and foil."""
        picture = Pyramid(image)
        readings = []
        for corners in outlines.find(picture, rig):
            if any(outlines.holds(corners, np.array([card.x, card.y])) for card in found):
                continue
            if reading := self._whole_card(outlines.straightened(picture, corners)):
                x, y = corners.mean(axis=0).astype(float).round(1).tolist()
                size = round(math.dist(corners[1], corners[2]), 1)
                readings.append(replace(reading, x=x, y=y, covered=False, size=size))
        return readings

    def _whole_card(self, card: Image) -> CardReading | None:
        if dark.is_plain_black(card):
            return CardReading("back", False, 0, 0)
        card = dark.on_white(card)
        framed = cv2.copyMakeBorder(card, *FRAME_PX, cv2.BORDER_CONSTANT, value=(90, 90, 90))
        sure = [reading for reading in _faces(self._by_indices(framed, None)) if reading.sure]
        if sure:
            return sure[0] if len(sure) == 1 else None
        chance = jokers.chance_of(self._index, card)
        if chance < jokers.LEAST_CHANCE:
            return None
        return CardReading("joker", chance > jokers.SURE_BY_OUTLINE, 0, 0)

    def _by_indices(self, image: Image, rig: Rig | None) -> list[CardReading]:
        picture = Pyramid(image)
        corners = self._corners(picture, rig)
        indices = sorted((c for c in corners if c.kind == INDEX), key=lambda c: -c.spot.chance)
        if not are_mirrored(self._index, picture, indices[:MIRROR_WITNESSES]):
            return self._cards(picture, corners)
        flipped = Pyramid(cv2.flip(image, 1))
        put_right = self._cards(flipped, self._corners(flipped, rig))
        # Stray letters pass for faint indices either way round, so it takes a sure card.
        if not any(card.sure for card in put_right):
            return [replace(card, sure=False) for card in self._cards(picture, corners)]
        return [
            replace(card, x=round(picture.width - 1 - card.x, 1), sure=False, mirrored=True)
            for card in put_right
        ]

    def _cards(self, picture: Pyramid, corners: list[Corner]) -> list[CardReading]:
        faces = gathered([corner for corner in corners if corner.kind == INDEX])
        cards = jokers.with_jokers(faces, corners)
        heaps = [[n for n, other in enumerate(cards) if _touch(card, other)] for card in cards]
        under = [
            self._under(picture, c) if len(h) > 1 else 0 for c, h in zip(cards, heaps, strict=True)
        ]
        readings = []
        for card, heap, chance in zip(cards, heaps, under, strict=True):
            # White on white shows little, so a faint sign counts if its neighbour has none.
            covered = chance > min(0.5, 0.1 + min(under[n] for n in heap))
            readings.append(
                _reading(card, [other for other in cards if other is not card], covered)
            )
        return readings + _backs(corners, cards)

    def _corners(self, picture: Pyramid, rig: Rig | None) -> list[Corner]:
        sizes = rig.pixels(*SIZES_MM) if rig else []
        glanced = look(self._index, picture, find(self._finder, picture, sizes, SEARCH_PX))
        glanced = [corner for corner in glanced if corner.kinds[NOTHING] < 0.95]
        unclear = [corner.spot for corner in glanced if corner.legibility < PLAIN]
        corners = [corner for corner in glanced if corner.legibility >= PLAIN]
        corners += look(self._index, picture, unclear)
        return [corner for corner in corners if corner.spot.size >= LEAST_INDEX_PX]

    def _under(self, picture: Pyramid, card: Gathered) -> float:
        """The chance that another card lies over it."""
        if not (pair := card.diagonal):
            return 1.0
        span = math.dist(*(corner.spot.centre for corner in pair)) * inputs.WHOLE_SPAN / inputs.SPAN
        (whole,) = look(self._index, picture, [Spot(card.middle, span, 1, pair[0].spot.angle)])
        return float(whole.kinds[COVERED] / (whole.kinds[[COVERED, ON_TOP]].sum() + 1e-9))


def _faces(cards: list[CardReading]) -> list[CardReading]:
    return [card for card in cards if card.card != "back"]


def _weight(cards: list[CardReading]) -> tuple[int, int]:
    return sum(card.sure for card in cards), len(cards)


def _touch(a: Gathered, b: Gathered) -> bool:
    return math.dist(a.middle, b.middle) <= 2.2 * a.reach


def _reading(card: Gathered, others: list[Gathered], covered: bool) -> CardReading:
    x, y = card.middle.round(1).tolist()
    corners, size = card.corners, round(2 * card.reach, 1)
    if corners[0].kind == JOKER:
        return CardReading("joker", jokers.is_sure(card), x, y, covered, size=size)
    ranks = log_chances(np.sum([corner.ranks for corner in corners], axis=0))
    suits = log_chances(np.sum([corner.suits for corner in corners], axis=0))
    name = RANKS[ranks.argmax()] + SUITS[suits.argmax()]
    agreeing = [corner for corner in corners if corner.card == name]
    # One index alone must be beyond doubt, and a deck has no card twice.
    repeat = any(other.corners[0].card == name for other in others)
    witnessed = len(agreeing) > 1 or (corners[0].legibility > ALONE and not repeat)
    sure = witnessed and np.exp(ranks.max() + suits.max()) > SURE and corners[0].merit > PLAIN_MERIT
    return CardReading(name, bool(sure), x, y, covered, size=size)


def _backs(corners: list[Corner], faces: list[Gathered]) -> list[CardReading]:
    likely = [c for c in corners if c.kinds[[BACK, BACKS]].sum() > SURE and c.spot.chance > 0.3]
    likely.sort(key=lambda corner: -corner.spot.chance)
    # Backs are the size of the other cards. What is smaller is a pip, a coin or a chip.
    sizes = [card.reach * BACK_REACHES for card in faces] or [c.spot.size for c in likely[:1]]
    readings, taken = [], [card.middle for card in faces]
    for corner in likely:
        spot = corner.spot
        clear = all(math.dist(spot.centre, other) > 0.55 * spot.size for other in taken)
        if clear and 1 / 1.5 < spot.size / statistics.median(sizes) < 1.5:
            taken.append(spot.centre)
            x, y = spot.centre.round(1).tolist()
            sure = bool(corner.kinds.max() > SURE and spot.chance > 0.45)
            size = round(2 * spot.size / BACK_REACHES, 1)
            for covered in (False, True)[: 1 + (corner.kind == BACKS)]:
                readings.append(CardReading("back", sure, x, y, covered, size=size))
    return readings
