"""What others may listen to: public throws, cards, turns and cues. See docs/listening.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from msgspec import Struct

from engine.core.asks import AnyDice, Card, Dice
from engine.core.dice import labels
from engine.core.events import Event, Rolled, struck
from engine.core.match import Match
from engine.core.pieces import Die, walk
from engine.core.prompts import ROOM, Prompt

MOST_UNTOLD = 50  # changes between two views


class _Item(Struct, frozen=True, tag_field="event"):
    game: str


class ThrownDie(Struct, frozen=True):
    """One die of a throw, as `vigil watch` gives it."""

    kind: str
    value: int
    label: str
    counts: bool = True


class Thrown(_Item, frozen=True, tag="throw"):
    """A whole roll. One that has an earlier one's `id` corrects it."""

    step: int
    id: str
    dice: tuple[ThrownDie, ...]
    total: int | None
    who: str | None
    success: bool | None
    news: str


class Laid(_Item, frozen=True, tag="card"):
    """A card that a game has taken. One that has an earlier one's `id` corrects it."""

    step: int
    id: str
    card: str
    news: str


class Struck(_Item, frozen=True, tag="strike"):
    """A correction has left nothing of the throw or card with this `id`."""

    step: int
    id: str


class Undone(_Item, frozen=True, tag="undo"):
    """A step was taken back, with all that it told."""

    step: int
    label: str


class Turn(_Item, frozen=True, tag="turn"):
    """Play now waits for someone else."""

    who: str


class Cued(_Item, frozen=True, tag="cue"):
    """Something worth a sound or a light."""

    cue: str


Item: TypeAlias = Thrown | Laid | Struck | Undone | Turn | Cued


@dataclass(frozen=True)
class Told:
    """The items of a game's last few changes, each with its step, or None for an undo."""

    changes: int = 0  # since the game was opened
    recent: tuple[tuple[int | None, tuple[Item, ...]], ...] = ()

    def after(self, step: int | None, items: tuple[Item, ...]) -> "Told":
        """Return it with one more change."""
        return Told(self.changes + 1, (*self.recent, (step, items))[-MOST_UNTOLD:])

    def of_step(self, step: int) -> tuple[Item, ...]:
        """Return what this step last told, if that was lately."""
        return dict(self.recent).get(step, ())

    def since(self, changes: int) -> Iterator[Item]:
        """Yield the items of all but the first so many changes."""
        for _, items in self.recent[max(len(self.recent) - self.changes + changes, 0) :]:
            yield from items


def items_of(
    after: Match, step: int, prompt: Prompt | None = None, values: Sequence[object] = ()
) -> tuple[Item, ...]:
    """Return what a step tells listeners. The answer to a private prompt is never read."""
    game = after.game.name
    events = after.state.step_events
    news = " ".join(after.state.news)
    answers = list(zip(prompt.asks, values, strict=True)) if prompt and not prompt.private else []
    items: list[Item] = [Struck(game, step, e.slot) for e in events if e == struck(e.slot)]
    for card in (ask.check(value) for ask, value in answers if isinstance(ask, Card)):
        slot = next((event.slot for event in events if event.card == card), "")
        items.append(Laid(game, step, slot or f"step/{step}/{card}", card, news))
    rolls = [event for event in events if event.dice or event.total is not None]
    for nth, roll in enumerate(rolls or _rolls_in_answer(after, prompt, answers)):
        items.append(
            Thrown(
                game,
                step,
                id=roll.slot or f"step/{step}/{nth}",
                dice=_as_thrown(roll.dice),
                total=roll.total,
                who=after.names.get(roll.who, roll.who) or None,
                success=roll.success,
                news=after.game.events.sentence(roll, after.names) if len(rolls) > 1 else news,
            )
        )
    return tuple(items)


def _as_thrown(dice: Sequence[Rolled]) -> tuple[ThrownDie, ...]:
    shown = zip(dice, labels([(die.kind, die.face) for die in dice]), strict=True)
    return tuple(ThrownDie(die.kind, die.face, label, die.counts) for die, label in shown)


def _rolls_in_answer(
    after: Match, prompt: Prompt | None, answers: Sequence[tuple[object, object]]
) -> list[Event]:
    """For a game whose events do not give whole rolls."""
    events = after.state.step_events
    weights = {after.game.events.kind_of(event).weight for event in events}
    if weights == {"bookkeeping"}:  # such as a handful that is only part of a roll
        return []
    with_faces = next((event for event in events if event.faces), None)
    dice = [die for ask, value in answers for die in _dice_in(ask, value)]
    if with_faces and not dice:  # Vigil has rolled them
        pieces = walk(after.view(ROOM).pieces)
        dice = [Rolled(die.kind, die.face) for die in pieces if isinstance(die, Die)]
    told = with_faces or Event("", who=prompt.to if prompt and prompt.to != ROOM else "")
    success = after.outlook.lights.verdict
    return [Event("", told.who, dice=tuple(dice), success=success, slot=told.slot)] if dice else []


def _dice_in(ask: object, value: object) -> list[Rolled]:
    if isinstance(ask, AnyDice):
        return [Rolled(kind, face) for kind, face in ask.check(value)]
    if isinstance(ask, Dice) and ask.how != "lying":
        return [Rolled(ask.die.name, face) for face in ask.check(value)]
    return []
