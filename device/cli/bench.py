"""`vigil bench`: the speed figures, and the counts of presses and taps."""

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

import click
import platformdirs

from device.bench import (
    commands,
    deciding,
    drawing,
    odds,
    reading,
    recording,
    saving,
    speaking,
    webcam,
)
from device.bench.figures import Figure
from device.bench.presses import counting
from device.errors import DeviceError
from device.speech import piper


def _tap_figures(folder: Path) -> Iterable[Figure]:
    figures: list[Figure] = []
    if importlib.util.find_spec("playwright"):
        from device.bench.taps import counting as taps  # Playwright is optional

        figures = list(taps.figures())
    if not figures:
        click.echo("Taps are not counted: that needs Playwright and Chromium.", err=True)
    return figures


def _live_figures(folder: Path) -> Iterator[Figure]:
    """Measure the running device in a process of its own, so that its memory is all its own."""
    frames = folder / "throws"
    recording.record(frames)
    yield from deciding.figures(frames)
    command = [sys.executable, "-P", "-m", "device.bench.live", str(folder / "live"), str(frames)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as live:
        assert live.stdout
        yield from (Figure(**json.loads(line)) for line in live.stdout)
    if live.returncode:
        raise DeviceError("The running table could not be measured; the lines above say why.")


def _speech_figures(folder: Path) -> Iterable[Figure]:
    if missing := piper.what_is_missing():
        click.echo(f"Speech is not timed. {missing}", err=True)
        return ()
    return speaking.figures(folder)


# Each is given an empty folder.
PARTS: dict[str, Callable[[Path], Iterable[Figure]]] = {
    "presses": lambda _: counting.figures(),
    "taps": _tap_figures,
    "odds": lambda _: odds.figures(),
    "reading": lambda _: reading.figures(),
    "lessons": reading.learning_figures,
    "webcam": lambda _: webcam.figures(),
    "commands": commands.figures,
    "saves": saving.figures,
    "screen": drawing.figures,
    "live": _live_figures,
    "speech": _speech_figures,
}


@click.command("bench")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def bench_command(parts: tuple[str, ...], as_json: bool) -> None:
    """Measure the speed figures on this machine.

    All the parts together take about a quarter of an hour. Name some to run only those.
    """
    figures = []
    for figure in _figures(parts or PARTS):
        rounded = replace(figure, value=round(figure.value, 2))
        figures.append(rounded)
        click.echo(_line(rounded), err=as_json)
    if as_json:
        click.echo(json.dumps({"figures": list(map(asdict, figures))}))


def _figures(parts: Iterable[str]) -> Iterator[Figure]:
    # On the real disk, since the usual place for temporary files may be in memory.
    caches = platformdirs.user_cache_path("vigil").parent
    parent = caches if os.access(caches, os.W_OK) else None
    for part in parts:
        with tempfile.TemporaryDirectory(dir=parent) as folder:
            yield from PARTS[part](Path(folder))


def _line(figure: Figure) -> str:
    line = f"{figure.name:46}{figure.value:9.2f} {figure.unit:12}"
    if figure.target is None:
        return line.rstrip()
    verdict = "within" if figure.value <= figure.target else "OVER"
    return f"{line}{verdict} {figure.target:g}"
