"""Shows the real tracker what the simulated mat films."""

from vision.tracking.events import Throw
from vision.tracking.tracker import Tracker

AFTERWARDS_SECONDS = 1.5  # a throw that is told later than this has been missed


class Watcher:
    def __init__(self, mat, **options):
        self.mat = mat
        self.tracker = Tracker(overhead=True, **options)
        self.watch(0.3)

    def watch(self, afterwards=AFTERWARDS_SECONDS):
        """Return the events until all deeds are done, and for a while afterwards."""
        self.mat.pause(afterwards)
        events = []
        while self.mat.busy:
            shot = self.mat.capture()
            events += self.tracker.see(shot.frame, shot.at)
        return events


def only(event_type, events):
    return [event for event in events if isinstance(event, event_type)]


def values(dice):
    return sorted(die.value for die in dice)


def throws(events):
    """Return each throw's values if it is sure, and otherwise "asked"."""
    return [values(throw.dice) if throw.sure else "asked" for throw in only(Throw, events)]
