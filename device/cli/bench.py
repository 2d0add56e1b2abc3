import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import click
import platformdirs

from device.bench import playing, reading, recording
from device.bench.figures import Figure
from device.bench.presses import counting
from device.errors import DeviceError


@click.command("bench")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def bench_command(as_json: bool) -> None:
    """Measure the speed figures on this machine. It takes a few minutes."""
    figures = []
    for figure in _figures():
        figures.append(figure := replace(figure, value=round(figure.value, 2)))
        met = "" if figure.target is None else "within" if figure.value <= figure.target else "OVER"
        target = f"{met} {figure.target:g}" if met else ""
        click.echo(
            f"{figure.name:46}{figure.value:9.2f} {figure.unit:12}{target}".rstrip(), err=as_json
        )
    if as_json:
        click.echo(json.dumps({"figures": list(map(asdict, figures))}))


def _figures() -> Iterator[Figure]:
    yield from counting.figures()
    yield from _tap_figures()
    yield from reading.figures()
    # On the real disk, since the usual place for temporary files may be in memory.
    cache = platformdirs.user_cache_path("vigil")
    with tempfile.TemporaryDirectory(
        dir=cache.parent if os.access(cache.parent, os.W_OK) else None
    ) as name:
        folder = Path(name)
        yield from playing.figures(folder)
        recording.record(frames := folder / "throws")
        command = [
            sys.executable,
            "-P",
            "-m",
            "device.bench.live",
            str(folder / "live"),
            str(frames),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as live:
            assert live.stdout
            yield from (Figure(**json.loads(line)) for line in live.stdout)
        if live.returncode:
            raise DeviceError("The running table could not be measured; the lines above say why.")


def _tap_figures() -> list[Figure]:
    figures: list[Figure] = []
    if importlib.util.find_spec("playwright"):
        from device.bench.taps import counting as taps  # Playwright is optional

        figures = list(taps.figures())
    if not figures:
        click.echo("Taps are not counted: that needs Playwright and Chromium.", err=True)
    return figures
