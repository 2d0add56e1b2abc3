"""The one loop: take what is queued, let the table act on it, and show the result."""

import sqlite3
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeAlias

from device.app.output import Output
from device.errors import DeviceError
from device.hardware.machine import MachineMonitor
from device.hardware.panel import Panel
from device.hardware.systemd import Watchdog
from device.phones.remote import Click, Key
from device.phones.server import Server
from device.phones.snapshot import Snapshot
from device.saves.folder import SaveFolder
from device.screen.sound import Speaker
from device.simulator.window import Controls
from device.table.machine import Machine
from device.table.picture import Invitation, picture
from device.table.signals import Signals
from device.table.table import Event, Press, Table

Queue: TypeAlias = SimpleQueue[Event | Key | Click]

IDLE_SECONDS, FRAME_SECONDS = 0.04, 0.02
MOST_AT_ONCE = 200
LOOPBACK_ONLY = "Start Vigil with --lan to let phones in."


class Loop:
    def __init__(
        self,
        events: Queue,
        table: Table,
        saves: SaveFolder,
        panel: Panel,
        output: Output,
        speaker: Speaker,
        monitor: MachineMonitor,
    ) -> None:
        self._events = events
        self._table = table
        self._saves = saves
        self._panel = panel
        self._output = output
        self._speaker = speaker
        self._monitor = monitor
        self._signals = Signals(table)
        self._watchdog = Watchdog()
        self._server: Server | None = None
        self._lan = False
        self.invitation = Invitation(problem=LOOPBACK_ONLY)
        self._published, self._streamed = -1, set[str]()
        self.running = True

    def serve(self, server: Server, lan: bool) -> None:
        self._server, self._lan = server, lan

    def run(self) -> None:
        try:
            while self.running and not self._table.stopping:
                self.turn(FRAME_SECONDS if self._output.moving else IDLE_SECONDS)
        except sqlite3.Error as error:
            cure = "start Vigil again, which repairs them"
            raise DeviceError(f"The saves can no longer be read ({error}); {cure}.") from error

    def turn(self, patience: float = 0.0) -> None:
        table, clock = self._table, self._table.clock
        self.running &= not self._output.pump(clock.uptime())
        events: list[Event] = [Press(button) for button in self._panel.repeats(clock.uptime())]
        with suppress(Empty):
            for _ in range(MOST_AT_ONCE):
                event = self._events.get(timeout=0 if events else patience)
                if isinstance(event, Click | Key):
                    self._output.work(event)
                else:
                    events.append(event)
        table.machine = self._monitor.latest
        table.handle(events)
        table.tick()
        if damage := self._saves.take_report():
            table.notify(damage, lasting=True)
        self._show()
        self._saves.tend()
        self._watchdog.feed()

    def _show(self) -> None:
        table, server = self._table, self._server
        now = table.clock.now()
        cues = self._signals.cues(now)
        self._panel.light(self._signals.lit(now))
        if cues and table.preferences.sound:
            self._speaker.play(cues[0])
        if server and self._published != table.revision:
            self._published = table.revision
            server.publish(Snapshot.of(table))
        if server and self._lan:
            self.invitation = _invitation(table.machine, server.port)

        watched = server.watched() if server else set()
        if watched or not self._output.problem:
            shown, previews = picture(table, now, self.invitation), table.sensing.previews
            controls = Controls(
                self._panel.lit,
                tuple(shown.face.captions),
                tuple(self._panel.down()),
                table.sensing.gesture,
                previews.get("live"),
                previews.get("dice"),
            )
            changed = self._output.draw(shown, controls, table.clock.uptime())
            for stream in watched & (changed | watched - self._streamed):
                assert server
                server.show(stream, self._output.still(stream, bool(table.preferences.rotation)))
        self._streamed = watched


def _invitation(machine: Machine, port: int) -> Invitation:
    if machine.address is None:
        return Invitation(problem="There is no network yet.")
    return Invitation(f"{machine.address}:{port}", hotspot=machine.hotspot)
