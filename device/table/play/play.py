"""All that is saved, and the one place where it changes."""

from collections.abc import Mapping

from device.saves.store import Store
from device.settings import ScreenSettings
from device.table.host import Host
from device.table.installed import Installed
from device.table.intents import (
    Answering,
    Change,
    Counting,
    Keeping,
    Learning,
    OpeningForAThrow,
    Rewinding,
    Saying,
    Throwing,
    Ushering,
)
from device.table.messages import Restore
from device.table.play.clock import Clock
from device.table.play.fairness import FaceCounts
from device.table.play.games import Games
from device.table.play.keeping.albums import Albums
from device.table.play.keeping.keeper import Keeper
from device.table.play.keypad import Keypad
from device.table.play.lessons import Lessons
from device.table.play.notices import Notices
from device.table.play.seats.seats import Seats
from device.table.play.timekeeping import Timekeeper, resume_clock
from device.table.play.tour import Tour
from device.table.play.upkeep import Upkeep
from engine.core.asks import AnyDice, Dice
from engine.core.errors import Refusal, Stale
from engine.core.match import Answer
from engine.core.prompts import Prompt

QUIET_SECONDS = 1.5  # the counts of faces are saved only after this long with nothing happening
RETRY_SECONDS = 5.0  # after the disk has refused what the clock had to save
REDO = "Redo is in the Menu."


class Play:
    """Each change is saved before it returns, or raises and changes nothing."""

    def __init__(
        self, store: Store, installed: Mapping[str, Installed], clock: Clock, screen: ScreenSettings
    ) -> None:
        resume_clock(clock, store)
        self.clock = clock
        self.notices = Notices(clock.uptime)
        self.host = Host(store, screen)
        self.games = Games(store, installed, clock)
        self.timekeeper = Timekeeper(self.games, clock)
        self.seats = Seats(self.games, clock, self.notices.show)
        self.albums = Albums(self.games, clock)
        self.keeper = Keeper(self.games, self.albums, self.notices)
        self.upkeep = Upkeep(clock.uptime, self.notices.show)
        self.keypad = Keypad(store, clock.uptime, self.notices.show)
        self.tour = Tour(store)
        self.lessons = Lessons(store.folder, self.notices)
        self.face_counts = FaceCounts(store)
        self._retry_at = 0.0
        if self.games.unopened:
            self.notices.show(" ".join(self.games.unopened), lasting=True)

    def carry_out(self, change: Change) -> str:
        """Make a change, and return anything that whoever asked for it should be told."""
        match change:
            case Answering(number, answer):
                if answer.role == "alarm":  # only the clock rings those
                    raise Stale
                game = self.games[number]
                self.games.answer(game, answer)
                if self.games[number].head != game.head:  # a private act must not show
                    self._stop_offering_redo()
            case Rewinding(number, redo, _, str(author)):
                rewind = self.games.put_back if redo else self.games.take_back
                rewind(self.games[number], author)
            case Rewinding():
                self._rewind(change)
            case Throwing():
                self._throw(change)
            case Learning(examples, owner, played):
                self.lessons.learn(examples, owner, played and self.games[played].position)
            case Restore(backup):
                news = self.games.restore(backup)
                self.notices.show(news, lasting=bool(backup.lacks))
                return news
            case OpeningForAThrow():
                self.games.open_for_a_throw()
            case Counting(throw):
                self.face_counts.count(throw)
            case Keeping():
                self.keeper.carry_out(change)
            case Ushering(phone, wish):
                return self.seats.carry_out(phone, wish)
            case Saying(text):
                self.notices.show(text)
        return ""

    def tick(self, idle_seconds: float) -> bool:
        """Keep time, and return whether an alarm rang."""
        rang = False
        if self.clock.uptime() >= self._retry_at:
            self._retry_at = self.clock.uptime() + RETRY_SECONDS
            with self.notices.reporting_errors():
                rang = self.timekeeper.tick()
                if self.face_counts.unsaved and idle_seconds > QUIET_SECONDS:
                    self.face_counts.save()
                self._retry_at = 0
        return rang

    def _rewind(self, change: Rewinding) -> None:
        game = self.games[change.game]
        with self.games.together():
            if change.redo:
                self.games.redo(game)
            else:
                self.games.undo(game)
            self.seats.mark_taken(game.id)
        if change.redo:
            self._stop_offering_redo()
            return
        self.lessons.unlearn(game.position)
        if not change.quietly:
            self.notices.show(f"Undone: {game.undoes}. {REDO}")

    def _stop_offering_redo(self) -> None:
        if self.notices.current.endswith(REDO):
            self.notices.clear()

    def _throw(self, change: Throwing) -> None:
        games = self.games
        with games.together():
            if change.in_place:
                games.undo(games[change.game])
            game = games[change.game]
            for prompt in game.prompts:
                if prompt.names_thrower:
                    games.answer(game, Answer(prompt.id, [change.person]))
                    break
            game = games[change.game]
            for prompt in (*game.prompts, *game.ahead):
                match prompt:
                    case Prompt(role="step", asks=(Dice() | AnyDice(),)):
                        games.answer(game, Answer(prompt.id, [change.faces]))
                        return
            raise Refusal("They have no roll to make with those dice.")
