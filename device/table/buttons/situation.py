"""All that the buttons are told about the table, and where that puts each prompt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from device.table.buttons import rows
from device.table.buttons.face import Face
from device.table.buttons.rows import LAST, Entry, Row
from device.table.questions import Question
from engine.core.asks import AnyDice, Card, Choice, Dice
from engine.core.game import Game
from engine.core.pieces import Person, Piece
from engine.core.prompts import Prompt
from vision.tracking.events import Throw

WITHIN_REACH = 5  # of the rows at hand. Those further along are in their pieces' menus as well


@dataclass(frozen=True)
class Situation:
    """The open prompts, and where the game in front has got to."""

    prompts: tuple[Prompt, ...] = ()
    pieces: tuple[Piece, ...] = ()
    back: Prompt | None = None  # what Back does when nothing is open
    question: Question[object] | None = None
    displays: Mapping[str, Face] = field(default_factory=dict)  # pages to look at, by name
    camera_works: bool = False
    last_throw: Throw | None = None
    teaching: bool = True
    rules: Game[Any] | None = None
    game: int = 0  # its number in the saves
    position: object = None  # changes whenever play moves, either way
    begun: bool = False  # whether the game has taken a step
    recap: tuple[str, ...] = ()  # while the game has not moved since an earlier day

    def prompt_with(self, prompt_id: str) -> Prompt | None:
        """Return the prompt with this id, if it is still open."""
        return next((prompt for prompt in self.prompts if prompt.id == prompt_id), None)

    @cached_property
    def places(self) -> dict[str, tuple[Piece, ...]]:
        """The pieces that lead to each piece, by its id."""
        return dict(rows.places(self.pieces))

    @cached_property
    def step(self) -> Prompt | None:
        """The step that the screen asks for."""
        return self._asking or self.onward or next(iter(self._by_hand), None)

    @cached_property
    def onward(self) -> Prompt | None:
        """The step that Next takes: the first that asks nothing."""
        return next((step for step in self._steps if not step.asks), None)

    @cached_property
    def to_fill(self) -> Prompt | None:
        """The step whose asks are the buttons' to fill in."""
        step = self._asking
        return None if step is None or step in self._by_hand or _only_for_the_camera(step) else step

    @cached_property
    def dials(self) -> tuple[Prompt, ...]:
        """The settings beside the step."""
        return tuple(prompt for prompt in self.prompts if prompt.role == "dial")

    @cached_property
    def at_hand(self) -> tuple[Row, ...]:
        """What the cursor reaches without opening a piece: the likeliest first, wheels last."""
        actions = [_row(prompt) for prompt in self._listed if prompt.at_hand]
        asked = self._step_rows()
        options = [row for row in asked if row.option is not None]
        choices = sorted([*options, *actions], key=lambda row: -row.likely)
        return (*choices, *map(_row, self.dials), *([] if options else asked))

    @cached_property
    def on_the_scene(self) -> tuple[Row, ...]:
        """The pieces that offer something more, the likeliest last, where Minus finds it.

        People keep the scene's order. Things come before them, unless they are likelier.
        """
        by_piece: dict[str, list[Entry]] = {piece.id: [] for piece in self.pieces}
        for prompt in self._listed:
            if not prompt.at_hand and (place := self.places.get(prompt.on)):
                by_piece[place[0].id].append(rows.on_a_piece(prompt, place))
        for far in (row.prompt for row in self.at_hand[WITHIN_REACH:]):
            place = self.places.get(far.on) if far and far.at_hand else None
            if far and place and by_piece[place[0].id]:
                by_piece[place[0].id].append(rows.on_a_piece(far, place))
        people, things, odds = [], [], []
        for piece in self.pieces:
            if entries := by_piece[piece.id]:
                row = rows.piece_row(piece, entries)
                if isinstance(piece, Person):
                    people.append(row)
                    odds.append((row.likely, piece.focus))
                else:
                    things.append(row)
        after = odds.index(max(odds)) + 1 if odds else 0
        likeliest = people[after - 1].likely if people else LAST
        things.sort(key=lambda row: -row.likely)
        likelier = [row for row in things if row.likely > likeliest]
        return (*things[len(likelier) :], *people[after:], *people[:after], *reversed(likelier))

    @cached_property
    def menu(self) -> Row:
        """What belongs to no piece. Last come the ways to enter what the camera waits for."""
        loose = [one for one in self._listed if not (one.at_hand or one.on in self.places)]
        by_hand = [
            Entry((), f"Enter by hand: {', '.join(ask.label for ask in step.asks)}", step, LAST)
            for step in self._by_hand
        ]
        return Row("menu", "Menu", entries=(*map(rows.in_the_menu, loose), *by_hand))

    @cached_property
    def menus(self) -> tuple[Row, ...]:
        """What the Menu button opens in turn. Things with little to offer wait for the people."""

        def is_slight(row: Row) -> bool:
            is_thing = not isinstance(self.places[row.piece][0], Person)
            return is_thing and len(row.entries) <= rows.MOST_ROWS

        return self.menu, *sorted(self.on_the_scene, key=is_slight)

    @cached_property
    def _steps(self) -> list[Prompt]:
        """With a camera, typing is a fallback; with none, what only it answers is left out."""
        steps = [prompt for prompt in self.prompts if prompt.role == "step"]
        if self.camera_works:
            return [step for step in steps if not step.by_hand]
        return [step for step in steps if not _only_for_the_camera(step)]

    @cached_property
    def _asking(self) -> Prompt | None:
        return next((step for step in self._steps if step.asks), None)

    @cached_property
    def _by_hand(self) -> list[Prompt]:
        if not self.camera_works:
            return []
        steps = [prompt for prompt in self.prompts if prompt.role == "step" and prompt.by_hand]
        match self._asking:
            case Prompt(asks=(Dice() | Card(),)) as step:
                steps.append(step)
        return steps

    @cached_property
    def _listed(self) -> list[Prompt]:
        """The prompts that are rows, on a piece or in the Menu."""
        placed = {step.key for step in (self._asking, self.onward, *self._by_hand) if step}
        return [
            prompt
            for prompt in self.prompts
            if prompt.role not in ("dial", "alarm")
            and prompt.key not in placed
            and not _only_for_the_camera(prompt)
        ]

    def _step_rows(self) -> list[Row]:
        """A step that is one Choice has a row for each option, and any other is one row."""
        match self.to_fill:
            case Prompt(asks=(Choice() as choice,)) as step if not self.dials:
                return [
                    Row(f"{step.key}={option}", words, step.likely, step, option)
                    for option, words in choice.options
                ]
            case Prompt() as step:
                return [Row(step.key, step.asks[0].label, step.likely, step)]
        return []


def _row(prompt: Prompt) -> Row:
    return Row(prompt.key, prompt.title, prompt.likely, prompt)


def _only_for_the_camera(step: Prompt) -> bool:
    return any(isinstance(ask, AnyDice) for ask in step.asks)
