"""One prompt, being filled in."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from device.buttons.wheels import reading, wheels
from engine.core.errors import Refusal
from engine.core.prompts import Prompt


class Form:
    def __init__(self, prompt: Prompt, start: Sequence[Any] = ()) -> None:
        self.prompt = prompt
        self._by_ask = [wheels(ask, value) for ask, value in zip_longest(prompt.asks, start)]
        self.wheels = [wheel for group in self._by_ask for wheel in group]
        self.touched = False

    @property
    def complete(self) -> bool:
        return None not in self._readings()

    def values(self) -> list[Any]:
        if not self.complete:
            raise Refusal("Set that first, with Minus and Plus.")
        return self._readings()

    def _readings(self) -> list[Any]:
        return [reading(*pair) for pair in zip(self.prompt.asks, self._by_ask, strict=True)]
