"""The Menu: every prompt that the main line does not answer, in folders."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from device.table.buttons.face import Cell, Face
from device.table.buttons.names import Button
from device.table.buttons.pages import TURNS, UP_AND_DOWN
from engine.core.prompts import Folder, Prompt

if TYPE_CHECKING:
    from device.table.buttons.console import Console

EDIT = Folder("/edit", "Edit")
ALSO_OPEN = Folder("/also-open", "Also open")


@dataclass(frozen=True)
class _Entry:
    key: str
    title: str
    prompt: Prompt | None  # None for a folder
    by_hand: bool = False


class Menu:
    """The folder at `path`. The focus follows its entry when others come and go.

    Ways to enter what the camera is waiting for lie at the top, just above where the focus starts.
    """

    def __init__(self, path: tuple[Folder, ...] = ()) -> None:
        self._path = path
        self._focused_key = ""

    def alive(self, console: "Console") -> bool:
        return bool(self._entries(console))

    def press(self, console: "Console", button: Button) -> None:
        entries = self._entries(console)
        entry = entries[(self._focus(entries) + TURNS.get(button, 0)) % len(entries)]
        self._focused_key = entry.key
        if button == "back":
            console.close()
        elif button in ("select", "next") and entry.prompt:
            console.take(entry.prompt)
        elif button in ("select", "next"):
            console.open(Menu((*self._path, Folder(entry.key, entry.title))))

    def face(self, console: "Console") -> Face:
        entries = self._entries(console)
        focus = self._focus(entries)
        chosen = entries[focus].prompt
        return Face(
            title=" › ".join(("Menu", *(folder.title for folder in self._path))),
            hint=chosen.hint if chosen else "",
            why=chosen.why if chosen else "",
            items=tuple(
                Cell(entry.title, "" if entry.prompt else "›", focused=index == focus)
                for index, entry in enumerate(entries)
            ),
            captions={
                **UP_AND_DOWN,
                "back": "Previous" if self._path else "Close",
                "select": "Choose",
                "next": "Choose",
                "menu": "Close",
            },
        )

    def _focus(self, entries: list[_Entry]) -> int:
        keys = [entry.key for entry in entries]
        if self._focused_key in keys:
            return keys.index(self._focused_key)
        return next((index for index, entry in enumerate(entries) if not entry.by_hand), 0)

    def _entries(self, console: "Console") -> list[_Entry]:
        main_line = console.main_line
        depth = len(self._path)
        here = [folder.key for folder in self._path]
        entries: dict[str, _Entry] = {}
        if not self._path:
            for prompt in main_line.left_to_the_camera:
                labels = ", ".join(ask.label for ask in prompt.asks)
                title = f"Enter by hand: {labels}"
                entries[prompt.key] = _Entry(prompt.key, title, prompt, by_hand=True)
        for prompt in console.prompts:
            folders = _folders(prompt)
            if prompt.role == "alarm" or main_line.holds(prompt):
                continue
            if [folder.key for folder in folders[:depth]] != here:
                continue
            if len(folders) == depth:
                entries[prompt.key] = _Entry(prompt.key, prompt.title, prompt)
            else:
                key, title = folders[depth]
                entries.setdefault(key, _Entry(key, title, None))
        return list(entries.values())


def _folders(prompt: Prompt) -> tuple[Folder, ...]:
    own = map(Folder, prompt.group_keys or prompt.group, prompt.group)
    if prompt.role == "field":
        return EDIT, *own
    if prompt.role == "step":
        return ALSO_OPEN, *own
    return tuple(own)
