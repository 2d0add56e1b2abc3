"""Gives back memory that is no longer used, without stopping a frame or a press."""

import ctypes
import gc
import platform

# Python's own is 10 for each. A young collection would then take 3 ms of a frame, and there would
# be several whole ones a minute.
YOUNGEST_COLLECTIONS_PER_YOUNG = 2
YOUNG_COLLECTIONS_PER_WHOLE = 3000
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Call this before threads start. Each would keep its own, and 30 MB stay in the painter's."""
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)


def postpone_whole_collections() -> None:
    """Make whole collections rare. One takes a third of a frame, so the loop runs it at rest."""
    gc.freeze()  # all that is loaded by now will last
    youngest, *_ = gc.get_threshold()
    gc.set_threshold(youngest, YOUNGEST_COLLECTIONS_PER_YOUNG, YOUNG_COLLECTIONS_PER_WHOLE)


def collect() -> None:
    """Make a whole collection, and give the system what is free."""
    gc.collect()
    if GLIBC:
        GLIBC.malloc_trim(0)
