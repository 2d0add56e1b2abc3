"""What is sure on a table gives the scale for what is in doubt there."""

from collections.abc import Sequence

from vision.cards.reader import CardReading
from vision.dice.readings import DieReading

LEAST_DIE, GREATEST_DIE = 0.07, 0.5  # in lengths of a card


def likely_dice(dice: Sequence[DieReading], cards: Sequence[CardReading]) -> list[DieReading]:
    """A whole card can pass for a huge d6, and a detail of its picture for a tiny one."""
    sure = [card for card in cards if card.sure]
    return [die for die in dice if die.sure or not sure or any(_fit(die, one) for one in sure)]


def likely_cards(cards: Sequence[CardReading], dice: Sequence[DieReading]) -> list[CardReading]:
    """The pips of dice that lie close together can pass for the corner of a tiny card."""
    sure = [die for die in dice if die.sure]
    return [card for card in cards if card.sure or not sure or any(_fit(one, card) for one in sure)]


def _fit(die: DieReading, card: CardReading) -> bool:
    return LEAST_DIE * card.size < die.size < GREATEST_DIE * card.size
