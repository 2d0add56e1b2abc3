"""A saved game that is on the table. Nothing shows until it is on the disk."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from device.errors import DeviceError
from device.saves.store import SavedGame, Step, Store
from engine.core.errors import Refusal
from engine.core.game import GameState
from engine.core.match import Answer, Match
from engine.core.moment import Moment
from engine.core.prompts import Viewer
from engine.games import GAMES

HISTORY = 30


@dataclass(frozen=True)
class OpenGame:
    """Each change writes to the store, and returns the game as it then stands."""

    store: Store
    id: int
    name: str
    match: Match
    head: int = 0
    advances: int = 0  # new steps since it was opened, which undo and redo are not
    dial: str | None = None  # the dial that the last step turned; more turns join that step

    @classmethod
    def start(cls, store: Store, kind: str, name: str, now: Moment) -> "OpenGame":
        state = GAMES[kind].start(now)
        first = Step(0, "The game begins", True, now.wall, msgspec.json.encode(state))
        match = Match(GAMES[kind], state, secrets.token_hex(4))
        return cls(store, store.create(kind, name, first), name, match)

    @classmethod
    def resume(cls, store: Store, saved: SavedGame) -> "OpenGame":
        if saved.kind not in GAMES:
            raise DeviceError(f"{saved.name} is a game that this Vigil does not know; upgrade it.")
        state = _state_at(store, saved.id, saved.kind, saved.head)
        match = Match(GAMES[saved.kind], state, secrets.token_hex(4))
        return cls(store, saved.id, saved.name, match, saved.head)

    @property
    def kind(self) -> str:
        return self.match.game.name

    @cached_property
    def _nearby(self) -> dict[int, tuple[str, bool]]:
        rows = self.store.labels(self.id, self.head - HISTORY, self.head + 1)
        return {number: (label, bool(final)) for number, label, final in rows}

    @property
    def history(self) -> list[str]:
        """The latest first."""
        return [label for n, (label, _) in reversed(self._nearby.items()) if n <= self.head]

    @property
    def undoes(self) -> str | None:
        label, final = self._nearby[self.head]
        return None if final else label

    @property
    def redoes(self) -> str | None:
        return self._nearby[self.head + 1][0] if self.head + 1 in self._nearby else None

    def answered(self, answer: Answer, now: Moment) -> "OpenGame":
        outcome = self.match.answer(answer, now)
        if outcome.label is None:
            return self._at(self.head, outcome.match, self.dial)
        outcome.match.view(answer.by)  # a bug must strike before the save, or it would be kept
        prompt, state = outcome.prompt, msgspec.json.encode(outcome.match.state)
        head = self.head + (prompt.key != self.dial)
        self.store.append(self.id, Step(head, outcome.label, prompt.final, now.wall, state))
        return replace(
            self,
            match=outcome.match,
            head=head,
            advances=self.advances + 1,
            dial=prompt.key if prompt.role == "dial" else None,
        )

    def undone(self, now: Moment) -> "OpenGame":
        if self.undoes is None:
            raise Refusal("That cannot be undone." if self.head else "There is nothing to undo.")
        return self._moved(self.head - 1, now)

    def redone(self, now: Moment) -> "OpenGame":
        if self.redoes is None:
            raise Refusal("There is nothing to redo.")
        return self._moved(self.head + 1, now)

    def forgetting(self, seat: Viewer) -> "OpenGame":
        return self._at(self.head, self.match.forgetting(seat))

    def renamed(self, name: str) -> "OpenGame":
        self.store.rename(self.id, name)
        return replace(self, name=name)

    def _moved(self, number: int, now: Moment) -> "OpenGame":
        return self._at(
            number, self.match.returned_to(_state_at(self.store, self.id, self.kind, number), now)
        )

    def _at(self, number: int, match: Match, dial: str | None = None) -> "OpenGame":
        self.store.rest_at(self.id, number, msgspec.json.encode(match.state))
        return replace(self, match=match, head=number, dial=dial)


def _state_at(store: Store, game: int, kind: str, number: int) -> GameState:
    (step,) = store.steps(game, number, number)
    state: GameState = msgspec.json.decode(step.state, type=GAMES[kind].state_type)
    return state
