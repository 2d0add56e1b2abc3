"""Decides when dice on the table are a roll."""

import math
from collections import Counter
from dataclasses import replace

from device.camera.messages import SeenDie, Sight
from device.camera.verdicts import Query, Reading, Remark, Verdict
from engine.core.asks import Dice
from engine.core.prompts import Prompt

STILL, NUDGED = 0.2, 2.5  # in die sizes
CHECK = "Select accepts. Minus and Plus correct it."


class DiceFollower:
    def __init__(self) -> None:
        self._seen: tuple[SeenDie, ...] = ()
        self._spent: tuple[SeenDie, ...] = ()  # these have been a roll, or were never one
        self._spare: tuple[SeenDie, ...] = ()  # these lay aside while the last roll was made
        self._agreed: list[tuple[SeenDie, int]] = []  # as read, and the value the table gave it
        self._offered: list[SeenDie] = []
        self._thrown = self._shown = False

    def see(self, sight: Sight) -> None:
        self._seen, self._shown = sight.dice, sight.how in ("shown", "asked")
        self._agreed = [
            pair for pair in self._agreed if any(_same(pair[0], die) for die in sight.dice)
        ]
        self._thrown |= sight.how == "tumbled" or self._shown
        if self._shown:
            self._spent = self._spare = ()
        elif sight.how == "first":
            self.spend()

    def spend(self) -> None:
        self._spent, self._thrown, self._shown = self._seen, False, False

    def taken(self, ask: Dice, faces: tuple[int, ...]) -> None:
        """The last verdict has become an answer, perhaps after corrections."""
        self._agreed += zip(self._offered, faces, strict=False)
        if ask.how != "lying":
            self._spare = tuple(die for die in self._seen if die not in self._offered)
        self.spend()

    def judge(self, prompt: Prompt | None) -> Verdict | None:
        ask = prompt.asks[0] if prompt else None
        if prompt is None or not isinstance(ask, Dice):
            if not self._shown:  # a photo waits for its question; fidgeting is forgotten
                self.spend()
            return None
        dice = [die for die in self._seen if die.sides == ask.sides]
        fresh = [die for die in dice if not any(_same(die, old) for old in self._spent)]
        gone = [old for old in self._spent if not any(_same(die, old) for die in dice)]
        if ask.how == "lying":
            return self._lying(prompt, ask, dice) if fresh or gone else None
        if not fresh and self._shown:
            return Remark(f"No d{ask.sides} seen")
        if not fresh or (
            not self._thrown and (len(fresh) != ask.count or _rearranged(fresh, gone))
        ):
            self.spend()
            return None
        if not self._thrown:
            return self._asking(
                prompt, ask, fresh, "Do these count as the throw?", "Select if so, or throw."
            )
        if len(dice) == ask.count and len(gone) > len(dice) - len(fresh):
            fresh = dice  # in a large throw, one may land just as an old one lay
        return self._roll(prompt, ask, _without_knocked(fresh, gone, ask.count))

    def _roll(self, prompt: Prompt, ask: Dice, dice: list[SeenDie]) -> Verdict:
        tally = f"{len(dice)} of {ask.count} seen"
        if len(dice) > ask.count:
            return Remark(f"{tally}: take the others out")
        if len(dice) < ask.count and ask.how == "batch":
            return self._asking(
                prompt, ask, dice, tally, "Throw the rest, or Select to bank these and reuse them."
            )
        if len(dice) < ask.count:
            query = self._asking(prompt, ask, dice, tally, "Throw the rest, or enter them.")
            return replace(query, doubts=query.doubts | dict.fromkeys(range(len(dice), ask.count)))
        if ask.how == "halves" and sum(die.on_left for die in dice) * 2 != ask.count:
            query = self._asking(
                prompt, ask, dice, "Whose dice are whose?", "The left thrower’s come first."
            )
            return replace(query, doubts=dict.fromkeys(range(ask.count)) | query.doubts)
        return self._read(prompt, ask, dice)

    def _lying(self, prompt: Prompt, ask: Dice, dice: list[SeenDie]) -> Verdict | None:
        if len(dice) > ask.count:
            dice = [die for die in dice if not any(_same(die, spare) for spare in self._spare)]
        if len(dice) != ask.count:
            return Remark(f"{len(dice)} of {ask.count} seen") if dice else None
        verdict = self._read(prompt, ask, dice)
        if isinstance(verdict, Reading) and verdict.value == tuple(sorted(ask.value or ())):
            self.spend()
            return None
        return verdict

    def _read(self, prompt: Prompt, ask: Dice, dice: list[SeenDie]) -> Reading | Query:
        query = self._asking(prompt, ask, dice, "Is this die right?", CHECK)
        return query if query.doubts else Reading(prompt, query.value)

    def _asking(
        self, prompt: Prompt, ask: Dice, dice: list[SeenDie], title: str, hint: str
    ) -> Query:
        self._offered = sorted(
            dice, key=lambda d: d.x if ask.how == "halves" else self._as_agreed(d).value
        )
        known = [self._as_agreed(die) for die in self._offered]
        doubts = {index: die.picture for index, die in enumerate(known) if not die.sure}
        return Query(prompt, tuple(die.value for die in known), title, hint, doubts)

    def _as_agreed(self, die: SeenDie) -> SeenDie:
        values = (value for raw, value in reversed(self._agreed) if _same(raw, die))
        value = next(values, None)
        return die if value is None else replace(die, value=value, sure=True)


def _apart(a: SeenDie, b: SeenDie) -> float:
    return math.dist((a.x, a.y), (b.x, b.y)) / a.size


def _same(a: SeenDie, b: SeenDie) -> bool:
    """A doubtful die may read differently each time without having been touched."""
    return _apart(a, b) < STILL and (a.value == b.value or not (a.sure or b.sure))


def _rearranged(fresh: list[SeenDie], gone: list[SeenDie]) -> bool:
    """Whether these are old dice, slid with the same faces up, or tipped where they lay."""
    slid = not Counter(die.value for die in fresh) - Counter(die.value for die in gone)
    return slid or all(any(_apart(die, old) < NUDGED for old in gone) for die in fresh)


def _without_knocked(fresh: list[SeenDie], gone: list[SeenDie], count: int) -> list[SeenDie]:
    """A throw may knock a spare die aside. It is left out only if that explains the count."""
    knocked = [
        d for d in fresh if any(d.value == old.value and _apart(d, old) < NUDGED for old in gone)
    ]
    return (
        [die for die in fresh if die not in knocked]
        if len(fresh) - len(knocked) == count
        else fresh
    )
