"""What games with ready-made seats ask and say about those that nobody took."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from engine.core.asks import Choice
from engine.core.lists import listed
from engine.core.prompts import Offer, S, dial


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Seat = TypeVar("_Seat", bound=_Named)


def seat_for(name: str, empty: Sequence[_Seat]) -> _Seat:
    """Return the empty seat that a newcomer takes: the one with their name, or else the first."""
    return next((seat for seat in empty if seat.name.casefold() == name.casefold()), empty[0])


def empty_seats_dial(then: Callable[[bool], S], they_play: bool) -> Offer[S]:
    """Let the host say whether empty seats play. `then` is given True if they do."""
    options = {"out": "Sit out", "play": "Play on paper"}
    choice = Choice.of("Empty seats", options, "play" if they_play else "out")
    return dial(lambda key: then(key == "play"), choice, key="empty")


def sitting_out(names: Sequence[str]) -> str:
    """Return a sentence that warns who will not play, or "" if everyone will."""
    return f"{listed(names)} will not play, since nobody took their place." if names else ""
