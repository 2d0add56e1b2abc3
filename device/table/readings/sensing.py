"""All that the readings remember. Each change returns a new value, and what it wants done."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from msgspec import structs

from device.table.intents import (
    Answering,
    Change,
    Counting,
    Intent,
    OpeningForAThrow,
    Rewinding,
    Saying,
    Throwing,
)
from device.table.readings import awaited, matching, obstacles, rolls
from device.table.readings.asked import Asked
from device.table.readings.awaited import sensed
from device.table.readings.dice import Held, as_asked
from device.table.readings.matching import Observed
from device.table.readings.messages import (
    Gesture,
    Notice,
    Order,
    PaperMoved,
    Preview,
    Report,
    Seen,
    SeenDrawing,
    Status,
    Wants,
)
from device.table.readings.verdicts import Query, Reading, Remark, TakeBack
from engine.core.asks import AnyDice, Card, Choice, Dice, Sheet
from engine.core.match import Answer
from engine.core.prompts import Offer, Prompt
from vision.tracking.events import Die, Throw

HELD_SECONDS = 180  # after this, a throw that no roll has been given is taken to be idle
NO_DRAWING = "No drawing was found. Lay the paper flat in the middle, with all four edges in view."
ONLY_BY_PHONE = "That paper may hold a secret, so it is not shown. Send a photo from a phone."
CHECK_EACH = "Select goes from die to die, and Next teaches them. Set an emblem to its number."


class Turn(NamedTuple):
    """The readings' next state, to keep once these changes have been made."""

    sensing: "Sensing"
    changes: tuple[Change, ...] = ()
    failing: "Sensing | None" = None  # to keep instead, if they are refused
    orders: tuple[Order, ...] = ()  # for the camera


Command: TypeAlias = Offer[Intent | Turn | None]  # one of the table's own


@dataclass(frozen=True)
class Taken:
    """A reading that became an answer."""

    reading: Reading
    dice: tuple[Die, ...]
    throwers: Choice | None  # whose throw it is, and whose it could be, if the game allows
    position: object = None  # to which it brought the game; None until that is known

    def thrown_by(self, person: str) -> "Taken":
        """Return it as this person's throw."""
        return replace(
            self, throwers=self.throwers and structs.replace(self.throwers, value=person)
        )


@dataclass(frozen=True)
class Teaching:
    """Someone is teaching Vigil a set of dice, whose `owner` may be nobody."""

    owner: str
    throws: int = 0


@dataclass(frozen=True)
class Sensing:
    """What the camera has seen, set against what is `asked`."""

    asked: Asked = field(default_factory=Asked)
    observed: Observed = field(default_factory=Observed)
    doubt: Query | None = None  # the camera's own question
    checking: Query | None = None  # a reading that someone has opened, to correct or retry
    remark: str = ""
    last: Taken | None = None
    readings: int = 0  # how many have become answers
    thrown_at: float = 0.0
    paused: bool = False
    teaching: Teaching | None = None
    paper_lies: bool = False  # a drawing covers the tray, which is no fault
    paper_laid: Asked | None = None  # when, until someone has said what to do with it
    drawing: SeenDrawing | None = None  # up for a yes
    previews: Mapping[str, Preview] = field(default_factory=dict)

    @property
    def status(self) -> Status:
        """How the camera last said that it was."""
        return self.observed.status

    @property
    def works(self) -> bool:
        """Whether there is a camera, and it is reading."""
        return self.status.activity != "off" and not self.ignores

    @property
    def ignores(self) -> bool:
        """Whether what happens on the mat is no part of play just now."""
        return self.paused or self.asked.now.held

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
        return self.doubt is not None

    @property
    def held(self) -> Held | None:
        """The latest throw that no roll was waiting for, while it is recent."""
        recent = self.asked.uptime - self.thrown_at < HELD_SECONDS
        return self.observed.dice.held if recent else None

    @property
    def held_answer(self) -> Reading | Query | None:
        """The held throw as an answer, if it fits a roll that is open or lies ahead."""
        if self.held is None or self.doubting or self.teaching:
            return None
        return rolls.held_as_answer(self.held, self.asked.every_prompt)

    @property
    def wants(self) -> Wants:
        """What is worth the camera's time: cards, if one could be an answer or has a meaning."""
        game, prompts = self.asked.game, self.asked.every_prompt
        cards = any(isinstance(ask, Card) for prompt in prompts for ask in prompt.asks)
        cards = cards or bool(game and game.match.game.card_meaning)
        return Wants(cards, sheet=bool(sensed(prompts, Sheet)), paused=self.ignores)

    @property
    def problem(self) -> str:
        """What is wrong with the camera or its view, unless the remark says so already."""
        blocked = self.observed.blocked
        is_wrong = blocked and not (self.paper_lies or self.wants.sheet)
        words = obstacles.in_words(blocked) if blocked and is_wrong else ""
        return self.status.problem or (words if words != self.remark else "")

    @property
    def last_reading(self) -> Reading | None:
        """The last reading taken, while it is still the game's last step."""
        stands = self.last and self.last.position == self.asked.position
        return self.last.reading if self.last and stands else None

    @property
    def gesture(self) -> Gesture | None:
        """What the camera is waiting for someone to do."""
        return awaited.gesture(self._prompts)

    def dice_of(self, reading: Reading) -> list[Die | None]:
        """Return the die behind each face as the camera saw it, even if it has been picked up."""
        table = self.observed.dice
        earlier = (*(self.last.dice if self.last else ()), *(table.held.dice if table.held else ()))
        known = (one.seen for one in table.known.values())
        ask = reading.prompt.asks[0]
        seen = {die.id: as_asked(die, ask) for die in (*earlier, *known)}
        is_dice = isinstance(ask, Dice | AnyDice)
        return [None if id_ is None else seen.get(id_) for id_ in reading.ids if is_dice]

    def at(self, asked: Asked) -> "Sensing":
        """Take up the game as it now is."""
        last = self.last
        if last and last.position is None:
            last = replace(last, position=asked.position)
        return replace(self, asked=replace(asked, teaching=bool(self.teaching)), last=last)

    def heard(self, report: Report) -> Turn:
        """Take in a report from the camera. `judged` acts on it."""
        match report:
            case Preview():
                return Turn(replace(self, previews={**self.previews, report.kind: report}))
            case Notice(text):
                return Turn(self, (Saying(text),))
            case PaperMoved(lies):
                return Turn(replace(self, paper_lies=lies, paper_laid=self.asked if lies else None))
            case SeenDrawing(png=b""):
                return Turn(self, (Saying(NO_DRAWING),))
            case SeenDrawing(blanked=False) if self.asked.has_secrets_on_paper:
                return Turn(self, (Saying(ONLY_BY_PHONE),))
            case SeenDrawing():
                return Turn(replace(self, drawing=report))
            case Seen(cause="watching") if self.ignores:
                return Turn(self)
        before = self.observed
        after = matching.heard(before, report, self._prompts)
        is_new = after.last_throw is not before.last_throw or after.dice.held != before.dice.held
        thrown_at = self.asked.uptime if is_new else self.thrown_at
        events = report.events if isinstance(report, Seen) else ()
        throws = tuple(Counting(event) for event in events if isinstance(event, Throw))
        checking = None if throws else self.checking  # they have thrown again instead
        return Turn(replace(self, observed=after, thrown_at=thrown_at, checking=checking), throws)

    def judged(self) -> Turn:
        """Answer or ask whatever the table calls for. Call it again while it wants changes."""
        game, prompts, position = self.asked.game, self._prompts, self.asked.position
        if game is None and self.held and not self.teaching:
            if self.asked.trying:
                return Turn(self.dropping_held())
            return Turn(self, (OpeningForAThrow(),))
        sensing = self if self.held or not self.observed.dice.held else self.dropping_held()
        observed = matching.awaiting(sensing.observed, prompts, position)
        elsewhere = game.match.game.cards_elsewhere(game.match.state) if game else set()
        verdict = matching.judge(observed, prompts, elsewhere, self.last_reading)
        if self.teaching and isinstance(verdict, Reading | Query):
            guess = verdict.guess if isinstance(verdict, Query) else verdict
            verdict = Query(guess, "Are these right?", CHECK_EACH)
        sensing = replace(
            sensing,
            observed=observed if verdict else matching.at_rest(observed, prompts),
            doubt=verdict if isinstance(verdict, Query) else None,
            remark=verdict.text if isinstance(verdict, Remark) else "",
        )
        if isinstance(verdict, Reading):
            return sensing.entering(verdict)
        if game and isinstance(verdict, TakeBack):
            undo = Rewinding(game.id, quietly=True)
            freed = replace(observed, cards=observed.cards.taken_back(verdict.card_id))
            return Turn(replace(sensing, observed=freed), (undo,))
        return Turn(sensing)

    def entering(self, reading: Reading) -> Turn:
        """Give a reading to the game. If that fails it is put on the buttons, to be tried again."""
        assert self.asked.game
        game = self.asked.game.id
        retry = Query(reading, "This reading was not entered", "Next tries again.")
        failing = replace(self.declining(reading), checking=retry)
        owner = self._owner_of(reading)
        steps = sensed(self.asked.every_prompt, type(reading.prompt.asks[0]))
        theirs = [step for step in steps if step.to == owner and isinstance(step.asks[0], AnyDice)]
        reading = replace(reading, prompt=theirs[0]) if theirs else reading
        taken = self._taken(reading)
        assert taken.last
        people = taken.last.throwers
        if owner and people and owner in people.allowed:
            taken = replace(taken, last=taken.last.thrown_by(owner))
            if not theirs and owner != people.value:
                return Turn(taken, (Throwing(game, owner, reading.value),), failing)
        return Turn(taken, (Answering(game, Answer(reading.prompt.id, [reading.value])),), failing)

    def declining(self, reading: Reading) -> "Sensing":
        """Turn a reading down, so that it is not offered again."""
        observed = matching.dealt_with(self.observed, reading, is_taken=False)
        return replace(self, observed=observed, doubt=None, checking=None)

    def dropping_held(self) -> "Sensing":
        """Forget the held throw."""
        dice = replace(self.observed.dice, held=None)
        return replace(self, observed=replace(self.observed, dice=dice))

    def ordering(self, order: Order) -> Turn:
        """Give the camera an order, with the next view."""
        return Turn(replace(self, paper_laid=None), orders=(order,))

    def overtaken(self, asked: Asked, answer: Answer | None) -> "Sensing":
        """Hear that people have moved play on, by this answer or else by an undo or a new game."""
        if asked.position == self.asked.position:  # as after each of forty secret ballots
            return self
        query = self.doubt or self.checking
        if answer and query and query.guess.prompt.id == answer.prompt:
            value = query.guess.prompt.checked(answer.values)[0]
            return self._taken(replace(query.guess, value=value)).at(asked)
        sensing = replace(self.at(asked), checking=None)
        if answer is None:
            return sensing.interrupted()
        open_rolls = sensed(self.asked.game.prompts if self.asked.game else (), Dice)
        if answer.role == "step" and open_rolls and open_rolls[0] not in sensing._prompts:
            return sensing.dropping_held().interrupted()  # the roll that it might have been is gone
        return sensing

    def interrupted(self) -> "Sensing":
        """Let nothing that lies on the table now, or is still tumbling, answer a prompt unasked."""
        return replace(self, observed=matching.interrupted(self.observed, self._prompts))

    @property
    def _prompts(self) -> tuple[Prompt, ...]:
        """What the camera may answer unasked. A roll that has begun in time may end late."""
        dice = self.observed.dice
        begun = dice.thrown and not dice.handful.shown
        return self.asked.every_prompt if begun else self.asked.in_time

    def _owner_of(self, reading: Reading) -> str | None:
        """Return the seat whose own dice these are. A correction leaves the thrower alone."""
        throw = self.last_throw
        is_correction = self.last and self.last.reading.ids == reading.ids
        if throw and not is_correction and set(throw.dice) & set(self.dice_of(reading)):
            return self.asked.seat_of(throw.owner)
        return None

    def _taken(self, reading: Reading) -> "Sensing":
        throwers = awaited.throwers(reading.prompt, self.asked.every_prompt)
        return replace(
            self,
            observed=matching.dealt_with(self.observed, reading, is_taken=True),
            last=Taken(reading, tuple(filter(None, self.dice_of(reading))), throwers),
            readings=self.readings + 1,
            doubt=None,
            checking=None,
        )
