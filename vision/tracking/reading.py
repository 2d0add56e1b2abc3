"""Runs the readers on part of a full frame, and says what they found in the table's terms."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Image
from vision.cards.reader import CardReader
from vision.dice.kinds import KINDS
from vision.dice.reader import DiceReader, DieReading
from vision.jpeg import encoded
from vision.lessons.crops import crop_of
from vision.lessons.learner import Learner
from vision.nets.crops import cut
from vision.paper.layout import Box
from vision.proportions import likely_cards
from vision.tracking.events import Card, Die, Place, Trouble
from vision.tracking.stacks import is_stacked
from vision.tracking.view import View

OVERHANG_MM = 12  # a card may lie a little over its zone's edge
PICTURE_SIDE = 300
LEAST_SIDE_PX = 16
# How much of the table is in the picture that goes with a reading:
AROUND_A_DIE = 2.2  # die sizes
AROUND_A_CARD_MM = 130
AROUND_A_CARD_WITHOUT_MAT_MM = 240  # these millimetres are only a guess


class Readers:
    """The dice reader and the card reader. What they find has no ids yet."""

    def __init__(self, learner: Learner | None = None) -> None:
        self._learner = learner
        self._dice_reader = DiceReader(learner=learner)
        self._last_dice: list[DieReading] = []  # which give a doubtful card its scale

    def whose(self, dice: Iterable[Die]) -> str | None:
        """Return the owner of these dice, if they are all of a set that was taught."""
        crops = [die.crop for die in dice if die.crop]
        return self._learner.whose(crops) if self._learner else None

    @cached_property
    def _card_reader(self) -> CardReader:
        return CardReader()

    def dice(self, frame: Image, view: View, box: Box) -> list[Die]:
        """Return the dice within a box of the table."""
        part, corner = _part(frame, view, box)
        if min(part.shape[:2]) < LEAST_SIDE_PX:
            return []
        rig = view.rig.cropped(*corner) if view.rig else None
        px_per_mm = view.placement.px_per_mm
        dice = []
        self._last_dice = self._dice_reader.read(part, rig, kinds=KINDS)
        for reading in self._last_dice:
            place = _place(view, corner + np.array([reading.x, reading.y]))
            trouble: Trouble | None = "cocked" if reading.cocked else None
            if not view.landing.holds(np.array(place.mm)):
                trouble = "outside"
            die = Die(
                id=0,
                kind=reading.kind,
                value=reading.value,
                sure=reading.sure,
                place=place,
                size_mm=reading.size / px_per_mm,
                size_px=reading.size,
                half="left" if place.x_mm < view.tray.centre[0] else "right",
                trouble=trouble,
                crop=crop_of(part, reading, rig),
            )
            dice.append(die)
        return [_doubted(frame, die, dice) for die in dice]

    def cards(self, frame: Image, view: View, zone: str | None, box: Box) -> list[Card]:
        """Return the cards that lie face up within a box of a zone."""
        part, corner = _part(frame, view, box.grown(OVERHANG_MM))
        if min(part.shape[:2]) < LEAST_SIDE_PX:
            return []
        span_mm = AROUND_A_CARD_MM if view.has_mat else AROUND_A_CARD_WITHOUT_MAT_MM
        cards = []
        readings = self._card_reader.read(part, view.rig if view.has_mat else None)
        for reading in likely_cards(readings, self._last_dice):
            place = _place(view, corner + np.array([reading.x, reading.y]))
            if reading.card != "back" and box.holds(np.array(place.mm)):
                picture = _picture(frame, place, span_mm * view.placement.px_per_mm)
                cards.append(
                    Card(0, reading.card, reading.sure, place, zone, reading.covered, picture)
                )
        return cards


def _part(frame: Image, view: View, box: Box) -> tuple[Image, Floats]:
    """Return the pixels of the box, and where they start."""
    rows, columns = view.placement.window(box)
    return frame[rows, columns], np.array([columns.start, rows.start], float)


def _place(view: View, pixel: Floats) -> Place:
    return Place(*view.placement.to_mm(pixel).tolist(), *pixel.tolist())


def _doubted(frame: Image, die: Die, dice: list[Die]) -> Die:
    """Return the die with its trouble counted against it, and a picture if it is in doubt."""
    others = [other for other in dice if other is not die]
    if not die.trouble and is_stacked(frame, die, others):
        die = replace(die, trouble="stacked")
    if die.sure and not die.trouble:
        return die
    return replace(die, sure=False, picture=_picture(frame, die.place, die.size_px * AROUND_A_DIE))


def _picture(frame: Image, place: Place, span: float) -> bytes:
    enlarged = cut(frame, np.array([place.x_px, place.y_px]), span, 0, PICTURE_SIDE)
    return encoded(enlarged, quality=85)
