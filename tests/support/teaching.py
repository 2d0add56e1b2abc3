"""A small game that uses all that the buttons offer: dials, lines, text, a roll and teaching."""

from dataclasses import dataclass, replace

from device.table.events import Tick
from device.table.installed import Installed
from engine.core.asks import Choice, Dice, Number, Text
from engine.core.game import Game, GameState
from engine.core.prompts import Folder, action, dial, step
from engine.core.view import Lights, Outlook

PREMISE = "You are lost in a wood."
GLOSSARY = {"Pace": "How far you walk.", "Crumb": "It marks the way."}
PATHS = Choice(
    "Path", (("left", "Left"), ("right", "Right")), "left", details=(("right", "Uphill"),)
)


@dataclass(frozen=True, kw_only=True)
class Walk(GameState):
    secrets: tuple[str, ...] = ()
    pace: int = 1
    crumbs: int = 2
    rolls: tuple[int, ...] = ()
    name: str = "Wren"
    path: str = ""
    at_fork: bool = False


def offers(walk, now):
    def change(**changes):
        return replace(walk, **changes)

    if walk.at_fork:
        yield step("Which way?", lambda path: change(path=path, at_fork=False), PATHS, key="path")
        return
    yield dial(lambda pace: change(pace=pace), Number("Pace", 1, 5, walk.pace), key="pace")
    yield step(
        "Walk",
        lambda faces: change(rolls=walk.rolls + faces),
        Dice("The die", 6, 1),
        key="walk",
        story="Say what you hear.",
        terms=("Pace",),
        help="Throw a die to walk on.",
    )
    yield step("A fork", lambda: change(at_fork=True), key="fork", caption="To the fork")
    name = Text("Name", walk.name, longest=8)
    yield action(("Rename",), lambda name: change(name=name), name, key="name", at_hand=True)
    if walk.crumbs:
        yield action(
            ("Drop a crumb",),
            lambda: change(crumbs=walk.crumbs - 1),
            key="crumb",
            at_hand=True,
            hint="One fewer to eat.",
            on="pocket",
            terms=("Crumb",),
        )
    for twin in ("first", "second"):
        yield action((Folder(twin, "Twin"), f"Call the {twin}"), change, key=f"call/{twin}")


GAME = Game(
    "walk",
    "A Walk",
    "For tests.",
    Walk,
    lambda now: Walk(),
    offers,
    lambda walk: Outlook("A Walk", None, (), Lights()),
    premise=PREMISE,
    glossary=GLOSSARY,
)


def walking(table):
    """Install the game on a simulated table, and start it."""
    games = table.table.games
    games.installed = {**games.installed, "walk": Installed(GAME)}
    games.start("walk")
    table.handle(Tick())
    return table
