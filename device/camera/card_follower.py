"""Decides when a card on the table is an answer."""

import math
from collections import deque
from collections.abc import Container

from device.camera.dice_follower import CHECK
from device.camera.messages import SeenCard, Sight
from device.camera.verdicts import Query, Reading, TakeBack, Verdict
from engine.core.asks import Card
from engine.core.prompts import Prompt

STILL_MM, PILE_MM = 3, 75


class CardFollower:
    def __init__(self) -> None:
        self._seen: tuple[SeenCard, ...] = ()
        self._spent: list[SeenCard] = []  # inert while in view, or under another card
        # A spent card that comes back in the very same place was only hidden, or missed.
        self._vanished = deque[SeenCard](maxlen=8)
        self._early: dict[str, set[str]] = {}  # by prompt: what lay waiting when it opened
        self._offered: SeenCard | None = None
        self._last: tuple[SeenCard, object] | None = None  # the latest answer, and its step
        self._shown = False

    def see(self, sight: Sight) -> None:
        self._seen, self._shown = sight.cards, sight.how in ("shown", "asked")
        kept = [
            card
            for card in sight.cards
            if any(old.card == card.card and _apart(old, card) < STILL_MM for old in self._vanished)
        ]
        for old in self._spent:
            now = next((card for card in sight.cards if _same(old, card)), None)
            if now or any(_apart(old, card) < PILE_MM for card in sight.cards):
                kept.append(now or old)
            else:
                self._vanished.append(old)
        self._spent = [] if self._shown else list(dict.fromkeys(kept))
        if sight.how == "first":
            self.spend()

    def spend(self) -> None:
        self._spent += self._waiting()
        self._last = None

    def dismiss(self) -> None:
        self._spent += [self._offered] if self._offered else []

    def taken(self, step: object) -> None:
        self.dismiss()
        self._last = (self._offered, step) if self._offered else None

    def judge(
        self, prompts: list[Prompt], elsewhere: Container[str], step: object
    ) -> Verdict | None:
        if self._last and self._last[1] == step and (moved := self._moved_on(self._last[0])):
            self._spent.remove(moved)
            self._last = None
            return TakeBack()
        waiting = sorted(self._waiting(), key=lambda card: card.covered)
        self._early = {
            p.id: self._early.get(p.id, {card.card for card in waiting}) for p in prompts
        }
        for prompt in prompts:
            (ask,) = prompt.asks
            assert isinstance(ask, Card)
            for card in waiting:
                if card.zone in (ask.zone, None):
                    return self._verdict(prompt, ask, card, card.card in elsewhere)
        if not self._shown:  # with no mat to say what it is for, a card cannot wait for its moment
            self._spent += [card for card in waiting if card.zone is None]
        return None

    def _verdict(self, prompt: Prompt, ask: Card, card: SeenCard, known_elsewhere: bool) -> Verdict:
        self._offered = card
        pictured: dict[int, bytes | None] = dict.fromkeys((0, 1), card.picture)
        # One wording for both, or it would give a face-down card away.
        if known_elsewhere or not card.sure:
            return Query(prompt, card.card, "Is this card right?", CHECK, pictured)
        if not ask.early and card.card in self._early[prompt.id]:
            return Query(
                prompt,
                card.card,
                "Use the card that already lies there?",
                "Select when it is time.",
            )
        return Reading(prompt, card.card)

    def _waiting(self) -> list[SeenCard]:
        return [card for card in self._seen if not any(_same(old, card) for old in self._spent)]

    def _moved_on(self, was: SeenCard) -> SeenCard | None:
        for card in self._seen:
            if card.card == was.card and card.zone and was.zone and card.zone != was.zone:
                self._spent += [card] if card not in self._spent else []
                return card
        return None


def _apart(a: SeenCard, b: SeenCard) -> float:
    return math.dist((a.x, a.y), (b.x, b.y))


def _same(a: SeenCard, b: SeenCard) -> bool:
    return a.card == b.card or (not (a.sure or b.sure) and _apart(a, b) < STILL_MM)
