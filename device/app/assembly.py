"""Puts the device together, from real parts on a Pi and simulated ones elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame

from device.app.loop import Loop, Queue
from device.app.output import Output
from device.app.sources import open_source
from device.board import pi_model
from device.camera.source import Source
from device.camera.supervisor import Supervisor
from device.errors import DeviceError
from device.hardware.machine import MachineMonitor
from device.hardware.panel import Panel, pi_pins
from device.phones.network import lan_addresses
from device.phones.server import Server
from device.saves.folder import SaveFolder
from device.screen.sound import Speaker
from device.settings import Settings
from device.table.clock import Clock
from device.table.picture import Invitation
from device.table.readings.messages import Order
from device.table.table import Press, Table

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


@dataclass(frozen=True)
class Device:
    loop: Loop
    table: Table
    panel: Panel
    camera: Supervisor | None
    server: Server | None


@contextmanager
def assembled(
    settings: Settings,
    folder: Path,
    lan: bool,
    say: Callable[[str], None],
    bench: bool = False,
    open_camera: Callable[[], Source] | None = None,
) -> Iterator[Device]:
    """On the `bench` the pins are mocks, and the screen is drawn unseen.

    `open_camera` takes the place of the source that the settings name.
    """
    events, model = Queue(), None if bench else pi_model()
    source = settings.camera.resolved
    with ExitStack() as parts:
        saves = parts.enter_context(closing(SaveFolder(folder)))
        panel = Panel(
            settings.pins, lambda button: events.put(Press(button)), pi_pins() if model else None
        )
        parts.callback(panel.close)
        camera = None
        if source != "none":
            open_camera = open_camera or partial(open_source, source, settings.camera.mains_hz)
            camera = Supervisor(open_camera, events.put, settings.camera.mirrored)
            parts.callback(camera.close)

        def order(order: Order) -> None:
            if camera:
                camera.order(order)

        table = Table(
            saves.store, Clock(), settings.screen, order, watched=panel.simulated and not bench
        )
        photos = Path(source).is_dir() or source.lower().endswith(PHOTO_SUFFIXES)
        output = Output(
            panel, order, "photos" if photos else source, (1920, 1080) if bench else None
        )
        # Not pygame.quit, which would leave the cached fonts dangling.
        parts.callback(pygame.display.quit)
        parts.callback(pygame.mixer.quit)
        monitor = parts.enter_context(closing(MachineMonitor(folder, lan_addresses)))
        table.machine = monitor.latest
        table.refresh()
        speaker = Speaker(settings.speaker.device)
        loop = Loop(events, table, saves, panel, output, speaker, monitor)
        say(
            f"{model}: real buttons and LEDs."
            if model
            else "This is no Pi: the buttons and LEDs are simulated."
        )
        say(f"Camera: {'the simulated mat' if source == 'sim' else source}. Saves: {folder}")
        if saves.report:
            say(saves.report)

        server = None
        try:
            server = parts.enter_context(
                closing(Server(events.put, folder, settings.phones.port, lan))
            )
            loop.serve(server, lan)
            reach = "" if lan else " (this machine only; --lan lets phones in)"
            say(f"Phones: http://127.0.0.1:{server.port}/#{table.seats.seating.code}{reach}")
        except DeviceError as error:
            loop.invitation = Invitation(problem=str(error))
            say(str(error))
        if output.problem:
            say(f"There is no display ({output.problem}), and Vigil keeps running.")
            if server and panel.simulated:
                say(
                    f"Work the table in a browser: http://127.0.0.1:{server.port}/table#{server.key}"
                )
        yield Device(loop, table, panel, camera, server)
