"""The tracker's one entry point."""

from vision.paper.mat import Placement
from vision.tracking.events import Activity, Card, Die, Event, Surveyed
from vision.tracking.frames import Frame


class Tracker:
    """Show it every frame, and it says what happened. Not safe to share between threads.

    `mirrored` says that the camera mirrors its picture; a mat in view overrules it. `overhead`
    says that the camera hangs over the table, so that how a die leans is known without a mat.
    """

    def __init__(self, *, cards: bool = False, mirrored: bool = False, overhead: bool = False):
        self.wants_cards = cards  # may be changed at any time; a Surveyed then follows
        self.mirrored = mirrored
        self.overhead = overhead
        self.mat: Placement | None = None
        self.dice: tuple[Die, ...] = ()
        self.cards: tuple[Card, ...] = ()
        self.activity: Activity = "still"

    def see(self, frame: Frame, at: float) -> list[Event]:
        """Take the next frame, exposed `at` that many seconds. The first gives a Surveyed."""
        raise NotImplementedError

    def survey(self, frame: Frame, at: float, *, afresh: bool = False) -> Surveyed:
        """Read the table as it lies. Known things keep their ids, unless `afresh`: a new photo."""
        raise NotImplementedError
