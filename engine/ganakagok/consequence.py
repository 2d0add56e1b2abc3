"""The second half of a turn: who narrates, what that changes, and passing the spotlight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice
from engine.core.events import struck
from engine.core.moment import Moment
from engine.core.prompts import GM, ROOM, Folder, Offer, action, step
from engine.ganakagok import (
    budget,
    events,
    face_down,
    ids,
    medicine,
    rounds,
    situations,
    standing,
    teaching,
    turn_story,
)
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import SPIRITS, Budget, Saga, Settled, Tabled, Turn


def laid(saga: Saga, turn: Turn, card: str) -> Saga:
    """Freeze the dice: their 1s and 6s become Medicine, and the card goes to its narrator."""
    face_down.require_free(saga, card)
    sort = standing.sort(saga, turn)
    saga = medicine.gained(saga, turn.who, sort.good, sort.bad)
    turn = replace(turn, consequence=card)
    return awarded(saga, turn, card).with_events(turn_story.told(saga, turn)["end"])


def awarded(saga: Saga, turn: Turn, card: str) -> Saga:
    """Give the card's strength to whoever has won it. What was spent already stays spent."""
    if settled := turn.settled:  # it is asked about again
        saga = saga.shifted(settled.spirit, -settled.change)
        saga = saga.with_issue(settled.spirit, settled.old_issue)
        saga = saga.with_events(struck(turn_story.slot(saga, "issue")))
        turn = replace(turn, settled=None)
    narrator = standing.sort(saga, turn).narrator
    saga = replace(saga, turn=turn, shown=card)
    if narrator == "stasis":
        return replace(saga, phase="medicine", budget=None)
    who = turn.who if narrator == "player" else GM
    points = replace(saga.budget or Budget(who, 0), who=who, points=CARDS[card].strength)
    return replace(saga, phase="consequence", budget=points)


def offers(saga: Saga, turn: Turn, now: Moment) -> Iterator[Offer[Saga]]:
    """Spend the card, and then the Medicine. The next turn's first card implies both are done."""
    narrator = standing.sort(saga, turn).narrator
    if turn.tackling in SPIRITS and turn.consequence and narrator != "stasis" and not turn.settled:
        yield _issue_offer(saga, turn, turn.tackling, turn.consequence)
        return
    if saga.phase == "consequence" and saga.budget:
        yield _narration_step(saga, turn, saga.budget)
    else:
        yield _medicine_step(saga, turn)
        yield from medicine.offers(saga, now, saga[turn.who], at_hand=True)
    if narrator == "player":
        yield from _solving_offers(saga, turn)
    if saga.budget:
        yield from budget.offers(
            saga, now, saga.budget, turn.who, at_hand=saga.phase == "consequence"
        )


def _narration_step(saga: Saga, turn: Turn, points: Budget) -> Offer[Saga]:
    has_medicine = bool(medicine.unspent_in_words(saga[turn.who]))
    return step(
        f"{saga.name_of(points.who)} tells how it ends",
        lambda: replace(saga, phase="medicine") if has_medicine else _passed(saga, turn),
        to=points.who,
        key="narrated",
        on=ids.BUDGET,
        caption="On to the Medicine" if has_medicine else _passing_caption(saga, turn),
        hint=budget.left_in_words(points),
        implied=True,
        **teaching.CONSEQUENCE,
    )


def _medicine_step(saga: Saga, turn: Turn) -> Offer[Saga]:
    name = saga[turn.who].name
    unspent = medicine.unspent_in_words(saga[turn.who])
    lesson = teaching.MEDICINE if unspent else teaching.PASSING
    return step(
        f"{name}: spend {unspent}" if unspent else f"{name}’s turn is over",
        partial(_passed, saga, turn),
        to=turn.who,
        key="pass",
        on=ids.TURN,
        caption=_passing_caption(saga, turn),
        hint="Each point in a different way. What is left can wait." if unspent else "",
        implied=True,
        **lesson,
    )


def _passing_caption(saga: Saga, turn: Turn) -> str:
    others_wait = any(character.id != turn.who for character in rounds.waiting(saga))
    return "Pass the spotlight" if others_wait else "End the round"


def _passed(saga: Saga, turn: Turn) -> Saga:
    if owed := medicine.unspent_in_words(saga[turn.who]):
        saga = saga.with_events(events.MEDICINE_KEPT(who=turn.who, what=owed))
    return rounds.turn_ended(saga, turn)


def _issue_offer(saga: Saga, turn: Turn, spirit: str, card: str) -> Offer[Saga]:
    strength = CARDS[card].strength

    def settled(way: str) -> Saga:
        change = strength if way == "gain" else -strength
        done = replace(turn, settled=Settled(spirit, change, saga.pools[spirit].issue))
        after = replace(saga, turn=done).with_issue(spirit, card)
        slot = turn_story.slot(saga, "issue")
        event = events.ISSUE_SETTLED(what=spirit, amount=change, card=card, slot=slot)
        return after.shifted(spirit, change).with_events(event)

    ways = {"gain": f"Mana +{strength}", "lose": f"Mana −{strength}"}
    return step(
        f"What becomes of the {spirit}?",
        settled,
        Choice.of("As narrated", ways),
        to=saga.budget.who if saga.budget else ROOM,
        key="issue",
        on=ids.pool(spirit),
        **teaching.ISSUE,
    )


def _solving_offers(saga: Saga, turn: Turn) -> Iterator[Offer[Saga]]:
    for tabled in situations.face_up(saga):
        yield action(
            ("Situations", Folder(tabled.id, f"Solve {tabled.title}")),
            partial(_solved, saga, turn.who, tabled),
            key=f"solve/{tabled.id}",
            on=ids.tabled(tabled.id),
            hint=f"{saga[turn.who].name} takes its card, to play at a round’s end.",
            caption="Solve",
            likely=3 if tabled.id == turn.tackling else 0,
            confirm="Does the GM agree that it is solved?",
            at_hand=saga.phase == "consequence" and tabled.id == turn.tackling,
        )


def _solved(saga: Saga, who: str, tabled: Tabled) -> Saga:
    after = saga.having(replace(saga[who], hand=(*saga[who].hand, tabled.card)))
    solved = events.SOLVED(who=who, whom=ids.tabled(tabled.id), what=tabled.title)
    return situations.removed(after, tabled).with_events(solved)
