"""Everything that can be printed."""

from device.errors import DeviceError
from device.printing import deck, mat, sheets
from device.printing.pen import Pen
from vision.paper.layout import MAT, PAGES

DOCUMENTS = {
    "mat": mat.tiled,
    "deck": deck.deck,
    "sheet": sheets.character_sheet,
    "table-card": sheets.table_card,
}
PAPERS = PAGES


def render(what: str, paper: str) -> bytes:
    if paper == "a2" and what != "mat":
        raise DeviceError("Only the mat comes on A2; choose a4 or letter.")
    pen = Pen(f"Vigil: {what}", (MAT.width, MAT.height) if paper == "a2" else PAPERS[paper])
    (mat.whole if paper == "a2" else DOCUMENTS[what])(pen)
    return pen.finished()
