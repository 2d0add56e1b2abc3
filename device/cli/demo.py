import re
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import click

from device.app.simulated_table import SimulatedTable
from device.demo.audience import Audience
from device.demo.evenings import EVENINGS, demo_mat
from device.demo.players import Players
from device.errors import DeviceError
from device.screen.canvas import Canvas
from device.screen.display import NARROWEST, open_display


def _size(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{3,4})[xX×](\d{3,4})", text)
    if not match or int(match[2]) < 240 or int(match[1]) < NARROWEST * int(match[2]):
        raise click.BadParameter("give a wide screen's pixels, such as 800x480 or 1920x1080")
    return int(match[1]), int(match[2])


@click.command("demo")
@click.argument("game", type=click.Choice(list(EVENINGS), False))
@click.option("--fast", is_flag=True, help="No pauses, and no window.")
@click.option(
    "--shots",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each screen here as PNG.",
)
@click.option("--size", default="1280x720", show_default=True, metavar="WxH", callback=_size)
def demo_command(game: str, fast: bool, shots: Path | None, size: tuple[int, int]) -> None:
    """Play a short whole game on the simulated table. Real saves are left alone."""
    canvas = Canvas.unseen(size) if shots else None
    if not fast and not shots:
        with suppress(DeviceError):
            canvas = open_display(size)
    mat = demo_mat()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SimulatedTable(Path(folder), mat)) as table,
    ):
        audience = Audience(table, click.echo, canvas, shots, fast)
        EVENINGS[game](Players(table, mat))
        click.echo(
            f"{table.presses} presses, and {table.table.sensing.readings} readings by the camera."
        )
    if shots:
        click.echo(f"{audience.saved} screens are in {shots}.")
