"""The second look: what each likely corner says, or whether it is a card's back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.cards import inputs
from vision.cards.inputs import INDEX, JOKER, RANKS, SUITS
from vision.nets.crops import levelled, turning
from vision.nets.finder import Spot
from vision.nets.mirroring import clearness, runs_backwards, with_mirror_images
from vision.nets.network import Network, log_chances
from vision.nets.pyramid import Pyramid

MIRROR_MARGIN, CLEAR_RANK = 3.0, 6.0  # in logits
SYMMETRIC_RANKS = (RANKS.index("A"), RANKS.index("8"))


@dataclass(frozen=True)
class Corner:
    """What the index network made of one spot."""

    spot: Spot  # corrected by this look
    kinds: Floats  # chances, in the order of KINDS
    ranks: Floats  # log chances
    suits: Floats
    middle: Floats  # of its card, roughly

    @property
    def kind(self) -> int:
        return int(self.kinds.argmax())

    @property
    def card(self) -> str:
        if self.kind == JOKER:
            return "joker"
        return RANKS[self.ranks.argmax()] + SUITS[self.suits.argmax()]

    @property
    def legibility(self) -> float:
        if self.kind == JOKER:
            return float(self.kinds[JOKER])
        return float(self.kinds[INDEX] * np.exp(self.ranks.max() + self.suits.max()))

    @property
    def merit(self) -> float:
        return math.sqrt(self.spot.chance) * self.legibility


def look(network: Network, picture: Pyramid, spots: Sequence[Spot]) -> list[Corner]:
    if not spots:
        return []
    crops = [picture.cut(s.centre, s.size * inputs.SPAN, s.angle, inputs.SIDE) for s in spots]
    answers = network(levelled(np.stack(crops)))
    *choices, poses = np.split(answers, np.cumsum(inputs.ANSWERS)[:-1], axis=1)
    corners = []
    for spot, kinds, ranks, suits, pose in zip(
        spots, *map(log_chances, choices), poses, strict=True
    ):
        frame = turning(spot.angle) * spot.size
        middle = spot.centre
        if kinds.argmax() in (INDEX, JOKER):
            middle = middle + frame @ pose[5:] * inputs.REACH
            size, angle = spot.size * math.exp(pose[2]), spot.angle + math.atan2(pose[3], pose[4])
            spot = Spot(spot.centre + frame @ pose[:2], size, spot.chance, angle)
        corners.append(Corner(spot, np.exp(kinds), ranks, suits, middle))
    return corners


def are_mirrored(network: Network, picture: Pyramid, corners: Sequence[Corner]) -> bool:
    """Whether these indices read more clearly in a mirror: all together, or one as another rank."""
    if not corners:
        return False
    spots = [corner.spot for corner in corners]
    crops = [picture.cut(s.centre, s.size * inputs.SPAN, s.angle, inputs.SIDE) for s in spots]
    answers = network(levelled(with_mirror_images(np.stack(crops))))
    ranks = np.split(answers, np.cumsum(inputs.ANSWERS)[:-1], axis=1)[1]
    as_seen, mirrored = np.split(ranks, 2)
    # A mirrored K or J can pass for a clear A. But a true A would have read as one both ways.
    telling = ~np.isin(mirrored.argmax(axis=1), SYMMETRIC_RANKS)
    if ((clearness(mirrored) - clearness(as_seen)) * telling).mean() > MIRROR_MARGIN:
        return True
    return any(
        runs_backwards(one, other) and clearness(other) > CLEAR_RANK
        for one, other in zip(as_seen[telling], mirrored[telling], strict=True)
    )
