"""A block is a strip of a plate that knows its height, so a layout can be tried before drawing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from device.screen import lettering
from device.screen.box import Box
from device.screen.colours import FAINT, GREEN, INK, RED, Colour
from device.screen.stage import Align, Stage
from engine.core.pieces import Tone

TONES: dict[Tone, Colour] = {"plain": INK, "good": GREEN, "bad": RED, "spent": (150, 156, 172)}
# Sizes of type.
SMALL = 27
BODY = 31
HEADING = 38


@dataclass(frozen=True)
class Block:
    """`shows` holds the ids of the pieces that it draws."""

    height: float
    draw: Callable[[Stage, Box], None]
    shows: tuple[str, ...] = ()


def words(
    text: str,
    width: float,
    size: int = SMALL,
    colour: Colour = FAINT,
    style: str = "sans",
    align: Align = "left",
) -> Iterator[Block]:
    """Yield a block for each line of a paragraph, so that a long one can go on in a new column."""
    if not text.strip():
        return
    for line in lettering.wrapped(text, style, size, int(width * lettering.SAFE_WIDTH)):
        yield _line(line, size, colour, style, align)


def _line(line: str, size: int, colour: Colour, style: str, align: Align) -> Block:
    def draw(stage: Stage, box: Box) -> None:
        stage.text(line, box, size, colour, style, align)

    return Block(size * 1.26, draw)


def space(height: float) -> Block:
    """Return a block with nothing in it."""
    return Block(height, lambda stage, box: None)


def stacked(blocks: list[Block], shows: tuple[str, ...] = ()) -> Block:
    """Return one block made of several, which then stay together."""

    def draw(stage: Stage, box: Box) -> None:
        for block in blocks:
            strip, box = box.cut_top(block.height)
            block.draw(stage, strip)

    return Block(sum(block.height for block in blocks), draw, shows)
