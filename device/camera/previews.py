"""Decides when the window and the aiming screen are sent a picture."""

import math
from collections.abc import Callable

from device.camera import aiming, pictures
from device.table.readings.messages import Preview
from vision.arrays import Image
from vision.paper.mat import Placement, locate

PREVIEW_SECONDS = 0.06
ADVICE_SECONDS = 1.0


class LivePreviews:
    """Keeps the live picture to a rate that costs little, and sends none of a still table."""

    def __init__(self) -> None:
        self._outdated = False
        self._sent_at = -math.inf
        self._advice: tuple[str, ...] = ()
        self._advised_at = -math.inf

    def note_change(self) -> None:
        """Note that the last picture no longer shows the table."""
        self._outdated = True

    def is_due(self, at: float, *, being_aimed: bool) -> bool:
        """Return whether to send one now. The aiming screen wants them all."""
        return (being_aimed or self._outdated) and at - self._sent_at >= PREVIEW_SECONDS

    def plain(self, at: float, small: Image) -> Preview:
        """Return the picture as it is."""
        self._sent(at)
        return Preview("live", pictures.jpeg(small))

    def for_aiming(
        self, at: float, small: Image, full: Callable[[], Image], mat: Placement | None
    ) -> Preview:
        """Return the picture with the mat outlined, and advice on how to aim better."""
        self._sent(at)
        if at - self._advised_at >= ADVICE_SECONDS:
            self._advised_at = at
            picture = full()
            self._advice = aiming.advice(picture, locate(picture, mat))
        return Preview("live", pictures.jpeg(aiming.outlined(small, mat)), advice=self._advice)

    def _sent(self, at: float) -> None:
        self._sent_at = at
        self._outdated = False
