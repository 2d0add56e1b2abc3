"""Spending a card's strength on the Village Record: a point for each person, tie or Gift point."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from engine.core.asks import Ask, Choice, Number
from engine.core.lists import counted, listed, unused
from engine.core.prompts import Offer, action
from engine.ganakagok import events, gifts, ids, names, record
from engine.ganakagok.state import Budget, Saga


def left_in_words(budget: Budget) -> str:
    """Say how much is left to spend."""
    if not budget.left:
        return "The card is spent."
    return f"{counted(budget.left, 'point')} to spend on people, ties and Gifts, if you like."


def offers(saga: Saga, budget: Budget, about: str, at_hand: bool) -> Iterator[Offer[Saga]]:
    """Yield the builder's lines, the likely ones first. `about` is whose story it is."""
    if not budget.left:
        return

    def line(
        key: str, title: str, then: Callable[..., Saga], *asks: Ask, hint: str = "1 point"
    ) -> Offer[Saga]:
        path = ("Spend the card", title)
        return action(
            path,
            then,
            *asks,
            to=budget.who,
            key=f"budget/{key}",
            on=ids.BUDGET,
            hint=hint,
            at_hand=at_hand,
        )

    character = saga[about]
    known = record.everyone(saga)
    add = partial(_person_bought, saga, budget)
    yield line("kin", f"Someone new, of clan {character.clan}", partial(add, character.clan))
    yield line("stranger", "Someone new, of another clan", partial(add, _other_clan(saga, budget)))
    pairs = [p for p in combinations(budget.newcomers, 2) if not record.tie_between(saga, *p)]
    if 0 < len(pairs) <= budget.left:
        title = f"Tie {listed([known[key] for key in budget.newcomers], most=3)} together"
        tie_all = partial(_all_tied, _spending(saga, budget, len(pairs)), pairs)
        yield line("tie-all", title, tie_all, hint=counted(len(pairs), "point"))
    for person in saga.people:
        if person.id in budget.newcomers:
            give = partial(_gifted, saga, budget, person.id, 1)
            title = f"A Gift point for {person.name}"
            yield line(f"gift/{person.id}", title, give, hint=f"1 point · has {person.gifts}")
    tie = partial(record.tied, _spending(saga, budget, 1))
    yield line("tie", "A tie between two people", tie, *record.tie_asks(saga, about))
    if living := {person.id: person.name for person in saga.people if not person.dead}:
        yield line(
            "gifts",
            "Gift points for anyone in the Record",
            partial(_gifted, saga, budget),
            Choice.of("For", living),
            Number("Points", 1, budget.left, 1),
            hint="1 point each",
        )
    if own := {gift.id: gift.name for gift in character.gifts}:
        raise_own = partial(_own_gift_raised, _spending(saga, budget, 1), about)
        yield line(
            "own-gift", f"Raise a Gift of {character.name}’s", raise_own, Choice.of("Gift", own)
        )


def _spending(saga: Saga, budget: Budget, points: int) -> Saga:
    return replace(saga, budget=replace(budget, spent=budget.spent + points))


def _other_clan(saga: Saga, budget: Budget) -> str:
    """Return a clan that no player belongs to. The strangers of one card share theirs."""
    players = [character.clan for character in saga.characters]
    strangers = [p.clan for p in saga.people if p.id in budget.newcomers and p.clan not in players]
    return strangers[0] if strangers else unused(names.CLANS, players)[0]


def _person_bought(saga: Saga, budget: Budget, clan: str) -> Saga:
    after = record.with_person(saga, clan=clan)
    return _spending(after, replace(budget, newcomers=(*budget.newcomers, after.people[-1].id)), 1)


def _all_tied(saga: Saga, pairs: list[tuple[str, str]]) -> Saga:
    for one, other in pairs:
        saga = record.with_tie(saga, one, other, "allies")
    ends = {end for pair in pairs for end in pair}
    group = listed([person.name for person in saga.people if person.id in ends])
    return saga.with_events(events.TIED(what=f"{group} are tied: allies"))


def _gifted(saga: Saga, budget: Budget, whom: str, points: int) -> Saga:
    person = next(person for person in saga.people if person.id == whom)
    person = replace(person, gifts=person.gifts + points)
    event = events.GIFTED(whom=person.name, amount=points, why=f"{person.gifts} in all")
    return _spending(record.having(saga, person), budget, points).with_events(event)


def _own_gift_raised(saga: Saga, who: str, gift_id: str) -> Saga:
    gift = next(gift for gift in saga[who].gifts if gift.id == gift_id)
    event = events.GIFTED(whom=who, amount=1, why=f"{gift.name} is at {gift.strength + 1}")
    return gifts.gift_changed(saga, who, gift, 1).with_events(event)
