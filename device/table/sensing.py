"""Carries out the follower's verdicts: as answers, or as questions for the buttons."""

from collections.abc import Callable

from device.buttons.console import Console
from device.buttons.form import Form
from device.buttons.pages import Filling
from device.camera.follower import Follower, sensed
from device.camera.messages import Gesture, Order, Preview, Report, Sight, Status, Wants
from device.camera.verdicts import Query, Reading, Remark, TakeBack
from device.table.games import Games
from device.table.open_game import OpenGame
from engine.core.asks import Card, Dice, Sheet, Value
from engine.core.errors import Stale
from engine.core.match import Answer
from engine.core.prompts import ROOM, Prompt

MOST_IN_A_ROW = 4  # answers from one sight: cards laid early, and then dice


class Sensing:
    def __init__(self, games: Games, console: Console, order: Callable[[Order], None]) -> None:
        self._games, self._console, self.order = games, console, order
        self._follower, self._wants = Follower(), Wants()
        self._query: tuple[Query, Filling] | None = None
        self._last: tuple[Reading, object] | None = None
        self.sight: Sight | None = None
        self.previews: dict[str, Preview] = {}
        self.remark, self._asked = "", False
        self.readings = 0

    @property
    def status(self) -> Status:
        return self._follower.status

    @property
    def doubting(self) -> bool:
        return self._query is not None

    @property
    def last_reading(self) -> Reading | None:
        """Only while it is the game's last step."""
        return self._last[0] if self._last and self._last[1] == self._step else None

    @property
    def gesture(self) -> Gesture | None:
        """What the camera is waiting for someone to do."""
        prompts = self._prompts
        asked = next(
            (prompt.title for prompt in prompts if prompt.role == "step" and prompt.asks), ""
        )
        for prompt in sensed([p for p in prompts if p.title == asked], Dice | Card | Sheet):
            match prompt.asks[0]:
                case Dice() as ask if ask.how != "lying":
                    return Gesture("throw", ask.sides, ask.count, ask.how == "halves")
                case Card() as ask:
                    return Gesture("lay", zone=ask.zone)
                case Sheet():
                    return Gesture("sheet")
        return None

    def hear(self, report: Report) -> None:
        if isinstance(report, Status):
            self._follower.note(report)
        elif isinstance(report, Sight):
            self.sight, self._asked = report, report.how == "asked"
            self._follower.see(report)
        else:
            self.previews[report.kind] = report

    def interrupt(self) -> None:
        self._follower.interrupt()

    def follow(self) -> None:
        """Call it after every sight and every change of the game."""
        if self._query and self._query[1] not in self._console.pages:
            self._follower.dismiss(self._query[0].prompt)
            self._query = None
        for _ in range(MOST_IN_A_ROW):
            game = self._games.front
            elsewhere = game.match.game.cards_elsewhere(game.match.state) if game else set()
            verdict = self._follower.judge(self._prompts, elsewhere, self._step)
            self.remark = verdict.text if isinstance(verdict, Remark) else ""
            self._ask(verdict if isinstance(verdict, Query) else None)
            if game and isinstance(verdict, Reading):
                self._answer(game, verdict)
            elif game and isinstance(verdict, TakeBack):
                self._games.undo(game)
            else:
                break
        if self._asked and not (self._query or self.remark):  # the rest is for no later question
            self._asked = False
            self.interrupt()

    def answer_by_hand(self, game: OpenGame, answer: Answer) -> None:
        """From the buttons or a phone. It may settle a question, or overtake a throw."""
        before = self._step
        self._games.answer(game, answer)
        if self._query and (prompt := self._query[0].prompt).id == answer.prompt:
            self._taken(Reading(prompt, prompt.checked(answer.values)[0]))
            self._ask(None)
        elif answer.role == "step" and self._step != before:
            awaited = sensed(game.match.view(ROOM).prompts, Dice)
            if awaited and awaited[0] not in self._prompts:
                self.interrupt()

    def correct(self) -> None:
        """Takes the last reading back, and opens it for the buttons."""
        reading, game = self.last_reading, self._games.front
        if not (reading and game):
            raise Stale
        self._games.undo(game)
        for prompt in self._prompts:
            if prompt.key == reading.prompt.key:
                words = "Correct the reading", "Select moves on, and Next enters it."
                self._console.pages = [Filling(Form(prompt, [reading.value]), words=words)]

    def direct(self, preview: bool, aiming: bool) -> None:
        """Tells the camera what is worth its time."""
        prompts = self._prompts
        cards = any(isinstance(ask, Card) for prompt in prompts for ask in prompt.asks)
        wants = Wants(cards, bool(sensed(prompts, Sheet)), preview, aiming)
        if wants != self._wants:
            self._wants = wants
            self.order(wants)

    @property
    def _prompts(self) -> tuple[Prompt, ...]:
        return self._games.front.match.view(ROOM).prompts if self._games.front else ()

    @property
    def _step(self) -> object:
        front = self._games.front
        return front and (front.id, front.head, front.advances)

    def _answer(self, game: OpenGame, reading: Reading) -> None:
        try:
            self._games.answer(game, Answer(reading.prompt.id, [reading.value]))
        except Exception:  # as a question it is not lost, and does not fail again by itself
            self._follower.dismiss(reading.prompt)
            words = "This reading was not entered", "Next tries again."
            self._console.open(Filling(Form(reading.prompt, [reading.value]), words=words))
            raise
        self._taken(reading)

    def _taken(self, reading: Reading) -> None:
        self._follower.taken(reading.prompt, reading.value, self._step)
        self._last, self.readings = (reading, self._step), self.readings + 1

    def _ask(self, query: Query | None) -> None:
        if self._query and self._query[0].gist != (query and query.gist):
            self._console.pages = [
                page for page in self._console.pages if page is not self._query[1]
            ]
            self._query = None
        if query and not self._query and not self._console.pages:
            page = Filling(
                _form(query.prompt, query.value), query.doubts, (query.title, query.hint)
            )
            self._query = query, page
            self._console.open(page)


def _form(prompt: Prompt, value: Value) -> Form:
    form, ask = Form(prompt, [value]), prompt.asks[0]
    if isinstance(ask, Dice) and ask.how == "batch" and isinstance(value, tuple):
        del form.wheels[len(value) :]
    return form
