"""Keeps each die's identity, and decides what was thrown. Needs no images.

The rule is that dice are conserved. Each die found somewhere new is first offered to the known
dice that have left their places; only what none of them explains can be a throw.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from vision.paper.layout import Box
from vision.tracking import dice_stories as stories
from vision.tracking.dice_stories import NEAR, OVERLAPPING, SAME_PLACE, Condition, KnownDie
from vision.tracking.events import (
    Die,
    DieMoved,
    DiePlaced,
    DieRemoved,
    DieTurned,
    Event,
    Throw,
)
from vision.tracking.trails import Trails
from vision.tracking.votes import Sighting, apart, face

CARRY_SECONDS = 2.0  # a die that a hand brings back within this is the same die
PROOF_SECONDS = 0.15  # a die of the first frame that stays put this long was lying there


class DiceBook:
    """The dice on the table. `tray` is where they are thrown, in millimetres."""

    def __init__(self, tray: Box, ids: Iterator[int]) -> None:
        self.known: list[KnownDie] = []
        self._tray = tray
        self._ids = ids
        self._proven_at = -math.inf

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
            if known.condition != "intact" and at < self._proven_at:
                known.missing_at = at  # it was in a hand, or still rolling
                known.emptied_at = -math.inf
                continue
            if known.condition == "intact":
                known.intact_at = at
                known.touched = known.struck = False
                known.emptied_at = math.inf
            elif known.condition == "hidden":
                known.touched = known.suspect = True
            elif known.condition == "empty":
                known.emptied_at = min(known.emptied_at, at)
            if known.condition != "intact" and (was == "intact" or known.condition == "disturbed"):
                known.struck |= any(
                    stories.is_near(known.die, t.blob.centre) for t in trails.moving
                )

    def doubt_first_sight(self, at: float) -> None:
        """Note that one frame is all that has been seen, so that these dice may not be at rest."""
        self._proven_at = at + PROOF_SECONDS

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
        case = _Reckoning(
            absent=[k for k in self.known if k.suspect or k.condition != "intact"],
            arrivals=[seen for seen in sightings if not self.explains(seen.thing)],
        )
        case.match(lambda known, die: stories.has_stayed(known, die, trails))
        case.absent = [known for known in case.absent if known.condition != "intact"]
        thrown, clear = _thrown(case, trails)
        if self._came_in_late(trails):
            clear = False
        # What a hand still touches has not been put down.
        case.arrivals = [seen for seen in case.arrivals if not seen.held]
        if stories.were_recast(case.absent, case.arrivals):
            case.absent = [known for known in case.absent if known.missing_at is None]
        case.match(lambda k, die: stories.is_alike(k, die) and stories.was_handled(k, die, NEAR))
        case.match(lambda k, die: k.die.kind == die.kind and stories.was_handled(k, die, 1))

        events = [event for pair in case.matched for event in self._found_again(at, *pair)]
        for seen in case.arrivals:
            if seen.fresh or seen.thing.sure:
                events.append(DiePlaced(at, self._enter(at, seen.thing)))
                if trails.ending_at(seen.thing.place.mm):  # not so in a survey
                    self.known[-1].placed_at = at
        if thrown:
            events.append(self._throw(at, thrown, trails, whole and clear))
        self._note_missing(at, case.absent)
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

    def _came_in_late(self, trails: Trails) -> bool:
        """Whether dice were rolling in the first frame, so that those at rest may be with them."""
        any_lying = any(known.missing_at is None for known in self.known)
        return any_lying and any(trail.began < self._proven_at for trail in trails.flown)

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
        self.known[self.known.index(known)] = KnownDie(now, at, placed_at=known.placed_at)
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


@dataclass
class _Reckoning:
    """The dice that have left their places and those that have come, as they are paired off."""

    absent: list[KnownDie]
    arrivals: list[Sighting[Die]]
    matched: list[tuple[KnownDie, Sighting[Die]]] = field(default_factory=list)

    def match(self, fits: Callable[[KnownDie, Die], bool]) -> list[tuple[Die, Die]]:
        """Pair off those that fit, the nearest first. Return each die as it was and as it is."""
        pairs = [
            (known, seen)
            for known, seen in itertools.product(self.absent, self.arrivals)
            if fits(known, seen.thing)
        ]
        made = []
        for known, seen in sorted(pairs, key=lambda pair: apart(pair[0].die, pair[1].thing)):
            if known in self.absent and seen in self.arrivals:
                self.absent.remove(known)
                self.arrivals.remove(seen)
                self.matched.append((known, seen))
                made.append((known.die, seen.thing))
        return made


def _thrown(case: _Reckoning, trails: Trails) -> tuple[list[Die], bool]:
    """Take out the arrivals that were thrown, and say whether it is clear that just those were."""
    flight = stories.flight_of(case.arrivals, trails)
    if not flight:
        return [], False

    def pushed(known: KnownDie, die: Die) -> bool:
        return stories.was_pushed(known, die, flight, trails)

    def lay_there(known: KnownDie) -> bool:
        return stories.lay_there_still(known, flight)

    slid = case.match(lambda k, die: stories.is_alike(k, die) and pushed(k, die))
    toppled = case.match(
        lambda k, die: lay_there(k) and stories.was_toppled(k, die, trails) and pushed(k, die)
    )
    if not stories.flight_of(case.arrivals, trails):
        return [], False
    thrown = [seen.thing for seen in case.arrivals if seen.fresh]
    case.arrivals = [seen for seen in case.arrivals if not seen.fresh]
    in_doubt = (
        bool(toppled)
        or any(
            k.struck and not k.touched and lay_there(k) for k in case.absent
        )  # knocked, but where?
        or any(stories.is_mistakable(was, now, thrown) for was, now in slid)
        or stories.may_have_slid(thrown, case.absent, trails)
    )
    return stories.with_stacks_marked(thrown, trails), not in_doubt
