"""A game in play: the one way in which its state changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from msgspec import structs

from engine.core.errors import Stale
from engine.core.game import Game, GameState
from engine.core.moment import Moment
from engine.core.prompts import ROOM, Offer, Prompt, Viewer
from engine.core.view import Outlook, View

LABEL_LENGTH = 42  # what Back’s caption holds at a size that can be read


@dataclass(frozen=True)
class Answer:
    prompt: str  # its id
    values: Sequence[object] = ()
    by: Viewer = ROOM

    @property
    def role(self) -> str:
        return self.prompt.partition("/")[0]

    @property
    def key(self) -> str:
        return self.prompt.rpartition("@")[0]


@dataclass(frozen=True)
class Outcome:
    match: "Match"
    prompt: Prompt
    label: str | None  # names the step for Back; None when only secrets changed


@dataclass(frozen=True)
class Match:
    """A prompt keeps its id while it stays open, and gets a new one once answered or closed.

    So a repeated tap or a late reading is dropped, while forty ballots pass each other by.
    """

    game: Game[Any]
    state: GameState
    run: str  # keeps these ids apart from those given out before a restart
    closings: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        """By key."""
        return {key: structs.replace(p, id=self._id(key)) for key, p in self._unnumbered.items()}

    @cached_property
    def outlook(self) -> Outlook:
        return self.game.outlook(self.state)

    def view(self, viewer: Viewer) -> View:
        prompts = tuple(prompt for prompt in self.prompts.values() if prompt.open_to(viewer))
        panels = () if viewer == ROOM else tuple(self.game.panels(self.state, viewer))
        return View(self.game.name, self.outlook, self.state.news, prompts, panels)

    def answer(self, answer: Answer, now: Moment) -> Outcome:
        key, before = answer.key, replace(self.state, news=(), cue=None)
        offer = next((offer for its, offer in self._offers(before, now) if its == key), None)
        # Someone else's prompt is refused like a closed one, or the refusal would confirm it.
        if offer is None or answer.prompt != self._id(key) or not offer.prompt.open_to(answer.by):
            raise Stale
        prompt = structs.replace(offer.prompt, id=answer.prompt)
        values = prompt.checked(answer.values)
        after = offer.then(*values)
        if prompt.private and replace(after, secrets=before.secrets) == before:
            whispered = replace(self.state, secrets=after.secrets)
            return Outcome(self._closing([key], whispered), prompt, None)
        return Outcome(self._at(after, [key]), prompt, _label(prompt, values, after))

    def returned_to(self, state: GameState, now: Moment) -> "Match":
        """For undo and redo. Today's secrets stay, and every public answer in flight goes stale."""
        revived = self.game.revived(replace(state, secrets=self.state.secrets), now)
        return self._at(revived, (key for key, p in self._unnumbered.items() if not p.private))

    def forgetting(self, seat: Viewer) -> "Match":
        return self._at(self.game.forgetting(self.state, seat), [])

    @cached_property
    def _unnumbered(self) -> dict[str, Prompt]:
        return {key: offer.prompt for key, offer in self._offers(self.state, Moment())}

    def _id(self, key: str) -> str:
        return f"{key}@{self.run}.{self.closings.get(key, 0)}"

    def _at(self, state: GameState, answered: Iterable[str]) -> "Match":
        still_open = {key for key, _ in self._offers(state, Moment())}
        return self._closing({*answered, *self._unnumbered.keys() - still_open}, state)

    def _closing(self, keys: Iterable[str], state: GameState) -> "Match":
        closings = {**self.closings, **{key: self.closings.get(key, 0) + 1 for key in keys}}
        return Match(self.game, state, self.run, closings)

    def _offers(self, state: GameState, now: Moment) -> Iterator[tuple[str, Offer[GameState]]]:
        taken = set()
        for offer in self.game.offers(state, now):
            prompt = offer.prompt
            owner = f"{prompt.to}!" if prompt.private else prompt.to
            key = "/".join((prompt.role, owner, *prompt.group, prompt.title))
            while key in taken:  # two bombs in one pack
                key += "+"
            taken.add(key)
            yield key, offer


def _label(prompt: Prompt, values: list[Any], after: GameState) -> str:
    if prompt.private:
        return after.news[0].rstrip(".") if after.news else "A private change"
    title = (
        ": ".join((*prompt.group[-1:], prompt.title)) if prompt.role == "field" else prompt.title
    )
    told = prompt.asks[0].tell(values[0]) if len(values) == 1 else ""
    fitting = (f"{title} ({told})", f"{prompt.asks[0].label}: {told}") if told else ()
    return next((label for label in fitting if len(label) <= LABEL_LENGTH), title)
