"""Takes the shake out of the picture, so that a bump or a trembling camera moves nothing."""

import cv2
import numpy as np

from vision.arrays import Floats, Image

MOST_LANDMARKS = 48
LEAST_LANDMARKS = 8
LEAST_SHARE = 0.25  # of the landmarks, which must agree; hands hide the others
LEAST_SPREAD = 0.3  # of the picture's shorter side, or they may all belong to one die
AGREEMENT_PX = 0.8
SAME_GREY = 2  # of 255
UNMOVED_SHARE = 0.65
DEAD_BAND_PX = 0.08  # less than this is noise in the measurement

_AROUND_DOWN, _AROUND_ACROSS = np.mgrid[-1:2, -1:2].reshape(2, -1)  # a pixel and its neighbours


class Steadier:
    """Lays each small frame over the first one, by landmarks chosen within `ground`."""

    def __init__(self, first: Image, ground: Image | None = None) -> None:
        self._first = _contrast(first)
        corners = cv2.goodFeaturesToTrack(
            self._first, MOST_LANDMARKS, qualityLevel=0.004, minDistance=20, mask=ground
        )
        self._landmarks = np.zeros((0, 1, 2), np.float32) if corners is None else corners
        self._measured_on: Image | None = None
        self._has_held = False
        self.holding = True  # the landmarks were found in the latest frame
        self.shift: Floats = np.eye(3)  # from the first frame's pixels to the latest's
        self.correction: Floats | None = None  # how the latest frame altered `shift`, if it did

    @property
    def lost(self) -> bool:
        """Whether the landmarks were being followed, and no longer are."""
        return self._has_held and not self.holding

    def steadied(self, grey: Image) -> Image:
        """Return the frame as it would be if neither the camera nor the table had moved."""
        measured = self.shift if self._unmoved(grey) else self._measure(grey)
        self.holding = measured is not None
        self.correction = None
        if measured is not None:
            self._has_held = True
            drift = cv2.transform(self._landmarks, (measured - self.shift)[:2])
            if np.abs(drift).max() > DEAD_BAND_PX:
                self.correction = np.linalg.inv(self.shift) @ measured
                self.shift = measured
        if np.array_equal(self.shift, np.eye(3)):
            return grey
        return warped(grey, self.shift)

    def _unmoved(self, grey: Image) -> bool:
        """Whether most landmarks look just as they did, which spares following them."""
        if self._measured_on is None or not (self.holding and self._has_held):
            return False
        x, y = cv2.transform(self._landmarks, self.shift[:2]).reshape(-1, 2).astype(int).T
        rows = (y[:, None] + _AROUND_DOWN).clip(0, grey.shape[0] - 1)
        columns = (x[:, None] + _AROUND_ACROSS).clip(0, grey.shape[1] - 1)
        change = cv2.absdiff(grey[rows, columns], self._measured_on[rows, columns]).max(axis=1)
        return bool(np.count_nonzero(change <= SAME_GREY) > UNMOVED_SHARE * len(change))

    def _measure(self, grey: Image) -> Floats | None:
        self._measured_on = grey.copy()
        needed = max(LEAST_LANDMARKS, LEAST_SHARE * len(self._landmarks))
        if len(self._landmarks) < needed:
            return None
        expected = cv2.transform(self._landmarks, self.shift[:2])
        found, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._first,
            _contrast(grey),
            self._landmarks,
            expected,
            winSize=(13, 13),
            maxLevel=3,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        kept = followed.ravel() > 0
        if kept.sum() < needed:
            return None
        starts = self._landmarks[kept]
        matrix, agree = cv2.estimateAffinePartial2D(
            starts, found[kept], ransacReprojThreshold=AGREEMENT_PX
        )
        if matrix is None or agree.sum() < needed:
            return None
        spread = np.sort(starts[agree.ravel() > 0].reshape(-1, 2), axis=0)
        outermost = round(0.15 * (len(spread) - 1))
        extent = spread[-1 - outermost] - spread[outermost]
        if extent.min() < LEAST_SPREAD * min(grey.shape):
            return None
        return np.vstack([matrix, (0, 0, 1)])


def warped(picture: Image, shift: Floats) -> Image:
    """Return the picture with each pixel fetched from where `shift` takes it."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = picture.shape[1], picture.shape[0]
    return cv2.warpAffine(picture, shift[:2], size, None, flags, cv2.BORDER_REPLICATE)


def _contrast(grey: Image) -> Image:
    """Each pixel against its surroundings, which a change of light leaves alone."""
    return cv2.divide(grey, cv2.blur(grey, (31, 31)), scale=110)
