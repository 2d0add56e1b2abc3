"""All that the table remembers of the camera, and the pure functions that move it on.

Give each report to `heard`. After every report, and every change of the game, call `awaiting`
and then `judge`. Tell `taken`, `declined` or `taken_back` what became of the verdict.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from types import UnionType

from device.table.readings import cards, dice, obstacles, pips, rolls
from device.table.readings.cards import CardsOnTable
from device.table.readings.dice import DiceOnTable
from device.table.readings.messages import Seen, SeenSheet, SheetLook, Status
from device.table.readings.verdicts import Doubt, Query, Reading, Remark, TakeBack, Verdict
from engine.core.asks import Card, Dice, Sheet
from engine.core.prompts import Prompt
from vision.tracking.events import Blocked, Cleared, Surveyed, Throw


@dataclass(frozen=True)
class Observed:
    """The table as the camera has reported it, and what the game has made of that so far."""

    status: Status = field(default_factory=lambda: Status("off"))
    surveyed: bool = False  # whether the camera has said what lies on the table
    blocked: Blocked | None = None
    last_throw: Throw | None = None
    dice: DiceOnTable = field(default_factory=DiceOnTable)
    cards: CardsOnTable = field(default_factory=CardsOnTable)
    sheet: SeenSheet | None = None
    looked: bool = False  # someone has asked for a look, which is for the open prompts alone


def sensed(prompts: Sequence[Prompt], kind: type | UnionType) -> list[Prompt]:
    """Return the steps that the camera can answer with that kind of ask."""
    return [
        prompt
        for prompt in prompts
        if prompt.role == "step" and len(prompt.asks) == 1 and isinstance(prompt.asks[0], kind)
    ]


def heard(
    table: Observed, report: Status | Seen | SheetLook, prompts: Sequence[Prompt]
) -> Observed:
    """Return the table after a report that came while these prompts were open."""
    if isinstance(report, SheetLook):
        return replace(table, sheet=report.sheet)
    if isinstance(report, Seen):
        return _after_events(table, report, _dice_ask(prompts))
    if report.activity == "off":  # the next camera will number things afresh
        return Observed(report)
    if report.activity == "tumbling" and table.status.activity != "tumbling":
        table = replace(table, dice=replace(table.dice, overtaken=False))
    return replace(table, status=report)


def awaiting(table: Observed, prompts: Sequence[Prompt]) -> Observed:
    """Return the table now that these prompts are open. Only a photo waits for its question."""
    table = replace(table, cards=cards.awaiting(table.cards, sensed(prompts, Card)))
    if _dice_ask(prompts) is None and not table.dice.handful.shown:
        table = replace(table, dice=dice.let_be(table.dice, None))
    return table


def judge(
    table: Observed, prompts: Sequence[Prompt], elsewhere: Container[str], step: object
) -> Verdict | None:
    """Return the most pressing thing that the table means for these prompts.

    `elsewhere` holds the cards that the game knows to be somewhere else. `step` stands for where
    the game is, and is only compared with the one given to `taken`.
    """
    of_dice = _judge_dice(table.dice, prompts)
    if isinstance(of_dice, Reading | Query):
        return of_dice
    return (
        cards.judge(table.cards, sensed(prompts, Card), elsewhere, step)
        or _judge_sheet(table.sheet, prompts)
        or _judge_obstacle(table.blocked, prompts)
        or of_dice
    )


def at_rest(table: Observed, prompts: Sequence[Prompt]) -> Observed:
    """Return the table once `judge` has found nothing to take, ask or remark on."""
    if table.looked:
        return interrupted(table, prompts)
    ask = _dice_ask(prompts)
    if ask and ask.how == "lying":
        return replace(table, dice=dice.let_be(table.dice, ask))
    return table


def taken(table: Observed, reading: Reading, step: object) -> Observed:
    """Return the table once a reading, perhaps corrected, has brought the game to `step`."""
    (ask,) = reading.prompt.asks
    if isinstance(ask, Dice):
        return replace(table, dice=dice.taken(table.dice, reading, ask))
    if isinstance(ask, Card):
        return replace(table, cards=cards.taken(table.cards, reading, step))
    return replace(table, sheet=None)


def declined(table: Observed, reading: Reading) -> Observed:
    """Return the table once a reading has been turned down, so that it is not offered again."""
    (ask,) = reading.prompt.asks
    if isinstance(ask, Dice):
        return replace(table, dice=dice.let_be(table.dice, ask))
    if isinstance(ask, Card):
        return replace(table, cards=cards.spend(table.cards, *reading.ids))
    return replace(table, sheet=None)


def taken_back(table: Observed, verdict: TakeBack) -> Observed:
    """Return the table once the last card's answer has been undone."""
    return replace(table, cards=cards.taken_back(table.cards, verdict.card_id))


def interrupted(table: Observed, prompts: Sequence[Prompt]) -> Observed:
    """The game has gone its own way. What lies there, or is still tumbling, answers nothing."""
    resting = dice.let_be(table.dice, _dice_ask(prompts))
    return replace(
        table,
        dice=replace(resting, overtaken=table.status.activity == "tumbling"),
        cards=cards.let_be(table.cards),
        sheet=None,
        looked=False,
    )


def _after_events(table: Observed, seen: Seen, ask: Dice | None) -> Observed:
    if seen.cause == "photo":
        table = Observed(table.status)
    for event in seen.events:
        table = replace(
            table,
            dice=dice.after_event(table.dice, event, ask),
            cards=cards.after_event(table.cards, event),
        )
        match event:
            case Surveyed():
                table = replace(table, surveyed=True)
            case Throw():
                table = replace(table, last_throw=event)
            case Blocked():
                table = replace(table, blocked=event)
            case Cleared():
                table = replace(table, blocked=None)
    if seen.cause == "watching":
        return replace(table, looked=False)
    return replace(
        table,
        dice=dice.shown(table.dice),
        cards=cards.shown(table.cards),
        looked=seen.cause == "asked",
    )


def _dice_ask(prompts: Sequence[Prompt]) -> Dice | None:
    asks = (prompt.asks[0] for prompt in sensed(prompts, Dice))
    return next((ask for ask in asks if isinstance(ask, Dice)), None)


def _judge_dice(table: DiceOnTable, prompts: Sequence[Prompt]) -> Verdict | None:
    ask = _dice_ask(prompts)
    if ask is None:
        return None
    prompt = sensed(prompts, Dice)[0]
    if ask.how == "lying":
        return pips.judge(table, prompt, ask)
    return rolls.judge(table, prompt, ask)


def _judge_sheet(sheet: SeenSheet | None, prompts: Sequence[Prompt]) -> Query | None:
    """Always a question, since only the table knows whose sheet this is."""
    for prompt in sensed(prompts, Sheet):
        (ask,) = prompt.asks
        if sheet and isinstance(ask, Sheet):
            percent = sheet.page_percent if ask.whole_page else sheet.blanks_percent
            hint = "Too little of its edge is left to be sure. Is this fair?"
            if sheet.sure:
                hint = "Select accepts."
            reading = Reading(prompt, int(percent + 0.5))
            return Query(reading, prompt.title, hint, (Doubt(0, sheet.diagram),))
    return None


def _judge_obstacle(blocked: Blocked | None, prompts: Sequence[Prompt]) -> Remark | None:
    asks = [prompt.asks[0] for prompt in sensed(prompts, Dice | Card)]
    if blocked and obstacles.holds_up(blocked, asks):
        return Remark(obstacles.in_words(blocked))
    return None
