"""Keeps Python's garbage collector from stopping a frame or a press."""

import gc

# Of young collections between whole ones. Python's own 10 would bring several a minute.
RARELY = 1000


def postpone_whole_collections() -> None:
    """A whole collection takes a third of a frame, so the loop runs it when the table rests."""
    gc.freeze()  # all that is loaded by now will last
    youngest, young, _ = gc.get_threshold()
    gc.set_threshold(youngest, young, RARELY)
