"""A form that lies over the main line."""

from typing import TYPE_CHECKING

from device.table.buttons.face import Cell, Face
from device.table.buttons.form import Form
from device.table.buttons.names import Button
from device.table.buttons.pages import CHANGE, TURNS, UP_AND_DOWN, trail
from device.table.buttons.spelling import SpellingPage
from device.table.buttons.wheels import SPELL

if TYPE_CHECKING:
    from device.table.buttons.console import Console


class FormPage:
    """Select walks the wheels and sends the form after the last. Next sends it at once.

    Given `doubts`, which are wheels and pictures of them, it walks only those. `words` replace
    the prompt's title and hint, and `beside` is a list to keep showing.
    """

    def __init__(
        self,
        form: Form,
        doubts: dict[int, bytes | None] | None = None,
        words: tuple[str, str] | None = None,
        beside: tuple[Cell, ...] = (),
    ) -> None:
        self.form = form
        self._doubts = doubts
        self._title, self._hint = words or (_title_of(form), form.prompt.hint)
        self._beside = beside
        self._teaches = words is None  # a reading is checked without the step's story
        self._at = 0

    @property
    def focus(self) -> int | None:
        """Which of the form's wheels has the focus."""
        return self._stops[self._at] if self._stops else None

    def alive(self, console: "Console") -> bool:
        prompt = console.prompt_with(self.form.prompt.id)
        if prompt and self._doubts is None:
            self.form = self.form.refreshed(prompt)  # or Done would put old numbers back
            self._at = max(min(self._at, len(self._stops) - 1), 0)
        return prompt is not None

    def press(self, console: "Console", button: Button) -> None:
        focus = self.focus
        if button in TURNS:
            if focus is not None:
                self.form.turn(focus, TURNS[button])
        elif button == "back" and self._at:
            self._at -= 1
        elif button == "back":
            console.close()
        elif focus is not None and self.form.wheels[focus].value == SPELL:
            console.open(SpellingPage(self.form, focus))
        elif button == "select" and not self._at_the_last:
            self._at += 1
        else:
            console.submit(self.form.prompt, self.form.values())

    def face(self, console: "Console") -> Face:
        focus = self.focus
        doubts = self._doubts or {}
        options = self.form.options()
        face = Face(
            title=self._title,
            hint=self._hint,
            why=self.form.prompt.why,
            cells=() if options else self.form.cells(focus, doubts),
            items=options,
            lines=() if options else self._beside,
            picture=None if focus is None else doubts.get(focus),
            captions=self._captions(is_list=bool(options)),
        )
        if self._teaches:
            return console.teacher.explaining(face, self.form.prompt)
        return face

    def _captions(self, is_list: bool) -> dict[Button, str]:
        done = "Choose" if is_list else "Done"
        if self._doubts is not None:
            done = "Accept"
        captions: dict[Button, str] = {
            "back": "Previous" if self._at else "Cancel",
            "select": done,
            "next": done,
            "menu": "Close",
        }
        if not self._at_the_last:
            captions["select"] = self.form.wheels[self._stops[self._at + 1]].label
        if is_list:
            captions |= UP_AND_DOWN
        elif self.focus is not None:
            captions |= CHANGE
        return captions

    @property
    def _stops(self) -> list[int]:
        return list(range(len(self.form.wheels)) if self._doubts is None else self._doubts)

    @property
    def _at_the_last(self) -> bool:
        return self._at + 1 >= len(self._stops)


def _title_of(form: Form) -> str:
    """A list has no label of its own, so the title ends with what is being chosen."""
    title = trail(form.prompt)
    if form.options():
        label = form.wheels[0].label
        if label.casefold() not in title.casefold():
            return f"{title} › {label}"
    return title
