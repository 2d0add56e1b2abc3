"""The harm ladder: four separate boxes, which never add up."""

from engine.godeater.state import Harm

FATAL = 4
RUNGS = ("Bruised", "Needs treatment", "Barely standing", "Dead")


def landing(harm: Harm, level: int) -> int:
    """A hit on a marked box climbs until it finds an empty one."""
    return next(
        box for box in range(min(level, FATAL), FATAL + 1) if box not in harm or box == FATAL
    )


def marked(harm: Harm, level: int) -> Harm:
    return tuple(sorted({*harm, landing(harm, level)}))


def eased(harm: Harm) -> Harm:
    """The highest mark moves down one box, and vanishes if there is no empty one there."""
    return tuple(sorted({*harm[:-1], *(box - 1 for box in harm[-1:])} - {0}))
