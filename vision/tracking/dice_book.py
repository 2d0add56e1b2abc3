"""Keeps each die's identity, and decides what was thrown. Needs no images.

The rule is that dice are conserved. Each die found somewhere new is first offered to the known
dice that have left their places; only what none of them explains can be a throw.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from vision.paper.layout import Box
from vision.tracking.events import (
    Die,
    DieMoved,
    DiePlaced,
    DieRemoved,
    DieTurned,
    Event,
    Throw,
)
from vision.tracking.trails import Trail, Trails
from vision.tracking.votes import Sighting, apart, face

# How a known die's place looks: as it did, under a hand, different, or bare.
Condition: TypeAlias = Literal["intact", "hidden", "disturbed", "empty"]

# In die sizes:
SAME_PLACE = 0.3
OVERLAPPING = 0.6
NEAR = 3.0
QUICKEST_RETHROW_SECONDS = 0.35  # nobody picks dice up and throws them in less
CARRY_SECONDS = 2.0  # a die that a hand brings back within this is the same die


@dataclass(eq=False)
class KnownDie:
    """A die, and what has happened at its place since it was last seen there."""

    die: Die
    intact_at: float
    condition: Condition = "intact"
    touched: bool = False  # a hand has been over it since `intact_at`
    struck: bool = False  # something loose was moving there as it left
    emptied_at: float = math.inf
    missing_at: float | None = None  # when a reading found it gone
    suspect: bool = False  # it has been hidden since it was read, and may have been turned

    @property
    def wants_reading(self) -> bool:
        """Whether its place is in view, and may no longer hold what the book says."""
        in_view = self.missing_at is None and self.condition != "hidden"
        return in_view and (self.suspect or self.condition != "intact")


class DiceBook:
    """The dice on the table. `tray` is where they are thrown, in millimetres."""

    def __init__(self, tray: Box, ids: Iterator[int]) -> None:
        self.known: list[KnownDie] = []
        self._tray = tray
        self._ids = ids

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die not yet given up as removed, from left to right."""
        return tuple(sorted((known.die for known in self.known), key=lambda die: die.place.mm))

    def watch(self, at: float, conditions: Mapping[int, Condition], trails: Trails) -> None:
        """Note how each die's place looks in this frame."""
        for known in self.known:
            if known.missing_at is not None:
                continue
            was = known.condition
            known.condition = conditions[known.die.id]
            if known.condition == "intact":
                known.intact_at = at
                known.touched = known.struck = False
                known.emptied_at = math.inf
            elif known.condition == "hidden":
                known.touched = known.suspect = True
            elif known.condition == "empty":
                known.emptied_at = min(known.emptied_at, at)
            if known.condition != "intact" and (was == "intact" or known.condition == "disturbed"):
                known.struck |= any(_near(known.die, t.blob.centre) for t in trails.moving)

    def lose_sight(self) -> None:
        """Note that anything may have happened unseen, as in the dark."""
        for known in self.known:
            known.touched = known.suspect = True
            known.condition = "disturbed"

    def explains(self, die: Die) -> bool:
        """Whether that reading is of a die that nothing can have changed."""
        return any(
            known.condition == "intact"
            and not known.suspect
            and apart(known.die, die) < OVERLAPPING * known.die.size_mm
            for known in self.known
        )

    def settle(
        self, at: float, sightings: list[Sighting[Die]], trails: Trails, *, whole: bool = True
    ) -> list[Event]:
        """Take a reading of all that changed. Unless `whole`, a thrown die may be out of sight."""
        events: list[Event] = []
        arrivals = [seen for seen in sightings if not self.explains(seen.thing)]
        absent = [k for k in self.known if k.suspect or k.condition != "intact"]

        def match(fits: Callable[[KnownDie, Die], bool]) -> list[tuple[Die, Die]]:
            """Pair absent dice with arrivals, the nearest first. Return each as it was and is."""
            pairs = [
                (known, seen)
                for known, seen in itertools.product(absent, arrivals)
                if fits(known, seen.thing)
            ]
            made = []
            for known, seen in sorted(pairs, key=lambda pair: apart(pair[0].die, pair[1].thing)):
                if known in absent and seen in arrivals:
                    absent.remove(known)
                    arrivals.remove(seen)
                    made.append((known.die, seen.thing))
                    events.extend(self._found_again(at, known, seen))
            return made

        match(lambda known, die: _stayed(known, die, trails))
        absent = [known for known in absent if known.condition != "intact"]
        flight = _flight(arrivals, trails)
        if flight:
            pushed = match(lambda k, die: _alike(k, die) and _pushed(k, die, flight, trails))
            pushed += match(lambda k, die: _toppled(k, die) and _pushed(k, die, flight, trails))
            thrown = [seen.thing for seen in arrivals if seen.fresh]
            if _flight(arrivals, trails):
                clear = not any(_mistakable(was, now, thrown) for was, now in pushed)
                clear = clear and not _may_have_slid(thrown, absent, trails)
                events.append(self._throw(at, thrown, trails, whole and clear))
                arrivals = [seen for seen in arrivals if not seen.fresh]
        # What a hand still touches has not been put down.
        arrivals = [seen for seen in arrivals if not seen.held]
        match(lambda known, die: _alike(known, die) and _handled(known, die, NEAR))
        match(lambda known, die: known.die.kind == die.kind and _handled(known, die, 1))
        for seen in arrivals:
            if seen.fresh or seen.thing.sure:
                events.append(DiePlaced(at, self._enter(at, seen.thing)))
        self._note_missing(at, absent)
        return events

    def expire(
        self, at: float, *, hands_busy: bool, by_a_hand: Callable[[Die], bool] = lambda _: False
    ) -> list[Event]:
        """Give up the dice that are missing, unless a hand may hide them or put them back."""
        patience = CARRY_SECONDS if hands_busy else 0
        gone = [
            known
            for known in self.known
            if known.missing_at is not None
            and at - known.missing_at >= patience
            and not by_a_hand(known.die)
        ]
        self.known = [known for known in self.known if known not in gone]
        return [DieRemoved(at, known.die) for known in gone]

    def _note_missing(self, at: float, absent: list[KnownDie]) -> None:
        for known in absent:
            if known.condition != "hidden" and known.missing_at is None:
                known.missing_at = at
                known.emptied_at = min(known.emptied_at, at)
        for known in self.known:
            if known.condition == "intact":
                known.suspect = False

    def _enter(self, at: float, die: Die) -> Die:
        self.known.append(KnownDie(replace(die, id=next(self._ids)), at))
        return self.known[-1].die

    def _found_again(self, at: float, known: KnownDie, seen: Sighting[Die]) -> list[Event]:
        was = known.die
        now = replace(seen.thing, id=was.id)
        in_place = apart(was, now) < SAME_PLACE * was.size_mm
        if in_place and not now.sure and (seen.held or not seen.fresh or not known.touched):
            now = was  # a poorer view of it is no news
        self.known[self.known.index(known)] = KnownDie(now, at)
        if face(now) != face(was):
            return [DieTurned(at, now, was.value)]
        return [] if in_place else [DieMoved(at, now)]

    def _throw(self, at: float, thrown: list[Die], trails: Trails, clear: bool) -> Throw:
        entered = [self._enter(at, die) for die in sorted(thrown, key=lambda die: die.place.mm)]
        dice = tuple(die for die in entered if die.trouble != "outside")
        astray = tuple(die for die in entered if die.trouble == "outside")
        paths = {die.id: trails.ending_at(die.place.mm) for die in entered}
        tumbled = any(trail and trail.flew for trail in paths.values())
        return Throw(
            at,
            dice,
            sure=clear and tumbled and all(die.sure for die in entered),
            stopped_at=trails.moved_at,
            tumbled=tumbled,
            sides=tuple(trails.side_of(die.place.mm, self._tray) for die in dice),
            astray=astray,
        )


def _flight(arrivals: list[Sighting[Die]], trails: Trails) -> list[Trail]:
    """Return the trails of the arrivals that came there on their own."""
    paths = [trails.ending_at(seen.thing.place.mm) for seen in arrivals if seen.fresh]
    return [trail for trail in paths if trail and trail.stirred and trail.crossed_tray]


def _near(die: Die, point: tuple[float, float]) -> bool:
    return math.dist(die.place.mm, point) < NEAR * die.size_mm


def _alike(known: KnownDie, die: Die) -> bool:
    return face(known.die) == face(die)


def _stayed(known: KnownDie, die: Die, trails: Trails) -> bool:
    """Whether this is the known die, where it was."""
    distance = apart(known.die, die) / known.die.size_mm
    if known.condition == "intact":
        return distance < OVERLAPPING
    trail = trails.ending_at(die.place.mm)
    if distance > SAME_PLACE or (trail and trail.flew and known.emptied_at < math.inf):
        return False
    return _alike(known, die) or not (known.touched or die.sure)


def _pushed(known: KnownDie, die: Die, flight: list[Trail], trails: Trails) -> bool:
    """Whether the known die can have slid or rolled there, without having been picked up."""
    if known.missing_at is not None:
        return False
    if not known.touched:
        return known.struck or _near(known.die, die.place.mm)
    trail = trails.ending_at(die.place.mm)
    began = trail.began if trail else min(trail.began for trail in flight)
    set_off_there = _near(known.die, trail.origin if trail else die.place.mm)
    return set_off_there and began - known.intact_at < QUICKEST_RETHROW_SECONDS


def _toppled(known: KnownDie, die: Die) -> bool:
    return known.die.kind == die.kind and known.condition != "hidden"


def _handled(known: KnownDie, die: Die, reach: float) -> bool:
    """Whether a hand can have left the known die there. One still hidden has not gone far."""
    return known.condition != "hidden" or apart(known.die, die) < reach * known.die.size_mm


def _mistakable(was: Die, now: Die, thrown: list[Die]) -> bool:
    """Whether a thrown die might as well be the old one that was knocked, and the other new."""
    if face(was) == face(now):
        reach = apart(was, now) - NEAR * was.size_mm
    else:
        reach = apart(was, now) + was.size_mm
    return any(
        die.kind == was.kind and face(die) != face(now) and apart(was, die) < reach
        for die in thrown
    )


def _may_have_slid(thrown: list[Die], absent: list[KnownDie], trails: Trails) -> bool:
    """Whether each is just like a die that was under a hand, and set off from where that lay."""

    def may_be(known: KnownDie, die: Die) -> bool:
        trail = trails.ending_at(die.place.mm)
        if trail is None or not _alike(known, die) or not _near(known.die, trail.origin):
            return False
        return known.touched and trail.began - known.emptied_at < QUICKEST_RETHROW_SECONDS

    return all(any(may_be(known, die) for known in absent) for die in thrown)
