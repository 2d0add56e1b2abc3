"""A game in play: the one way in which its state changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from msgspec import structs

from engine.core.errors import Refusal, Stale
from engine.core.game import Game, GameState
from engine.core.moment import Moment
from engine.core.prompts import ROOM, Offer, Prompt, Viewer
from engine.core.view import Outlook, View


@dataclass(frozen=True)
class Answer:
    prompt: str  # its id
    values: Sequence[object] = ()
    by: Viewer = ROOM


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
        return {
            key: structs.replace(offer.prompt, id=f"{key}@{self.run}.{self.closings.get(key, 0)}")
            for key, offer in self._offers(self.state, Moment()).items()
        }

    @cached_property
    def outlook(self) -> Outlook:
        return self.game.outlook(self.state)

    def view(self, viewer: Viewer) -> View:
        prompts = tuple(prompt for prompt in self.prompts.values() if prompt.open_to(viewer))
        panels = () if viewer == ROOM else tuple(self.game.panels(self.state, viewer))
        return View(self.game.name, self.outlook, self.state.news, prompts, panels)

    def answer(self, answer: Answer, now: Moment) -> Outcome:
        prompt = self.prompts.get(answer.prompt.rpartition("@")[0])
        # Someone else's prompt is refused like a closed one, or the refusal would confirm it.
        if prompt is None or prompt.id != answer.prompt or not prompt.open_to(answer.by):
            raise Stale
        if len(answer.values) != len(prompt.asks):
            raise Refusal(f"That needs {len(prompt.asks)} answers, not {len(answer.values)}.")
        values = [ask.check(value) for ask, value in zip(prompt.asks, answer.values, strict=True)]

        before = replace(self.state, news=(), cue=None)
        after: GameState = self._offers(before, now)[prompt.key].then(*values)
        if prompt.private and replace(after, secrets=before.secrets) == before:
            whispered = replace(self.state, secrets=after.secrets)
            return Outcome(self._at(whispered, [prompt.key]), prompt, None)
        return Outcome(self._at(after, [prompt.key]), prompt, _label(prompt, values, after))

    def returned_to(self, state: GameState, now: Moment) -> "Match":
        """For undo and redo. Today's secrets stay, and every public answer in flight goes stale."""
        revived = self.game.revived(replace(state, secrets=self.state.secrets), now)
        return self._at(revived, (key for key, p in self.prompts.items() if not p.private))

    def forgetting(self, seat: Viewer) -> "Match":
        return self._at(self.game.forgetting(self.state, seat), [])

    def _at(self, state: GameState, answered: Iterable[str]) -> "Match":
        closings = Counter(self.closings)
        closings.update({*answered, *self.prompts.keys() - self._offers(state, Moment()).keys()})
        return Match(self.game, state, self.run, closings)

    def _offers(self, state: GameState, now: Moment) -> dict[str, Offer[GameState]]:
        offers: dict[str, Offer[GameState]] = {}
        for offer in self.game.offers(state, now):
            prompt = offer.prompt
            owner = f"{prompt.to}!" if prompt.private else prompt.to
            key = "/".join((prompt.role, owner, *prompt.group, prompt.title))
            while key in offers:  # two bombs in one pack
                key += "+"
            offers[key] = offer
        return offers


def _label(prompt: Prompt, values: list[Any], after: GameState) -> str:
    if prompt.private:
        return after.news[0].rstrip(".") if after.news else "A private change"
    title = (
        ": ".join((*prompt.group[-1:], prompt.title)) if prompt.role == "field" else prompt.title
    )
    return f"{title} ({prompt.asks[0].tell(values[0])})" if len(values) == 1 else title
