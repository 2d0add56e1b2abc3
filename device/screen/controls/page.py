"""A page to read in place of the scene: a game's premise, or the help for a step."""

from collections.abc import Sequence

from device.screen import lettering
from device.screen.box import Box
from device.screen.colours import FAINT, GOLD, INK, PLATE, RAISED
from device.screen.stage import Stage
from device.table.buttons.face import Face, Term

SIZES = (48, 44, 40, 36, 33, 30, 27, 24)
PARAGRAPH_GAP = 0.5  # in sizes of type


def draw_page(stage: Stage, room: Box, face: Face) -> None:
    """Draw the paragraphs as large as fits, with the terms that they use beside them."""
    plate = room if face.terms and face.paragraphs else room.centred(min(room.w, 1500), room.h)
    stage.plate(plate, PLATE, RAISED)
    text = plate.inset(44, 24)
    if not face.paragraphs:
        _terms(stage, text, face.terms)
        return
    if face.terms:
        text, margin = text.cut_right(text.w * 0.34, 44)
        stage.plate(Box(margin.x - 23, margin.y, 3, margin.h), RAISED, radius=0)
        _terms(stage, margin, face.terms)
    paragraphs = [part for paragraph in face.paragraphs for part in paragraph.splitlines() if part]
    size, places = _typeset(paragraphs, "serif", text, SIZES)
    for paragraph, place in zip(paragraphs, places, strict=True):
        stage.text(paragraph, place, size, INK, "serif", "left", top=True)


def _terms(stage: Stage, box: Box, terms: Sequence[Term]) -> None:
    meanings = [term.meaning for term in terms]
    size, places = _typeset(meanings, "sans", box, SIZES[3:], heading_lines=1)
    for term, place in zip(terms, places, strict=True):
        heading, below = place.cut_top(min(size * 1.25, place.h / 2))
        stage.text(term.word, heading, size, GOLD, "bold", "left")
        stage.text(term.meaning, below, size, FAINT, align="left", top=True)


def _typeset(
    paragraphs: Sequence[str], style: str, box: Box, sizes: Sequence[int], heading_lines: int = 0
) -> tuple[int, list[Box]]:
    """Return the largest size at which the paragraphs fit, and a place for each."""
    for size in sizes:
        extra = size * (PARAGRAPH_GAP + 1.25 * heading_lines)
        heights = [lettering.height_of(text, style, size, box.w) + extra for text in paragraphs]
        if sum(heights) <= box.h:
            break
    squeeze = min(box.h / max(sum(heights), 1), 1)
    rest = box.centred(box.w, sum(heights) * squeeze)
    places = []
    for height in heights:
        place, rest = rest.cut_top(height * squeeze)
        places.append(place)
    return size, places
