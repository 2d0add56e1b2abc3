"""What the room and each phone see of an open table."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.pieces import (
    Clock,
    DiceGroup,
    Die,
    Inventory,
    Ladder,
    Note,
    Person,
    Piece,
    PlayingCard,
    Pool,
    Timer,
    Tone,
)
from engine.core.prompts import GM, ROOM, Viewer
from engine.core.view import Lights, Outlook, Seat
from engine.open_table import throws, trackers
from engine.open_table.ruleset import Backdrop
from engine.open_table.state import OpenTable, Result, Tracker, Unfinished

RUNGS = 4
TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "plain"}


@dataclass(frozen=True)
class Tabletop:
    """The scene. Players, trackers and cards are in the room's pieces."""

    backdrop: Backdrop
    results: tuple[Result, ...]  # the latest last
    fresh: bool  # the latest belongs to this turn
    unfinished: Unfinished | None
    odds: str


def outlook(table: OpenTable) -> Outlook:
    """Return what the whole room may know. The ladder's LEDs count the turns of a round."""
    takes_turns = len(table.players) > 1
    headline = f"{table.rules.name} · round {table.round}" if takes_turns else table.rules.name
    verdict = table.results[-1].success if table.fresh and not table.unfinished else None
    ending = trackers.soonest(table)
    odds = throws.odds_in_words(table)
    return Outlook(
        headline=headline,
        scene=Tabletop(table.rules.backdrop, table.results, table.fresh, table.unfinished, odds),
        seats=tuple(Seat(player.id, player.name) for player in table.players),
        lights=Lights(verdict, (table.turn % RUNGS + 1,) if takes_turns and not ending else ()),
        countdown=ending.countdown if ending else None,
        timed=ending is not None,
        gathering=not (table.results or table.unfinished or table.cards),
        over=table.over,
    )


def pieces(table: OpenTable, viewer: Viewer) -> Iterator[Piece]:
    """Yield what this viewer sees. A player's own sheet comes before the others'."""
    yield _throw(table)
    for player in sorted(table.players, key=lambda player: player.id != viewer):
        own = tuple(_piece(tracker) for tracker in table.trackers if tracker.owner == player.id)
        detail = "" if player.initiative is None else f"Initiative {player.initiative}"
        in_turn = player == table.player and viewer in (ROOM, GM)
        yield Person(id=player.id, title=player.name, detail=detail, parts=own, focus=in_turn)
    yield from (_piece(tracker) for tracker in table.trackers if not tracker.owner)
    for number, card in enumerate(table.cards):
        yield PlayingCard(id=f"card/{number}", card=card)
    if earlier := list(reversed(table.results[:-1])):
        rows = tuple((table.names().get(old.who, old.roll), _verdict(old)) for old in earlier)
        yield Note(id="earlier", title="Earlier throws", rows=rows)
    if viewer == GM and table.secrets.trackers:
        own = tuple(_piece(tracker) for tracker in table.secrets.trackers)
        yield Inventory(id=trackers.SECRET_PIECE, title="Your trackers", parts=own, secret=True)


def _verdict(result: Result) -> str:
    return f"{result.total}: {result.words}" if result.words else str(result.total)


def _throw(table: OpenTable) -> DiceGroup:
    if table.unfinished:
        faces = enumerate(table.unfinished.dice)
        dice = tuple(Die(id=f"die/{n}", kind=kind, face=face) for n, (kind, face) in faces)
        return DiceGroup(id=throws.PIECE, title="So far", parts=dice, focus=True)
    if not table.results:
        return DiceGroup(id=throws.PIECE, title="No dice yet", focus=True)
    last = table.results[-1]
    dice = tuple(
        Die(id=f"die/{n}", kind=kind, face=face, tone="plain" if last.counted[n] else "spent")
        for n, (kind, face) in enumerate(last.dice)
    )
    return DiceGroup(
        id=throws.PIECE,
        title=_verdict(last),
        detail=last.why,
        parts=dice,
        tone=TONES[last.success],
        focus=True,
    )


def _piece(tracker: Tracker) -> Piece:
    name = tracker.name
    if tracker.countdown:
        return Timer(id=tracker.id, title=name, countdown=tracker.countdown)
    if tracker.kind == "ladder":
        marked = tuple(range(1, tracker.value + 1))
        return Ladder(id=tracker.id, title=name, rungs=tracker.rungs, marked=marked)
    if tracker.kind == "clock":
        return Clock(id=tracker.id, title=name, filled=tracker.value, segments=tracker.most or 1)
    return Pool(id=tracker.id, title=name, value=tracker.value, capacity=tracker.most)
