"""Turns presses into answers. It knows prompts, and no game."""

from collections.abc import Callable
from dataclasses import replace

from device.table.buttons.face import Face
from device.table.buttons.line import Line
from device.table.buttons.names import Button
from device.table.buttons.pages import Confirming, Menu, Page
from device.table.buttons.question import Question
from engine.core.prompts import Folder, Prompt


class Console:
    """`send` and `undo` raise when they refuse, and whatever was entered then stays."""

    def __init__(
        self, send: Callable[[Prompt, list[object]], None], undo: Callable[[], None]
    ) -> None:
        self.prompts: list[Prompt] = []
        self.pages: list[Page] = []
        self._send, self._undo = send, undo
        self._line, self._undoes = Line(), ""

    def show(self, prompts: list[Prompt], undoes: str | None) -> None:
        self.prompts, self._undoes = prompts, undoes or ""
        self._line.show(prompts)
        dead = next(
            (n for n, page in enumerate(self.pages) if not page.alive(self)), len(self.pages)
        )
        del self.pages[dead:]

    def press(self, button: Button) -> None:
        # Menu closes everything, unless the page on top has a use of its own for it.
        if button == "menu" and not (self.pages and self.pages[-1].face(self).lights is not None):
            nothing_to_close = all(isinstance(page, Question) for page in self.pages)
            self.pages = [Menu(self._place)] if nothing_to_close else []
        elif self.pages:
            self.pages[-1].press(self, button)
        elif button == "back":
            self._undo()
        else:
            self._line.press(self, button)

    def face(self) -> Face:
        if self.pages:
            return self.pages[-1].face(self)
        face = self._line.face()
        back: dict[Button, str] = {"back": f"Undo: {self._undoes}"} if self._undoes else {}
        return replace(face, captions=face.captions | back | {"menu": "Menu"})

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self) -> None:
        self.pages.pop()

    def submit(self, prompt: Prompt, values: list[object], confirmed: bool = False) -> None:
        if prompt.confirm and not confirmed:
            self.open(Confirming(prompt, values))
            return
        done = list(self.pages)
        self._send(prompt, values)
        self.pages = [page for page in self.pages if page not in done]

    def _place(self, prompt: Prompt) -> tuple[Folder, ...]:
        """Return its path in the Menu, which ends in its own key and title, or none."""
        if prompt.role == "alarm" or self._line.holds(prompt):
            return ()
        top = {"field": ("Edit",), "step": ("Also open",)}.get(prompt.role, ())
        keys = (*top, *(prompt.group_keys or prompt.group), prompt.key)
        return tuple(map(Folder, keys, (*top, *prompt.group, prompt.title)))
