"""What can lie over the main line: a menu, a form, a question, or letters to spell with."""

import string
from collections.abc import Callable, Iterable
from typing import Protocol

from device.table.buttons.face import Cell, Face
from device.table.buttons.form import Form
from device.table.buttons.names import Button
from device.table.buttons.wheels import SPELL, Wheel
from engine.core.asks import NAME_LENGTH
from engine.core.errors import Refusal
from engine.core.prompts import Folder, Prompt

TURNS: dict[Button, int] = {"minus": -1, "plus": 1}


class Desk(Protocol):
    """What a page may ask of the console."""

    prompts: list[Prompt]

    def open(self, page: "Page") -> None: ...
    def close(self) -> None: ...
    def submit(self, prompt: Prompt, values: list[object], confirmed: bool = False) -> None: ...


class Page(Protocol):
    def press(self, desk: Desk, button: Button) -> None: ...
    def face(self, desk: Desk) -> Face: ...
    def alive(self, desk: Desk) -> bool: ...


def cells(wheels: Iterable[Wheel], focus: int, doubted: Iterable[int] = ()) -> tuple[Cell, ...]:
    doubts = set(doubted)
    return tuple(Cell(w.label, w.text, n == focus, n in doubts) for n, w in enumerate(wheels))


def is_open(desk: Desk, prompt: Prompt) -> bool:
    return any(other.id == prompt.id for other in desk.prompts)


class Menu:
    def __init__(
        self, place: Callable[[Prompt], tuple[Folder, ...]], path: tuple[Folder, ...] = ()
    ) -> None:
        self._place, self._path, self._focus = place, path, ""

    def alive(self, desk: Desk) -> bool:
        return bool(self._entries(desk))

    def press(self, desk: Desk, button: Button) -> None:
        entries = self._entries(desk)
        name, prompt = entries[(self._index(entries) + TURNS.get(button, 0)) % len(entries)]
        self._focus = name.key
        if button == "back":
            desk.close()
        elif button in ("select", "next"):
            if prompt is None:
                desk.open(Menu(self._place, (*self._path, name)))
            elif prompt.asks:
                desk.open(Filling(Form(prompt)))
            else:
                desk.submit(prompt, [])

    def face(self, desk: Desk) -> Face:
        entries = self._entries(desk)
        focus = self._index(entries)
        chosen = entries[focus][1]
        return Face(
            title=" › ".join(("Menu", *(folder.title for folder in self._path))),
            hint=chosen.hint if chosen else "",
            items=tuple(
                Cell(name.title, "" if prompt else "›", n == focus)
                for n, (name, prompt) in enumerate(entries)
            ),
            captions={
                "back": "Back",
                "minus": "Up",
                "plus": "Down",
                "select": "Choose",
                "menu": "Close",
            },
        )

    def _index(self, entries: list[tuple[Folder, Prompt | None]]) -> int:
        """The focus follows its entry when others come and go."""
        keys = [name.key for name, _ in entries]
        return keys.index(self._focus) if self._focus in keys else 0

    def _entries(self, desk: Desk) -> list[tuple[Folder, Prompt | None]]:
        """Each a prompt, or None for a group."""
        entries: list[tuple[Folder, Prompt | None]] = []
        for prompt in desk.prompts:
            place, depth = self._place(prompt), len(self._path)
            if len(place) > depth and place[:depth] == self._path:
                entry = (place[depth], prompt if len(place) == depth + 1 else None)
                entries += [entry] if entry not in entries else []
        return entries


class Filling:
    """Select walks the wheels, or only the doubted ones, and sends the form after the last."""

    def __init__(
        self,
        form: Form,
        doubts: dict[int, bytes | None] | None = None,
        words: tuple[str, str] | None = None,
    ) -> None:
        self.form, self._doubts = form, doubts
        title = " › ".join((*form.prompt.group, form.prompt.title))
        self._title, self._hint = words or (title, form.prompt.hint)
        self._stops = list(range(len(form.wheels)) if doubts is None else doubts)
        self._at = 0

    @property
    def _focus(self) -> int:
        return self._stops[self._at] if self._stops else -1

    def alive(self, desk: Desk) -> bool:
        live = next((prompt for prompt in desk.prompts if prompt.id == self.form.prompt.id), None)
        if live and live != self.form.prompt and self._doubts is None:
            self.form = self.form.refreshed(live)  # or Done would put old numbers back
            self._stops = list(range(len(self.form.wheels)))
            self._at = min(self._at, len(self._stops) - 1)
        return live is not None

    def press(self, desk: Desk, button: Button) -> None:
        wheel = self.form.wheels[self._focus]
        if button in TURNS:
            if self._stops:
                wheel.turn(TURNS[button])
        elif button == "back" and self._at:
            self._at -= 1
        elif button == "back":
            desk.close()
        elif wheel.value == SPELL:
            desk.open(Spelling(wheel))
        elif button == "select" and self._at + 1 < len(self._stops):
            self._at += 1
        else:
            desk.submit(self.form.prompt, self.form.values())

    def face(self, desk: Desk) -> Face:
        last, done = self._at + 1 >= len(self._stops), "Done" if self._doubts is None else "Accept"
        turning: dict[Button, str] = {"minus": "Change", "plus": "Change"} if self._stops else {}
        return Face(
            title=self._title,
            hint=self._hint,
            cells=cells(self.form.wheels, self._focus, self._doubts or ()),
            picture=(self._doubts or {}).get(self._focus),
            captions=turning
            | {
                "back": "Previous" if self._at else "Cancel",
                "select": done if last else "Onward",
                "next": done,
            },
        )


class Confirming:
    def __init__(self, prompt: Prompt, values: list[object]) -> None:
        self._prompt, self._values = prompt, values

    def alive(self, desk: Desk) -> bool:
        return is_open(desk, self._prompt)

    def press(self, desk: Desk, button: Button) -> None:
        # Not Next: one press too many must not run through a question like this.
        if button == "select":
            desk.submit(self._prompt, self._values, confirmed=True)
        elif button == "back":
            desk.close()

    def face(self, desk: Desk) -> Face:
        return Face(
            self._prompt.title, self._prompt.confirm, captions={"back": "No", "select": "Yes"}
        )


class Spelling:
    LETTERS = string.ascii_lowercase + " '-" + string.digits

    def __init__(self, wheel: Wheel) -> None:
        self._wheel, self._text = wheel, ""
        self._letter = Wheel("Next letter", self.LETTERS, "a", lambda c: "space" if c == " " else c)

    def alive(self, desk: Desk) -> bool:
        return True

    def press(self, desk: Desk, button: Button) -> None:
        if button in TURNS:
            self._letter.turn(TURNS[button])
        elif button == "select":
            self.type(self._letter.value if self._text[-1:].strip() else self._letter.value.upper())
        elif button == "back" and self._text:
            self._text = self._text[:-1]
        else:
            self._wheel.values = list(
                dict.fromkeys((self._text or self._wheel.values[0], *self._wheel.values))
            )
            self._wheel.value = self._wheel.values[0]
            desk.close()

    def type(self, letters: str) -> None:
        if len(self._text + letters) > NAME_LENGTH:
            raise Refusal(f"That is {NAME_LENGTH} letters. A phone can type more.")
        self._text += letters

    def face(self, desk: Desk) -> Face:
        return Face(
            title=f"Spell the {self._wheel.label.lower()}",
            cells=(Cell("So far", self._text + "_"), *cells([self._letter], 0)),
            captions={
                "back": "Erase" if self._text else "Cancel",
                "minus": "Letter",
                "plus": "Letter",
                "select": "Add it",
                "next": "Done",
            },
        )
