"""The card in hand, as a tablet of ivory that bears its emblem."""

import PIL.Image

from device.games.ganakagok import emblems
from device.games.ganakagok.vessels import suit_mark
from device.games.public import NIGHT, Box, Stage, mix
from engine.ganakagok.deck import Motif

BONE = (240, 232, 212)
SEPIA = (44, 34, 30)
TALLEST = 560


def draw_card(stage: Stage, box: Box, card: Motif) -> None:
    """Draw the card's name, strength, emblem and meaning."""
    ink = emblems.INKS[card.suit]
    stage.place(stage.spark, box.inset(-box.w * 0.45), 0.35, mix(ink, BONE, 0.5), add=True)
    stage.plate(box, BONE, radius=22)
    stage.shade(box.inset(10), (206, 184, 144), 0.25)
    stage.plate(box.inset(9), BONE, mix(BONE, ink, 0.5), radius=14, alpha=0)
    scale = min(max(box.h / 500, 0.8), 1.4)
    heading, rest = box.inset(22, 16).cut_top(56 * scale)
    strength, heading = heading.cut_left(56 * scale)
    name, suit = heading.cut_right(36 * scale, 4)
    stage.text(str(card.strength), strength, 52 * scale, ink, "title", "left")
    stage.text(card.name, name, 27 * scale, SEPIA, "bold")
    mark = Box.around(suit.centre, suit.w)
    stage.place(stage.layer(suit_mark, (mark.w, mark.h), card.suit), mark, 1, ink)

    picture, words = rest.cut_bottom(196 * scale)
    square = Box.around(picture.centre, min(picture.w, picture.h))
    stage.place(stage.layer(_emblem, (square.w, square.h), card.code, slow=True), square, 1, ink)
    image, words = words.cut_top(58 * scale)
    meaning, nitu = words.cut_bottom(30 * scale, 6 * scale)
    stage.text(card.image, image, 44 * scale, SEPIA, "title")
    stage.text(card.meaning, meaning, 33 * scale, SEPIA, "serif")
    stage.text(card.nitu_image, nitu, 25 * scale, NIGHT)


def _emblem(width: int, height: int, code: str) -> PIL.Image.Image:
    return emblems.card_image(code, min(width, height))
