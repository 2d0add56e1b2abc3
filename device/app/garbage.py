"""Keeps Python's garbage collector from stopping a frame or a press."""

import gc

# Python's own 10 would bring several whole collections a minute.
YOUNG_COLLECTIONS_PER_WHOLE = 1000


def postpone_whole_collections() -> None:
    """Make whole collections rare. One takes a third of a frame, so the loop runs it at rest."""
    gc.freeze()  # all that is loaded by now will last
    youngest, young, _ = gc.get_threshold()
    gc.set_threshold(youngest, young, YOUNG_COLLECTIONS_PER_WHOLE)
