"""`vigil demo`: a scripted game, in a window, as pictures or as a film."""

import re
import signal
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from device.app.simulated_table import SimulatedTable
from device.demo.audience import DemoWindow, NewsPrinter, Screenshots
from device.demo.evenings import EVENINGS, demo_mat
from device.demo.film import filming
from device.demo.pacing import Pacer
from device.demo.players import Players
from device.errors import DeviceError
from device.screen.display import NARROWEST, open_display


def _size(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{3,4})[xX×](\d{3,4})", text)
    if not match or int(match[2]) < 240 or int(match[1]) < NARROWEST * int(match[2]):
        raise click.BadParameter("give a wide screen's pixels, such as 800x480 or 1920x1080")
    return int(match[1]), int(match[2])


def _mp4(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() != ".mp4":
        raise click.BadParameter("a film is always an MP4; give a name that ends in .mp4")
    return path


@click.command("demo")
@click.argument("game", metavar="GAME", type=click.Choice(list(EVENINGS), case_sensitive=False))
@click.option("--fast", is_flag=True, help="No pauses, and no window.")
@click.option(
    "--shots",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each screen here as PNG.",
)
@click.option(
    "--film",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.mp4",
    callback=_mp4,
    help="Record the screen, at the pace of play.",
)
@click.option(
    "--size",
    default="1280x720",
    show_default=True,
    metavar="WxH",
    callback=_size,
    help="Of the screen, in pixels.",
)
def demo_command(
    game: str, fast: bool, shots: Path | None, film: Path | None, size: tuple[int, int]
) -> None:
    """Play a short whole game on the simulated table.

    GAME is ganakagok, godeater, sea-worshippers or open-table. Real saves are left alone.
    """
    # Otherwise SDL takes the signal, and a demo with no window could not be stopped by it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    mat = demo_mat()
    with ExitStack() as parts:
        folder = parts.enter_context(tempfile.TemporaryDirectory())
        table = parts.enter_context(closing(SimulatedTable(Path(folder), mat)))
        looks = table.registry.looks
        pacer = None
        if film:
            pacer = Pacer(table, parts.enter_context(filming(film, size, looks)))
        elif not fast and not shots:
            with suppress(DeviceError):
                pacer = Pacer(table, DemoWindow(open_display(size), looks).show)
        screenshots = Screenshots(table, shots, size) if shots else None
        news = NewsPrinter(table, click.echo, pauses=not (fast or pacer))

        def watch() -> None:
            for watcher in (news, screenshots, pacer):
                if watcher:
                    watcher.watch()

        table.after_each = watch
        EVENINGS[game](Players(table, mat))
        readings = table.table.sensing.readings
        click.echo(f"{table.presses} presses, and {readings} readings by the camera.")
    if screenshots:
        click.echo(f"{screenshots.saved} screens are in {shots}.")
    if film and pacer:
        click.echo(f"A film of {pacer.seconds:.0f} seconds is in {film}.")
