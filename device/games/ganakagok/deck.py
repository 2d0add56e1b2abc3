"""The 52 Ganakagok cards, at poker size. Their corners are an ordinary deck's, for the camera."""

from itertools import product

import numpy as np

from device.games.ganakagok import emblems
from device.printing.pen import GREY, PALE, SLATE, Pen
from engine.ganakagok.deck import CARDS, Motif
from vision.paper.layout import Box
from vision.render import suits

CARD = Box(0, 0, 63, 88)
ACROSS, DOWN = 3, 3
EMBLEM_MM = 32
RED = (200, 24, 32)
BLACK = (16, 16, 16)
CREDIT = "Ganakagok and the words on its cards are Bill White’s. Print at actual size, on card."


def deck(pen: Pen) -> None:
    """Draw the cards, nine to a page."""
    left, top = pen.page.centre - np.array([ACROSS * CARD.width, DOWN * CARD.height]) / 2
    xs = left + CARD.width * np.arange(ACROSS + 1)
    ys = top + CARD.height * np.arange(DOWN + 1)
    cards = list(CARDS.values())
    for first in range(0, len(cards), ACROSS * DOWN):
        with pen.sheet():
            pen.cut_marks(xs.tolist(), ys.tolist(), 3)
            with pen.moved(xs[0] - 5, pen.page.centre[1], -90):
                pen.text(CREDIT, 0, 0, 2.6, colour=GREY)
            for card, (y, x) in zip(cards[first:], product(ys[:-1], xs[:-1]), strict=False):
                with pen.moved(x, y):
                    _card(pen, card)


def _card(pen: Pen, card: Motif) -> None:
    pen.box(CARD, PALE, 0.1, radius=3)
    rank, suit = card.code[:-1], card.code[-1]
    ink = RED if suit in "HD" else BLACK
    for x, y, degrees in ((0, 0, 0), (CARD.width, CARD.height, 180)):
        with pen.moved(x, y, degrees):
            pen.text(rank, 7.4, 12, 10.5 if rank == "10" else 12, "title", ink)
            pen.fill([outline * 7 + (7.4, 18.6) for outline in suits.outlines(suit)], ink)

    middle = CARD.centre[0]
    colour = emblems.INKS[card.suit]
    pen.text(card.name, middle + 5, 9.5, 4.4, "bold")
    pen.text(card.nitu_name, middle + 5, 14, 3.3, "serif", GREY)
    corner = (middle - EMBLEM_MM / 2, 18)
    outlines = emblems.card_outlines(card.code)
    pen.fill([outline * EMBLEM_MM + corner for outline in outlines], colour, seamless=True)
    pen.text(card.image, middle, 56.5, 5, "title")
    pen.text(card.meaning, middle - 3, 61.8, 3.4, "serif", SLATE, width=44)
    pen.text(card.nitu_image.upper(), middle - 5, 76.5, 3.2, "bold", colour)
    pen.text(f"Strength {card.strength}", middle - 5, 82, 4, "bold")
