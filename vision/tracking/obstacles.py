"""Says when something has stood in the way for long enough to be worth a word. Needs no images."""

from dataclasses import replace

from vision.tracking.events import Blocked, Cleared, Event

PATIENCE_SECONDS = 1.5


class Obstacles:
    """Turns what is in the way in each frame into one Blocked, and later one Cleared."""

    def __init__(self) -> None:
        self._first: Blocked | None = None  # the present obstacle, as it was first noticed
        self._told: Blocked | None = None

    def note(self, at: float, present: Blocked | None) -> list[Event]:
        """Take what is in the way now, if anything is."""
        if present is None:
            events: list[Event] = [Cleared(at)] if self._told else []
            self._first = None
            self._told = None
            return events
        if self._first is None:
            self._first = replace(present, at=at)
        if at - self._first.at < PATIENCE_SECONDS or _same(self._told, present):
            return []
        self._told = replace(present, at=at)
        return [self._told]


def _same(told: Blocked | None, present: Blocked) -> bool:
    return told is not None and (told.obstacle, told.where) == (present.obstacle, present.where)
