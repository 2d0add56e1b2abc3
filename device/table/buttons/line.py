"""The main line: the dials, then the wheels of the step that play is waiting for."""

from device.table.buttons.face import Face
from device.table.buttons.form import Form
from device.table.buttons.names import Button
from device.table.buttons.pages import TURNS, Desk, Spelling, cells
from device.table.buttons.wheels import SPELL, Wheel
from engine.core.asks import Card
from engine.core.prompts import Prompt


class Line:
    def __init__(self) -> None:
        self._dials: list[Form] = []
        self._form: Form | None = None
        self._next: Prompt | None = None
        self._focus = 0

    def show(self, prompts: list[Prompt]) -> None:
        """What is half entered stays, as long as its question does."""
        steps = [prompt for prompt in prompts if prompt.role == "step"]
        asking = next((prompt for prompt in steps if prompt.asks), None)
        dials = [Form(prompt) for prompt in prompts if prompt.role == "dial"]
        same_dials = [d.prompt.key for d in dials] == [d.prompt.key for d in self._dials]
        self._dials, self._next = dials, next((p for p in steps if not p.asks), None)
        if asking and self._form and asking.id == self._form.prompt.id:
            self._form = self._form if asking == self._form.prompt else self._form.refreshed(asking)
        elif asking or self._form:
            self._form = Form(asking) if asking else None
            self._focus *= same_dials and self._focus < len(dials)
        self._focus *= same_dials and self._focus < len(self._wheels)

    def holds(self, prompt: Prompt) -> bool:
        return prompt.role == "dial" or prompt in (self._next, self._form and self._form.prompt)

    def press(self, desk: Desk, button: Button) -> None:
        wheels = self._wheels
        if button in TURNS and wheels:
            self._turn(desk, TURNS[button])
        elif button in TURNS:
            return
        elif wheels and wheels[self._focus].value == SPELL:
            desk.open(Spelling(wheels[self._focus]))
        elif button == "select" and self._select_moves:
            self._focus = (self._focus + 1) % len(wheels)
        elif self._form and (self._sends_form(button) or not self._next):
            desk.submit(self._form.prompt, self._form.values())
        elif self._next:
            desk.submit(self._next, [])

    def face(self) -> Face:
        form, wheels = self._form, self._wheels
        asked = form.prompt if form else self._next
        captions: dict[Button, str] = {"minus": "Change", "plus": "Change"} if wheels else {}
        button: Button
        for button in ("select", "next"):
            if button == "select" and self._select_moves:
                captions[button] = wheels[(self._focus + 1) % len(wheels)].label
            elif form and (self._sends_form(button) or not self._next):
                captions |= {button: "Enter"} if form.complete else {}
            elif self._next:
                captions[button] = self._next.title
        if asked is None:
            return Face("The game is over", "Start another from the Menu.")
        hint = asked.hint or (self._next.hint if self._next else "")
        if not hint and asked.asks and isinstance(card := asked.asks[0], Card):
            hint = f"In the mat’s {card.zone.title()} zone, or by the buttons."
        return Face(asked.title, hint, cells(wheels, self._focus), captions=captions)

    @property
    def _wheels(self) -> list[Wheel]:
        return [wheel for form in (*self._dials, self._form) if form for wheel in form.wheels]

    @property
    def _select_moves(self) -> bool:
        count = len(self._wheels)
        sendable = self._form is not None and self._form.complete
        return count > 1 and not (sendable and self._focus == count - 1)

    def _sends_form(self, button: Button) -> bool:
        """Next has its own step, and leaves the form alone until someone has touched it."""
        form = self._form
        return form is not None and (form.touched or (button == "select" and form.complete))

    def _turn(self, desk: Desk, by: int) -> None:
        if self._focus < len(self._dials):
            dial = Form(self._dials[self._focus].prompt)
            dial.wheels[0].turn(by)
            if dial.values() != [dial.prompt.asks[0].value]:
                desk.submit(dial.prompt, dial.values())
        elif self._form:
            self._wheels[self._focus].turn(by)
            self._form.touched = True
