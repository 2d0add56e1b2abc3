"""One prompt, being filled in."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from device.table.buttons.wheels import reading, wheels
from engine.core.errors import Refusal
from engine.core.prompts import Prompt


class Form:
    def __init__(self, prompt: Prompt, start: Sequence[Any] = ()) -> None:
        self.prompt = prompt
        self._by_ask = [wheels(ask, value) for ask, value in zip_longest(prompt.asks, start)]
        self.wheels = [wheel for group in self._by_ask for wheel in group]
        self._starts = [wheel.value for wheel in self.wheels]
        self.touched = False

    def refreshed(self, prompt: Prompt) -> "Form":
        """The same question with newer values, except where someone has turned a wheel."""
        fresh = Form(prompt)
        if len(fresh.wheels) == len(self.wheels):
            for new, old, start in zip(fresh.wheels, self.wheels, self._starts, strict=True):
                new.value = new.value if old.value == start else old.value
            fresh.touched = self.touched
        return fresh

    @property
    def complete(self) -> bool:
        return None not in self._readings()

    def values(self) -> list[Any]:
        if not self.complete:
            raise Refusal("Set that first, with Minus and Plus.")
        return self._readings()

    def _readings(self) -> list[Any]:
        return [reading(*pair) for pair in zip(self.prompt.asks, self._by_ask, strict=True)]
