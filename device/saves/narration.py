"""Reads what saved steps did, in words for a later day. It reads nothing that is secret."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec

from device.errors import Unplayable
from device.saves.states import state_of
from device.saves.store import Step, Store
from engine.core.events import Event, Opening, Weight
from engine.core.game import Game, names_in
from engine.core.lists import listed


class _Public(msgspec.Struct):
    """The parts of any game's state that the whole room saw."""

    news: list[str] = []
    step_events: list[Event] = []


@dataclass(frozen=True)
class Line:
    """One thing that happened. A sentence whose event is unknown has only its words."""

    step: int
    at: float
    words: str
    weight: Weight = "story"
    card: str = ""
    faces: tuple[int, ...] = ()
    success: bool | None = None
    opens: Opening = ""

    @property
    def is_attempt(self) -> bool:
        """Whether it is an ordinary roll."""
        is_roll = bool(self.faces) or self.success is not None
        return self.weight == "story" and not self.card and is_roll


class _Happening(NamedTuple):
    step: int
    at: float
    told: list[Event] | str  # events that one sentence tells, or an old sentence


class Narrator:
    """Puts one game's steps into words. `rules` is None when the game is not installed."""

    def __init__(self, store: Store, game: int, rules: Game[Any] | None) -> None:
        self._store = store
        self._game = game
        self._rules = rules
        self._kinds = {kind.key: kind for kind in rules.events} if rules else {}
        self.names = self._names_at(store.game(game).head)
        self._seats: dict[str, str] = {}  # by the names in old sentences

    def lines(self, steps: Iterable[Step]) -> list[Line]:
        """Return what these steps did, in order, less the bookkeeping."""
        happened: list[_Happening] = []
        for step in steps:
            for told in self._told_by(step):
                if happened and (both := _joined(happened[-1].told, told)):
                    happened[-1] = happened[-1]._replace(told=both)
                else:
                    happened.append(_Happening(step.number, step.at, told))
        # From the last step back, so that someone who has left goes by the last name they had.
        lines = [self._line(*happening) for happening in reversed(happened)]
        return [line for line in reversed(lines) if line.words]

    def _told_by(self, step: Step) -> Iterator[list[Event] | str]:
        """Yield each of a step's events, or a sentence for which there is none."""
        public = msgspec.json.decode(step.json, type=_Public)
        events = public.step_events
        if events and all(event.kind in self._kinds for event in events):
            yield from ([event] for event in events if self._is_told(event))
            return
        for sentence in public.news:
            old = self._rules.old_news.events_in(sentence) if self._rules else None
            if old is None:
                yield sentence
            for event in old or ():
                who, whom = (self._seat(name, step.number) for name in (event.who, event.whom))
                yield [replace(event, who=who, whom=whom)]

    def _is_told(self, event: Event) -> bool:
        kind = self._kinds[event.kind]
        return kind.weight != "bookkeeping" or bool(kind.opens)

    def _line(self, step: int, at: float, told: list[Event] | str) -> Line:
        if isinstance(told, str):
            return Line(step, at, told)
        assert self._rules
        for event in told:
            self._learn_name(event.who, step)
            self._learn_name(event.whom, step)
        event = told[0]
        if len(told) > 1:
            event = replace(event, whom=listed([self.names[each.whom] for each in told], len(told)))
        kind = self._kinds[event.kind]
        words = self._rules.events.retold(event, self.names)
        weight = "chapter" if kind.opens == "chapter" else kind.weight
        return Line(step, at, words, weight, event.card, event.faces, event.success, kind.opens)

    def _seat(self, name: str, step: int) -> str:
        """Return the id of the seat that had this name, or else the name."""
        if name and name not in self._seats:
            seats = {then: seat for seat, then in self._names_at(step).items()}
            self._seats[name] = seats.get(name, name)
        return self._seats.get(name, name)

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


def _joined(earlier: list[Event] | str, later: list[Event] | str) -> list[Event] | None:
    """Return both, if they are the same thing happening to different people."""
    if isinstance(earlier, str) or isinstance(later, str):
        return None
    (event,) = later
    is_another = event.whom and all(each.whom not in ("", event.whom) for each in earlier)
    is_alike = replace(event, whom=earlier[0].whom) == earlier[0]
    return [*earlier, event] if is_another and is_alike else None
