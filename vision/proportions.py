"""Cards and dice on one table give each other's scale, and so each can rule out the other."""

import math
from collections.abc import Sequence

from vision.cards.reader import CardReading
from vision.dice.readings import DieReading

LEAST_DIE, GREATEST_DIE = 0.07, 0.5  # in lengths of a card


def likely_dice(dice: Sequence[DieReading], cards: Sequence[CardReading]) -> list[DieReading]:
    """A whole card can pass for a huge d6, and a detail of its picture for a tiny one."""
    faces = [card for card in cards if card.sure and card.card != "back"]  # a tray may seem a back

    def is_likely(die: DieReading) -> bool:
        if not faces or any(_in_proportion(die, card) for card in faces):
            return True
        on_a_card = any(math.dist((die.x, die.y), (card.x, card.y)) < card.size for card in cards)
        return die.sure and not on_a_card

    return [die for die in dice if is_likely(die)]


def likely_cards(cards: Sequence[CardReading], dice: Sequence[DieReading]) -> list[CardReading]:
    """The pips of dice that lie close together can pass for the corner of a tiny card."""
    sure_dice = [die for die in dice if die.sure]
    if len(sure_dice) <= len(cards):  # they may be these very cards
        return list(cards)
    return [
        card for card in cards if card.sure or any(_in_proportion(die, card) for die in sure_dice)
    ]


def _in_proportion(die: DieReading, card: CardReading) -> bool:
    return LEAST_DIE * card.size < die.size < GREATEST_DIE * card.size
