"""Watches small frames, and says when the table has changed and come to rest."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.arrays import Floats, Image

WIDTH = 320  # a die is about six pixels across
STILL_FRAMES = 3
RESTING_FRAMES = 112  # after eight seconds, what lies still over the edge is a book, not an arm
UPHEAVAL_FRAMES = 14  # nor is it an arm if it spans the picture: that is a cloth, or a bump
TUMBLING_FRAMES = 2
CHANGE = 0.16  # in log brightness
LEAST_AREA = 2
LARGEST_DIE = 160  # in pixels, blurred by its own speed

Activity = Literal["waiting", "hand", "moving", "settled"]


@dataclass(frozen=True)
class Glance:
    activity: Activity
    tumbled: bool = False  # since the last rest, something small has moved with no hand on it
    changed: Floats | None = None  # once settled: where, as a mask of the small frame


class Watcher:
    """Feed it every frame. `watched`, a mask or None for all, is where movement counts."""

    def __init__(self) -> None:
        self.watched: Floats | None = None
        self._rest: Floats | None = None
        self._last: Floats | None = None
        self._still = self._tumbling = 0
        self._stirred = False

    @property
    def moving(self) -> bool:
        return not self._still

    def see(self, frame: Image) -> Glance:
        size = WIDTH, round(WIDTH * frame.shape[0] / frame.shape[1])
        small = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
        now = cv2.LUT(small, _LOGS)
        last, self._last = self._last, now
        if self._rest is None or last is None or last.shape != now.shape:
            self._rest = now
            return Glance("settled", changed=np.ones(now.shape[:2], bool))

        moved = self._within(_difference(now, last))
        moving = cv2.countNonZero(moved) >= LEAST_AREA
        self._still = 0 if moving else self._still + 1
        self._stirred |= moving
        if not self._stirred:
            self._rest = now  # so that dusk, and whatever happens outside the watch, leave no trace
            return Glance("waiting")

        new = _difference(now, self._rest)
        arms = _arms(new)
        if moving and _loose_things(moved, arms):
            self._tumbling += 1
        tumbled = self._tumbling >= TUMBLING_FRAMES
        _, _, across, down = cv2.boundingRect(arms)
        patience = UPHEAVAL_FRAMES if across * down > 0.6 * arms.size else RESTING_FRAMES
        if self._within(arms & new).any() and self._still < patience:
            return Glance("hand", tumbled)
        if self._still < STILL_FRAMES:
            return Glance("moving", tumbled)
        self._rest, self._tumbling, self._stirred = now, 0, False
        changed = self._within(new) > 0
        return (
            Glance("settled", tumbled, changed) if tumbled or changed.any() else Glance("waiting")
        )

    def _within(self, mask: Floats) -> Floats:
        fits = self.watched is not None and self.watched.shape == mask.shape
        return np.asarray(mask & self.watched) if fits else mask


_LOGS = np.log(np.arange(256, dtype=np.float32) + 14)  # the offset keeps noise in the dark small


def _difference(a: Floats, b: Floats) -> Floats:
    """Where things differ. Light changes smoothly across the table, and things have edges."""
    ratio = cv2.subtract(a, b)
    detail = cv2.absdiff(ratio, cv2.blur(ratio, (7, 7)))
    return np.asarray(cv2.inRange(detail, np.zeros(3), np.full(3, CHANGE)) == 0, np.uint8)


def _arms(new: Floats) -> Floats:
    """Whatever is new and reaches in from the edge of the picture."""
    joined = cv2.dilate(new, np.ones((7, 7), np.uint8))
    _, labels = cv2.connectedComponents(joined)
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return np.isin(labels, np.unique(rim[rim > 0])).astype(np.uint8)


def _loose_things(moved: Floats, arms: Floats) -> bool:
    """Whether something the size of a die has moved well clear of any hand."""
    clear = cv2.dilate(arms, np.ones((41, 41), np.uint8)) == 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(moved, np.ones((3, 3), np.uint8))
    )
    small = np.flatnonzero(stats[:, cv2.CC_STAT_AREA] < LARGEST_DIE * 2)
    return bool(np.setdiff1d(np.intersect1d(small, labels[moved > 0]), labels[~clear]).size)
