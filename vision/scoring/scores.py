"""Judges each photo's reading against its label, and sums the judgements up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from vision.photo_reader import Found
from vision.scoring.labels import CARDS, Label, Thing


@dataclass(frozen=True)
class Judgement:
    """How one photo was read. A misread die is both `missed` and `extra`."""

    label: Label
    missed: tuple[Thing, ...]
    extra: tuple[Thing, ...]
    sure: bool  # whether nothing that was read would have been asked about

    @property
    def exact(self) -> bool:
        return not self.missed and not self.extra

    @property
    def hands_free(self) -> bool:
        return self.exact and self.sure

    @property
    def silently_wrong(self) -> bool:
        return not self.exact and self.sure


@dataclass(frozen=True)
class Totals:
    """Counts over many photos: of the photos, and then of the dice and cards labelled in them."""

    photos: int
    exact: int
    hands_free: int
    silently_wrong: int
    things: int
    things_read: int


def judge(label: Label, found: Found) -> Judgement:
    """Compare the values alone, since a label does not say where each thing lies."""
    labelled = Counter(label.things)
    read = Counter(Thing(die.kind, str(die.value)) for die in found.dice)
    read.update(Thing(CARDS, card.card) for card in found.cards)
    return Judgement(
        label,
        missed=tuple((labelled - read).elements()),
        extra=tuple((read - labelled).elements()),
        sure=all(die.sure for die in found.dice) and all(card.sure for card in found.cards),
    )


def total(judgements: Sequence[Judgement]) -> Totals:
    """Count the photos of each sort, and the things in them."""
    things = sum(len(each.label.things) for each in judgements)
    return Totals(
        photos=len(judgements),
        exact=len([each for each in judgements if each.exact]),
        hands_free=len([each for each in judgements if each.hands_free]),
        silently_wrong=len([each for each in judgements if each.silently_wrong]),
        things=things,
        things_read=things - sum(len(each.missed) for each in judgements),
    )
