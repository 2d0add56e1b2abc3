"""The games that are open: one of each kind at most, and one of them in front."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from device.errors import Unplayable
from device.saves import exchange
from device.saves.store import SavedGame, Store
from device.table.clock import Clock
from device.table.open_game import OpenGame
from engine.core.errors import Stale
from engine.core.match import Answer
from engine.core.prompts import ROOM
from engine.games import GAMES

log = logging.getLogger(__name__)


class Games:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self._clock = store, clock
        self.open: tuple[OpenGame, ...] = ()  # the one in front first
        self.unopened: list[str] = []  # why, for each game that should have been open
        saved = {game.id: game for game in store.games()}
        for game in (
            saved[number] for number in store.note("open", list[int], []) if number in saved
        ):
            try:
                self.open += (self._opened(game),)
            except Unplayable as error:
                self.unopened.append(f"{game.name} is kept, but cannot be opened. {error}")
            except Exception:  # one bad save must not keep the other games off the table
                log.exception("Game %d could not be opened", game.id)
                self.unopened.append(
                    f"{game.name} could not be opened; the log says why. Its save is untouched."
                )

    @property
    def front(self) -> OpenGame | None:
        return self.open[0] if self.open else None

    def by_id(self, number: int) -> OpenGame | None:
        return next((game for game in self.open if game.id == number), None)

    def __getitem__(self, number: int) -> OpenGame:
        if game := self.by_id(number):
            return game
        raise Stale

    def start(self, kind: str) -> None:
        now = self._clock.now()
        day = datetime.fromtimestamp(now.wall, now.zone)
        name = f"{GAMES[kind].title}, {day.day} {day:%b %H:%M}"
        with self.together():
            self._front(OpenGame.start(self.store, kind, name, now))

    def resume(self, saved: SavedGame) -> None:
        with self.together():
            self._front(self.by_id(saved.id) or self._opened(saved).taken_up(self._clock.now()))

    def restore(self, backup: exchange.Backup) -> str:
        """Add a backup as a new game, open it unless that would displace one, and say so."""
        with self.together():
            saved = exchange.restore(self.store, backup)
            where = " Open it under Games, Resume."
            if all(game.kind != saved.kind for game in self.open):
                self.resume(saved)
                where = ""
        return f"Restored {saved.name} as game {saved.id}.{where} {backup.warning}".strip()

    def delete(self, number: int) -> None:
        with self.together():
            self.put_away(number)
            self.store.delete(number)

    def bring_forward(self, number: int) -> None:
        self._front(self[number])

    def rename(self, number: int, name: str) -> None:
        self.update(self[number].renamed(name))

    def _front(self, game: OpenGame) -> None:
        self._arrange((game, *(other for other in self.open if other.kind != game.kind)))

    def put_away(self, number: int) -> None:
        self._arrange(tuple(other for other in self.open if other.id != number))

    def update(self, game: OpenGame) -> None:
        self.open = tuple(game if other.id == game.id else other for other in self.open)

    def answer(self, game: OpenGame, answer: Answer) -> None:
        self.update(game.answered(answer, self._clock.now()))

    def undo(self, game: OpenGame) -> None:
        self.update(game.undone(self._clock.now()))

    def redo(self, game: OpenGame) -> None:
        self.update(game.redone(self._clock.now()))

    @contextmanager
    def together(self) -> Iterator[None]:
        """Several changes in one write. If that fails, none of them has happened."""
        before = self.open
        try:
            with self.store.writing():
                yield
        except BaseException:
            self.open = before
            raise

    def _opened(self, saved: SavedGame) -> OpenGame:
        game = OpenGame.resume(self.store, saved)
        game.match.view(ROOM)
        return game

    def _arrange(self, games: tuple[OpenGame, ...]) -> None:
        self.store.set_note("open", [game.id for game in games])
        self.open = games
