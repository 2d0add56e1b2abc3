import json
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from device.cli import options
from device.errors import DeviceError
from vision.arrays import Image
from vision.cards.reader import CardReader, CardReading
from vision.dice.reader import DiceReader, DieReading
from vision.paper import burns
from vision.paper.mat import locate
from vision.photos import PhotoError, open_photo

SURE_COLOUR, DOUBT_COLOUR = (70, 220, 70), (0, 170, 255)


@dataclass(frozen=True)
class Found:
    dice: list[DieReading] = field(default_factory=list)
    cards: list[CardReading] = field(default_factory=list)
    sheet: burns.SheetReading | None = None


class Readers:
    """Each is loaded when it is first needed."""

    @cached_property
    def dice(self) -> DiceReader:
        return DiceReader()

    @cached_property
    def cards(self) -> CardReader:
        return CardReader()

    def read(self, image: Image, find: str | None) -> Found:
        if find == "sheet":
            return Found(sheet=burns.measure(image))
        mat = locate(image)
        dice = [] if find == "cards" else self.dice.read(image, mat.rig if mat else None)
        cards = self.cards.read(image, mat.rig if mat else None) if find in (None, "cards") else []
        cards = [replace(c, zone=mat.zone_at(np.array([c.x, c.y])) if mat else None) for c in cards]
        return Found([die for die in dice if find in (None, f"d{die.sides}")], cards)


@click.command("read")
@click.option(
    "--find",
    type=click.Choice(["d6", "d10", "cards", "sheet"], False),
    help="Otherwise, dice and cards.",
)
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each photo.")
@click.option(
    "--draw", type=click.Path(file_okay=False, path_type=Path), help="Write marked photos here."
)
@click.argument("photos", nargs=-1, required=True)
def read_command(
    find: str | None, as_json: bool, draw: Path | None, photos: tuple[str, ...]
) -> None:
    """Read dice, cards or a burned sheet in photographs."""
    readers, failed = Readers(), False
    width = max(len(click.format_filename(name)) for name in photos)
    for name in _with_progress(photos):
        try:
            image = open_photo(Path(name))
        except PhotoError as error:
            failed = True
            _say(
                json.dumps({"image": name, "error": str(error)}) if as_json else f"Error: {error}",
                err=not as_json,
            )
            continue
        started = time.perf_counter()
        found = readers.read(image, find)
        ms = round((time.perf_counter() - started) * 1000, 1)
        if as_json:
            _say(json.dumps({"image": name, "ms": ms} | _record(found, find)))
        else:
            _say(f"{click.format_filename(name):{width}}  {ms:5.0f} ms  {_words(found)}")
        if draw:
            _draw(image, found, draw, Path(name).stem)
    if failed:
        raise SystemExit(1)


def _with_progress(photos: tuple[str, ...]) -> Iterator[str]:
    for number, name in enumerate(photos, 1):
        if len(photos) > 1 and sys.stderr.isatty():
            click.echo(f"Reading {number} of {len(photos)}\r", nl=False, err=True)
        yield name


def _say(line: str, err: bool = False) -> None:
    if sys.stderr.isatty():
        click.echo("\033[K", nl=False, err=True)  # the progress
    click.echo(line, err=err)


def _record(found: Found, find: str | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "dice": list(map(asdict, found.dice)),
        "cards": list(map(asdict, found.cards)),
    }
    if find == "sheet":
        keys = ("blanks_percent", "page_percent", "sure")
        record["sheet"] = found.sheet and {key: getattr(found.sheet, key) for key in keys}
    return record


def _words(found: Found) -> str:
    parts = []
    for kind in sorted({die.kind for die in found.dice}):
        dice = sorted((die for die in found.dice if die.kind == kind), key=lambda die: die.value)
        parts.append(
            f"{len(dice)} × {kind}: " + " ".join(f"{d.value}{'?' * (not d.sure)}" for d in dice)
        )
    if found.cards:
        zoned = (
            f"{c.card}{'?' * (not c.sure)}" + (f" ({c.zone})" if c.zone else "")
            for c in found.cards
        )
        parts.append("cards: " + " ".join(zoned))
    if sheet := found.sheet:
        shares = f"{sheet.blanks_percent}% of the blanks, {sheet.page_percent}% of the page"
        parts.append(f"burned: {shares}{'?' * (not sheet.sure)}")
    return "   ".join(parts) or "nothing found"


def _draw(image: Image, found: Found, folder: Path, stem: str) -> None:
    unit = max(image.shape[:2]) / 1000
    marks = [(d.x, d.y, d.size * 0.75, str(d.value), d.sure) for d in found.dice]
    marks += [(c.x, c.y, 12 * unit, c.card, c.sure) for c in found.cards]
    for x, y, radius, words, sure in marks:
        colour, corner = (
            SURE_COLOUR if sure else DOUBT_COLOUR,
            (round(x + radius * 0.7), round(y - radius * 0.8)),
        )
        cv2.circle(
            image, (round(x), round(y)), round(radius), colour, round(2 * unit) or 1, cv2.LINE_AA
        )
        (width, height), _ = cv2.getTextSize(
            words + "?" * (not sure), 0, 0.9 * unit, round(2 * unit) or 1
        )
        cv2.rectangle(
            image,
            (corner[0] - 2, corner[1] + 4),
            (corner[0] + width + 2, corner[1] - height - 2),
            (0, 0, 0),
            -1,
        )
        cv2.putText(
            image,
            words + "?" * (not sure),
            corner,
            0,
            0.9 * unit,
            colour,
            round(2 * unit) or 1,
            cv2.LINE_AA,
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DeviceError(f"{folder} cannot be made ({error.strerror}); choose another.") from error
    names = (folder / f"{stem}-read{f'-{n}' * (n > 1)}.jpg" for n in range(1, 10**6))
    options.write(
        next(path for path in names if not path.exists()), cv2.imencode(".jpg", image)[1].tobytes()
    )
