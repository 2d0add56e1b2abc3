"""What can have become of a known die: the tests by which a reading is explained."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from vision.tracking.events import Die
from vision.tracking.trails import Trail, Trails
from vision.tracking.votes import Sighting, apart, face

# How a known die's place looks: as it did, under a hand, different, or bare.
Condition: TypeAlias = Literal["intact", "hidden", "disturbed", "empty"]

# In die sizes:
SAME_PLACE = 0.3
OVERLAPPING = 0.6
JOSTLED = 1.2
NEAR = 3.0
QUICKEST_RETHROW_SECONDS = 0.35  # nobody picks dice up and throws them in less
PALM_SECONDS = 1.5  # a die that sets off this soon after it was put down may have been on a palm


@dataclass(eq=False)
class KnownDie:
    """A die, and what has happened at its place since it was last seen there."""

    die: Die
    intact_at: float
    condition: Condition = "intact"
    touched: bool = False  # a hand has been over it since `intact_at`
    struck: bool = False  # something loose was moving there as it left
    emptied_at: float = math.inf  # when its place was first seen bare
    missing_at: float | None = None  # when a reading found it gone
    suspect: bool = False  # it has been hidden since it was read, and may have been turned
    placed_at: float = -math.inf  # when it was put down, if that was seen

    @property
    def in_question(self) -> bool:
        """Whether its place may no longer hold what the book says."""
        return self.suspect or self.condition != "intact"

    @property
    def wants_reading(self) -> bool:
        """Whether it is in question, and its place is in view."""
        return self.in_question and self.missing_at is None and self.condition != "hidden"

    def note(self, at: float, condition: Condition, trails: Trails) -> None:
        """Take how its place looks in this frame."""
        just_left = self.condition == "intact" and condition != "intact"
        if not self.struck and (just_left or condition == "disturbed"):
            self.struck = any(is_near(self.die, trail.blob.centre) for trail in trails.moving)
        self.condition = condition
        if condition == "intact":
            self.intact_at = at
            self.touched = False
            self.struck = False
            self.emptied_at = math.inf
        elif condition == "hidden":
            self.touched = True
            self.suspect = True
        elif condition == "empty":
            self.emptied_at = min(self.emptied_at, at)


def flight_of(arrivals: list[Sighting[Die]], trails: Trails) -> list[Trail]:
    """Return the trails of the arrivals that came there on their own."""
    paths = [trails.ending_at(seen.thing.place.mm) for seen in arrivals if seen.fresh]
    return [trail for trail in paths if trail and trail.stirred and trail.crossed_tray]


def is_near(die: Die, point: tuple[float, float]) -> bool:
    """Whether the point is within a knock of the die."""
    return math.dist(die.place.mm, point) < NEAR * die.size_mm


def is_alike(known: KnownDie, die: Die) -> bool:
    """Whether it is of the known die's kind, and shows its face."""
    return face(known.die) == face(die)


def has_stayed(known: KnownDie, die: Die, trails: Trails) -> bool:
    """Whether this is the known die, where it was."""
    distance = apart(known.die, die) / known.die.size_mm
    if known.condition == "intact":
        return distance < OVERLAPPING
    trail = trails.ending_at(die.place.mm)
    # A die that a hand uncovers beside rolling ones seems to part from them, but goes no further.
    rolled_there = trail is not None and trail.flew and trail.moved_at > trail.parted_at
    if distance > SAME_PLACE or (rolled_there and known.emptied_at < math.inf):
        return False
    return is_alike(known, die) or not (known.touched or die.sure)


def was_pushed(known: KnownDie, die: Die, flight: list[Trail], trails: Trails) -> bool:
    """Whether the known die can have slid or rolled there, without having been picked up."""
    if known.missing_at is not None:
        return False
    if known.intact_at - known.placed_at < PALM_SECONDS and not is_near(known.die, die.place.mm):
        return False
    if not known.touched:
        return known.struck or is_near(known.die, die.place.mm)
    # The trail of the die that knocks it may well be handed on to it, and so tells nothing.
    barely_moved = apart(known.die, die) < JOSTLED * known.die.size_mm
    if known.struck and barely_moved and lay_there_still(known, flight):
        return True
    trail = trails.ending_at(die.place.mm)
    began = trail.began if trail else min(trail.began for trail in flight)
    set_off_there = is_near(known.die, trail.origin if trail else die.place.mm)
    return set_off_there and began - known.intact_at < QUICKEST_RETHROW_SECONDS


def lay_there_still(known: KnownDie, flight: list[Trail]) -> bool:
    """Whether its place had not been seen bare well before anything flew."""
    return min(trail.began for trail in flight) - known.emptied_at < QUICKEST_RETHROW_SECONDS


def was_knocked_away(known: KnownDie, flight: list[Trail]) -> bool:
    """Whether a flying die, and no hand, took it from its place. It may be any of the arrivals."""
    return known.struck and not known.touched and lay_there_still(known, flight)


def was_toppled(known: KnownDie, die: Die, trails: Trails) -> bool:
    """Whether it can be the known die with another face up, rather than one that came from afar."""
    from_afar = _came_from_afar(die, known.die, trails)
    return known.die.kind == die.kind and known.condition != "hidden" and not from_afar


def with_stacks_marked(thrown: list[Die], trails: Trails) -> list[Die]:
    """Where two dice came together and only one is seen, it lies on the other."""
    paths = [trails.ending_at(die.place.mm) for die in thrown]
    return [
        replace(die, sure=False, trouble="stacked")
        if trail and trail.doubled and paths.count(trail) == 1
        else die
        for die, trail in zip(thrown, paths, strict=True)
    ]


def was_handled(known: KnownDie, die: Die, reach: float) -> bool:
    """Whether a hand can have left the known die there. One still hidden has not gone far."""
    return known.condition != "hidden" or apart(known.die, die) < reach * known.die.size_mm


def were_recast(absent: list[KnownDie], arrivals: list[Sighting[Die]]) -> bool:
    """Whether several dice have come back at once with other faces, as they do from a cup."""
    faces = Counter(face(seen.thing) for seen in arrivals if seen.fresh)
    return faces.total() > 1 and not faces <= Counter(face(known.die) for known in absent)


def is_mistakable(was: Die, now: Die, thrown: list[Die]) -> bool:
    """Whether a thrown die might as well be the old one that was knocked, and the other new."""
    reach = apart(was, now) - NEAR * was.size_mm
    return any(
        die.kind == was.kind and face(die) != face(now) and apart(was, die) < reach
        for die in thrown
    )


def may_be_uncovered(removed: Die, die: Die, trails: Trails) -> bool:
    """Whether it lies just as the removed die did, and was not seen to come there from afar."""
    lies_as_it_did = face(removed) == face(die) and apart(removed, die) < SAME_PLACE * die.size_mm
    return lies_as_it_did and not _came_from_afar(die, removed, trails)


def may_have_slid(thrown: list[Die], absent: list[KnownDie], trails: Trails) -> bool:
    """Whether each is just like a die that was under a hand, and set off from where that lay."""

    def may_be(known: KnownDie, die: Die) -> bool:
        trail = trails.ending_at(die.place.mm)
        if trail is None or not is_alike(known, die) or not is_near(known.die, trail.origin):
            return False
        return known.touched and trail.began - known.emptied_at < QUICKEST_RETHROW_SECONDS

    return all(any(may_be(known, die) for known in absent) for die in thrown)


def _came_from_afar(die: Die, old: Die, trails: Trails) -> bool:
    """Whether the die's trail began well away from where the old one lay."""
    trail = trails.ending_at(die.place.mm)
    return trail is not None and not is_near(old, trail.origin)
