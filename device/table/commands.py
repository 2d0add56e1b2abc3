"""The table's own prompts. They are offers like any game's, for the Menu and the GM's phone."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from device.buttons.face import Face
from device.camera.messages import LookNow
from device.table.machine import Stop
from device.table.pages import SelfTest, Showing
from device.table.status_page import StatusPage
from engine.core.asks import Choice, Number, Text, Toggle
from engine.core.prompts import Offer, action, step
from engine.games import GAMES

if TYPE_CHECKING:
    from device.table.table import Table

MOST_LISTED = 50


def urgent(table: "Table") -> Iterator[Offer[None]]:
    """These come before the game's own."""
    if table.needs_time:
        hint = (
            f"A countdown needs it, and there is no network time. The zone is {table.clock.zone}."
        )
        yield step("What time is it?", table.clock.tell, *_time_asks(table), hint=hint)
    elif not table.games.front:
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
    yield action(("Phones", "Change the join code"), table.usher.change_code)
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
    if table.clock.by_hand:
        yield action(("Device", "Set the time"), table.clock.tell, *_time_asks(table))
    yield action(
        ("Device", "Status"), lambda: table.console.open(StatusPage(lambda: table.machine))
    )
    yield action(
        ("Device", "Self-test"), lambda: table.console.open(SelfTest(lambda: table.sensing.sight))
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
    closed = [saved for saved in games.store.games() if not games.by_id(saved.id)]
    for saved in closed[:MOST_LISTED]:
        yield action(("Games", "Resume", f"{saved.id}. {saved.name}"), partial(games.resume, saved))
    if front := games.front:
        rename = Text("Name", front.name)
        yield action(("Games", "Rename this game"), partial(games.rename, front.id), rename)
        yield action(("Games", "Put this game away"), partial(games.put_away, front.id))


def _camera_offers(table: "Table") -> Iterator[Offer[None]]:
    if table.sensing.status.activity == "off":
        return
    yield action(("Camera", "Read the table as it lies"), partial(table.sensing.order, LookNow()))
    yield action(
        ("Camera", "Aim"), partial(_show, table, Face("Aim the camera", backdrop="aiming"))
    )
    yield action(
        ("Camera", "Save a diagnostic picture"),
        partial(_capture, table),
        confirm="This stores one photo of the table beside the saves. Go on?",
    )


def _time_asks(table: "Table") -> tuple[Number, Number]:
    now = datetime.fromtimestamp(table.clock.now().wall, table.clock.zone)
    return Number("Hour", 0, 23, now.hour), Number("Minute", 0, 59, now.minute)


def _show(table: "Table", face: Face) -> None:
    table.console.open(Showing(face))


def _capture(table: "Table") -> None:
    name = f"capture-{datetime.fromtimestamp(table.clock.now().wall):%Y%m%d-%H%M%S}.jpg"
    table.sensing.order(LookNow(table.games.store.folder / name))
    table.notify(f"The picture goes beside the saves, as {name}.")
