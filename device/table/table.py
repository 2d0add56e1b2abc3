"""Every press, reading and phone message passes through here, one at a time."""

import logging
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from msgspec import structs

from device.errors import DeviceError, NotSaved
from device.saves.store import Store
from device.settings import Screen
from device.table import commands
from device.table.buttons.console import Console
from device.table.buttons.names import Button
from device.table.clock import Clock
from device.table.games import Games
from device.table.machine import Machine, Stop
from device.table.pages import Admitting, Showing
from device.table.readings.messages import Notice, Order, Preview, Report, Seen
from device.table.seats.requests import (
    TABLE,
    Hello,
    Presence,
    Push,
    Reply,
    Request,
    Restore,
    Rewind,
)
from device.table.seats.seats import Seats
from device.table.sensing import Sensing
from device.table.timekeeping import Timekeeper, resume_clock
from engine.core.errors import Refusal, Stale
from engine.core.match import Answer
from engine.core.prompts import GM, ROOM, Offer, Prompt

log = logging.getLogger(__name__)

NOTICE_SECONDS = 8.0
RETRY_SECONDS = 5.0  # after the disk has refused what the clock had to save
BUG = "Vigil tripped over that, and has logged why. The game is as it was."


@dataclass(frozen=True)
class Press:
    button: Button


Event: TypeAlias = Press | Report | Request | Presence


class Table:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        screen: Screen,
        order: Callable[[Order], None],
        watched: bool = False,
    ) -> None:
        self.clock = clock
        resume_clock(clock, store)
        self.games = Games(store, clock)
        self.timekeeper = Timekeeper(self.games, clock)
        self._clock_seen: object = None
        self.seats = Seats(self.games, clock)
        self.console = Console(self._send, self._back)
        self.sensing = Sensing(self.games, self.console, order)
        self.preferences = structs.replace(
            store.note("screen", Screen, screen), rotation=screen.rotation
        )
        self.commands: dict[str, Offer[None]] = {}
        self._watched = watched  # whether a window shows what the camera sees
        self.machine = Machine()
        self.stopping: Stop | None = None
        self.active_at = clock.uptime()
        self.revision = self.presses = 0
        self._notice, self._notice_until, self._retry_at = "", 0.0, 0.0
        if self.games.unopened:
            self.notify(" ".join(self.games.unopened), lasting=True)
        with self._reporting():
            self.timekeeper.tick()
        self.refresh()

    @property
    def notice(self) -> str:
        return self._notice if self.clock.uptime() < self._notice_until else ""

    def handle(self, events: Sequence[Event]) -> None:
        for batched, group in groupby(
            events, lambda e: isinstance(e, Request) and isinstance(e.message, Reply)
        ):
            if batched:
                self._replies([event for event in group if isinstance(event, Request)])
                self.refresh()
                continue
            for event in group:
                with self._reporting():
                    self._handle(event)
                if not isinstance(event, Preview):
                    self.refresh()

    def tick(self) -> None:
        """Keep time, and refresh only if that has changed what is asked."""
        clock = self.clock
        stale = not all(page.alive(self.console) for page in self.console.pages)
        if clock.uptime() >= self._retry_at:
            self._retry_at = clock.uptime() + RETRY_SECONDS
            with self._reporting():
                if self.timekeeper.tick():
                    self.active_at = clock.uptime()
                    stale = True
                self._retry_at = 0
        # The questions about the time quote it, so they are put afresh every few seconds.
        quoting = clock.jump or clock.offered
        seen = (clock.known, clock.jump, clock.uptime() // 5 if quoting else None)
        if stale or seen != self._clock_seen:
            self._clock_seen = seen
            self.refresh()

    def notify(self, text: str, lasting: bool = False) -> None:
        """A lasting notice stays until the next press."""
        self._notice = text
        self._notice_until = float("inf") if lasting else self.clock.uptime() + NOTICE_SECONDS

    def undo(self, number: int) -> None:
        self.games.undo(game := self.games[number])
        self.sensing.interrupt()
        self.notify(f"Undone: {game.undoes}. Redo is in the Menu.")

    def redo(self, number: int) -> None:
        self.games.redo(self.games[number])
        self.sensing.interrupt()

    def prefer(self, preferences: Screen) -> None:
        self.games.store.set_note("screen", preferences)
        self.preferences = preferences

    def stop(self, then: Stop) -> None:
        self.stopping = then

    def _handle(self, event: Event) -> None:
        if isinstance(event, Press):
            self._press(event.button)
        elif isinstance(event, Presence):
            self.seats.online = event.online
        elif isinstance(event, Request):
            event.done(*self._outcome(event))
        elif isinstance(event, Notice):
            self.notify(event.text)
        else:
            self.sensing.hear(event)
            self.active_at = self.clock.uptime() if isinstance(event, Seen) else self.active_at

    def _back(self) -> None:
        if self.games.front:
            self.undo(self.games.front.id)

    def _press(self, button: Button) -> None:
        self._notice, self.active_at = "", self.clock.uptime()
        self.presses += 1
        self.console.press(button)

    def _replies(self, requests: list[Request]) -> None:
        """Forty ballots at once share one write, and nobody hears back before it is done."""
        try:
            with self.games.together():
                outcomes = [self._outcome(request) for request in requests]
        except NotSaved as error:
            self.notify(str(error), lasting=True)
            outcomes = [(str(error), "")] * len(requests)
        for request, outcome in zip(requests, outcomes, strict=True):
            request.done(*outcome)

    def _outcome(self, request: Request) -> tuple[str, str]:
        """A refusal goes to that phone alone, since it may say something secret."""
        try:
            return "", self._serve(request)
        except (Refusal, DeviceError) as error:
            if isinstance(error, NotSaved) and isinstance(request.message, Reply):
                raise  # it spoils the whole batch
            return str(error), ""
        except Exception as error:
            _log_bug(error)
            return BUG, ""

    def _serve(self, request: Request) -> str:
        phone, message = request.phone, request.message
        if isinstance(message, Hello):
            token = self.seats.greet(phone, message)
            self.clock.hear_offer(message.time, message.zone)
            return token
        if not phone.id:
            raise Refusal("Enter the code that the screen shows.")
        if isinstance(message, Push | Rewind | Restore) or (
            isinstance(message, Reply) and message.as_gm
        ):
            self.seats.seat(phone, TABLE)
        if isinstance(message, Restore):
            news = self.games.restore(message.backup)
            self.sensing.interrupt()
            self.notify(news, lasting=bool(message.backup.lacks))
            return news
        if isinstance(message, Push):
            if any(isinstance(page, Admitting) for page in self.console.pages):
                raise Refusal("A seat can only be given on the device itself.")
            self._press(message.button)
        elif isinstance(message, Rewind):
            game = self.games[message.game]
            if game.head != message.head:
                raise Stale
            (self.redo if message.redo else self.undo)(game.id)
        elif isinstance(message, Reply):
            viewer = GM if message.as_gm else self.seats.seat(phone, message.game)
            self._answer(message.game, Answer(message.prompt, message.values, viewer))
        else:
            self.seats.serve(phone, message)
        return ""

    def _send(self, prompt: Prompt, values: list[object]) -> None:
        front = self.games.front
        self._answer(
            front.id if front and prompt.id not in self.commands else TABLE,
            Answer(prompt.id, values),
        )

    def _answer(self, number: int, answer: Answer) -> None:
        front = self.games.front
        if number == TABLE and (offer := self.commands.pop(answer.prompt, None)):
            offer.then(*offer.prompt.checked(answer.values))
            if (front and front.id) != (self.games.front and self.games.front.id):
                self.sensing.interrupt()
        elif (game := self.games.by_id(number)) and answer.role != "alarm":
            self.sensing.answer_by_hand(game, answer)
        else:
            raise Stale

    def refresh(self) -> None:
        """Lets the camera have its say on the game as it now is, and then updates the buttons."""
        self._show_prompts()
        front = self.games.front
        with self._reporting():
            self.sensing.follow()
        if self.games.front is not front:
            self._show_prompts()
        if self.seats.claims and all(isinstance(page, Showing) for page in self.console.pages):
            self.console.open(Admitting(self.seats, self.seats.claims[0], self.clock.uptime))
        self.sensing.direct(self._watched, aiming=self.console.face().backdrop == "aiming")
        self.revision += 1

    def _show_prompts(self) -> None:
        front = self.games.front
        first, last = (
            list(map(self._numbered, group(self))) for group in (commands.urgent, commands.standing)
        )
        self.commands = {offer.prompt.id: offer for offer in first + last}
        asked = list(front.match.view(ROOM).prompts if front and not self.timekeeper.asking else ())
        asked = sorted(asked, key=lambda prompt: prompt.role == "field")
        prompts = [*(offer.prompt for offer in first), *asked, *(offer.prompt for offer in last)]
        self.console.show(prompts, front.undoes if front else None)

    def _numbered(self, offer: Offer[None]) -> Offer[None]:
        prompt, front = offer.prompt, self.games.front
        key = "/".join(("table", *prompt.group, prompt.title))
        return Offer(
            structs.replace(prompt, key=key, id=f"{key}@{front.id if front else TABLE}"), offer.then
        )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, DeviceError) as error:
            self.notify(str(error), lasting=isinstance(error, NotSaved))
        except Exception as error:
            _log_bug(error)
            self.notify(BUG)


def _log_bug(error: Exception) -> None:
    """Where, and what kind. Its message is left out, since it may quote a secret."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s, which the game survived:\n%s", type(error).__name__, trace)
