"""Text by the buttons alone, a letter at a time."""

import string
from typing import TYPE_CHECKING

from device.table.buttons.face import Cell, Face
from device.table.buttons.form import Form
from device.table.buttons.names import Button
from device.table.buttons.pages import TURNS
from device.table.buttons.wheels import Wheel
from engine.core.asks import NAME_LENGTH
from engine.core.errors import Refusal

if TYPE_CHECKING:
    from device.table.buttons.console import Console

LETTERS = string.ascii_lowercase + " '-" + string.digits


class SpellingPage:
    """Spells the text of the form's wheel at `index`. Each word begins with a capital."""

    def __init__(self, form: Form, index: int) -> None:
        self._prompt = form.prompt
        self._label = form.wheels[index].label
        self._before: str = form.wheels[index].values[0]
        self._text = ""
        self._letter = Wheel("Next letter", LETTERS, "a", lambda c: "space" if c == " " else c)

    def alive(self, console: "Console") -> bool:
        return console.prompt_with(self._prompt.id) is not None

    def press(self, console: "Console", button: Button) -> None:
        if button in TURNS:
            self._letter.turn(TURNS[button])
        elif button == "select":
            self._add_letter()
        elif button == "back" and self._text:
            self._text = self._text[:-1]
        else:
            console.write(self._text or self._before)

    def face(self, console: "Console") -> Face:
        return Face(
            title=f"Spell the {self._label.lower()}",
            cells=(
                Cell("So far", self._text + "_"),
                Cell(self._letter.label, self._letter.text, focused=True),
            ),
            captions={
                "back": "Erase" if self._text else "Cancel",
                "minus": "Letter",
                "plus": "Letter",
                "select": "Add it",
                "next": "Done",
                "menu": "Close",
            },
        )

    def _add_letter(self) -> None:
        if len(self._text) >= NAME_LENGTH:
            raise Refusal(f"That is {NAME_LENGTH} letters. A phone can type more.")
        begins_a_word = not self._text or self._text.endswith(" ")
        self._text += self._letter.value.upper() if begins_a_word else self._letter.value
