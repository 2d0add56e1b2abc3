"""Prompts as rows to choose from: on the pages of their pieces, or in the Menu's folders."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from device.table.buttons.face import Cell
from engine.core.asks import Choice, Number, Toggle
from engine.core.pieces import Piece
from engine.core.prompts import Folder, Prompt

EDIT = Folder("/edit", "Edit")
OTHER_STEPS = Folder("/steps", "Other steps")
PART = "/part/"  # begins the key of a folder that stands for a part of a piece
FIRST_PAGE = "Actions"
MOST_LIFTED = 4  # of a piece's likely prompts, which its first page has whatever their folders
MOST_ROWS = 7  # on a page, so that none is more than three presses from the lit one
MOST_SQUEEZED = 9  # on a page that no folder can leave, since a later page is further off still
MOST_NAMED = 4  # of the things that a piece offers, before it is opened
LAST = -1000  # as a likelihood. The last row is one Minus from the first


class Entry(NamedTuple):
    """A prompt, and where it lies."""

    folders: tuple[Folder, ...]
    label: str
    prompt: Prompt
    likely: int
    part: str = ""  # the title of the part that it acts on

    def inside(self) -> "Entry":
        """Return it as it lies within its outermost folder."""
        return self._replace(folders=self.folders[1:])

    def unfolded(self) -> "Entry":
        """Return it out of all its folders, with whatever they told that its label does not."""
        if not self.folders:
            return self
        told = self.folders[0 if self.prompt.role == "field" else -1]
        noun = told.title.rpartition(" ")[2].removesuffix("s").casefold()
        says_enough = noun in self.label.casefold() or self.label.startswith(f"{self.part} ")
        is_needless = says_enough or told.key.startswith(PART)
        if is_needless or (self.prompt.role == "field" and told != EDIT):
            return self._replace(folders=())
        return self._replace(folders=(), label=f"{told.title}: {self.label}")


@dataclass(frozen=True)
class Row:
    """Somewhere that the cursor can be: a prompt, one of its options, a folder or a piece."""

    key: str
    label: str
    likely: int = 0
    prompt: Prompt | None = None
    option: str | None = None  # of the prompt's Choice
    entries: tuple[Entry, ...] = ()  # what it holds
    piece: str = ""  # the id of the piece that it is

    @cached_property
    def rows(self) -> tuple["Row", ...]:
        """What it holds, the likeliest first. A piece holds pages."""
        entries = sorted(self.entries, key=lambda entry: -entry.likely)
        if self.piece:
            return _pages_of_a_piece(entries)
        by_row: dict[Folder | str, list[Entry]] = {}
        for entry in entries:
            place = entry.folders[0] if entry.folders else entry.prompt.key
            by_row.setdefault(place, []).append(entry)
        labels = Counter(entry.label for entry in entries if not entry.folders)
        rows = []
        for place, (first, *more) in by_row.items():
            if isinstance(place, Folder):
                inside = tuple(entry.inside() for entry in (first, *more))
                rows.append(Row(*place, first.likely, entries=inside))
            else:
                is_clear = labels[first.label] == 1 or not first.part
                label = first.label if is_clear else f"{first.label} ({first.part})"
                rows.append(Row(place, label, first.likely, first.prompt))
        return tuple(rows)

    @property
    def choice(self) -> Choice:
        """The ask of which it is one option."""
        assert self.prompt
        assert isinstance(self.prompt.asks[0], Choice)
        return self.prompt.asks[0]

    def cell(self, focused: bool) -> Cell:
        """Return it as the screen shows it."""
        if self.piece:
            named = self.rows[0].rows[:MOST_NAMED] if focused else ()
            offered = " · ".join(row.label for row in named)
            return Cell(self.label, "", focused, detail=offered, on=self.piece, is_piece=True)
        if self.prompt is None:
            return Cell(self.label, "›", focused)
        if self.option is not None:
            text = "" if self.option in self.choice.allowed else "×"
            detail = dict(self.choice.details + self.choice.barred).get(self.option, "")
            return Cell(self.label, text, focused, detail=detail)
        prompt = self.prompt
        detail = " ".join(filter(None, (prompt.hint, prompt.why)))
        return Cell(self.label, _present_value(prompt), focused, detail=detail, on=prompt.on)


def places(
    pieces: Iterable[Piece], around: tuple[Piece, ...] = ()
) -> Iterator[tuple[str, tuple[Piece, ...]]]:
    """Yield each piece's id, with the pieces that lead to it from the outermost."""
    for piece in pieces:
        yield piece.id, (*around, piece)
        yield from places(piece.parts, (*around, piece))


def in_the_menu(prompt: Prompt) -> Entry:
    """Return a prompt that belongs to no piece, in the folders that its game gave it."""
    folders = (OTHER_STEPS,) if prompt.role == "step" else _folders(prompt)
    return Entry(folders, prompt.title, prompt, prompt.likely)


def on_a_piece(prompt: Prompt, place: Sequence[Piece]) -> Entry:
    """Return a prompt in its game's folders or, with none, in those of the parts that hold it."""
    owner, *parts = place
    folders = tuple(folder for folder in _folders(prompt) if folder.title != owner.title)
    if owner.title and owner.title in prompt.title and prompt.role != "field":
        folders = ()  # it says enough by itself
    if folders in ((), (EDIT,)):
        folders += tuple(Folder(PART + part.id, part.title) for part in parts if part.title)
    return Entry(folders, prompt.title, prompt, prompt.likely, parts[-1].title if parts else "")


def piece_row(piece: Piece, entries: Sequence[Entry]) -> Row:
    """Return a piece with all that it offers. If that is one thing, Select does it."""
    return Row(
        f"piece/{piece.id}",
        piece.title or entries[0].label,
        max(entry.likely for entry in entries),
        prompt=entries[0].prompt if len(entries) == 1 else None,
        entries=tuple(entries),
        piece=piece.id,
    )


def kind_of(prompt: Prompt, owner: str) -> str:
    """Return what a prompt is whoever it is for, given the name of the piece that offers it."""
    return prompt.title.replace(owner, "")


def _folders(prompt: Prompt) -> tuple[Folder, ...]:
    own = tuple(map(Folder, prompt.group_keys or prompt.group, prompt.group))
    return (EDIT, *own) if prompt.role == "field" else own


def _pages_of_a_piece(entries: list[Entry]) -> tuple[Row, ...]:
    for index, entry in enumerate(entries[:MOST_LIFTED]):
        if entry.likely > 0:
            entries[index] = entry.unfolded()
    return tuple(_pages(Folder("", FIRST_PAGE), entries))


def _pages(place: Folder, entries: list[Entry]) -> list[Row]:
    """While there are too many for one page, the fullest folder leaves for pages of its own."""
    leavers: dict[Folder, list[Entry]] = {}
    sizes = Counter(entry.folders[0] for entry in entries if entry.folders)
    for folder, size in sizes.most_common():
        if len(entries) > MOST_ROWS and size > 1:
            leavers[folder] = [one.inside() for one in entries if one.folders[:1] == (folder,)]
            entries = [one for one in entries if one.folders[:1] != (folder,)]
    rest = tuple(entry.unfolded() for entry in entries)
    pages = []
    for number, first in enumerate(range(0, len(rest), MOST_SQUEEZED), 1):
        title = place.title if number == 1 else f"{place.title} {number}"
        part = rest[first : first + MOST_SQUEEZED]
        pages.append(Row(f"{place.key}#{number}", title, entries=part))
    further: list[Row] = []
    for folder in sorted(leavers, key=lambda folder: folder == EDIT):
        title = f"{EDIT.title}: {folder.title}" if place.key == EDIT.key else folder.title
        further += _pages(Folder(place.key + folder.key, title), leavers[folder])
    return pages[:1] + further + pages[1:]  # what is left over is the least likely


def _present_value(prompt: Prompt) -> str:
    match prompt.asks:
        case (Number() | Toggle() | Choice() as ask,) if prompt.role in ("field", "dial"):
            return "–" if ask.value is None else ask.tell(ask.value)
    return "›" if prompt.asks else ""
