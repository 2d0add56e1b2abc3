"""A game that does nothing but take cards and throws, some of them beyond an implied step."""

from dataclasses import dataclass, replace

from device.table.installed import Installed
from engine.core.asks import Card, Dice, Text
from engine.core.game import Game, GameState
from engine.core.pieces import Note
from engine.core.prompts import action, step
from engine.core.view import Lights, Outlook, Seat

WITHIN = 60


@dataclass(frozen=True, kw_only=True)
class Log(GameState):
    secrets: tuple[()] = ()
    phase: str = "talking"
    taken: tuple[str, ...] = ()
    player: str = "Player"


def offers(log, now):
    def go(phase):
        return lambda: replace(log, phase=phase).telling(f"Now {phase}.")

    def take(what):
        return lambda value: replace(log, phase="resting", taken=(*log.taken, f"{what} {value}"))

    if log.phase == "talking":
        yield step("Roll", go("rolling"))
    elif log.phase == "resting":
        yield step("Carry on", go("rolling"), implied=True, implied_within=WITHIN)
    elif log.phase == "rolling":
        yield step("Throw two", take("two"), Dice("Dice", 10, 2))
        yield step("Throw four", take("four"), Dice("Dice", 10, 4))
        yield step("Throw a d6", take("d6"), Dice("Dice", 6, 1))
        yield step("Lay an omen", take("omen"), Card("Card", "omen"))
    else:
        yield step("Show a fate", take("fate"), Card("Card", "show"))
    yield action(("Fate",), go("fate"))
    name = Text("Name", log.player, ("Wren",), remembered=True)
    yield action(("Rename",), lambda player: replace(log, player=player), name)
    yield action(
        ("Whisper",), lambda player: replace(log, phase="fate"), name, to="one", private=True
    )


GAME = Game(
    "leading",
    "Leading",
    "",
    Log,
    lambda now: Log(),
    offers,
    lambda log: Outlook("", None, (Seat("one", log.player),), Lights()),
    card_meaning=lambda card: Note(id="meaning", title=f"The meaning of {card}"),
)
INSTALLED = Installed(GAME, zones={"omen": "risk"})


def leading(table):
    """Install the game on a simulated table, and start it."""
    table.table.games.installed["leading"] = INSTALLED
    table.table.games.start("leading")
    table.wait(0)
    return table
