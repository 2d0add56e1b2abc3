"""What a game must provide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from engine.core.moment import Moment
from engine.core.prompts import Offer, Viewer
from engine.core.view import Cue, Outlook, Panel


@dataclass(frozen=True, kw_only=True)
class GameState:
    """An answer that changes only `secrets` is no step: it is not listed, and Back passes it by."""

    secrets: Any
    news: tuple[str, ...] = ()  # what the last step did, in words for the whole room
    cue: Cue | None = None

    def telling(self, *news: str, cue: Cue | None = None) -> Self:
        return replace(self, news=self.news + news, cue=cue or self.cue)


S = TypeVar("S", bound=GameState)


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    title: str
    blurb: str
    state_type: type[S]
    start: Callable[[Moment], S]
    offers: Callable[[S, Moment], Iterable[Offer[S]]]
    outlook: Callable[[S], Outlook]
    panels: Callable[[S, Viewer], Iterable[Panel]]
    has_gm: bool = True
    # Adjusts a state that Back has brought back.
    revived: Callable[[S, Moment], S] = lambda state, now: state
    # Drops one seat's secrets, when the seat passes to a phone that lacks its PIN.
    forgetting: Callable[[S, Viewer], S] = lambda state, seat: state
    # The cards that should not be turning up. Never shown, since some of them are secret.
    cards_elsewhere: Callable[[S], set[str]] = lambda state: set()
    # Pauses the countdown, with this many seconds left on it.
    pausing: Callable[[S, float], S] = lambda state, seconds: state
    # With no GM, the host plays too. So a backup for their phone is made of these states, which
    # should ask each player again for what is left out, and it names what it lacks in these words.
    without_secrets: Callable[[S], S] = lambda state: replace(state, secrets=type(state.secrets)())
    secrets_in_words: str = "the players’ secrets"
