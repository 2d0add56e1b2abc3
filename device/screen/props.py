"""Cards and the QR code, as the screen draws them."""

import numpy as np
import PIL.Image
import segno

from device.screen.box import Box
from device.screen.colours import NIGHT, Colour
from device.screen.stage import Stage
from vision.render import suits

BONE: Colour = (244, 238, 224)
CARD_RED: Colour = (178, 24, 32)
CARD_BACK: Colour = (48, 62, 112)
CARD_SHAPE = 63 / 88  # its width over its height


def playing_card(stage: Stage, room: Box, card: str | None) -> None:
    """Draw a card such as "10H" as large as fits, or its back for None."""
    height = min(room.h, room.w / CARD_SHAPE)
    box = room.centred(height * CARD_SHAPE, height)
    stage.plate(box, BONE, radius=height / 14)
    if card is None:
        stage.plate(box.inset(height / 20), CARD_BACK, radius=height / 20)
        stage.place(None, box.centred(height / 4, height / 4), tint=BONE, angle=45)
        return
    suit = card[-1:]
    if suit not in ("S", "H", "D", "C"):
        stage.text(card.title(), box.inset(height / 20), height / 4, NIGHT, "title")
        return
    ink = CARD_RED if suit in "HD" else NIGHT
    rank, sign = box.inset(height / 20).rows(2)
    stage.text(card[:-1], rank, height * 0.38, ink, "title")
    for outline in suits.outlines(suit):
        stage.polygon((outline * height * 0.36 + sign.centre).tolist(), ink)


def qr_code(stage: Stage, room: Box, text: str) -> None:
    """Draw the QR code for this text, as large as fits."""
    side = min(room.w, room.h)
    stage.place(stage.layer(_qr_code, (side, side), text, slow=True), room.centred(side, side))


def _qr_code(width: int, height: int, text: str) -> PIL.Image.Image:
    modules = np.pad(np.array(segno.make(text, error="m").matrix, bool), 3)
    large = (
        PIL.Image.fromarray(~modules)
        .convert("RGB")
        .resize((1024, 1024), PIL.Image.Resampling.NEAREST)
    )
    return large.resize((width, height), PIL.Image.Resampling.BOX)
