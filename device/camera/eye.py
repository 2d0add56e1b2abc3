"""Shows each frame to the tracker, and turns what it says into reports for the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import cv2

from device.camera import pictures
from device.camera.captures import Captures
from device.camera.previews import LivePreviews
from device.camera.source import Shot, Source
from device.table.play.keeping import pngs
from device.table.readings.messages import (
    FindDrawing,
    Gesture,
    LookNow,
    Notice,
    Order,
    PaperMoved,
    Preview,
    Report,
    Seen,
    SeenDrawing,
    SeenSheet,
    SheetLook,
    Status,
    Wants,
)
from vision.arrays import Image
from vision.errors import VisionError
from vision.lessons.learner import Learner
from vision.paper import burns
from vision.paper.arrival import PaperWatch
from vision.paper.ink import lift_from_table
from vision.paper.layout import TRAY
from vision.paper.mat import locate
from vision.tracking.events import ActivityChanged, Blocked, Cleared, Event
from vision.tracking.frames import Frame
from vision.tracking.tracker import Tracker

AROUND_A_DIE = 1.3  # die sizes
HELD_FRAME_SECONDS = 0.1  # how often an ended video's last frame is shown again


class Eye:
    """One source and its tracker. `obey` takes the table's orders, and `step` takes a frame."""

    def __init__(
        self, source: Source, mirrored: bool = False, learner: Learner | None = None
    ) -> None:
        self.source = source
        self.tracker = Tracker(mirrored=mirrored, overhead=source.overhead, learner=learner)
        self.captures = Captures()
        self.shot: Shot | None = None  # the latest
        self._paper = PaperWatch()
        self._previews = LivePreviews()
        self._wants = Wants()
        self._status = Status("off")
        self._look_asked = False
        self._drawing_asked: FindDrawing | None = None
        self._photo_due = False
        self._sheet_due = False

    def obey(self, order: Order) -> None:
        """Take an order from the table. Its results come with the next frame."""
        if isinstance(order, Gesture):
            self.source.perform(order)
        elif isinstance(order, LookNow):
            self._look_asked = True
        elif isinstance(order, FindDrawing):
            self._drawing_asked = order
        elif isinstance(order, Wants):
            self._want(order)
        else:
            self.captures.obey(order)

    def step(self) -> Iterator[Report]:
        """Take one frame, and yield whatever it gives to report, the most urgent first."""
        shot = self._next_shot()
        if shot.skipped:
            self.tracker.look_away()
            yield Notice(shot.skipped)
        seen = self._track(shot)
        if seen.events:
            yield seen
        activity = self.tracker.activity if self.source.moving else "still"

        # What is stored has been put right, so that whoever is sent it needs no setting.
        righted = Frame(
            lambda: shot.frame.small, cache(lambda: self._unmirrored(shot.frame.full()))
        )
        still = activity == "still"
        yield from self._sheet_reports(righted, seen, still)
        yield from self._drawing_reports(righted, shot.at, seen, still)
        yield from self.captures.see(replace(shot, frame=righted), secret=self._wants.sheet)
        status = Status(activity, recording=self.captures.recording)
        if status != self._status:
            self._status = status
            yield status
        if seen.events or not still or self.source.busy:
            self._previews.note_change()
        yield from self._preview_reports(righted, shot.at, seen)

    def _want(self, wants: Wants) -> None:
        before = self._wants
        self._wants = wants
        self.tracker.wants_cards = wants.cards
        if wants.cards and not before.cards and not self.source.moving:
            self._photo_due = True  # it was read for dice alone
        if wants.paused != before.paused:
            self.tracker.look_away()
        if wants.sheet and not before.sheet:
            self._sheet_due = True
        if wants.preview:
            self._previews.note_change()
        if wants.aiming and not before.aiming and self.shot:
            self.source.focus()

    def _next_shot(self) -> Shot:
        shot = self.source.capture()
        if shot is None:
            assert self.shot, "a video has at least one frame"
            shot = Shot(self.shot.frame, self.shot.at + HELD_FRAME_SECONDS)
        self.shot = shot
        return shot

    def _track(self, shot: Shot) -> Seen:
        if shot.new_photo or self._photo_due:
            self._photo_due = False
            return Seen((self.tracker.survey(shot.frame, shot.at, afresh=True),), "photo")
        watching = self.source.moving and not self._wants.paused
        events = self.tracker.see(shot.frame, shot.at) if watching else []
        events = [event for event in events if not isinstance(event, ActivityChanged)]
        if self._look_asked:
            self._look_asked = False
            return Seen((*events, self.tracker.survey(shot.frame, shot.at)), "asked")
        return Seen(tuple(events))

    def _sheet_reports(self, frame: Frame, seen: Seen, still: bool) -> Iterator[SheetLook]:
        """Look for a sheet that is wanted, once after each change."""
        if not still or seen.cause != "watching":
            self._sheet_due = True
        if self._wants.sheet and self._sheet_due and still and not self._wants.paused:
            self._sheet_due = False
            yield SheetLook(_sheet(frame.full()))

    def _drawing_reports(
        self, frame: Frame, at: float, seen: Seen, still: bool
    ) -> Iterator[PaperMoved | SeenDrawing | Notice]:
        """Notice paper coming and going, and lift its ink when that is asked for."""
        if self._wants.paused:  # so whatever changes may be dice
            self._paper.stir(at, in_play=True)
        elif not still or seen.events or self.tracker.arm_in_view:
            self._paper.stir(at, in_play=any(map(_is_play, seen.events)))
        elif self._paper.look(frame, at, self.tracker.mat):
            yield PaperMoved(self._paper.lies and not self._wants.sheet)
        if self._drawing_asked:
            game = self._drawing_asked.game
            self._drawing_asked = None
            yield self._drawing(game, frame.full())

    def _preview_reports(self, frame: Frame, at: float, seen: Seen) -> Iterator[Preview]:
        in_window = self._wants.preview and (self.source.simulated or not self._wants.sheet)
        being_aimed = self._wants.aiming
        if not (in_window or being_aimed):
            return
        mat = self.tracker.mat
        if in_window and seen.events:
            tray = pictures.part_of(frame.full(), mat.window(TRAY) if mat else None)
            yield Preview("dice", pictures.jpeg(self._for_the_room(frame.full(), tray)), tray)
        if self._previews.is_due(at, being_aimed=being_aimed):
            small = self._for_the_room(frame.full(), pictures.WHOLE)
            if being_aimed:
                yield self._previews.for_aiming(at, small, frame.full, mat)
            else:
                yield self._previews.plain(at, small)

    def _for_the_room(self, picture: Image, part: pictures.Part) -> Image:
        """Any real sheet may lie with its secrets up, so only the dice are left legible."""
        small = pictures.reduced(picture, part)
        if self.source.simulated:
            return small
        legible = [(die.place, die.size_px * AROUND_A_DIE) for die in self.tracker.dice]
        return pictures.without_writing(small, legible, picture, part)

    def _drawing(self, game: int, picture: Image) -> SeenDrawing | Notice:
        try:
            drawing = lift_from_table(picture, locate(picture, self.tracker.mat))
        except VisionError as error:
            return Notice(str(error))
        if drawing is None:
            return SeenDrawing(game)
        return SeenDrawing(game, pngs.from_mask(drawing.ink), drawing.blanked)

    def _unmirrored(self, picture: Image) -> Image:
        return cv2.flip(picture, 1) if self.tracker.mirrored else picture


def _is_play(event: Event) -> bool:
    return not isinstance(event, Blocked | Cleared)


def _sheet(picture: Image) -> SeenSheet | None:
    sheet = burns.measure(picture)
    if sheet is None:
        return None
    diagram = pictures.diagram(sheet.burned)
    return SeenSheet(sheet.blanks_percent, sheet.page_percent, sheet.sure, diagram)
