"""The end of a turn: what the consequence settles, and spending the 1s and 6s."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from engine.core.asks import Choice
from engine.core.lists import without
from engine.core.prompts import Offer, action, step
from engine.ganakagok import events, gifts, rounds, turns
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import BURDENS, SPIRITS, Character, Saga, Tabled, Trait, Turn


@dataclass(frozen=True)
class Purchase:
    way: str  # no way may be used twice until all the possible ones have been
    wording: str
    cost: int
    make: Callable[[], Saga]
    forced: bool = True  # whether the rule of variety can drive a player to it


def offers(saga: Saga, turn: Turn) -> Iterator[Offer[Saga]]:
    character = saga[turn.who]
    if turn.tackling in SPIRITS and turn.consequence:
        strength = CARDS[turn.consequence].strength
        way = Choice.of("As narrated", {"+": f"They gain {strength}", "-": f"They lose {strength}"})
        settle = partial(_issue_settled, saga, turn, turn.tackling, turn.consequence)
        yield step(f"What becomes of the {turn.tackling}?", settle, way, key="issue")
    elif turn.good:
        yield _spending(saga, turn, "Good", turn.good, list(_good(saga, character)))
    elif turn.bad:
        yield _spending(saga, turn, "Bad", turn.bad, list(_bad(saga, character)))
    else:
        last = set(saga.names()) <= {*saga.done, turn.who}
        finished = replace(saga, done=(*saga.done, turn.who))
        yield step(
            "End the round" if last else "Pass the spotlight",
            partial(rounds.next_turn, finished),
            key="pass",
        )
    if turns.standing(saga, turn).narrator == "player":
        for index, tabled in enumerate(saga.tabled):
            if tabled.kind == "situation" and tabled.card:
                solve = partial(_solved, saga, character, index, tabled)
                yield action(
                    ("Solve a situation", tabled.name),
                    solve,
                    confirm="Does the GM agree?",
                    key=f"solve/{tabled.id}",
                )


def _spending(
    saga: Saga, turn: Turn, kind: str, points: int, prices: list[Purchase]
) -> Offer[Saga]:
    affordable = [purchase for purchase in prices if purchase.cost <= points]
    used = turn.bought if any(p.forced and p.way not in turn.bought for p in affordable) else ()
    reason = "That has been chosen already. Every other way comes first."
    barred = tuple((p.wording, reason) for p in affordable if p.way in used)
    first = next(p.wording for p in affordable if p.way not in used)
    ask = Choice("On", tuple((p.wording, p.wording) for p in affordable), first, barred)

    def spent(wording: str) -> Saga:
        purchase = next(p for p in affordable if p.wording == wording)
        left = points - purchase.cost
        bought = (*used, purchase.way) if left and purchase.way else used if left else ()
        paid = replace(turn, good=left) if kind == "Good" else replace(turn, bad=left)
        after = replace(purchase.make(), turn=replace(paid, bought=bought))
        return after.with_events(events.MEDICINE_SPENT(who=turn.who, why=kind, what=wording))

    return step(
        f"{saga[turn.who].name}: spend {points} {kind} Medicine",
        spent,
        ask,
        to=turn.who,
        key="spend",
    )


def _good(saga: Saga, me: Character) -> Iterator[Purchase]:
    yield Purchase("own", "Own Good +1", 1, lambda: saga.having(replace(me, good=me.good + 1)))
    yield Purchase("village", "Village Good +1", 1, lambda: replace(saga, good=saga.good + 1))
    for gift in me.gifts:
        raised = partial(gifts.with_gift, saga, me.id, gift.kind, gift.name)
        yield Purchase("raise", f"{gift.name} ({gift.kind}) +1", 1, raised)
    for burden in me.burdens:
        eased = partial(gifts.with_burden, saga, me.id, burden.kind, burden.name, -1)
        yield Purchase("ease", f"{burden.name} ({burden.kind}) −1", 1, eased)
    for kind, wording in gifts.KINDS.items():
        yield Purchase("new", f"New {wording}", 1, partial(gifts.with_gift, saga, me.id, kind))
    drawn = replace(me, hand=(*me.hand, None))
    yield Purchase("card", "Draw a card to hold (3)", 3, partial(saga.having, drawn))
    for other in saga.characters:
        if other.id != me.id:  # Vigil cannot know who was in the scene, so this is never forced
            give = partial(saga.having, replace(other, good=other.good + 1))
            yield Purchase("give", f"Give to {other.name}", 1, give, forced=False)
    yield Purchase("", "The GM’s price for a secret, power or move", 1, lambda: saga, forced=False)


def _bad(saga: Saga, me: Character) -> Iterator[Purchase]:
    for points in (1, 2):
        own = partial(saga.having, replace(me, bad=me.bad + points))
        yield Purchase("own", f"Own Bad +{points}", points, own)
    for points in (1, 2):
        shared = partial(replace, saga, bad=saga.bad + points)
        yield Purchase("village", f"Village Bad +{points}", points, shared)
    for burden in me.burdens:
        raised = partial(gifts.with_burden, saga, me.id, burden.kind, burden.name)
        yield Purchase("raise", f"{burden.name} ({burden.kind}) +1", 1, raised)
    for kind in BURDENS.values():
        yield Purchase("new", f"New {kind}", 1, partial(gifts.with_burden, saga, me.id, kind))
    unlucky = partial(replace, saga, bad_luck=saga.bad_luck + 1)
    yield Purchase("card", "A bad-luck card for the GM (2)", 2, unlucky)
    for love in (gift for gift in me.gifts if gift.kind == "Love"):
        wording, death = f"{love.name} dies ({love.strength})", partial(_bereaved, saga, me, love)
        yield Purchase("death", wording, love.strength, death, forced=False)


def _bereaved(saga: Saga, me: Character, love: Trait) -> Saga:
    people = tuple(replace(p, dead=p.dead or p.name == love.name) for p in saga.people)
    rest = tuple(gift for gift in me.gifts if gift != love)
    return replace(saga.having(replace(me, gifts=rest)), people=people)


def _issue_settled(saga: Saga, turn: Turn, spirit: str, card: str, way: str) -> Saga:
    change = CARDS[card].strength * (1 if way == "+" else -1)
    pools = saga.pools | {spirit: replace(saga.pools[spirit], issue=card)}
    after = replace(saga, pools=pools, turn=replace(turn, tackling=None)).shifted(spirit, change)
    return after.with_events(events.ISSUE_SETTLED(what=spirit, amount=change, card=card))


def _solved(saga: Saga, solver: Character, index: int, tabled: Tabled) -> Saga:
    after = saga.having(replace(solver, hand=(*solver.hand, tabled.card)))
    told = events.SOLVED(who=solver.id, what=tabled.name)
    return replace(after, tabled=without(saga.tabled, index)).with_events(told)
