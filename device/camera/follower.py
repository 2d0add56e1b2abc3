"""Follows the table from sight to sight, and says what it means for the open prompts."""

from collections.abc import Container, Sequence
from types import UnionType

from device.camera.card_follower import CardFollower
from device.camera.dice_follower import DiceFollower
from device.camera.messages import SeenSheet, Sight, Status
from device.camera.verdicts import Query, Remark, Verdict
from engine.core.asks import Card, Dice, Sheet, Value
from engine.core.prompts import Prompt


def sensed(prompts: Sequence[Prompt], kind: type | UnionType) -> list[Prompt]:
    """The steps that the camera can answer, by their one ask."""
    return [
        p for p in prompts if p.role == "step" and len(p.asks) == 1 and isinstance(p.asks[0], kind)
    ]


class Follower:
    def __init__(self) -> None:
        self.status = Status("off")
        self._dice, self._cards = DiceFollower(), CardFollower()
        self._sheet: SeenSheet | None = None
        self._dropping = False

    def note(self, status: Status) -> None:
        self.status = status
        self._dropping &= status.activity not in ("waiting", "off")

    def see(self, sight: Sight) -> None:
        self._dice.see(sight)
        self._cards.see(sight)
        self._sheet = sight.sheet
        if self._dropping:
            self.interrupt()
            self._dropping = False

    def interrupt(self) -> None:
        """The table has gone its own way. What lies there, or is about to, answers nothing."""
        self._dice.spend()
        self._cards.spend()
        self._sheet = None
        self._dropping = self.status.tumbled or self.status.activity in ("moving", "reading")

    def judge(
        self, prompts: Sequence[Prompt], elsewhere: Container[str], step: object
    ) -> Verdict | None:
        """`step` stands for where the game is; it is only compared with that given to `taken`."""
        dice = self._dice.judge(next(iter(sensed(prompts, Dice)), None))
        if dice and not isinstance(dice, Remark):
            return dice
        return (
            self._cards.judge(sensed(prompts, Card), elsewhere, step)
            or self._measured(prompts)
            or dice
        )

    def taken(self, prompt: Prompt, value: Value, step: object) -> None:
        (ask,) = prompt.asks
        if isinstance(ask, Dice) and isinstance(value, tuple):
            self._dice.taken(ask, value)
        elif isinstance(ask, Card):
            self._cards.taken(step)
        else:
            self._sheet = None

    def dismiss(self, prompt: Prompt) -> None:
        if isinstance(prompt.asks[0], Card):
            self._cards.dismiss()
        else:
            self._dice.spend()
            self._sheet = None

    def _measured(self, prompts: Sequence[Prompt]) -> Query | None:
        """Always a question, since only the table knows whose sheet this is."""
        for prompt in sensed(prompts, Sheet):
            (ask,), sheet = prompt.asks, self._sheet
            if not (sheet and isinstance(ask, Sheet)):
                break
            percent = int((sheet.page_percent if ask.whole_page else sheet.blanks_percent) + 0.5)
            hint = (
                "Select accepts."
                if sheet.sure
                else "Too little of its edge is left to be sure. Is this fair?"
            )
            return Query(prompt, percent, prompt.title, hint, {0: sheet.diagram})
        return None
