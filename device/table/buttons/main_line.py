"""What the buttons do with no page open.

The focus has these stops, in order: each dial, each wheel of the step's form, and the list of
lines that are at hand.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from device.table.buttons.face import Cell, Face
from device.table.buttons.form import Form
from device.table.buttons.names import Button
from device.table.buttons.pages import CHANGE, TURNS, UP_AND_DOWN
from device.table.buttons.situation import Situation
from device.table.buttons.spelling import SpellingPage
from device.table.buttons.wheels import SPELL
from engine.core.asks import AnyDice, Card, Dice
from engine.core.prompts import Prompt

if TYPE_CHECKING:
    from device.table.buttons.console import Console


class _Place(NamedTuple):
    """Somewhere that the focus can be: one wheel of a dial or a step, or a line."""

    key: str  # of its prompt
    wheel: int = 0


class MainLine:
    """The dials, the step that play is waiting for, and the lines at hand."""

    def __init__(self) -> None:
        self.step: Prompt | None = None  # the one that the screen asks for
        self.left_to_the_camera: list[Prompt] = []  # steps that head the Menu instead
        self._dials: dict[str, Form] = {}  # by their prompts' keys
        self._form: Form | None = None
        self._onward: Prompt | None = None  # the first step without asks
        self._lines: list[Prompt] = []
        self._wanted: _Place | None = None  # None is the first stop
        self._position = (0, 0)  # the game, and its step
        self._just_taken = ""

    def show(self, situation: Situation) -> None:
        """Take up newer prompts. What is half entered stays, as long as its question does."""
        prompts = situation.prompts
        self._dials = {prompt.key: Form(prompt) for prompt in prompts if prompt.role == "dial"}
        self._lines = [prompt for prompt in prompts if prompt.at_hand]
        self._show_steps([p for p in prompts if p.role == "step"], situation.camera_works)

        position = situation.game, situation.step
        if position != self._position and not situation.turned_dial:
            stays = self._line is not None and self._line.key == self._just_taken
            if not stays:
                self._wanted = None
        self._position = position
        self._just_taken = ""

    def taken(self, prompt: Prompt) -> None:
        """Hear that the buttons have answered this, so that the focus can stay on its line."""
        self._just_taken = prompt.key
        if prompt.role == "step" and not prompt.at_hand:
            self._wanted = None

    def holds(self, prompt: Prompt) -> bool:
        """Return whether the Menu's folders can leave this prompt out."""
        if _only_for_the_camera(prompt):
            return True
        if self._form and prompt == self._form.prompt:
            # Between Next's own step and the list, no button would send it as it stands.
            return not (self._onward and self._lines)
        return prompt.role == "dial" or prompt in (self._onward, *self.left_to_the_camera)

    @property
    def focused_wheel(self) -> tuple[Form, int] | None:
        """The step's form and the index of its focused wheel, if the focus is there."""
        focus = self._focus
        if focus and self._form and focus.key == self._form.prompt.key:
            return self._form, focus.wheel
        return None

    def press(self, console: "Console", button: Button) -> None:
        """Act on Minus, Plus, Select or Next."""
        wheel = self.focused_wheel
        if button in TURNS:
            self._turn(console, TURNS[button])
        elif wheel and wheel[0].wheels[wheel[1]].value == SPELL:
            console.open(SpellingPage(*wheel))
        elif button == "select" and self._line:
            self._wanted = self._focus
            console.take(self._line, beside=self._line_cells(focused=None))
        elif button == "select" and self._next_stop:
            self._wanted = self._next_stop
        elif self._form and self._sends_form(button):
            console.submit(self._form.prompt, self._form.values())
        elif self._onward:
            console.submit(self._onward, [])

    def face(self, console: "Console") -> Face:
        """Return what the screen should show."""
        step = self.step
        options = self._options
        face = Face(
            title="What now?",
            cells=() if options else self._wheel_cells(),
            items=options,
            lines=self._line_cells(self._line),
            captions=self._captions(),
        )
        if step is None and not self._lines:
            face = replace(face, title="The game is over", hint="Start another from the Menu.")
        if step is None:
            return face
        face = replace(face, title=step.title, hint=self._hint(step), why=step.why)
        return console.teacher.explaining(face, step, self._line or self._dial)

    def _show_steps(self, steps: list[Prompt], camera_works: bool) -> None:
        by_hand = [step for step in steps if step.by_hand and camera_works]
        steps = [step for step in steps if step not in by_hand]
        if not camera_works:
            steps = [step for step in steps if not _only_for_the_camera(step)]
        asking = next((step for step in steps if step.asks), None)
        self._onward = next((step for step in steps if not step.asks), None)
        self.step = asking or self._onward or next(iter(by_hand), None)
        self.left_to_the_camera = by_hand
        if asking is None or _only_for_the_camera(asking):
            self._form = None
        elif camera_works and _is_for_the_camera(asking):
            self.left_to_the_camera.append(asking)
            self._form = None
        elif self._form and self._form.prompt.id == asking.id:
            self._form = self._form.refreshed(asking)
        else:
            self._form = Form(asking)

    @property
    def _forms(self) -> list[Form]:
        return [form for form in (*self._dials.values(), self._form) if form]

    @property
    def _wheel_places(self) -> list[_Place]:
        return [
            _Place(form.prompt.key, wheel)
            for form in self._forms
            for wheel in range(len(form.wheels))
        ]

    @property
    def _places(self) -> list[_Place]:
        return self._wheel_places + [_Place(line.key) for line in self._lines]

    @property
    def _focus(self) -> _Place | None:
        places = self._places
        return self._wanted if self._wanted in places else next(iter(places), None)

    @property
    def _line(self) -> Prompt | None:
        focus = self._focus
        return next((line for line in self._lines if focus and line.key == focus.key), None)

    @property
    def _dial(self) -> Prompt | None:
        focus = self._focus
        return self._dials[focus.key].prompt if focus and focus.key in self._dials else None

    @property
    def _options(self) -> tuple[Cell, ...]:
        return self._form.options() if self._form and not (self._dials or self._lines) else ()

    @property
    def _next_stop(self) -> _Place | None:
        """Where Select would go from a wheel, or None where it answers the step instead."""
        places = self._places
        if self._focus is None or len(places) == 1:
            return None
        following = places.index(self._focus) + 1
        if following < len(places):
            return places[following]
        return None if self._form and self._form.complete else places[0]

    def _sends_form(self, button: Button) -> bool:
        """Where Next has a step of its own, it leaves the form alone until that is touched."""
        if self._form is None:
            return False
        if self._onward is None or self._form.touched:
            return True
        return button == "select" and self._form.complete

    def _turn(self, console: "Console", by: int) -> None:
        if line := self._line:
            index = self._lines.index(line) + by
            if index < 0 and self._wheel_places:
                self._wanted = None
            else:
                self._wanted = _Place(self._lines[index % len(self._lines)].key)
        elif dial := self._dial:
            self._wanted = self._focus
            turned = Form(dial)
            turned.turn(0, by)
            if turned.values() != [dial.asks[0].value]:
                console.submit(dial, turned.values())
        elif wheel := self.focused_wheel:
            form, index = wheel
            form.turn(index, by)

    def _wheel_cells(self) -> tuple[Cell, ...]:
        focus = self._focus
        cells: list[Cell] = []
        for form in self._forms:
            cells += form.cells(focus.wheel if focus and focus.key == form.prompt.key else None)
        return tuple(cells)

    def _line_cells(self, focused: Prompt | None) -> tuple[Cell, ...]:
        return tuple(
            Cell(
                line.title,
                "›" if line.asks else "",
                focused=line is focused,
                detail=" ".join(filter(None, (line.hint, line.why))),
                on=line.on,
            )
            for line in self._lines
        )

    def _hint(self, step: Prompt) -> str:
        hint = step.hint or (self._onward.hint if self._onward else "")
        match step.asks:
            case (Card() as card,) if not hint and self._form is None:
                return f"In the mat’s {card.zone.title()} zone."
            case (Card(),) if not hint:
                return "Set its rank and suit."
        return hint

    def _captions(self) -> dict[Button, str]:
        captions: dict[Button, str] = {}
        if self._line or self._options:
            captions |= UP_AND_DOWN
        elif self._focus:
            captions |= CHANGE
        for button in ("select", "next"):
            if caption := self._caption(button):
                captions[button] = caption
        return captions

    def _caption(self, button: Button) -> str:
        if button == "select" and self._line:
            return self._line.caption or "Choose"
        if button == "select" and (stop := self._next_stop):
            labels = (cell.label for cell in self._wheel_cells())
            return dict(zip(self._wheel_places, labels, strict=True)).get(stop, "To the list")
        if self._form and self._sends_form(button):
            if not self._form.complete:
                return ""
            return self._form.prompt.caption or ("Choose" if self._options else "Enter")
        if self._onward:
            return self._onward.caption or self._onward.title
        return ""


def _only_for_the_camera(step: Prompt) -> bool:
    return any(isinstance(ask, AnyDice) for ask in step.asks)


def _is_for_the_camera(step: Prompt) -> bool:
    return len(step.asks) == 1 and isinstance(step.asks[0], Dice | Card)
