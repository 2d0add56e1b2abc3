"""The question that is being put, and its wheels."""

from dataclasses import dataclass

from device.screen import lettering
from device.screen.box import Box
from device.screen.colours import FAINT, GOLD, INK, NIGHT, RAISED, mix
from device.screen.controls import regions
from device.screen.controls.lists import around_focus
from device.screen.controls.regions import AMBER
from device.screen.stage import Stage
from device.table.buttons.face import Cell, Face

MOST_WHEELS = 5
TITLE_HEIGHT = 68
SMALLEST_HINT = 27
STORY_SIZE = 32


@dataclass(frozen=True)
class Words:
    """The story to tell first, and the explanation of the question."""

    story: str
    explanation: str


def draw_question(stage: Stage, face: Face) -> None:
    """Draw the title, the wheels, and as many words as can be read there."""
    title, wheels = _divided(stage, face)
    _wheels(stage, wheels.inset(0, 18), face.cells)
    here, _ = _shared_out(stage, face)
    if here.story or here.explanation:
        title, below = title.cut_top(TITLE_HEIGHT)
        story, below = below.cut_top(lettering.height_of(here.story, "serif", STORY_SIZE, below.w))
        stage.text(here.story, story, STORY_SIZE, GOLD, "serif", "left")
        stage.text(here.explanation, below, 30, FAINT, align="left", top=True)
    stage.text(face.title, title, 56, INK, "title", "left")


def overflow(stage: Stage, face: Face) -> Words:
    """Return the words that find no room beside the wheels."""
    return _shared_out(stage, face)[1]


def _shared_out(stage: Stage, face: Face) -> tuple[Words, Words]:
    """Return the words that fit under the title, and the rest."""
    _, room = _divided(stage, face)[0].cut_top(TITLE_HEIGHT)
    sentences = _explanations(face)
    for count in range(len(sentences), -1, -1):
        fitting = " ".join(sentences[:count])
        spare = room.h - lettering.height_of(fitting, "sans", SMALLEST_HINT, room.w)
        if spare >= 0:
            break
    rest = " ".join(sentences[count:])
    if lettering.height_of(face.story, "serif", STORY_SIZE, room.w) <= spare:
        return Words(face.story, fitting), Words("", rest)
    return Words("", fitting), Words(face.story, rest)


def _explanations(face: Face) -> list[str]:
    """What the lit wheel's value does comes first. A list says what its own entries do."""
    texts = [f"{cell.text}: {cell.detail}" for cell in face.cells if cell.focused and cell.detail]
    texts += [face.hint, face.why]
    if face.typing:
        texts.append("A phone or a keyboard can type it.")
    listed = {cell.detail for cell in (*face.items, *face.lines) if cell.focused}
    wanted = dict.fromkeys(text for text in texts if text and text not in listed)
    return [f"{text}." if text[-1].isalnum() else text for text in wanted]


def _divided(stage: Stage, face: Face) -> tuple[Box, Box]:
    """Return the room for the words, and for the wheels beside them."""
    count = min(len(face.cells), MOST_WHEELS)
    width = {0: 0, 1: 430, 2: 650}.get(count, count * 220)
    return regions.question(stage).cut_right(width, 28)


def _wheels(stage: Stage, row: Box, cells: tuple[Cell, ...]) -> None:
    shown = around_focus(cells, MOST_WHEELS)
    for index, box in zip(shown, row.columns(len(shown), 12), strict=True):
        _wheel(stage, box, cells[index])
    if len(shown) < len(cells):
        for index, cell in enumerate(cells):
            dot = row.centre[0] + (index - len(cells) / 2) * 20, row.y + row.h + 12
            stage.disc(dot, 5, GOLD if cell.focused else mix(FAINT, NIGHT, 0.5))


def _wheel(stage: Stage, box: Box, cell: Cell) -> None:
    unlit = AMBER if cell.doubted else RAISED
    stage.plate(box, GOLD if cell.focused else unlit, GOLD if cell.doubted else None)
    label, value = box.inset(10, 6).cut_top(54)
    words = f"{cell.label}?" if cell.doubted else cell.label
    stage.text(words, label, 28, NIGHT if cell.focused else FAINT)
    stage.text(cell.text, value, 50, NIGHT if cell.focused else INK, "bold")
