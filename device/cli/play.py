import logging
import signal
import time
from contextlib import suppress
from pathlib import Path

import click
import pygame
from msgspec import structs

from device.app.assembly import assembled
from device.cli import options
from device.errors import DeviceError
from device.hardware import systemd
from device.screen.display import open_display
from device.screen.screen import announce
from device.settings import CAMERAS, Phones
from device.table.machine import Stop

EXIT_STATUS = {Stop.POWER_OFF: 42, Stop.CONSOLE: 43}  # systemd/vigil.service acts on these
SHOWN_SECONDS = 20


@click.command("play")
@click.option(
    "--camera", metavar="pi|usb[:N]|sim|none|PATH", help="PATH is a video, or a folder of photos."
)
@click.option("--lan", is_flag=True, help="Let in phones on the local network.")
@click.option("--port", type=click.IntRange(0, 65535), help="For phones.  [default: 8044]")
@options.data
@options.config
def play_command(
    camera: str | None, lan: bool, port: int | None, data: Path, config: Path | None
) -> None:
    """Run the table."""
    logging.basicConfig(format="%(message)s")
    systemd.notify("READY=1")  # before any hardware, which may keep us waiting
    try:
        settings = options.settings_from(config)
        if camera is not None:
            if not CAMERAS.fullmatch(camera) and not (camera and Path(camera).exists()):
                raise DeviceError(
                    f"There is no camera or file {camera}; use pi, usb, usb:N, sim, none or a path."
                )
            settings = structs.replace(
                settings, camera=structs.replace(settings.camera, source=camera)
            )
        if port is not None:
            settings = structs.replace(settings, phones=Phones(port))
        home = options.configuration_folder(config)
        with assembled(settings, data, lan, click.echo, configuration=home) as device:
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, lambda *_: setattr(device.loop, "running", False))
            device.loop.run()
    except DeviceError as error:
        if systemd.supervised():
            _show_for_a_while(str(error))
        raise
    stopping = device.loop.view.stopping
    if stopping and systemd.supervised():
        raise SystemExit(EXIT_STATUS[stopping])


def _show_for_a_while(message: str) -> None:
    """Nobody reads the journal on game night. systemd starts us again afterwards."""
    with suppress(DeviceError):
        canvas = open_display(None)
        announce(canvas, message)
        until = time.monotonic() + SHOWN_SECONDS
        while time.monotonic() < until and not pygame.event.get(pygame.QUIT):
            systemd.notify(f"WATCHDOG=1\nSTATUS={message}")
            time.sleep(0.2)
