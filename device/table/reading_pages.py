"""The pages on which the buttons check or correct what the camera has read."""

from collections.abc import Callable

from device.table.buttons.console import Console
from device.table.buttons.filling import Filling
from device.table.buttons.form import Form
from device.table.buttons.question import Question
from device.table.readings.verdicts import Query, Reading
from engine.core.asks import Dice


class Checking(Question):
    """Asks about a doubtful reading. Whoever opened it closes it, when the doubt has gone."""

    def __init__(self, query: Query) -> None:
        super().__init__(_form(query.guess), _pictures(query), (query.title, query.hint))

    def alive(self, console: Console) -> bool:
        return True


class Correcting(Filling):
    """A reading as a form. Its prompt may lie ahead, so `is_open` says whether it still stands."""

    def __init__(self, query: Query, is_open: Callable[[], bool]) -> None:
        super().__init__(_form(query.guess), _pictures(query) or None, (query.title, query.hint))
        self._is_open = is_open

    def alive(self, console: Console) -> bool:
        return self._is_open()


def _pictures(query: Query) -> dict[int, bytes | None]:
    return {doubt.position: doubt.picture for doubt in query.doubts}


def _form(guess: Reading) -> Form:
    form = Form(guess.prompt, [guess.value])
    (ask,) = guess.prompt.asks
    if isinstance(ask, Dice) and ask.how == "batch" and isinstance(guess.value, tuple):
        del form.wheels[len(guess.value) :]
    return form
