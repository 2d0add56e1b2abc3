"""What the room and each phone see of an open table."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from engine.core.asks import Faces
from engine.core.dice import as_they_count
from engine.core.pieces import (
    Clock,
    DiceGroup,
    Die,
    Inventory,
    Item,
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
from engine.open_table import attempts, conditions, monsters, sheets, trackers
from engine.open_table.reading import Reading, drawn_as
from engine.open_table.ruleset import Backdrop
from engine.open_table.state import THROW, Actor, OpenTable, Result, Tracker
from engine.rolls import wording

RUNGS = 4
TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "plain"}


@dataclass(frozen=True)
class Pending:
    """A roll that has some of its dice, or a handful that is being asked about."""

    who: str
    roll: str
    whom: str
    dice: Faces
    next: str  # such as "Throw the 1 again"


@dataclass(frozen=True)
class Tabletop:
    """The scene. People, trackers and cards are in the room's pieces."""

    backdrop: Backdrop
    round: int  # 0 while initiative is being thrown
    results: tuple[Result, ...]  # the latest last
    fresh: bool  # the latest belongs to this turn
    pending: Pending | None
    odds: str
    thrower: str  # the id of whoever has the roll in hand
    target: str  # the id of whom it is aimed at
    initiative: dict[str, int]


def outlook(table: OpenTable) -> Outlook:
    """Return what the whole room may know. The ladder's LEDs count the turns of a round."""
    takes_turns = len(table.people) > 1
    when = f"round {table.round}" if table.round else "initiative"
    pending = _pending(table)
    verdict = table.results[-1].success if table.fresh and not pending else None
    ending = trackers.soonest(table)
    reading = Reading(table, attempts.in_hand(table))
    return Outlook(
        headline=f"{table.rules.name} · {when}" if takes_turns else table.rules.name,
        scene=Tabletop(
            backdrop=table.rules.backdrop,
            round=table.round,
            results=table.results,
            fresh=table.fresh,
            pending=pending,
            odds=reading.odds,
            thrower=reading.attempt.who,
            target=reading.whom.id if reading.whom else "",
            initiative={
                one.id: one.initiative for one in table.people if one.initiative is not None
            },
        ),
        seats=tuple(Seat(player.id, player.name) for player in table.players),
        others=tuple(Seat(actor.id, actor.name) for actor in table.people if actor.monster),
        lights=Lights(verdict, (table.turn % RUNGS + 1,) if takes_turns and not ending else ()),
        countdown=ending,
        timed=ending is not None,
        gathering=not (table.results or pending or table.cards or table.fighting),
        over=table.over,
    )


def pieces(table: OpenTable, viewer: Viewer) -> Iterator[Piece]:
    """Yield what this viewer sees. A player's own sheet comes before the others'."""
    yield _throw(table)
    for actor in sorted(table.people, key=lambda actor: actor.id != viewer):
        yield Person(
            id=actor.id,
            title=actor.name,
            detail="" if actor.initiative is None else f"Initiative {actor.initiative}",
            parts=tuple(_sheet(table, actor, viewer)),
            tone="bad" if actor.monster else "plain",
            status="fallen" if actor.fallen else "present",
            focus=actor.id == table.in_turn.id and bool(table.round) and viewer in (ROOM, GM),
        )
    yield from (_piece(tracker) for tracker in table.trackers if not tracker.owner)
    for number, card in enumerate(table.cards):
        yield PlayingCard(id=f"card/{number}", card=card)
    if earlier := list(reversed(table.results[:-1])):
        rows = tuple((table.names().get(old.who, old.roll), _verdict(old)) for old in earlier)
        yield Note(id="earlier", title="Earlier throws", rows=rows)
    own = tuple(_piece(tracker) for tracker in table.secrets.trackers if not tracker.owner)
    if viewer == GM and own:
        yield Inventory(id=trackers.SECRET_PIECE, title="Your trackers", parts=own, secret=True)


def introductions(table: OpenTable) -> dict[str, str]:
    """Return the chronicle's words on each person: how the story leaves them."""
    words = {}
    for actor in table.people:
        own = [one for one in table.trackers if one.owner == actor.id and not one.countdown]
        facts = [f"{tracker.name}: {trackers.in_words(tracker)}" for tracker in own]
        facts = ["Fallen"] if actor.fallen else facts + [one.name for one in actor.conditions]
        words[actor.id] = " ".join(f"{fact}." for fact in facts)
    return words


def _sheet(table: OpenTable, actor: Actor, viewer: Viewer) -> Iterator[Piece]:
    secret_health = table.health_of(actor.id) if viewer == GM else None
    if actor.veiled and secret_health:
        yield structs.replace(_piece(secret_health), secret=True)
    elif actor.veiled:
        name = monsters.health_plan(table).name
        yield Pool(id=f"{actor.id}/wounds", title=name, value=None, change=-actor.wounds)
    own = [tracker for tracker in table.trackers if tracker.owner == actor.id]
    yield from map(_piece, sorted(own, key=lambda tracker: not tracker.health))
    for condition in actor.conditions:
        piece_id = conditions.piece_id(actor, condition)
        yield Item(id=piece_id, title=condition.name, amount=condition.rounds, tone="bad")
    hidden = table.secrets.defences.get(actor.id, {}) if viewer == GM else {}
    numbers = tuple(
        Item(id=f"{actor.id}/number/{name}", title=name, amount=number, secret=name in hidden)
        for name, number in (hidden | sheets.public_numbers(table, actor) | hidden).items()
    )
    if numbers:
        yield Inventory(id=sheets.numbers_id(actor), title="Numbers", parts=numbers)
    rolls = tuple(
        Item(id=sheets.roll_id(actor, roll), title=roll.name, detail=sheets.in_words(table, roll))
        for roll in actor.rolls
    )
    if rolls:
        yield Inventory(id=f"{actor.id}/rolls", title="Rolls", parts=rolls)


def _pending(table: OpenTable) -> Pending | None:
    attempt = table.readings[0] if table.readings else attempts.in_hand(table)
    reading = Reading(table, attempt)
    if not attempt.begun or reading.problem:
        return None
    shown = reading.progress.shown
    dice = tuple((drawn_as(die.kind), die.face) for die in shown if drawn_as(die.kind))
    if table.readings:
        return Pending(attempt.who, "", "", dice + attempt.ahead, "")
    whom = reading.whom.id if reading.whom else ""
    return Pending(
        attempt.who, attempt.name, whom, dice, f"Throw {wording.next_throw(reading.progress)}"
    )


def _verdict(result: Result) -> str:
    total = wording.amount(result.total)
    return f"{total}: {result.words}" if result.words else total


def _dice(faces: Faces, counted: tuple[bool, ...]) -> tuple[Die, ...]:
    return tuple(
        Die(id=f"die/{n}", kind=kind, face=face, tone="plain" if counts else "spent")
        for n, ((kind, face), counts) in enumerate(zip(as_they_count(faces), counted, strict=True))
    )


def _throw(table: OpenTable) -> DiceGroup:
    if pending := _pending(table):
        dice = _dice(pending.dice, (True,) * len(pending.dice))
        return DiceGroup(id=THROW, title="So far", parts=dice, focus=True)
    if not table.results:
        return DiceGroup(id=THROW, title="No dice yet", focus=True)
    last = table.results[-1]
    names = table.names() | {GM: table.gm.name}
    who = f"{names[last.who]}, " if last.who in names else ""
    whom = f" on {names[last.whom]}" if last.whom in names else ""
    return DiceGroup(
        id=THROW,
        title=_verdict(last),
        detail=f"{who}{last.roll}{whom}. {last.why}".strip() if who else last.why,
        parts=_dice(last.dice, last.counted),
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
    tone: Tone = "good" if tracker.health else "plain"
    return Pool(id=tracker.id, title=name, value=tracker.value, capacity=tracker.most, tone=tone)
