"""One prompt, being filled in."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import structs

from device.table.buttons.face import Cell, Typing
from device.table.buttons.wheels import value_of, wheels
from engine.core.asks import Choice, Text
from engine.core.errors import Refusal
from engine.core.prompts import Prompt


class Form:
    """A prompt's asks as a row of wheels. `start` takes the place of the asks' own values."""

    def __init__(self, prompt: Prompt, start: Sequence[Any] = ()) -> None:
        self.prompt = prompt
        self._by_ask = [wheels(ask, value) for ask, value in zip_longest(prompt.asks, start)]
        self.wheels = [wheel for group in self._by_ask for wheel in group]
        self._asks = [
            ask for ask, group in zip(prompt.asks, self._by_ask, strict=True) for _ in group
        ]
        self._starts = [wheel.value for wheel in self.wheels]
        self.touched = False

    def refreshed(self, prompt: Prompt) -> "Form":
        """Return the same question with newer values, except where someone has turned a wheel."""
        if prompt == self.prompt:
            return self
        fresh = Form(prompt)
        if len(fresh.wheels) == len(self.wheels):
            for new, old, start in zip(fresh.wheels, self.wheels, self._starts, strict=True):
                if old.value != start:
                    new.value = old.value
            fresh.touched = self.touched
        return fresh

    @property
    def complete(self) -> bool:
        """Whether every ask has a value."""
        return None not in self._values()

    def values(self) -> list[Any]:
        """Return the answer, or refuse while part of it is blank."""
        if not self.complete:
            raise Refusal("Set that first, with Minus and Plus.")
        return self._values()

    def turn(self, index: int, by: int) -> None:
        """Turn one wheel."""
        self.wheels[index].turn(by)
        self.touched = True

    def cells(self, focus: int | None, doubted: Collection[int] = ()) -> tuple[Cell, ...]:
        """Return the wheels as the screen shows them."""
        cells = []
        for index, (wheel, ask) in enumerate(zip(self.wheels, self._asks, strict=False)):
            detail = dict(ask.details).get(wheel.value, "") if isinstance(ask, Choice) else ""
            cells.append(
                Cell(
                    wheel.label,
                    wheel.text,
                    focused=index == focus,
                    doubted=index in doubted,
                    detail=detail,
                    on=self.prompt.on,
                )
            )
        return tuple(cells)

    def options(self) -> tuple[Cell, ...]:
        """Return every option as a row of a list, if a Choice is all that is asked."""
        match self.prompt.asks:
            case (Choice() as choice,):
                barred = dict(choice.barred)
                details = dict(choice.details) | barred
                return tuple(
                    Cell(
                        wording,
                        "×" if key in barred else "",
                        focused=key == self.wheels[0].value,
                        detail=details.get(key, ""),
                    )
                    for key, wording in choice.options
                )
        return ()

    def typing(self, index: int) -> Typing | None:
        """Describe this wheel's text, if it has one that anybody may type."""
        ask = self._asks[index]
        if isinstance(ask, Text) and not self.prompt.private:
            return Typing(f"{self.prompt.id}#{index}", ask.label, ask.longest)
        return None

    def write(self, index: int, text: str) -> None:
        """Put text on a wheel, as it stands so far. The suggestions stay a turn away."""
        ask = self._asks[index]
        assert isinstance(ask, Text)
        structs.replace(ask, optional=True).check(text)
        wheel = self.wheels[index]
        wheel.values = list(dict.fromkeys((text, *wheels(ask)[0].values)))
        wheel.value = text
        self.touched = True

    def _values(self) -> list[Any]:
        return [value_of(*pair) for pair in zip(self.prompt.asks, self._by_ask, strict=True)]
