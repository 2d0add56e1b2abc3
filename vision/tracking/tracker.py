"""The tracker's one entry point."""

import itertools
import math
from functools import cache

import cv2
import numpy as np

from vision.arrays import Image
from vision.lessons.learner import Learner
from vision.paper.layout import MAT, TRAY
from vision.paper.mat import WORST_FIT_MM, Placement, locate
from vision.tracking.card_watch import CardWatch
from vision.tracking.dice_watch import DiceWatch
from vision.tracking.events import Activity, ActivityChanged, Blocked, Card, Die, Event, Surveyed
from vision.tracking.followed_table import FollowedTable
from vision.tracking.frames import Frame
from vision.tracking.gate import Gate, is_dark
from vision.tracking.obstacles import Obstacles
from vision.tracking.reading import Readers
from vision.tracking.view import View

HAND_SECONDS = 0.3  # a hand that has not moved for this long is resting
BORDER_MM = 15  # of the mat, where nothing is laid
CHECK_MAT_SECONDS = 0.6  # after the table goes quiet
BETWEEN_CHECKS_SECONDS = 2.0
RETRY_SECONDS = 6.0  # with no movement: the lens or the exposure may have settled


class Tracker:
    """Show it every frame, and it says what happened. Not safe to share between threads.

    `mirrored` says that the camera mirrors its picture; a mat in view overrules it. `overhead`
    says that the camera hangs over the table, so that how a die leans is known without a mat.
    `wants_cards` may be changed at any time; turning it on brings a Surveyed. A `learner` knows
    the table's own dice.
    """

    def __init__(
        self,
        *,
        cards: bool = False,
        mirrored: bool = False,
        overhead: bool = False,
        learner: Learner | None = None,
    ):
        self.wants_cards = cards
        self.mirrored = mirrored
        self.overhead = overhead
        self.activity: Activity = "still"
        self._readers = Readers(learner)
        self._ids = itertools.count(1)
        self._gate = Gate()
        self._obstacles = Obstacles()
        self._table: FollowedTable | None = None
        self._obstacle: Blocked | None = None
        self._mat_lost = False
        self._moved_at = -math.inf
        self._hand_moved_at = -math.inf
        self._mat_checked_at = -math.inf

    @property
    def mat(self) -> Placement | None:
        """How the mat lies in the latest frame, once any mirroring is put right."""
        return self._table.view.placement if self._table and self._table.view.has_mat else None

    @property
    def dice(self) -> tuple[Die, ...]:
        """The dice on the table, from left to right, with any that a hand hides."""
        return self._table.dice.book.dice if self._table else ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards on the table, in the order that they were laid."""
        return self._table.cards.book.cards if self._table and self._table.cards else ()

    @property
    def arm_in_view(self) -> bool:
        """Whether an arm crosses the border of the mat, moving or not."""
        table = self._table
        if table is None or table.changes is None or not table.view.has_mat:
            return False
        hand = table.changes.hand
        inside = table.view.window(MAT.grown(-BORDER_MM))
        return cv2.countNonZero(hand) > cv2.countNonZero(hand[inside])

    @property
    def busy(self) -> bool:
        """Whether events may yet come of what it has seen, though nothing more should move."""
        return self._table is None or self._table.busy or self.activity != "still"

    def see(self, frame: Frame, at: float) -> list[Event]:
        """Take the next frame, exposed `at` that many seconds. The first gives a Surveyed."""
        table = self._table
        if table and self._gate.is_too_soon(at, urgent=self.busy):
            return []
        small = frame.small
        if table is None or table.small_shape != small.shape:
            if is_dark(small):
                return self._obstacles.note(at, Blocked(at, "dark"))
            surveyed = self.survey(frame, at, afresh=True)
            assert self._table
            self._table.dice.book.doubt_first_sight(at)
            return [surveyed]
        if self.wants_cards and table.cards is None and not table.in_flight:
            table.cards = CardWatch(table.view, self._readers, self._ids)
            table.cards.survey(at, self._righted(frame.full()), table.changes)
            return [Surveyed(at, self.dice, self.cards)]
        if not self.wants_cards:
            table.cards = None
        events: list[Event] = []
        if self._gate.admits(small, at, urgent=self.busy):
            events += self._examine(table, frame, small, at)
        if self._mat_is_due(table, at):
            events += self._check_mat(table, frame, at)
        return events + self._obstacles.note(at, self._obstacle)

    def look_away(self) -> None:
        """Forget the table, since anything may happen unseen. The next frame gives a Surveyed."""
        self._table = None
        self._obstacle = None
        self.activity = "still"

    def survey(self, frame: Frame, at: float, *, afresh: bool = False) -> Surveyed:
        """Read the table as it lies. Known things keep their ids, unless `afresh`: a new photo."""
        if afresh or self._table is None:
            self._mat_lost = False
            self._mat_checked_at = at
            self._table = None  # so that the last photo's mat is no guide to this one's
            self._table = self._anchored(frame, at, self._find_mat(frame))
        table = self._table
        if self.wants_cards and table.cards is None:
            table.cards = CardWatch(table.view, self._readers, self._ids)
        table.survey(at, self._righted(frame.full()))
        return Surveyed(at, self.dice, self.cards)

    def _examine(self, table: FollowedTable, frame: Frame, small: Image, at: float) -> list[Event]:
        if is_dark(small):
            table.lose_sight(at)
            self._moved_at = at
            self._obstacle = Blocked(at, "dark")
            return self._become(at, "still")
        changes = table.compare(self._righted(small), at)
        moved_by_hands = np.count_nonzero(changes.moved & changes.cover)
        if moved_by_hands > table.die_px**2 / 4:
            self._hand_moved_at = at
        if cv2.countNonZero(changes.moved) > table.die_px**2:
            self._moved_at = at

        hand_moving = at - self._hand_moved_at < HAND_SECONDS
        full = cache(lambda: self._righted(frame.full()))
        events = table.follow(at, full, changes, hands_busy=hand_moving)
        self._obstacle = table.hold_up(at, changes)
        if self._mat_lost and self._obstacle is None:
            self._obstacle = Blocked(at, "mat-lost")
        if table.in_flight:
            return events + self._become(at, "tumbling")
        return events + self._become(at, "hand" if hand_moving else "still")

    def _become(self, at: float, activity: Activity) -> list[Event]:
        if activity == self.activity:
            return []
        self.activity = activity
        return [ActivityChanged(at, activity)]

    def _mat_is_due(self, table: FollowedTable, at: float) -> bool:
        """Finding the mat takes a full frame, so it is done only when one may have come or gone."""
        in_the_dark = self._obstacle is not None and self._obstacle.obstacle == "dark"
        if in_the_dark or table.in_flight or at - self._moved_at < CHECK_MAT_SECONDS:
            return False
        if table.view.has_mat and table.steadier.holding:
            return False
        disturbed = self._moved_at > self._mat_checked_at
        if disturbed and table.unrecognisable:
            return True
        return at - self._mat_checked_at > (BETWEEN_CHECKS_SECONDS if disturbed else RETRY_SECONDS)

    def _check_mat(self, table: FollowedTable, frame: Frame, at: float) -> list[Event]:
        """Start afresh if a mat has come or gone, and take new bearings if the view has slipped."""
        self._mat_checked_at = at
        expected = self.mat
        was_mirrored = self.mirrored
        found = self._find_mat(frame)
        came_or_went = (found is None) != (expected is None)
        if came_or_went or self.mirrored != was_mirrored:
            self._mat_lost = found is None
            self._obstacle = Blocked(at, "mat-lost") if self._mat_lost else None
            self._table = self._anchored(frame, at, found)
            return [self.survey(frame, at)]
        if found and expected:
            slip = np.abs(expected.to_mm(found.to_px(TRAY.corners)) - TRAY.corners).max()
            if slip < WORST_FIT_MM:
                return []
        elif not table.unrecognisable:
            return []
        small = self._righted(frame.small)
        table.anchor(View(frame.full(), small, found, self.overhead), small, at)
        before = self.dice
        events = table.survey(at, self._righted(frame.full()))
        shaken = [] if found else table.dice.book.recast(at, before)
        return shaken or events

    def _find_mat(self, frame: Frame) -> Placement | None:
        """Look for the mat both ways round, and go by the way that it reads."""
        picture = self._righted(frame.full())
        if mat := locate(picture, self.mat):
            return mat
        mat = locate(cv2.flip(picture, 1))
        if mat:
            self.mirrored = not self.mirrored
        return mat

    def _anchored(self, frame: Frame, at: float, mat: Placement | None) -> FollowedTable:
        small = self._righted(frame.small)
        view = View(frame.full(), small, mat, self.overhead)
        return FollowedTable(view, small, at, DiceWatch(view, at, self._readers, self._ids))

    def _righted(self, picture: Image) -> Image:
        return cv2.flip(picture, 1) if self.mirrored else picture
