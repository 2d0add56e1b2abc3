"""What is printed in the mat's zones."""

from collections.abc import Sequence
from typing import NamedTuple


class ZoneLabel(NamedTuple):
    """A line under the zone's name, and an outline about one unit tall for its middle."""

    caption: str
    emblem: Sequence[tuple[float, float]]
