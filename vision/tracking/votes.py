"""Lets several frames vote on what lies where. Needs no images."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from vision.tracking.events import Card, Die

Thing = TypeVar("Thing", Die, Card)

LEAST_LOOKS = 2
MOST_LOOKS = 4
SAME_CARD_MM = 12.0
# In die sizes:
SAME_DIE = 1 / 3
SAME_DIE_AND_FACE = 0.75  # steadying can slip between two looks, and no other die fits this close


@dataclass(frozen=True)
class Sighting(Generic[Thing]):
    """One reading of one thing, which has no id yet."""

    thing: Thing
    fresh: bool = True  # the picture has changed there since it was last read
    in_hand: bool = False  # a hand touches it
    moving: bool = False


def apart(a: Die | Card, b: Die | Card) -> float:
    """Return the distance between two things, in millimetres."""
    return math.dist(a.place.mm, b.place.mm)


def face(thing: Die | Card) -> object:
    """Return what it shows, to be compared with what another shows."""
    return (thing.kind, thing.value) if isinstance(thing, Die) else thing.card


class Vote(Generic[Thing]):
    """Two looks that agree are enough. Any doubt brings more."""

    def __init__(self) -> None:
        self.looks = 0
        self._candidates: list[list[Sighting[Thing]]] = []  # each is one thing's sightings

    def add(self, sightings: list[Sighting[Thing]]) -> None:
        """Count one frame's readings."""
        self.looks += 1
        unclaimed = list(self._candidates)
        for sighting in sightings:
            near = [seen for seen in unclaimed if _in_one_place(seen[-1].thing, sighting.thing)]
            alike = [seen for seen in near if face(seen[-1].thing) == face(sighting.thing)]
            if near:
                candidate = (alike or near)[0]
                unclaimed.remove(candidate)
                candidate.append(sighting)
            else:
                self._candidates.append([sighting])

    def forget(self, outdated: Callable[[Thing], bool]) -> None:
        """Drop the earlier readings of things that may since have gone or been turned."""
        self._candidates = [seen for seen in self._candidates if not outdated(seen[-1].thing)]

    @property
    def decided(self) -> bool:
        """Whether another look would add nothing."""
        agreed = all(self._winner(seen).thing.sure for seen in self._candidates)
        return self.looks >= (LEAST_LOOKS if agreed else MOST_LOOKS)

    def result(self) -> list[Sighting[Thing]]:
        """Return one sighting for each thing. What was glimpsed once, and in doubt, is dropped."""
        return [
            self._winner(seen)
            for seen in self._candidates
            if 2 * len(seen) >= self.looks or any(sighting.thing.sure for sighting in seen)
        ]

    def _winner(self, seen: list[Sighting[Thing]]) -> Sighting[Thing]:
        votes = Counter(face(sighting.thing) for sighting in seen)
        sure_votes = Counter(face(sighting.thing) for sighting in seen if sighting.thing.sure)
        winner = max(votes, key=lambda shown: (sure_votes[shown], votes[shown]))
        dissent = len(seen) - votes[winner]
        needed = min(LEAST_LOOKS, self.looks) + dissent
        unopposed = len(sure_votes) == 1
        sure = unopposed and sure_votes[winner] >= needed
        backers = [sighting for sighting in reversed(seen) if face(sighting.thing) == winner]
        best = next((backer for backer in backers if backer.thing.sure == sure), backers[0])
        return replace(best, thing=replace(best.thing, sure=sure))


def _in_one_place(a: Die | Card, b: Die | Card) -> bool:
    if isinstance(a, Card):
        return apart(a, b) < SAME_CARD_MM
    reach = SAME_DIE_AND_FACE if face(a) == face(b) else SAME_DIE
    return apart(a, b) < reach * a.size_mm
