"""Reads what lies in one photograph: dice, cards, or a burned sheet."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vision.arrays import Image
from vision.cards.reader import CardReader, CardReading
from vision.dice.kinds import Kind
from vision.dice.reader import DiceReader, DieReading
from vision.lessons.learner import Learner
from vision.paper.burns import SheetReading
from vision.paper.mat import locate
from vision.photos import ReducedPhoto
from vision.proportions import likely_cards, likely_dice


@dataclass(frozen=True)
class Found:
    """What was read in one photo."""

    dice: list[DieReading] = field(default_factory=list)
    cards: list[CardReading] = field(default_factory=list)
    sheet: SheetReading | None = None

    def in_full(self, photo: ReducedPhoto) -> "Found":
        """Return the same readings, in the pixels of the photo at its full size."""
        dice = [
            replace(
                die,
                x=photo.in_full(die.x),
                y=photo.in_full(die.y),
                size=die.size * photo.shrink,
                centre=die.centre and (photo.in_full(die.centre[0]), photo.in_full(die.centre[1])),
            )
            for die in self.dice
        ]
        cards = [
            replace(
                card,
                x=photo.in_full(card.x),
                y=photo.in_full(card.y),
                size=card.size * photo.shrink,
            )
            for card in self.cards
        ]
        return Found(dice, cards, self.sheet)


class PhotoReader:
    """Reads dice and cards, helped by the mat if it shows. Networks load when first needed."""

    def __init__(self, data_folder: Path | None = None) -> None:
        """Dice are read with the lessons in `data_folder`, if it is given."""
        self._data_folder = data_folder

    def read(self, image: Image, *, dice: Collection[Kind], cards: bool) -> Found:
        """Return the dice of those kinds, and the cards if they are wanted."""
        mat = locate(image)
        rig = mat.rig if mat else None
        found_dice = self._dice.read(image, rig, kinds=dice) if dice else []
        found_cards = self._cards.read(image, rig) if cards else []
        if mat:
            found_cards = [
                replace(card, zone=mat.zone_at(np.array([card.x, card.y]))) for card in found_cards
            ]
        return Found(likely_dice(found_dice, found_cards), likely_cards(found_cards, found_dice))

    @cached_property
    def _dice(self) -> DiceReader:
        if self._data_folder is None:
            return DiceReader()
        learner = Learner(self._data_folder)
        learner.catch_up()
        return DiceReader(learner=learner)

    @cached_property
    def _cards(self) -> CardReader:
        return CardReader()
