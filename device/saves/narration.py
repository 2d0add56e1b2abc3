"""Reads what saved steps did, in words for a later day. It reads nothing that is secret."""

from bisect import bisect
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import msgspec

from device.errors import Unplayable
from device.saves.states import state_of
from device.saves.store import Step, Store
from engine.core.dice import labels
from engine.core.events import Event, Opening, Weight, corrected
from engine.core.game import Game, names_in
from engine.core.lists import listed
from engine.core.old_news import OldNews

UNKNOWN = ""  # the kind of a sentence for which the game has no event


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
    faces: tuple[str, ...] = ()  # as they are printed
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
    events: list[Event]  # that one sentence tells


class Narrator:
    """Puts one game's steps into words. `rules` is None when the game is not installed."""

    def __init__(self, store: Store, game: int, rules: Game[Any] | None) -> None:
        self._store = store
        self._game = game
        self._rules = rules
        self._kinds = {kind.key: kind for kind in rules.events} if rules else {}
        self._old_news = rules.old_news if rules else OldNews()
        self._head = store.game(game).head
        self._names_at = cache(self._read_names_at)
        self.names = dict(self._names_at(self._head))
        self._seats: dict[str, str] = {}  # by the names in old sentences

    def lines(self, steps: Iterable[Step]) -> list[Line]:
        """Return what these steps did, in order and as corrected, less the bookkeeping."""
        happened: list[_Happening] = []
        read = {(step.number, step.at): self._events_of(step) for step in steps}
        mended = self._old_news.mended(list(read.values()))
        named: list[tuple[str, int]] = []
        for (step, at), event in corrected(zip(read, mended, strict=True)):
            if event.kind != UNKNOWN and not self._kinds[event.kind].is_told:
                continue
            who, whom = self._seat(event.who, step), self._seat(event.whom, step)
            event = replace(event, who=who, whom=whom)
            named += [(who, step), (whom, step)]
            if happened and _is_alike(happened[-1].events, event):
                happened[-1].events.append(event)
            else:
                happened.append(_Happening(step, at, [event]))
        # From the last step back, so that someone who has left goes by the last name they had.
        for who, step in reversed(named):
            self._learn_name(who, step)
        lines = (self._line(*happening) for happening in happened)
        return [line for line in lines if line.words]

    def _events_of(self, step: Step) -> list[Event]:
        public = msgspec.json.decode(step.json, type=_Public)
        events = public.step_events
        if events and all(event.kind in self._kinds for event in events):
            return events
        return [event for words in public.news for event in self._events_in(words)]

    def _events_in(self, sentence: str) -> list[Event]:
        """Return the events that an old sentence told, or else one that holds only its words."""
        old = self._old_news.events_in(sentence)
        return [Event(UNKNOWN, what=sentence)] if old is None else old

    def _line(self, step: int, at: float, told: list[Event]) -> Line:
        if told[0].kind == UNKNOWN:
            return Line(step, at, told[0].what)
        assert self._rules
        event = told[0]
        if len(told) > 1:
            event = replace(event, whom=listed([self.names[each.whom] for each in told], len(told)))
        kind = self._kinds[event.kind]
        words = self._rules.events.retold(event, self.names)
        weight = "chapter" if kind.opens == "chapter" else kind.weight
        return Line(step, at, words, weight, event.card, _faces(event), event.success, kind.opens)

    def _seat(self, name: str, step: int) -> str:
        """Old steps name people by name. Return the id of whoever had it, or else what is given."""
        if name and name not in self._seats and name not in self.names:
            seats = {then: seat for seat, then in self._names_at(step).items()}
            self._seats[name] = seats.get(name, name)
        return self._seats.get(name, name)

    def _learn_name(self, who: str, step: int) -> None:
        """Look up the last name of someone who has gone. What was never an id is a name already."""
        if not who or who in self.names:
            return
        if who in self._names_at(step):
            later = range(step, self._head + 1)
            step += bisect(later, False, key=lambda number: who not in self._names_at(number))
        self.names[who] = self._names_at(step - 1).get(who, who)

    def _read_names_at(self, number: int) -> dict[str, str]:
        if self._rules:
            for step in list(self._store.steps(self._game, number, number)):
                with suppress(Unplayable):
                    state = state_of(self._rules, step.version, step.json)
                    return names_in(self._rules.outlook(state))
        return {}


def _faces(event: Event) -> tuple[str, ...]:
    if event.faces == tuple(die.face for die in event.dice):
        return labels([(die.kind, die.face) for die in event.dice])
    return tuple(map(str, event.faces))


def _is_alike(earlier: list[Event], event: Event) -> bool:
    """Return whether it is the same thing happening to someone else."""
    is_another = event.whom and all(each.whom not in ("", event.whom) for each in earlier)
    first = earlier[0]
    return bool(is_another) and replace(event, whom=first.whom, slot=first.slot) == first
