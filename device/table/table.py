"""Every press, reading, phone message and tick passes through here, one at a time."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from device.errors import DeviceError, NotSaved
from device.saves.store import Store
from device.settings import ScreenSettings
from device.table.agenda import Agenda, agenda_of
from device.table.buttons.cursor import Cursor
from device.table.buttons.face import Face
from device.table.events import Alert, Event, GameFileAdded, LooseKey, Press, Tick, Typed
from device.table.installed import Installed
from device.table.intents import (
    OWN,
    Answering,
    Commanding,
    Displaying,
    Intent,
    Keeping,
    TeachingDice,
    Ushering,
)
from device.table.machine import Invitation, Machine
from device.table.messages import Fill, Listen, Presence, Push, Reply, Request
from device.table.play import receipts
from device.table.play.clock import Clock
from device.table.play.notices import BUG, log_bug
from device.table.play.play import Play
from device.table.play.tour import WELCOME
from device.table.readings.asked import Asked
from device.table.readings.messages import Order, Preview, Seen, Status
from device.table.readings.sensing import Command, Sensing, Turn
from device.table.readings.teaching import own_teaching
from device.table.requests.wishes import intent_of
from device.table.view.publishing import Standing, view_of
from device.table.view.table_view import TableView
from engine.core.errors import Refusal, Stale
from engine.core.match import Answer
from vision.tracking.events import CardLaid, Throw

MOST_IN_A_ROW = 5  # changes from one report: cards laid early, and then dice
LISTING_SECONDS = 1.0  # with no event, the prompts are listed this often, since some quote the time
SURPRISE_SECONDS = 0.8  # a press this soon after a grave question was meant for what showed before


class Table:
    """`handle` takes events, has `play` save what they do, and returns the view to show.

    `previews` says whether a window shows what the camera sees.
    """

    def __init__(
        self,
        store: Store,
        installed: Mapping[str, Installed],
        clock: Clock,
        screen: ScreenSettings,
        previews: bool = False,
    ) -> None:
        self.clock = clock
        self.play = Play(store, installed, clock, screen)
        self.games = self.play.games
        self.sensing = Sensing()
        self.cursor = Cursor()
        self.presses = 0
        self.active_at = clock.uptime()
        self._previews = previews
        self._throws_and_cards = 0
        self._agenda = Agenda()
        self._orders: tuple[Order, ...] = ()
        self._asked_at = 0.0  # when the question that is up was put
        self._in_front = self.games.front and self.games.front.id
        self.play.tick(0)
        self._settle()
        self._view = view_of(self.play, self._standing, None)

    @property
    def face(self) -> Face:
        """What the buttons show and do now."""
        return self.cursor.face

    def handle(self, events: Sequence[Event]) -> TableView:
        """Commit each event, with any readings that it lets in, and then publish the view."""
        before = self._what_the_room_follows()
        for are_replies, group in groupby(events, _is_reply):
            if are_replies:
                with self.play.notices.reporting_errors():
                    self._serve_together([e for e in group if isinstance(e, Request)])
                self._settle()
            else:
                for event in group:
                    self._commit(event)
        if self._what_the_room_follows() != before or not self.cursor.at_rest:
            self.active_at = self.clock.uptime()
        self._view = view_of(self.play, self._standing, self._view)
        self._orders = ()
        return self._view

    def carry_out(self, intent: Intent) -> str:
        """Do what the buttons or a phone ask, and return anything that they should be told."""
        match intent:
            case Push() if self.cursor.is_grave:
                raise Refusal("That question can only be answered on the device itself.")
            case Push(button=button):
                self._press(Press(button))
            case Fill(asking=asking, text=text):
                self.active_at = self.clock.uptime()
                self.cursor = self.cursor.filled(asking, text)
            case Displaying(page):
                self.cursor = self.cursor.opened(page)
            case TeachingDice(owner, finish):
                self._follow(own_teaching(self.sensing, self.play, owner, finish))
            case Commanding(answer):
                self._settle()  # earlier answers of the same batch may have closed it
                self._command(self._agenda.commands, answer)
            case Ushering() | Keeping():  # whatever lies on the mat is still wanted
                return self.play.carry_out(intent)
            case _:
                told = self.play.carry_out(intent)
                answered = intent.answer if isinstance(intent, Answering) else None
                self.sensing = self.sensing.overtaken(self._asked, answered)
                return told
        return ""

    def _commit(self, event: Event) -> None:
        play = self.play
        if isinstance(event, Preview):  # nothing follows from one, and they come thick and fast
            self.sensing = self.sensing.heard(event).sensing
            return
        if isinstance(event, Tick):
            if play.tick(self.clock.uptime() - self.active_at):
                self.active_at = self.clock.uptime()
            listed = self.sensing.asked
            is_fresh = self.clock.uptime() - listed.uptime < LISTING_SECONDS
            if is_fresh and listed.games is self.games.open:
                return
        with play.notices.reporting_errors():
            match event:
                case Press():
                    self._press(event)
                case LooseKey(name):
                    self._hear_key(name)
                case Typed(asking, text):
                    self.carry_out(Fill(asking, text))
                case Request():
                    event.done(*self._outcome(event))
                case Presence(online):
                    play.seats.online = online
                case Machine():
                    play.host.machine = event
                case Invitation():
                    play.host.invitation = event
                case Alert(text):
                    play.notices.show(text, lasting=True)
                case GameFileAdded():
                    self.games.list_offers_afresh()
                case Tick():
                    pass
                case _:
                    self._notice(event)
                    self._follow(self.sensing.at(self._asked).heard(event))
        self._settle()

    def _serve_together(self, requests: Sequence[Request]) -> None:
        """Save several answers in one write. Nobody hears back before that is done."""
        try:
            with self.games.together():
                outcomes = [self._outcome(request) for request in requests]
        except NotSaved as error:
            for request in requests:
                request.done(str(error), "")
            raise
        for request, outcome in zip(requests, outcomes, strict=True):
            request.done(*outcome)

    def _outcome(self, request: Request) -> tuple[str, str]:
        """Return an error and a result. A refusal may be secret, so it goes to that phone alone."""
        message = request.message

        def serve() -> str:
            return self.carry_out(intent_of(request, self.play))

        try:
            if isinstance(message, Listen) or not message.id:
                return "", serve()
            return "", receipts.once(self.games, request.phone.id, message.id, serve)
        except (Refusal, DeviceError) as error:
            if isinstance(error, NotSaved) and isinstance(message, Reply):
                raise  # it spoils the whole batch
            return str(error), ""
        except Exception as error:
            log_bug(error)
            return BUG, ""

    def _notice(self, report: object) -> None:
        """Wake the screen for what people do under the camera."""
        match report:
            case Seen(events) if any(isinstance(event, Throw | CardLaid) for event in events):
                self._throws_and_cards += 1
                self.cursor = self.cursor.moved_on()
                self.play.notices.make_way_for_news()
                self.active_at = self.clock.uptime()
            case Seen() | Status(activity="hand" | "tumbling"):
                self.active_at = self.clock.uptime()

    def _hear_key(self, name: str) -> None:
        """At the welcome, one press of an unknown key is enough to begin learning them."""
        self.active_at = self.clock.uptime()
        at_the_welcome = self.play.tour.step == WELCOME
        self.play.keypad.hear(name, expected=at_the_welcome)
        if at_the_welcome:
            self.play.tour.go_on()

    def _press(self, press: Press) -> None:
        self.play.notices.clear()
        self.play.keypad.end_the_row()
        self.active_at = self.clock.uptime()
        self.presses += 1
        if self.cursor.is_grave and self.active_at - self._asked_at <= SURPRISE_SECONDS:
            return
        before = self.cursor
        self.cursor, answer = before.pressed(press.button, press.held)
        try:
            if answer and answer.prompt.startswith(OWN):
                self._command({**self._agenda.commands, **self._agenda.for_buttons}, answer)
            elif answer and self.games.front:
                self.carry_out(Answering(self.games.front.id, answer))
        except Exception:
            self.cursor = before  # so that what was entered stays
            raise

    def _command(self, offers: Mapping[str, Command], answer: Answer) -> None:
        offer = offers.get(answer.prompt)
        if offer is None:
            raise Stale
        outcome = offer.then(*offer.prompt.checked(answer.values))
        if isinstance(outcome, Turn):
            self._follow(outcome)
        elif outcome:
            self.carry_out(outcome)
        else:
            self.sensing = self.sensing.overtaken(self._asked, None)

    def _follow(self, turn: Turn) -> None:
        try:
            for change in turn.changes:
                self.play.carry_out(change)
        except Exception:
            self.sensing = turn.failing or self.sensing
            raise
        self.sensing = turn.sensing.at(self._asked)
        self._orders += turn.orders

    def _settle(self) -> None:
        """Enter what the camera has seen that the game is now waiting for, and list the prompts."""
        before, self._in_front = self._in_front, self.games.front and self.games.front.id
        if self.play.tour.step and self._in_front != before:  # they would rather play
            with self.play.notices.reporting_errors():
                self.play.tour.end()
        self.play.lessons.follow_renames(self.games.open)
        self.sensing = self.sensing.at(self._asked)
        with self.play.notices.reporting_errors():
            for _ in range(MOST_IN_A_ROW):
                turn = self.sensing.judged()
                self._follow(turn)
                if not turn.changes:
                    break
        was = self._agenda.situation.question
        self._agenda = agenda_of(self.play, self.sensing)
        now = self._agenda.situation.question
        if now and (was is None or was.accept.prompt != now.accept.prompt):
            self._asked_at = self.clock.uptime()
        self.cursor = self.cursor.settled(self._agenda.situation)

    @property
    def _asked(self) -> Asked:
        if self.play.tour.step:
            return Asked((), self.clock.now(), self.clock.uptime(), trying=True)
        return Asked(self.games.open, self.clock.now(), self.clock.uptime())

    @property
    def _standing(self) -> Standing:
        return Standing(
            self.cursor,
            self.sensing,
            commands=self._agenda.commands.values(),
            idle_seconds=self.clock.uptime() - self.active_at,
            interruptions=self.presses + self._throws_and_cards,
            previews=self._previews and not self.play.host.preferences.full_screen,
            orders=self._orders,
        )

    def _what_the_room_follows(self) -> object:
        """A change in this wakes the screen. A secret answer makes none, so it wakes nothing."""
        play = self.play
        steps = [game.position for game in self.games.open]
        return steps, play.albums.changes, play.seats.seating.holders, play.seats.claims.waiting


def _is_reply(event: Event) -> bool:
    return isinstance(event, Request) and isinstance(event.message, Reply)
