"""How a game says what it is waiting for.

A game yields offers. Each pairs a prompt, which is plain data for the buttons, the camera and
the phones, with the function that makes the next state from its answer. So nothing can be asked
that cannot be answered, and nothing answered that was not asked.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypedDict, TypeVar, Unpack

from msgspec import Struct

from engine.core.asks import Ask, Value
from engine.core.errors import Refusal

S = TypeVar("S", covariant=True)

Viewer: TypeAlias = str  # the room, the GM, or the id of a seat
ROOM: Viewer = "room"
GM: Viewer = "gm"

Role: TypeAlias = Literal["step", "dial", "action", "field", "join", "alarm"]


class Prompt(Struct, frozen=True):
    role: Role
    title: str
    asks: tuple[Ask, ...] = ()
    group: tuple[str, ...] = ()  # its place in a menu
    to: Viewer = ROOM  # the room and the GM may answer for a player, unless it is private
    private: bool = False
    hint: str = ""
    confirm: str = ""  # a question to put before the answer is sent
    final: bool = False  # Back stops here
    id: str = ""  # given by the match

    @property
    def key(self) -> str:
        """The part of the id that stays the same when the prompt is asked again."""
        return self.id.rpartition("@")[0]

    def checked(self, values: Sequence[object]) -> list[Value]:
        if len(values) != len(self.asks):
            raise Refusal(f"That needs {len(self.asks)} answers, not {len(values)}.")
        return [ask.check(value) for ask, value in zip(self.asks, values, strict=True)]

    def open_to(self, viewer: Viewer) -> bool:
        return viewer == self.to or (not self.private and viewer in (ROOM, GM))


@dataclass(frozen=True, slots=True)
class Offer(Generic[S]):
    prompt: Prompt
    then: Callable[..., S]  # takes one value for each ask


class Details(TypedDict, total=False):
    to: Viewer
    private: bool
    hint: str
    confirm: str
    final: bool


def step(title: str, then: Callable[..., S], *asks: Ask, **details: Unpack[Details]) -> Offer[S]:
    """What play is waiting for. The first with asks is the buttons' form; one with none is Next."""
    return Offer(Prompt("step", title, asks, **details), then)


def dial(then: Callable[..., S], ask: Ask, **details: Unpack[Details]) -> Offer[S]:
    """A setting beside the step, which takes effect as it is turned."""
    return Offer(Prompt("dial", ask.label, (ask,), **details), then)


def action(
    path: tuple[str, ...], then: Callable[..., S], *asks: Ask, **details: Unpack[Details]
) -> Offer[S]:
    """Something that may be done now. `path` is its place in the menu, ending in its title."""
    return Offer(Prompt("action", path[-1], asks, path[:-1], **details), then)


def field(
    path: tuple[str, ...], then: Callable[..., S], *asks: Ask, **details: Unpack[Details]
) -> Offer[S]:
    """Numbers or text that the table may overrule."""
    return Offer(Prompt("field", path[-1], asks, path[:-1], **details), then)


def join(then: Callable[..., S], ask: Ask) -> Offer[S]:
    """Adds one seat. A phone that has none yet may answer it."""
    return Offer(Prompt("join", "Add a player", (ask,)), then)


def alarm(title: str, then: Callable[[], S]) -> Offer[S]:
    """Answered by the clock when the view's countdown runs out."""
    return Offer(Prompt("alarm", title), then)
