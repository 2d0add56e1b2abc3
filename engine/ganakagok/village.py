"""The Village Record, the map and the situations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from engine.core.asks import Card, Choice, Number, Text, Toggle
from engine.core.errors import Refusal
from engine.core.lists import require_unused, swapped, unused, without
from engine.core.moment import Moment
from engine.core.prompts import Offer, action, field
from engine.ganakagok import events, names
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import Person, Saga, Tabled, Tie

MOST_PEOPLE, MOST_TABLED = 60, 24


def everyone(saga: Saga) -> dict[str, str]:
    return saga.names() | {person.name: person.name for person in saga.people}


def spare_names(saga: Saga) -> tuple[str, ...]:
    return unused(names.PEOPLE, everyone(saga).values())


def with_person(saga: Saga, name: str, persona: str = "") -> Saga:
    require_unused(name, everyone(saga).values())
    if len(saga.people) >= MOST_PEOPLE:
        raise Refusal(f"The Village Record holds {MOST_PEOPLE} people at most.")
    after = replace(saga, people=(*saga.people, Person(name, persona)))
    return after.with_events(events.PERSON_ADDED(whom=name))


def with_tie(saga: Saga, one: str, other: str, change: int = 1) -> Saga:
    """Adds the tie, or changes the strength of the one that is there."""
    if one == other:
        raise Refusal("A tie needs two different people.")
    rest = tuple(tie for tie in saga.ties if set(tie.ends) != {one, other})
    strength = change + sum(tie.strength for tie in saga.ties if tie not in rest)
    return replace(saga, ties=(*rest, Tie((one, other), strength)) if strength > 0 else rest)


def with_tabled(
    saga: Saga,
    now: Moment,
    kind: Literal["situation", "place"],
    name: str,
    card: str | None = None,
    face_down: bool = False,
) -> Saga:
    if len(saga.tabled) >= MOST_TABLED:
        raise Refusal(f"There is room for {MOST_TABLED} situations and places. Remove one first.")
    tabled = Tabled(now.new_id(), kind, name, card, face_down)
    told = (
        events.SITUATION_LAID(what=name) if kind == "situation" else events.PLACE_MAPPED(what=name)
    )
    return replace(saga, tabled=(*saga.tabled, tabled), shown=card or saga.shown).with_events(told)


def record_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    """While a card's strength is being spent each costs a point, and otherwise nothing."""
    group = "Spend the card" if saga.budget else "Village Record"
    hint = f"{saga.budget} points left." if saga.budget else ""
    paid = replace(saga, budget=max(saga.budget - 1, 0))
    spare = spare_names(saga)
    asks = Text("Name", spare[0], spare), Text("Persona", optional=True)
    yield action(
        (group, "Add a person"), partial(with_person, paid), *asks, hint=hint, key="record/person"
    )
    all_ = everyone(saga)
    ends = Choice.of("Between", all_), Choice.of("And", all_, list(all_)[-1])
    yield action((group, "Add a tie"), partial(with_tie, paid), *ends, hint=hint, key="record/tie")
    if saga.people:
        whom = Choice.of("To", (person.name for person in saga.people))
        points = Number("Points", 1, saga.budget or 9, 1)
        yield action(
            (group, "Give Gift points"),
            partial(_gifted, saga),
            whom,
            points,
            hint=hint,
            key="record/gifts",
        )


def table_offers(saga: Saga, now: Moment) -> Iterator[Offer[Saga]]:
    add = partial(with_tabled, saga, now)
    trouble = Text("Situation", "A trouble", ("A trouble", "An omen", "A quarrel", "A hunger"))
    places = unused(names.PLACES, (tabled.name for tabled in saga.tabled)) or names.PLACES
    place = Text("Place", places[0], places)
    yield action(
        ("Situations", "Lay one"), partial(add, "situation"), trouble, Card("Card"), key="situation"
    )
    yield action(
        ("Situations", "Lay one face down"),
        partial(add, "situation", face_down=True),
        trouble,
        key="situation/face-down",
    )
    if (card := saga.stage_card) and all(tabled.card != card for tabled in saga.tabled):
        stage_event = partial(add, "situation", CARDS[card].image, card)
        yield action(
            ("Situations", "Make the stage’s card one"), stage_event, key="situation/stage"
        )
    hide = Toggle("With a card, face down, for its first visitor")
    yield action(
        ("Map", "Add a place"),
        lambda name, hid: add("place", name, None, hid),
        place,
        hide,
        key="place",
    )


def edit_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    yield field(
        ("Village", "Medicine"),
        lambda good, bad: replace(saga, good=good, bad=bad),
        Number("Good", 0, 999, saga.good),
        Number("Bad", 0, 999, saga.bad),
        key="village",
    )
    remove = Toggle("Remove")
    for index, person in enumerate(saga.people):
        asks = (
            Text("Name", person.name, spare_names(saga)),
            Text("Persona", person.persona, optional=True),
        )
        numbers = Number("Gift points", 0, 99, person.gifts), Toggle("Dead", person.dead)
        edit = partial(_person_edited, saga, index)
        yield field(
            ("Village", "People", person.name), edit, *asks, *numbers, remove, key=f"person/{index}"
        )
    known = everyone(saga)
    for tie in saga.ties:
        title = " and ".join(known[end] for end in tie.ends)
        strength = Number("Strength", 0, 99, tie.strength)
        yield field(
            ("Village", "Ties", title),
            partial(_tie_edited, saga, tie),
            strength,
            key=f"tie/{tie.ends[0]}/{tie.ends[1]}",
        )
    for index, tabled in enumerate(saga.tabled):
        name, spent = Text("Name", tabled.name), Number("Pips spent", 0, 16, tabled.spent)
        edit = partial(_tabled_edited, saga, index)
        yield field(
            ("Village", "Situations and places", tabled.name),
            edit,
            name,
            spent,
            remove,
            key=f"tabled/{tabled.id}",
        )
    for index, fact in enumerate(saga.facts):
        edit = partial(_fact_edited, saga, index)
        yield field(
            ("Village", "Public Lore", fact),
            edit,
            Text("Fact", fact, optional=True),
            key=f"fact/{index}",
        )


def _gifted(saga: Saga, name: str, points: int) -> Saga:
    people = tuple(
        replace(p, gifts=min(p.gifts + points, 99)) if p.name == name else p for p in saga.people
    )
    return replace(saga, people=people, budget=max(saga.budget - points, 0))


def _tie_edited(saga: Saga, tie: Tie, strength: int) -> Saga:
    return with_tie(saga, *tie.ends, strength - tie.strength)


def _person_edited(
    saga: Saga, index: int, name: str, persona: str, gifts: int, dead: bool, remove: bool
) -> Saga:
    old = saga.people[index].name
    if remove:
        ties = tuple(tie for tie in saga.ties if old not in tie.ends)
        return replace(saga, people=without(saga.people, index), ties=ties)
    saga = renamed(saga, old, name)
    return replace(saga, people=swapped(saga.people, index, Person(name, persona, gifts, dead)))


def renamed(saga: Saga, old: str, new: str) -> Saga:
    """A person of the Record, with their ties and every Love for them."""
    require_unused(new, (other for key, other in everyone(saga).items() if key != old))

    def now(name: str) -> str:
        return new if name == old else name

    return replace(
        saga,
        people=tuple(replace(person, name=now(person.name)) for person in saga.people),
        ties=tuple(Tie((now(tie.ends[0]), now(tie.ends[1])), tie.strength) for tie in saga.ties),
        characters=tuple(
            replace(c, gifts=tuple(replace(gift, name=now(gift.name)) for gift in c.gifts))
            for c in saga.characters
        ),
    )


def _tabled_edited(saga: Saga, index: int, name: str, spent: int, remove: bool) -> Saga:
    edited = replace(saga.tabled[index], name=name, spent=spent)
    tabled = without(saga.tabled, index) if remove else swapped(saga.tabled, index, edited)
    return replace(saga, tabled=tabled)


def _fact_edited(saga: Saga, index: int, fact: str) -> Saga:
    return replace(saga, facts=tuple(filter(None, swapped(saga.facts, index, fact))))
