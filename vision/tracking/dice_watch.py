"""Decides when and where to read dice, and gives the book what the pictures show."""

import math
import statistics
from collections.abc import Callable, Iterator

import cv2
import numpy as np

from vision.arrays import Image
from vision.tracking.changes import Background, Changes
from vision.tracking.dice_book import DiceBook
from vision.tracking.dice_stories import Condition
from vision.tracking.events import Blocked, Die, Event
from vision.tracking.reading import Readers
from vision.tracking.trails import Blob, Trail, Trails
from vision.tracking.view import View, share
from vision.tracking.votes import Sighting, Vote

USUAL_MM = 16.0
GUESSED_SHARE = 1 / 16  # of the picture's longer side: a die, until one is read, with no mat
REST_SECONDS = 0.06
BETWEEN_LOOKS_SECONDS = 0.05
BETWEEN_READINGS_SECONDS = 0.25  # unless something was thrown
HIDDEN_SECONDS = 4.0  # how long a throw waits for a die that rolled under a hand
SLOW_SECONDS = 1.0  # a throw that takes longer than this to rest or to show is held up
CHANGED_SHARE = 0.15  # of a die's square
MARGIN = 1.5  # die sizes around what changed, for the reader to see whole dice
FINGERS = 4.0  # die sizes: a patch this long may be all that shows of a hand as pale as the mat


class DiceWatch:
    """Follows the dice in one view."""

    def __init__(self, view: View, readers: Readers, ids: Iterator[int]) -> None:
        self.book = DiceBook(view.tray, ids)
        self.trails = Trails()
        self.die_mm = USUAL_MM if view.has_mat else GUESSED_SHARE * max(view.tray[2:])
        self.hold_up: Blocked | None = None
        self._readers = readers
        self._next_look_at = self._next_reading_at = -math.inf
        self._hand_showed = False
        self._hand_seen_at = -math.inf
        self.look_through(view)

    @property
    def busy(self) -> bool:
        """Whether the next frame matters, even if it is just like this one."""
        return self._unread or bool(self.trails.moving)

    @property
    def in_flight(self) -> bool:
        """Whether dice have been tumbling, and have yet to be read."""
        return any(not trail.endless for trail in self.trails.flown)

    def mask(self) -> Image:
        """Return the mask of the known dice."""
        mask = np.zeros_like(self._landing)
        for known in self.book.known:
            if known.missing_at is None:
                mask[self._square(known.die)] = 1
        return mask

    def look_through(self, view: View) -> None:
        """Go on in another view of the same table. Anything may have changed meanwhile."""
        self._view = view
        self._landing = view.mask(view.landing)
        self.lose_sight()

    def lose_sight(self) -> None:
        """Forget all that was under way, and read every known die again when it shows."""
        self.book.lose_sight()
        self.trails = Trails()
        self.hold_up = None
        self._vote = Vote[Die]()
        self._unread = True

    def survey(self, at: float, frame: Image, changes: Changes | None) -> list[Event]:
        """Read the whole tray at one look, and take nothing for a throw."""
        self.trails = Trails()
        self._vote = Vote[Die]()
        self.book.lose_sight()
        if changes:
            for known in self.book.known:
                if known.missing_at is None and self._condition(known.die, changes) == "hidden":
                    known.condition = "hidden"
        dice = self._readers.dice(frame, self._view, self._view.landing.grown(self.die_mm / 2))
        self._learn_size(dice)
        return self.book.settle(at, [Sighting(die) for die in dice], self.trails)

    def see(
        self, at: float, full: Callable[[], Image], changes: Changes, background: Background
    ) -> list[Event]:
        """Take one frame."""
        self.trails.see(at, self._blobs(changes, self._no_hand_lately(at, changes)), self.die_mm)
        conditions = {die.id: self._condition(die, changes) for die in self.book.dice}
        self.book.watch(at, conditions, self.trails)
        self.hold_up = None
        if self.trails.moving or at - self.trails.moved_at < REST_SECONDS:
            self._vote = Vote[Die]()
            self._unread = True
            slow = [t for t in self.trails.moving if t.stirred and at - t.began > SLOW_SECONDS]
            if slow:
                self.hold_up = Blocked(
                    at, "restless", "tray", self._view.place(slow[0].blob.centre)
                )
            return []

        stirring = background.moved_since(at - REST_SECONDS)
        wanted = self._wanted(changes, stirring)
        self._unread = cv2.countNonZero(wanted) > 0
        if not self._unread:
            self._unread = bool((stirring & changes.new & self._landing).any())
            self._vote = Vote[Die]()
            self.trails.forget()
            return []
        hidden = self._hidden(changes)
        if hidden and at - self.trails.moved_at > SLOW_SECONDS:
            self.hold_up = Blocked(at, "covered", "tray", self._view.place(hidden[0].blob.centre))
        self._vote.forget(lambda die: self._stirs(die, changes.moved))
        if at < (self._next_look_at if self._thrown else self._next_reading_at):
            return []
        self._look(at, full(), wanted, changes, stirring)
        if not self._vote.decided:
            return []
        sightings = self._vote.result()
        self._vote = Vote[Die]()
        self._next_reading_at = at + BETWEEN_READINGS_SECONDS
        if self._waits_for_a_hand(at, sightings, hidden):
            self._next_look_at = self._next_reading_at
            return []
        return self._settle(at, sightings, changes, background, stirring)

    @property
    def _thrown(self) -> bool:
        return any(trail.stirred and trail.crossed_tray for trail in self.trails.present)

    def _no_hand_lately(self, at: float, changes: Changes) -> bool:
        """A hand that blurs away is still about. A blurred die passes for one in a single frame."""
        longest = max((max(patch.width, patch.height) for patch in changes.patches), default=0)
        fingers = longest > FINGERS * self.die_mm * self._view.small_px_per_mm
        shows = fingers or cv2.countNonZero(changes.hand) > 0
        if shows and self._hand_showed:
            self._hand_seen_at = at
        self._hand_showed = shows
        return not shows and at - self._hand_seen_at > SLOW_SECONDS

    def _blobs(self, changes: Changes, alone: bool) -> list[Blob]:
        blobs = []
        for patch in changes.patches:
            centre = self._view.to_mm(patch.centre)
            size = max(patch.width, patch.height) / self._view.small_px_per_mm
            in_tray = self._view.landing.holds(np.array(centre))
            by_a_hand = share(changes.hand, self._view.around(centre, 8 * self.die_mm)) > 0
            # What vanishes at the table's rim is a fingertip.
            coverable = by_a_hand and not patch.at_rim
            blobs.append(Blob(centre, size, patch.moving, in_tray, coverable, alone))
        return blobs

    def _square(self, die: Die, times: float = 1.0) -> tuple[slice, slice]:
        return self._view.around(die.place.mm, die.size_mm * times)

    def _stirs(self, die: Die, moved: Image) -> bool:
        return share(moved, self._square(die, 0.7)) > 2 * CHANGED_SHARE

    def _condition(self, die: Die, changes: Changes) -> Condition:
        square = self._square(die)
        if share(changes.changed, square) < CHANGED_SHARE:
            return "intact"
        if share(changes.cover, square) > CHANGED_SHARE:
            return "hidden"
        return "disturbed" if share(changes.new, square) > CHANGED_SHARE / 2 else "empty"

    def _wanted(self, changes: Changes, stirring: Image) -> Image:
        """Return the mask of what has to be read."""
        wanted = np.zeros_like(self._landing)
        for trail in self.trails.present:
            if trail.crossed_tray and not trail.blob.moving:
                wanted[self._view.around(trail.blob.centre, trail.blob.size)] = 1
        for trail in self.trails.vanished:
            wanted[self._view.around(trail.blob.centre, trail.blob.size + self.die_mm)] = 1
        for known in self.book.known:
            if known.wants_reading:
                wanted[self._square(known.die)] = 1
        # A die that touches a hand or the tray's wall makes no patch of its own.
        large: Image = changes.new & self._landing
        if not self._thrown:
            large &= 1 - (changes.cover | stirring)
        if cv2.countNonZero(large) > (self.die_mm * self._view.small_px_per_mm) ** 2 / 2:
            wanted |= large
        return wanted

    def _look(
        self, at: float, frame: Image, wanted: Image, changes: Changes, stirring: Image
    ) -> None:
        self._next_look_at = self._next_reading_at = at + BETWEEN_LOOKS_SECONDS
        # Each look is cropped a little differently, so that a still picture gets a second opinion.
        margin = (MARGIN + 0.17 * self._vote.looks) * self.die_mm
        box = self._view.bounds(wanted).grown(margin)
        sightings = []
        for die in self._readers.dice(frame, self._view, box):
            square = self._square(die)
            fresh = share(changes.new, square) > CHANGED_SHARE / 2
            held = share(changes.hand, square) > CHANGED_SHARE
            stray = die.trouble == "outside" and share(wanted, square) < CHANGED_SHARE
            if not (stray or self.book.explains(die)):
                sightings.append(Sighting(die, fresh, held, self._stirs(die, stirring)))
        self._vote.add(sightings)

    def _hidden(self, changes: Changes) -> list[Trail]:
        """Return the thrown dice that were last seen going under a hand that is still there."""
        return [
            trail
            for trail in self.trails.vanished
            if share(changes.hand, self._view.around(trail.blob.centre, 3 * self.die_mm)) > 0.1
        ]

    def _unexplained(self, trails: list[Trail], sightings: list[Sighting[Die]]) -> int:
        """Count the trails that end where no die was read."""
        dice = [seen.thing for seen in sightings] + list(self.book.dice)
        return sum(not any(trail.reaches(die.place.mm) for die in dice) for trail in trails)

    def _trailless(self, sightings: list[Sighting[Die]]) -> int:
        """Count the new dice that were not seen arriving."""
        paths = [self.trails.ending_at(seen.thing.place.mm) for seen in sightings if seen.fresh]
        return sum(trail is None or not trail.stirred for trail in paths)

    def _waits_for_a_hand(
        self, at: float, sightings: list[Sighting[Die]], hidden: list[Trail]
    ) -> bool:
        waited = at - self.trails.moved_at
        if self._thrown and waited < SLOW_SECONDS:
            unsettled = [seen for seen in sightings if seen.moving or not seen.thing.sure]
            if any(seen.held and seen.fresh for seen in unsettled):
                return True
        out_of_sight = self._unexplained(hidden, sightings) > self._trailless(sightings)
        return out_of_sight and waited < HIDDEN_SECONDS

    def _settle(
        self,
        at: float,
        sightings: list[Sighting[Die]],
        changes: Changes,
        background: Background,
        stirring: Image,
    ) -> list[Event]:
        sightings = [seen for seen in sightings if not (seen.held and seen.moving)]
        began = min((trail.began for trail in self.trails.flown), default=-math.inf)
        of_this_throw = [trail for trail in self.trails.vanished if trail.moved_at >= began]
        lost = self._unexplained(of_this_throw, sightings) > self._trailless(sightings)
        landed = [t for t in self.trails.flown if t.blob.in_tray and not t.endless]
        die_sized = [t for t in landed if 0.5 < t.blob.size / self.die_mm < FINGERS]
        unread = self._unexplained(die_sized, sightings) > 0
        events = self.book.settle(at, sightings, self.trails, whole=not (lost or unread))
        self._learn_size([seen.thing for seen in sightings])
        self.trails.forget()

        settled = (1 - changes.cover) & (1 - stirring)
        for known in self.book.known:
            if known.condition == "hidden" and known.missing_at is None:
                settled[self._square(known.die)] = 0
        for known in self.book.known:
            if known.condition == "intact":
                settled[self._square(known.die, 1.5)] = 1
        background.absorb(settled)
        return events

    def _learn_size(self, dice: list[Die]) -> None:
        sizes = [die.size_mm for die in dice if die.sure]
        if sizes and not self._view.has_mat:
            self.die_mm = statistics.median(sizes)
