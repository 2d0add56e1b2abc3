"""The Climb: take turns to throw 2d6, and be the first to reach the summit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from engine.core.asks import Dice
from engine.core.events import EventKinds
from engine.core.game import Game, GameState
from engine.core.lists import swapped
from engine.core.moment import Moment
from engine.core.pieces import Person, Piece, Pool
from engine.core.prompts import Offer, Viewer, step
from engine.core.view import Lights, Outlook, Seat

SUMMIT = 30
SEATS = (Seat("red", "Red"), Seat("blue", "Blue"))

EVENTS = EventKinds()
CLIMBED = EVENTS.add("climbed", "{who} climbs {amount}.")
WON = EVENTS.add("won", "{who} reaches the summit!", weight="moment")


@dataclass(frozen=True, kw_only=True)
class Climb(GameState):
    secrets: None = None
    heights: tuple[int, ...] = (0, 0)
    turn: int = 0


def offers(climb: Climb, now: Moment) -> Iterator[Offer[Climb]]:
    if max(climb.heights) < SUMMIT:
        seat = SEATS[climb.turn]
        dice = Dice("Dice", sides=6, count=2)
        yield step(f"{seat.name}: throw 2d6", partial(thrown, climb), dice, key="throw", to=seat.id)


def thrown(climb: Climb, faces: tuple[int, ...]) -> Climb:
    who = SEATS[climb.turn].id
    height = climb.heights[climb.turn] + sum(faces)
    heights = swapped(climb.heights, climb.turn, height)
    after = replace(climb, heights=heights, turn=(climb.turn + 1) % len(SEATS))
    after = after.with_events(CLIMBED(who=who, amount=sum(faces), faces=faces))
    return after.with_events(WON(who=who)) if height >= SUMMIT else after


def outlook(climb: Climb) -> Outlook:
    return Outlook("The Climb", None, SEATS, Lights(), over=max(climb.heights) >= SUMMIT)


def pieces(climb: Climb, viewer: Viewer) -> Iterator[Piece]:
    for seat, height in zip(SEATS, climb.heights, strict=True):
        pool = Pool(id=f"{seat.id}/height", title="Height", value=height, capacity=SUMMIT)
        yield Person(id=seat.id, title=seat.name, parts=(pool,), focus=seat == SEATS[climb.turn])


GAME = Game(
    name="climb",
    title="The Climb",
    blurb="A race for two.",
    state_type=Climb,
    start=lambda now: Climb(),
    offers=offers,
    outlook=outlook,
    pieces=pieces,
    events=EVENTS,
    has_gm=False,
)
