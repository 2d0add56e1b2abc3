"""Carries out what the camera's reports mean: as answers, or as questions for the buttons."""

from dataclasses import replace

from device.table.buttons.console import Console
from device.table.buttons.form import Form
from device.table.buttons.pages import Filling
from device.table.buttons.question import Question
from device.table.games import Games
from device.table.open_game import OpenGame
from device.table.picture import HeldDie, HeldThrow
from device.table.readings import matching, obstacles
from device.table.readings.matching import Observed, sensed
from device.table.readings.messages import Gesture, Order, Preview, Seen, SheetLook, Status
from device.table.readings.verdicts import Query, Reading, Remark, TakeBack
from engine.core.asks import Card, Dice, Sheet
from engine.core.errors import Stale
from engine.core.match import Answer
from engine.core.prompts import Prompt
from vision.tracking.events import Throw

MOST_IN_A_ROW = 4  # answers from one report: cards laid early, and then dice


class Sensing:
    """Joins the pure matching in `readings` to the open game, the buttons and the camera."""

    def __init__(self, games: Games, console: Console) -> None:
        self._games = games
        self._console = console
        self.observed = Observed()
        self.previews: dict[str, Preview] = {}
        self.query: Query | None = None  # the open doubt, even while the Menu hides it
        self.remark = ""
        self.readings = 0  # how many have become answers
        self._orders: list[Order] = []
        self._question: Question | None = None  # the page that shows `query`
        self._correcting: Reading | None = None
        self._last: tuple[Reading, object] | None = None  # and the step that it made

    @property
    def status(self) -> Status:
        """How the camera last said that it was."""
        return self.observed.status

    @property
    def surveyed(self) -> bool:
        """Whether the camera has said what lies on the table."""
        return self.observed.surveyed

    @property
    def last_throw(self) -> Throw | None:
        """The latest throw, whatever became of it."""
        return self.observed.last_throw

    @property
    def doubting(self) -> bool:
        """Whether a reading is waiting to be checked."""
        return self.query is not None

    @property
    def held(self) -> HeldThrow | None:
        """What is left on the table of the latest throw that no prompt was waiting for."""
        throw = self.observed.dice.unclaimed
        dice = self.observed.dice.lying(die.id for die in throw.dice) if throw else []
        return HeldThrow(tuple(HeldDie(d.kind, d.value, d.sure) for d in dice)) if dice else None

    @property
    def cards_wanted(self) -> bool:
        """Whether any open prompt asks for a card."""
        return any(isinstance(ask, Card) for prompt in self._prompts for ask in prompt.asks)

    @property
    def sheet_wanted(self) -> bool:
        """Whether the game is waiting for a sheet to be measured."""
        return bool(sensed(self._prompts, Sheet))

    @property
    def problem(self) -> str:
        """What is wrong with the camera or its view, unless the remark says so already."""
        blocked = self.observed.blocked
        words = obstacles.in_words(blocked) if blocked and not self.sheet_wanted else ""
        return self.status.problem or (words if words != self.remark else "")

    @property
    def last_reading(self) -> Reading | None:
        """The last reading taken, while it is still the game's last step."""
        return self._last[0] if self._last and self._last[1] == self._step else None

    @property
    def gesture(self) -> Gesture | None:
        """What the camera is waiting for someone to do.

        A card or a sheet counts only when it is the first thing asked, and not one laid early.
        """
        asking = [prompt for prompt in self._prompts if prompt.role == "step" and prompt.asks]
        for prompt in sensed(asking[:1], Card | Sheet) + sensed(asking, Dice):
            match prompt.asks[0]:
                case Dice() as ask if ask.how != "lying":
                    return Gesture("throw", ask.sides, ask.count, ask.how == "halves")
                case Card() as ask:
                    return Gesture("lay", zone=ask.zone)
                case Sheet():
                    return Gesture("sheet")
        return None

    def hear(self, report: Status | Seen | SheetLook | Preview) -> None:
        """Take in a report from the camera. `enter_readings` acts on it."""
        if isinstance(report, Preview):
            self.previews[report.kind] = report
        else:
            self.observed = matching.heard(self.observed, report, self._prompts)

    def interrupt(self) -> None:
        """Let nothing that lies on the table now, or is still tumbling, answer a prompt."""
        self.observed = matching.interrupted(self.observed, self._prompts)

    def enter_readings(self) -> None:
        """Answer or ask whatever the table now calls for. Call it after every change."""
        if self.query and self._question and self._question.declined:
            self.observed = matching.declined(self.observed, self.query.guess)
        for _ in range(MOST_IN_A_ROW):
            game = self._games.front
            prompts = self._prompts
            elsewhere = game.match.game.cards_elsewhere(game.match.state) if game else set()
            self.observed = matching.awaiting(self.observed, prompts)
            verdict = matching.judge(self.observed, prompts, elsewhere, self._step)
            self.remark = verdict.text if isinstance(verdict, Remark) else ""
            self._ask(verdict if isinstance(verdict, Query) else None)
            if game and isinstance(verdict, Reading):
                self._answer(game, verdict)
            elif game and isinstance(verdict, TakeBack):
                self.observed = matching.taken_back(self.observed, verdict)
                self._games.undo(game)
            else:
                break
        if verdict is None:
            self.observed = matching.at_rest(self.observed, self._prompts)

    def answer_by_hand(self, game: OpenGame, answer: Answer) -> None:
        """Answer from the buttons or a phone. It may settle a question, or overtake a throw."""
        before = self._step
        awaited = sensed(self._prompts, Dice)
        self._games.answer(game, answer)
        if self._step == before:
            return
        offered = self.query.guess if self.query else self._correcting
        self._correcting = None
        if offered and offered.prompt.id == answer.prompt:
            self._taken(replace(offered, value=offered.prompt.checked(answer.values)[0]))
            self._ask(None)
        elif answer.role == "step" and awaited and awaited[0] not in self._prompts:
            self.interrupt()

    def correct(self) -> None:
        """Take the last reading back, and open it for the buttons."""
        reading = self.last_reading
        game = self._games.front
        if not (reading and game):
            raise Stale
        self._games.undo(game)
        for prompt in self._prompts:
            if prompt.key == reading.prompt.key:
                self._correcting = replace(reading, prompt=prompt)
                words = "Correct the reading", "Select moves on, and Next enters it."
                self._console.pages = [Filling(Form(prompt, [reading.value]), words=words)]

    def order(self, order: Order) -> None:
        """Give the camera an order, with the next view."""
        self._orders.append(order)

    def take_orders(self) -> tuple[Order, ...]:
        """Return the orders that have been given since the last call."""
        orders = tuple(self._orders)
        self._orders.clear()
        return orders

    @property
    def _prompts(self) -> tuple[Prompt, ...]:
        return self._games.front.prompts if self._games.front else ()

    @property
    def _step(self) -> object:
        front = self._games.front
        return front and (front.id, front.head, front.advances)

    def _answer(self, game: OpenGame, reading: Reading) -> None:
        try:
            self._games.answer(game, Answer(reading.prompt.id, [reading.value]))
        except Exception:
            # If saving fails, show the reading as a form, so that the player can retry it.
            self.observed = matching.declined(self.observed, reading)
            self._correcting = reading
            words = "This reading was not entered", "Next tries again."
            self._console.open(Filling(Form(reading.prompt, [reading.value]), words=words))
            raise
        self._taken(reading)

    def _taken(self, reading: Reading) -> None:
        self.observed = matching.taken(self.observed, reading, self._step)
        self._last = reading, self._step
        self.readings += 1

    def _ask(self, query: Query | None) -> None:
        """Keep the buttons' question in step with the doubt. It waits for other pages to close."""
        pages = self._console.pages
        if query != self.query and self._question in pages:
            pages.remove(self._question)
        if self._question not in pages:
            self._question = None
        self.query = query
        if query and not pages:
            doubts = {doubt.position: doubt.picture for doubt in query.doubts}
            self._question = Question(_form(query.guess), doubts, (query.title, query.hint))
            self._console.open(self._question)


def _form(guess: Reading) -> Form:
    form = Form(guess.prompt, [guess.value])
    (ask,) = guess.prompt.asks
    if isinstance(ask, Dice) and ask.how == "batch" and isinstance(guess.value, tuple):
        del form.wheels[len(guess.value) :]
    return form
