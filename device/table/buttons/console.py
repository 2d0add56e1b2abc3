"""Turns presses into answers. It knows prompts, and no game."""

from collections.abc import Callable
from dataclasses import replace

from device.table.buttons.face import Cell, Face, Typing
from device.table.buttons.form import Form
from device.table.buttons.form_page import FormPage
from device.table.buttons.main_line import MainLine
from device.table.buttons.menu import Menu
from device.table.buttons.names import Button
from device.table.buttons.pages import ConfirmPage, Page, Unasked
from device.table.buttons.situation import Situation
from device.table.buttons.spelling import SpellingPage
from device.table.buttons.teaching import Teacher
from engine.core.errors import Refusal
from engine.core.prompts import Prompt


class Console:
    """The main line, and the stack of pages that lie over it.

    `send` and `undo` raise when they refuse, and whatever was entered then stays.
    """

    def __init__(
        self, send: Callable[[Prompt, list[object]], None], undo: Callable[[], None]
    ) -> None:
        self.pages: list[Page] = []
        self.main_line = MainLine()
        self.teacher = Teacher()
        self._send = send
        self._undo = undo
        self._situation = Situation()

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        """All that the buttons may answer, in the Menu's order."""
        return self._situation.prompts

    def prompt_with(self, prompt_id: str) -> Prompt | None:
        """Return the prompt with this id, if it is still open."""
        return next((prompt for prompt in self.prompts if prompt.id == prompt_id), None)

    def show(self, situation: Situation) -> None:
        """Take up the table as it now is, and close the pages that have lost their purpose."""
        self._situation = situation
        self.main_line.show(situation)
        self.teacher.show(situation)
        for depth, page in enumerate(self.pages):
            if not page.alive(self):
                del self.pages[depth:]
                break

    def press(self, button: Button) -> None:
        """Act on a press. One that ends the premise also does what its caption says.

        One that ends a recap does nothing more, since the table has yet to see how things stand.
        """
        at_premise = bool(self.teacher.premise) and not self.pages
        at_recap = bool(self.teacher.recap) and not self.pages
        if at_premise or at_recap:
            self.teacher.move_on()
        if at_recap and button != "menu":
            return
        if button == "menu" and not self._testing_buttons:
            nothing_to_close = all(isinstance(page, Unasked) for page in self.pages)
            self.pages = [Menu()] if nothing_to_close else []
        elif self.pages:
            self.pages[-1].press(self, button)
        elif button != "back":
            self.main_line.press(self, button)
        elif not at_premise:
            self._undo()

    def face(self) -> Face:
        """Return what the screen should show of the buttons."""
        if self.pages:
            return replace(self.pages[-1].face(self), typing=self.typing)
        face = self.main_line.face(self)
        if recap := self.teacher.recap:
            return Face(
                "Where we left off",
                f"Next up: {face.title}",
                paragraphs=(recap,),
                is_page=True,
                captions={
                    "back": "Play on",
                    "select": "Play on",
                    "next": "Play on",
                    "menu": "Menu",
                },
            )
        captions: dict[Button, str] = {**face.captions, "menu": "Menu"}
        if self._situation.offers_held_throw:
            captions["back"] = "Drop the throw"
        elif self._situation.undoes:
            captions["back"] = f"Undo: {self._situation.undoes}"
        if premise := self.teacher.premise:
            captions["back"] = "Close this page"
            if line := next((line for line in face.lines if line.focused), None):
                captions["select"] = line.label  # the page hides the list
            face = replace(face, paragraphs=(premise,), is_page=True)
        return replace(face, captions=captions, typing=self.typing)

    def open(self, page: Page) -> None:
        """Lay a page on top."""
        self.pages.append(page)

    def open_help(self) -> None:
        """Open the help for the step in hand."""
        self.open(self.teacher.help_with(self.main_line.step))

    def close(self) -> None:
        """Close the page on top."""
        self.pages.pop()

    def take(self, prompt: Prompt, beside: tuple[Cell, ...] = ()) -> None:
        """Answer a prompt that asks nothing, or else open its form, with a list `beside` it."""
        if prompt.asks:
            self.open(FormPage(Form(prompt), beside=beside))
        else:
            self.submit(prompt, [])

    def submit(self, prompt: Prompt, values: list[object], confirmed: bool = False) -> None:
        """Send an answer, once it is confirmed if need be, and close the pages that led to it."""
        if prompt.confirm and not confirmed:
            self.open(ConfirmPage(prompt, values))
            return
        done = list(self.pages)
        self._send(prompt, values)
        self.main_line.taken(prompt)
        self.pages = [page for page in self.pages if page not in done]

    @property
    def typing(self) -> Typing | None:
        """The text that has the focus, if anybody may type it."""
        if self.teacher.recap and not self.pages:
            return None
        if wheel := self._focused_wheel:
            form, index = wheel
            return form.typing(index)
        return None

    def fill(self, asking: str, text: str) -> None:
        """Take text from a keyboard or a phone. `asking` is the id of the `typing` that it saw."""
        if self.typing is None or self.typing.id != asking:
            raise Refusal("The screen is no longer asking for that.")
        self.write(text)

    def write(self, text: str) -> None:
        """Put text on the focused wheel, and end any spelling. A button then enters it."""
        if wheel := self._focused_wheel:
            form, index = wheel
            form.write(index, text)
        self.pages = [page for page in self.pages if not isinstance(page, SpellingPage)]

    @property
    def _focused_wheel(self) -> tuple[Form, int] | None:
        pages = [page for page in self.pages if not isinstance(page, SpellingPage)]
        if not pages:
            return self.main_line.focused_wheel
        top = pages[-1]
        if isinstance(top, FormPage) and top.focus is not None:
            return top.form, top.focus
        return None

    @property
    def _testing_buttons(self) -> bool:
        """Whether the self-test is on top. It takes over the LEDs, and the Menu button too."""
        return bool(self.pages) and self.pages[-1].face(self).lights is not None
