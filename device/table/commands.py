"""The table's own prompts. They are offers like any game's, for the Menu and the GM's phone."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from device.saves.store import SavedGame
from device.table.buttons.face import Face
from device.table.machine import Stop
from device.table.pages import SelfTest, Showing
from device.table.readings.messages import (
    LONGEST_RECORDING_SECONDS,
    LookNow,
    Record,
    SavePicture,
    StopRecording,
)
from device.table.status_page import StatusPage
from engine.core.asks import Choice, Text, Toggle
from engine.core.lists import counted
from engine.core.prompts import Offer, action, step
from engine.games import GAMES

if TYPE_CHECKING:
    from device.table.table import Table

MOST_LISTED = 50


def urgent(table: "Table") -> Iterator[Offer[None]]:
    """These come before the game's own."""
    yield from table.timekeeper.questions()
    if not table.games.front:
        titles = Choice.of("Game", {name: game.title for name, game in GAMES.items()})
        yield step("Choose a game", table.games.start, titles, hint="Saved games are in the Menu.")
    if (front := table.games.front) and front.redoes:
        yield action((f"Redo: {front.redoes}",), partial(table.redo, front.id))
    if table.sensing.last_reading:
        yield action(("Correct the last reading",), table.sensing.correct)


def standing(table: "Table") -> Iterator[Offer[None]]:
    yield from _game_offers(table)
    yield from _camera_offers(table)
    show = partial(_show, table)
    yield action(
        ("Phones", "Show how to join"), partial(show, Face("Join by phone", backdrop="joining"))
    )
    yield action(("Phones", "Change the join code"), table.seats.change_code)
    screen = table.preferences
    yield action(
        ("Device", "Screen and sound"),
        lambda brightness, reduced_motion, sound: table.prefer(
            structs.replace(
                screen, brightness=int(brightness), reduced_motion=reduced_motion, sound=sound
            )
        ),
        Choice.of(
            "Brightness",
            {str(n): f"{n}%" for n in sorted({*range(50, 101, 10), screen.brightness})},
            str(screen.brightness),
        ),
        Toggle("Reduced motion", screen.reduced_motion),
        Toggle("Sound", screen.sound),
    )
    yield from table.timekeeper.settings()
    yield action(
        ("Device", "Status"), lambda: table.console.open(StatusPage(lambda: table.machine))
    )
    yield action(
        ("Device", "Self-test"),
        lambda: table.console.open(SelfTest(lambda: table.sensing.last_throw)),
    )
    if table.machine.holds_console:
        yield action(
            ("Device", "Leave for the console"),
            partial(table.stop, Stop.CONSOLE),
            confirm="Stop Vigil and show a login prompt? It returns when the Pi next starts.",
        )
    yield action(
        ("Device", "Shut down"),
        partial(table.stop, Stop.POWER_OFF),
        confirm="Everything is saved. Shut down?",
    )


def _game_offers(table: "Table") -> Iterator[Offer[None]]:
    games = table.games
    for game in games.open[1:]:
        yield action(
            ("Games", f"Switch to {game.match.game.title}"), partial(games.bring_forward, game.id)
        )
    if len(games.open) > 1:
        yield action(
            ("Games", "Overview"), partial(_show, table, Face("All games", backdrop="overview"))
        )
    for name, rules in GAMES.items():
        hint = f"{rules.blurb} No saved game is lost."
        yield action(("Games", "New", rules.title), partial(games.start, name), hint=hint)
    saved_games = games.store.games()
    closed = [saved for saved in saved_games if not games.by_id(saved.id)]
    for saved in closed[:MOST_LISTED]:
        yield action(("Games", "Resume", f"{saved.id}. {saved.name}"), partial(games.resume, saved))
    if front := games.front:
        rename = Text("Name", front.name)
        yield action(("Games", "Rename this game"), partial(games.rename, front.id), rename)
        yield action(("Games", "Put this game away"), partial(games.put_away, front.id))
    for saved in saved_games[:MOST_LISTED]:
        in_play = "It is on the table now. " if games.by_id(saved.id) else ""
        yield action(
            ("Games", "Delete", f"{saved.id}. {saved.name}"),
            partial(_delete, table, saved),
            confirm=f"{in_play}Delete this game of {counted(saved.head, 'step')} for good?",
        )


def _delete(table: "Table", saved: SavedGame) -> None:
    table.games.delete(saved.id)
    table.notify(f"Deleted {saved.name}.")


def _camera_offers(table: "Table") -> Iterator[Offer[None]]:
    if table.sensing.status.activity == "off":
        return
    yield action(("Camera", "Read the table as it lies"), partial(table.sensing.order, LookNow()))
    yield action(
        ("Camera", "Aim"), partial(_show, table, Face("Aim the camera", backdrop="aiming"))
    )
    if table.sensing.sheet_wanted:  # it may lie with its secrets up
        return
    order = table.sensing.order
    yield action(
        ("Camera", "Save a diagnostic picture"),
        lambda: order(SavePicture(_beside_the_saves(table, "capture", ".jpg"))),
        confirm="This stores one photo of the table beside the saves. Go on?",
    )
    if table.sensing.status.recording:
        yield action(("Camera", "Stop recording"), partial(order, StopRecording()))
    else:
        yield action(
            ("Camera", "Record the next throws"),
            lambda: order(Record(_beside_the_saves(table, "throws", ".mp4"))),
            confirm=f"This films the table for {LONGEST_RECORDING_SECONDS} seconds. Go on?",
        )


def _show(table: "Table", face: Face) -> None:
    table.console.open(Showing(face))


def _beside_the_saves(table: "Table", name: str, suffix: str) -> Path:
    now = datetime.fromtimestamp(table.clock.now().wall)
    return table.games.store.folder / f"{name}-{now:%Y%m%d-%H%M%S}{suffix}"
