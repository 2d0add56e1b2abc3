"""`vigil teach`: lessons about an owner's dice, from photos."""

import io
import json
import time
from collections import Counter
from pathlib import Path

import click
import msgspec

from device.cli import options
from device.cli.progress import say, with_progress
from device.errors import DeviceError
from device.files import read_at_most
from engine.core.lists import counted
from vision.dice.reader import DiceReader
from vision.lessons.photos import LabelledPhoto, examples_in
from vision.lessons.store import Example, LessonStore
from vision.photos import PhotoError, as_stored, open_reduced

MOST_BYTES = 5_000_000


@click.command("teach")
@click.argument("file", metavar="[FILE.jsonl]", required=False, type=click.Path(path_type=Path))
@click.option("--set", "set_name", metavar="NAME", help="The set that these dice belong to.")
@click.option("--owner", metavar="NAME", help="The player whose set it is.")
@click.option("--list", "listing", is_flag=True, help="Show the sets and the lessons.")
@click.option("--undo", is_flag=True, help="Take back what was taught last.")
@click.option(
    "--forget", metavar="WHAT", multiple=True, help="A lesson's number, a set's name, or “all”."
)
@options.data
def teach_command(
    file: Path | None,
    set_name: str | None,
    owner: str | None,
    listing: bool,
    undo: bool,
    forget: tuple[str, ...],
    data: Path,
) -> None:
    """Teach Vigil your dice, from photos.

    FILE.jsonl holds corrected lines of `vigil read --find dice --json`.

    Each line names a photo, and gives each die's true kind and value, and its place:

    \b
    {"image": "tray.jpg", "dice": [{"kind": "d20", "value": 17, "x": 412, "y": 230}]}
    """
    if [bool(file), listing, undo, bool(forget)].count(True) != 1:
        raise click.UsageError("Give one of these: a file, --list, --undo or --forget.")
    if (set_name or owner) and not file:
        raise click.UsageError("--set and --owner go with a file to teach.")
    store = LessonStore(data)
    if file:
        _teach(file, store, set_name or (owner and f"{owner}'s dice"), owner)
    elif listing:
        _list(store)
    elif undo:
        say(f"Took back {counted(store.undo(), 'lesson')}.")
    for what in forget:
        _forget(store, what)


def _teach(file: Path, store: LessonStore, set_name: str | None, owner: str | None) -> None:
    store.revision()  # a store that cannot be used is named before the photos are read
    reader = DiceReader()
    examples: list[Example] = []
    failed = False
    for number, line in with_progress(_lines(file)):
        try:
            examples += _examples(line, file.parent, reader, f"Line {number}")
        except (msgspec.DecodeError, PhotoError) as error:
            failed = True
            say(f"Line {number} is left out. {str(error).rstrip('.')}.", err=True)
    if not examples:
        raise DeviceError(f"{file} gave no die to learn; `vigil teach --help` shows its form.")

    set_id = _set_named(store, set_name, owner) if set_name else None
    store.teach(examples, set_id)
    kinds = Counter(example.kind for example in examples)
    counts = ", ".join(f"{count} × {kind}" for kind, count in kinds.items())
    say(f"Learnt {counts}. `vigil teach --undo` takes that back.")
    sets = {dice_set.id: dice_set for dice_set in store.sets()}
    for other in sets[set_id].looks_like if set_id else ():
        say(f"“{set_name}” looks like “{sets[other].name}”, so Vigil will not guess between them.")
    if failed:
        raise SystemExit(1)


def _lines(file: Path) -> list[tuple[int, str]]:
    content = read_at_most(file, MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise DeviceError(f"{file} is over {MOST_BYTES // 10**6} MB; teach it in parts.")
    try:
        # In Windows PowerShell, `vigil read --json > FILE` writes UTF-16.
        lines = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content)).readlines()
    except UnicodeDecodeError as error:
        raise DeviceError(f"{file} is not UTF-8 text; save it as that.") from error
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _examples(line: str, folder: Path, reader: DiceReader, where: str) -> list[Example]:
    labelled = msgspec.json.decode(line, type=LabelledPhoto, strict=False)
    # `vigil read` names a photo from where it was run; by hand, people name it from the file.
    beside = as_stored(folder / labelled.image)
    photo = open_reduced(beside if beside.exists() else Path(labelled.image))
    examples = []
    for label, example in examples_in(photo, labelled.dice, reader):
        if example:
            examples.append(example)
        else:
            place = f"x {label.x:.0f}, y {label.y:.0f} of {labelled.image}"
            say(f"{where}: the {label.kind} is left out, as no die was found at {place}.", err=True)
    return examples


def _set_named(store: LessonStore, name: str, owner: str | None) -> int:
    for dice_set in store.sets():
        if dice_set.name.casefold() == name.casefold():
            store.give(dice_set.id, owner or dice_set.owner)
            return dice_set.id
    return store.new_set(name, owner)


def _list(store: LessonStore) -> None:
    sets = {dice_set.id: dice_set for dice_set in store.sets()}
    for dice_set in sets.values():
        owner = f", of {dice_set.owner}" if dice_set.owner else ""
        alike = "".join(f"; looks like “{sets[other].name}”" for other in dice_set.looks_like)
        say(f"“{dice_set.name}”{owner}: {counted(dice_set.lessons, 'lesson')}{alike}")
    lessons = store.lessons()
    for lesson in reversed(lessons):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(lesson.at))
        set_name = sets[lesson.set_id].name if lesson.set_id else ""
        say(f"{lesson.id:5}  {when}  {lesson.kind:3} {lesson.value:2}  {set_name}".rstrip())
    if not lessons:
        say("Nothing has been taught.")


def _forget(store: LessonStore, what: str) -> None:
    if what.casefold() == "all":
        store.forget_all()
        say("Forgot every lesson and set.")
    elif named := [found for found in store.sets() if found.name.casefold() == what.casefold()]:
        store.forget_set(named[0].id)
        say(f"Forgot “{named[0].name}” and its {counted(named[0].lessons, 'lesson')}.")
    elif known := [lesson.id for lesson in store.lessons() if str(lesson.id) == what]:
        store.forget(known)
        say(f"Forgot lesson {what}.")
    else:
        raise DeviceError(f"There is no lesson or set “{what}”; `vigil teach --list` shows them.")
