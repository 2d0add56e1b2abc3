"""Panels are the plainest way to describe a phone's page. A game gives either them or pieces."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from engine.core.pieces import Clock, Die, Item, Ladder, Note, Piece, PlayingCard, Pool, walk
from engine.core.prompts import Viewer
from engine.core.view import Panel

S = TypeVar("S")


def as_notes(panels: Iterable[Panel]) -> tuple[Piece, ...]:
    """Return a piece for each panel."""
    return tuple(
        Note(id=f"panel/{number}", title=panel.title, rows=panel.rows, secret=panel.secret)
        for number, panel in enumerate(panels)
    )


def as_panels(pieces: Iterable[Piece]) -> tuple[Panel, ...]:
    """Return a panel for each piece. One that holds any secret is secret."""
    return tuple(
        Panel(piece.title, tuple(_rows(piece)), any(part.secret for part in walk([piece])))
        for piece in pieces
    )


def panels_from(
    pieces: Callable[[S, Viewer], Iterable[Piece]],
) -> Callable[[S, Viewer], Iterable[Panel]]:
    """Return a `Game.panels` for a game that describes itself in pieces."""
    return lambda state, viewer: as_panels(pieces(state, viewer))


def _rows(piece: Piece) -> Iterator[tuple[str, str]]:
    for part in walk([piece]):
        words = [text for text in (_reading(part), part.detail) if text]
        if words or isinstance(part, Item):
            yield part.title, " · ".join(words)
        if isinstance(part, Note):
            yield from part.rows


def _reading(piece: Piece) -> str:
    match piece:
        case Pool(value=None):
            return f"? {piece.change:+}" if piece.change else "?"
        case Pool(capacity=None):
            return str(piece.value)
        case Pool():
            return f"{piece.value} of {piece.capacity}"
        case Ladder():
            return ", ".join(piece.rungs[rung - 1] for rung in piece.marked) or "None"
        case Die():
            return str(piece.face)
        case PlayingCard():
            return piece.card or "Face down"
        case Clock():
            return f"{piece.filled} of {piece.segments}"
        case Item(amount=int()):
            return str(piece.amount)
    return ""
