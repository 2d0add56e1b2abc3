"""Reads what saved steps did, in words for a later day. It reads nothing that is secret."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from device.errors import Unplayable
from device.saves.states import state_of
from device.saves.store import Step, Store
from engine.core.events import Event, Weight
from engine.core.game import Game, names_in


class _Public(msgspec.Struct):
    """The parts of any game's state that the whole room saw."""

    news: list[str] = []
    step_events: list[Event] = []


@dataclass(frozen=True)
class Line:
    """One thing that happened. Steps that have no events give only their old sentences."""

    step: int
    at: float
    words: str
    weight: Weight = "story"
    card: str = ""
    faces: tuple[int, ...] = ()
    success: bool | None = None

    @property
    def is_attempt(self) -> bool:
        """Whether it is an ordinary roll that succeeded or failed."""
        return self.weight == "story" and not self.card and self.success is not None


class Teller:
    """Words one game's steps. `rules` is None when the game is not installed."""

    def __init__(self, store: Store, game: int, rules: Game[Any] | None) -> None:
        self._store = store
        self._game = game
        self._rules = rules
        self._kinds = {kind.key: kind for kind in rules.events} if rules else {}
        self.names = self._names_at(store.game(game).head)

    def lines(self, steps: Iterable[Step]) -> list[Line]:
        """Return what these steps did, in order, less the bookkeeping."""
        seen = [(s.number, s.at, msgspec.json.decode(s.json, type=_Public)) for s in steps]
        lines: list[Line] = []
        # From the last step back, so that someone who has left goes by the last name they had.
        for number, at, public in reversed(seen):
            lines += reversed(self._lines_of(number, at, public))
        return lines[::-1]

    def _lines_of(self, step: int, at: float, public: _Public) -> list[Line]:
        events = public.step_events
        if not (self._rules and events and all(event.kind in self._kinds for event in events)):
            return [Line(step, at, sentence) for sentence in public.news]
        lines = []
        for event in events:
            weight = self._kinds[event.kind].weight
            if weight == "bookkeeping":
                continue
            self._learn_name(event.who, step)
            self._learn_name(event.whom, step)
            if words := self._rules.events.retold(event, self.names):
                lines.append(Line(step, at, words, weight, event.card, event.faces, event.success))
        return lines

    def _learn_name(self, who: str, step: int) -> None:
        """Look up a seat that has gone. What was never a seat's id is a name already."""
        if who and who not in self.names:
            then = self._names_at(step - 1) | self._names_at(step)
            self.names[who] = then.get(who, who)

    def _names_at(self, number: int) -> dict[str, str]:
        if self._rules:
            for step in list(self._store.steps(self._game, number, number)):
                with suppress(Unplayable):
                    state = state_of(self._rules, step.version, step.json)
                    return names_in(self._rules.outlook(state))
        return {}
