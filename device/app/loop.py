"""The one loop: hand the table what is queued, and hand each output its part of the view."""

import math
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeAlias

from device.app import garbage
from device.app.output import Output
from device.errors import DeviceError
from device.hardware.machine import MachineMonitor
from device.hardware.panel import ControlPanel
from device.hardware.systemd import Watchdog, notify
from device.phones.remote import Click, Key
from device.phones.server import Server
from device.saves.folder import SaveFolder
from device.screen.sound import Speaker
from device.simulator.window import Controls
from device.speech.announcer import Announcer
from device.table.events import Alert, Event, Tick
from device.table.machine import Invitation, Machine, WifiOrder
from device.table.messages import Request
from device.table.readings.messages import Order
from device.table.table import Table
from device.table.view.table_view import TableView

Queue: TypeAlias = SimpleQueue[Event | Key | Click]

IDLE_SECONDS = 0.04
RESTING_TICK_SECONDS = 0.1  # at rest, with no event, the table is asked this seldom
MOST_AT_ONCE = 200
GATHERING_SECONDS = 0.003  # phones that answer together then share one save, and one page each


class Loop:
    """Runs the table until it is stopped. `view` is the latest that the table has published.

    `invite` says how phones can join, given the machine's network.
    """

    def __init__(
        self,
        events: Queue,
        table: Table,
        saves: SaveFolder,
        panel: ControlPanel,
        output: Output,
        speaker: Speaker,
        announcer: Announcer,
        monitor: MachineMonitor,
        order_camera: Callable[[Order], None],
        order_wifi: Callable[[WifiOrder], None],
        server: Server | None,
        invite: Callable[[Machine], Invitation],
    ) -> None:
        self._events = events
        self._table = table
        self._saves = saves
        self._panel = panel
        self._output = output
        self._speaker = speaker
        self._announcer = announcer
        self._monitor = monitor
        self._order_camera = order_camera
        self._order_wifi = order_wifi
        self._wifi_order: WifiOrder | None = None
        self._server = server
        self._invite = invite
        self._uptime = table.clock.uptime
        self._watchdog = Watchdog()
        self._machine: Machine | None = None
        self._shown = False  # whether a monitor or a browser shows the screen
        self._ticked_at = -math.inf
        self.running = True
        self.view = table.handle(self._news_of_the_machine())
        self._signal(self.view)

    def run(self) -> None:
        """Turn until the window is closed, a signal comes, or the table asks to stop."""
        garbage.postpone_whole_collections()
        self.step()
        notify("STATUS=Playing")  # the installer waits for this before it gives up the old release
        try:
            while self.running and not self.view.stopping:
                self.step()
        except sqlite3.Error as error:
            cure = "start Vigil again, which repairs them"
            raise DeviceError(f"The saves can no longer be read ({error}); {cure}.") from error

    def stop(self) -> None:
        """End `run` after the present turn. A signal's handler or another thread may call it."""
        self.running = False

    def step(self) -> None:
        """Take one turn at the device's own pace."""
        self.turn(self._patience(), tick_seconds=RESTING_TICK_SECONDS)

    def turn(self, patience: float = 0.0, tick_seconds: float = 0.0) -> None:
        """Wait up to `patience` seconds for something to happen, and show what comes of it.

        A table at rest, where nothing happened, is left alone for `tick_seconds` at a time.
        """
        if self._output.pump(self._uptime()):
            self.stop()
        was_resting = self.view.picture.resting
        queued = self._queued(patience)
        events = [*self._news_of_the_machine(), *queued]
        ticks = events or not was_resting or self._uptime() >= self._ticked_at + tick_seconds
        if ticks:
            self._ticked_at = self._uptime()
            self.view = self._table.handle([*events, Tick()])
            self._signal(self.view)
        if any(isinstance(event, Request) for event in events):
            self._output.give_way(self._uptime())
        self._draw(self.view)
        if self.view.picture.resting and not was_resting:
            garbage.collect()  # between two frames, and with nobody waiting
        if ticks:
            self._saves.tend()
        self._watchdog.feed()

    def _patience(self) -> float:
        """Return how long a turn may wait for something to happen."""
        if not self._shown:
            return IDLE_SECONDS
        return min(self._output.patience(self._uptime()), IDLE_SECONDS)

    def _queued(self, patience: float) -> list[Event]:
        events: list[Event] = [*self._panel.repeats(self._uptime())]
        wait = 0 if events else patience
        with suppress(Empty):
            for _ in range(MOST_AT_ONCE):
                event = self._events.get(timeout=wait)
                wait = GATHERING_SECONDS if isinstance(event, Request) else 0
                if isinstance(event, Click | Key):
                    self._output.work(event)
                else:
                    events.append(event)
        return events

    def _news_of_the_machine(self) -> list[Event]:
        """Return what has changed outside the table: the network, the heat, damage to the saves."""
        events: list[Event] = []
        machine = self._monitor.latest
        if machine != self._machine:
            self._machine = machine
            events += [machine, self._invite(machine)]
        if damage := self._saves.take_report():
            events.append(Alert(damage))
        return events

    def _signal(self, view: TableView) -> None:
        """Serve the outputs that cost next to nothing: the LEDs, sound, camera and phones."""
        self._panel.light(view.lights)
        self._output.keys.follow(view.keys, view.picture.face.wants_a_key)
        self._speaker.follow(view.picture, view.cues, self._uptime())
        if not self._monitor.latest.no_voice:
            self._announcer.follow(view.picture, self._uptime())
        for order in view.camera.orders:
            self._order_camera(order)
        if view.wifi_order and view.wifi_order is not self._wifi_order:
            self._wifi_order = view.wifi_order
            self._order_wifi(view.wifi_order)
        if self._server:
            self._server.publish(view.phones)
            self._server.tell(view.feed)

    def _draw(self, view: TableView) -> None:
        watched = self._server.streams.watched() if self._server else set()
        self._shown = bool(watched) or not self._output.problem
        if not self._shown:
            self._output.follow(view.picture, self._uptime())
            return
        controls = Controls(
            view.lights,
            tuple(view.picture.face.captions),
            tuple(self._panel.down()),
            view.camera.gesture,
            view.camera.live,
            view.camera.close_up,
        )
        hungry = self._server.streams.hungry() if self._server else set()
        stills = self._output.draw(view.picture, controls, self._uptime(), hungry)
        if self._server:
            for stream, still in stills.items():
                self._server.streams.show(stream, still)
