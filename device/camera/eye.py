"""Watches cheaply, and looks closely once the table has settled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import cv2
import numpy as np

from device.camera import aiming, pictures
from device.camera.messages import (
    FRAMES_A_SECOND,
    Gesture,
    How,
    LookNow,
    Order,
    Preview,
    Report,
    SeenCard,
    SeenDie,
    SeenSheet,
    Sight,
    Status,
    Wants,
)
from device.camera.sources import Source
from vision.arrays import Floats, Image
from vision.cards.reader import CardReader
from vision.dice.reader import DiceReader
from vision.motion import WIDTH, Watcher
from vision.paper import burns
from vision.paper.layout import TRAY, ZONES, Box
from vision.paper.mat import Placement, locate
from vision.rig import Rig

FRAME_UNITS = 800  # about the millimetres across the recommended rig's view
WALL_MM = 8  # a die against the tray's wall leans out beyond it
OVERHANG_MM = 12  # and a card may lie a little over its zone's edge
MAT_LOST = "The mat’s markers are hidden, so its zones are off. Uncover them."


class Eye:
    def __init__(self, source: Source) -> None:
        self.source, self._watcher = source, Watcher()
        self._dice_reader, self._card_reader = DiceReader(), CardReader()
        self._wants, self._status = Wants(), Status("off")
        self._mat: Placement | None = None
        self._last: Sight | None = None
        self._asked: LookNow | None = None
        self._recount, self._stilled = False, 0.0
        self._frames, self._problem = 0, ""
        self._advice: tuple[str, ...] = ()
        self._seconds: dict[str, float] = {}

    @property
    def _previewing(self) -> bool:
        """A real sheet may lie with its Heart up, and the room can see the window."""
        return self._wants.preview and (self.source.simulated or not self._wants.sheet)

    def obey(self, order: Order) -> None:
        if isinstance(order, Gesture):
            self.source.perform(order)
        elif isinstance(order, LookNow):
            self._asked = order
        else:
            before, self._wants = self._wants, order
            self._recount |= order.cards > before.cards or order.sheet > before.sheet

    def step(self) -> Iterator[Report]:
        """Takes one frame."""
        frame = self.source.glance()
        self._frames += 1
        how: How | None = None
        changed, status = None, Status("waiting")
        if self.source.fresh_still is None:
            glance = self._watcher.see(frame)
            self._stilled = time.monotonic() if self._watcher.moving else self._stilled
            if glance.activity != "settled":
                status = Status(glance.activity, glance.tumbled)
            else:
                how = "first" if self._last is None else "tumbled" if glance.tumbled else "moved"
                changed = None if self._recount or self._last is None else glance.changed
        if self.source.fresh_still or self._asked:
            how, changed = "shown" if self.source.fresh_still else "asked", None
        elif self._recount and status.activity == "waiting" and not how:
            how = "shown" if self.source.fresh_still is not None else "first"

        if how:
            yield from self._read(how, changed)
        if (status := replace(status, problem=self._problem)) != self._status:
            self._status = status
            yield status
        if self._wants.aiming:
            yield self._aiming(frame)
        elif self._previewing and (how or status.activity != "waiting"):
            yield Preview("live", pictures.jpeg(frame))

    def _read(self, how: How, changed: Floats | None) -> Iterator[Report]:
        self._seconds = {"settling": time.monotonic() - self._stilled}
        with self._timed("capture"):
            frame = self.source.look()
        self._status = Status("reading", how == "tumbled", self._problem)
        yield self._status
        asked, self._asked, self._recount = self._asked, None, False
        if asked and asked.save_to:
            asked.save_to.write_bytes(pictures.jpeg(frame, quality=95))
            return

        with self._timed("mat"):
            before = self._mat
            self._find_mat(frame)
        last = self._last if self._last and (before is None) == (self._mat is None) else None
        changed = changed if last and self._mat else None
        dice = last.dice if last else ()
        if how == "tumbled" or self._touched(TRAY, changed):
            with self._timed("dice"):
                dice = tuple(self._dice(frame))
        with self._timed("cards"):
            cards = tuple(self._cards(frame, changed, last)) if self._wants.cards else ()
        self._last = Sight(dice, cards, self._sheet(frame), how, self._stilled, self._seconds)
        yield self._last
        if self._previewing:
            yield pictures.close_up(frame, self._mat.window(TRAY) if self._mat else None)

    def _find_mat(self, frame: Image) -> None:
        mat = locate(frame, self._mat)
        lost = mat is None and (self._mat is not None or bool(self._problem))
        self._problem = (
            MAT_LOST if lost and not self._wants.sheet and self.source.fresh_still is None else ""
        )
        self._mat = mat
        watched = np.zeros((round(WIDTH * frame.shape[0] / frame.shape[1]), WIDTH), np.uint8)
        if mat and not self._wants.sheet:
            for box in (TRAY, *ZONES.values()):
                corners = mat.to_px(box.corners) * WIDTH / frame.shape[1]
                cv2.fillConvexPoly(watched, corners.round().astype(np.int32), [1])
        else:
            watched[16:-16, 16:-16] = 1
        self._watcher.watched = watched

    def _touched(self, box: Box, changed: Floats | None) -> bool:
        if changed is None or self._mat is None:
            return True
        shrink = self._mat.frame[0] / WIDTH
        rows, columns = (
            slice(int(s.start / shrink), int(s.stop / shrink) + 1) for s in self._mat.window(box)
        )
        return bool(changed[rows, columns].any())

    def _dice(self, frame: Image) -> Iterator[SeenDie]:
        area = TRAY.grown(WALL_MM)
        part, corner = self._part(frame, area)
        overhead = Rig.overhead(*frame.shape[1::-1]) if self.source.overhead else None
        rig = self._mat.rig.cropped(*corner) if self._mat else overhead
        for die in self._dice_reader.read(part, rig) if part.size else ():
            at = self._placed(frame, corner + np.array([die.x, die.y]))
            if not self._mat or area.holds(at):
                size = die.size / self._scale(frame)
                on_left = at[0] < (TRAY.centre[0] if self._mat else FRAME_UNITS / 2)
                picture = (
                    None if die.sure else pictures.enlarged(part, die.x, die.y, die.size * 2.2)
                )
                yield SeenDie(die.sides, die.value, die.sure, at[0], at[1], size, on_left, picture)

    def _cards(
        self, frame: Image, changed: Floats | None, last: Sight | None
    ) -> Iterator[SeenCard]:
        for zone, box in ZONES.items() if self._mat else [(None, TRAY)]:
            if last and not self._touched(box, changed):
                yield from (card for card in last.cards if card.zone == zone)
                continue
            part, corner = self._part(frame, box.grown(OVERHANG_MM))
            rig = self._mat.rig if self._mat else None
            for card in self._card_reader.read(part, rig) if part.size else ():
                at = self._placed(frame, corner + np.array([card.x, card.y]))
                if card.card != "back" and (not self._mat or box.holds(at)):
                    span = self._scale(frame) * (130 if rig else 240)
                    picture = pictures.enlarged(part, card.x, card.y, span)
                    yield SeenCard(card.card, card.sure, at[0], at[1], zone, card.covered, picture)

    def _sheet(self, frame: Image) -> SeenSheet | None:
        if not (sheet := self._wants.sheet and burns.measure(frame)):
            return None
        return SeenSheet(
            sheet.blanks_percent, sheet.page_percent, sheet.sure, pictures.diagram(sheet.burned)
        )

    def _aiming(self, glance: Image) -> Preview:
        if not self._advice or self._frames % FRAMES_A_SECOND == 0:
            frame = self.source.look()
            self._find_mat(frame)
            self._advice = aiming.advice(frame, self._mat)
        return Preview(
            "live", pictures.jpeg(aiming.outlined(glance, self._mat)), advice=self._advice
        )

    def _part(self, frame: Image, box: Box) -> tuple[Image, Floats]:
        """The pixels of the box and where they start; without a mat, the whole frame."""
        if self._mat is None:
            return frame, np.zeros(2)
        rows, columns = self._mat.window(box)
        return frame[rows, columns], np.array([columns.start, rows.start])

    def _placed(self, frame: Image, pixel: Floats) -> Floats:
        return self._mat.to_mm(pixel) if self._mat else pixel * FRAME_UNITS / frame.shape[1]

    def _scale(self, frame: Image) -> float:
        return self._mat.px_per_mm if self._mat else frame.shape[1] / FRAME_UNITS

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self._seconds[name] = time.perf_counter() - started
