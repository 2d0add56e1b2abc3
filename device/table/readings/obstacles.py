"""Says what is holding up a reading, where, and what to do about it."""

from collections.abc import Sequence

from engine.core.asks import ANY_ZONE, AnyDice, Ask, Card, Dice
from vision.tracking.events import WIDTH_WITHOUT_MAT_MM, Blocked


def in_words(blocked: Blocked) -> str:
    """Return one line for the screen."""
    match blocked.obstacle:
        case "dark":
            return f"It is too dark to read {_place(blocked)}. Add some light."
        case "covered":
            return f"Something covers {_place(blocked)}. Move it away."
        case "restless":
            return f"The dice keep moving in {_place(blocked)}. Steady the table and the camera."
        case "mat-lost":
            return "The mat’s markers are hidden. Uncover them."


def holds_up(blocked: Blocked, asks: Sequence[Ask]) -> bool:
    """Return whether it stands in the way of any of these. Dice are read without the markers."""
    places = {ask.zone for ask in asks if isinstance(ask, Card)} - {ANY_ZONE}
    if blocked.obstacle == "mat-lost":
        return bool(places)
    places_and_tray = {*places, *("tray" for ask in asks if isinstance(ask, Dice | AnyDice))}
    return blocked.where in places_and_tray if blocked.where else bool(places_and_tray)


def _place(blocked: Blocked) -> str:
    if blocked.where == "tray":
        return "the tray"
    if blocked.where:
        return f"the {blocked.where.title()} zone"
    if blocked.place is None:
        return "the table"
    share = blocked.place.x_mm / WIDTH_WITHOUT_MAT_MM
    if share < 1 / 3:
        return "the left of the camera’s view"
    if share > 2 / 3:
        return "the right of the camera’s view"
    return "the middle of the camera’s view"
