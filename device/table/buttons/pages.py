"""What every page over the main line has in common, and the two simplest pages."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from device.table.buttons.face import Face
from device.table.buttons.names import Button
from engine.core.prompts import Prompt

if TYPE_CHECKING:
    from device.table.buttons.console import Console

TURNS: dict[Button, int] = {"minus": -1, "plus": 1}
UP_AND_DOWN: dict[Button, str] = {"minus": "Up", "plus": "Down"}
CHANGE: dict[Button, str] = {"minus": "Change", "plus": "Change"}


class Page(Protocol):
    """A menu, a form or something to read. The page on top takes the presses."""

    def press(self, console: "Console", button: Button) -> None:
        """Act on a press."""

    def face(self, console: "Console") -> Face:
        """Return what the screen should show."""

    def alive(self, console: "Console") -> bool:
        """Return whether it still has a purpose. If not, it closes, with all that lies on it."""


class DisplayPage:
    """Shows something until any button is pressed. Given a function, it is kept up to date."""

    def __init__(self, face: Face | Callable[[], Face]) -> None:
        self._face = face

    def alive(self, console: "Console") -> bool:
        return True

    def press(self, console: "Console", button: Button) -> None:
        console.close()

    def face(self, console: "Console") -> Face:
        face = self._face() if callable(self._face) else self._face
        return replace(face, captions={"back": "Close", "next": "Close"})


class Unasked:
    """Marks a page that nobody opened, so that the Menu opens in its place."""


class ConfirmPage:
    """Puts a prompt's `confirm` question before its answer is sent."""

    def __init__(self, prompt: Prompt, values: list[object]) -> None:
        self._prompt = prompt
        self._values = values

    def alive(self, console: "Console") -> bool:
        return console.prompt_with(self._prompt.id) is not None

    def press(self, console: "Console", button: Button) -> None:
        # Not Next: one press too many must not run through a question like this.
        if button == "select":
            console.submit(self._prompt, self._values, confirmed=True)
        elif button == "back":
            console.close()

    def face(self, console: "Console") -> Face:
        captions: dict[Button, str] = {"back": "No", "select": "Yes", "menu": "Close"}
        return Face(self._prompt.confirm, trail(self._prompt), captions=captions)


def trail(prompt: Prompt) -> str:
    """Return a prompt's title after its folders, such as "Games › New › Godeater"."""
    return " › ".join((*prompt.group, prompt.title))
