"""Who is playing, and every number and word on their sheets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Number, Text, Toggle, note
from engine.core.errors import Refusal
from engine.core.lists import swapped, without
from engine.core.moment import Moment
from engine.core.prompts import Offer, action, dial, field, join
from engine.ganakagok import creation, events, gifts, names, rounds, village
from engine.ganakagok.state import BURDENS, CHARACTERISTICS, Character, Saga, Trait

FEWEST, USUAL, MOST = 2, 3, 6


def start(now: Moment) -> Saga:
    return _sized(Saga(characters=()), now, USUAL)


def headcount(saga: Saga, now: Moment) -> Offer[Saga]:
    return dial(
        partial(_sized, saga, now),
        Number("Players", FEWEST, MOST, len(saga.characters)),
        key="players",
    )


def roster_offers(saga: Saga, now: Moment) -> Iterator[Offer[Saga]]:
    if len(saga.characters) < MOST:
        spare = village.spare_names(saga)
        name, add = Text("Name", spare[0], spare), partial(creation.ready_made, saga, now)
        yield (
            join(add, name)
            if saga.phase == "gathering"
            else action(("Players", "Add"), add, name, key="add-player")
        )
    who = Choice.of("Who", saga.names())
    if len(saga.characters) > FEWEST:
        ask = "Their sheet goes too. Drop them?"
        yield action(
            ("Players", "Drop"), partial(_dropped, saga), who, confirm=ask, key="drop-player"
        )
    place = Number("Place, from the youngest", 1, len(saga.characters), 1)
    yield action(("Players", "Change the order"), partial(_moved, saga), who, place, key="order")


def edit_offers(saga: Saga, character: Character) -> Iterator[Offer[Saga]]:
    name, who = character.name, character.id
    identify = partial(creation.identified, saga, character)
    yield field(
        (name, "Identity"),
        identify,
        *creation.identity_asks(saga, character),
        to=who,
        key="identity",
    )
    yield field(
        (name, "Vision, hope and fear"),
        lambda *words: saga.having(
            replace(character, characteristics=words + character.characteristics[3:])
        ),
        *map(note, CHARACTERISTICS[:3], character.characteristics),
        to=who,
        key="beliefs",
    )
    yield field(
        (name, "Attributes"),
        lambda *scores: saga.having(replace(character, attributes=scores)),
        *creation.score_asks(character),
        to=who,
        key="attributes",
    )
    yield field(
        (name, "Medicine and cards"),
        partial(_totals_edited, saga, character),
        Number("Good", 0, 999, character.good),
        Number("Bad", 0, 999, character.bad),
        Number("Cards held", 0, 52, len(character.hand)),
        Toggle("Dead, and playing on as a spirit", character.spirit),
        to=who,
        key="totals",
    )
    for group, traits in (("Gifts", character.gifts), ("Burdens", character.burdens)):
        for index, trait in enumerate(traits):
            asks = Text("Name", trait.name), Number("Strength", 0, 99, trait.strength)
            edit = partial(_trait_edited, saga, character, group, index)
            yield field(
                (name, group, f"{trait.kind}: {trait.name}"),
                edit,
                *asks,
                to=who,
                key=f"trait/{group}/{index}",
            )
    gift = partial(gifts.with_gift, saga, who)
    yield field(
        (name, "Gifts", "Add one"), gift, *creation.gift_asks(saga, who, 10), to=who, key="add-gift"
    )
    burden = Choice.of("Kind", list(BURDENS.values())), Text("Name", optional=True)
    yield field(
        (name, "Burdens", "Add one"),
        partial(gifts.with_burden, saga, who),
        *burden,
        to=who,
        key="add-burden",
    )


def _sized(saga: Saga, now: Moment, players: int) -> Saga:
    while len(saga.characters) > players:
        unclaimed = [
            c for c in saga.characters if c.name in names.PEOPLE and not c.characteristics[0]
        ]
        if not unclaimed:
            raise Refusal("These sheets have been worked on. Drop one under Menu, Players.")
        saga = _dropped(saga, unclaimed[-1].id)
    while len(saga.characters) < players:
        saga = creation.ready_made(saga, now, village.spare_names(saga)[0])
    return replace(saga, step_events=())


def _dropped(saga: Saga, who: str) -> Saga:
    rest = replace(
        creation.without_loves(saga, who),
        characters=tuple(character for character in saga.characters if character.id != who),
        making={key: making for key, making in saga.making.items() if key != who},
        playing=None if saga.playing and saga.playing[0] == who else saga.playing,
    ).with_events(events.LEFT(who=saga[who].name))
    turn = saga.turn
    if turn and turn.who == who:
        return rounds.next_turn(rest)
    if turn and turn.go and turn.go.who == who:
        return replace(rest, turn=replace(turn, go=replace(turn.go, who=turn.who)))
    return rest


def _moved(saga: Saga, who: str, place: int) -> Saga:
    others = [character for character in saga.characters if character.id != who]
    after = replace(saga, characters=(*others[: place - 1], saga[who], *others[place - 1 :]))
    return rounds.next_turn(after) if saga.turn and not saga.turn.description else after


def _totals_edited(
    saga: Saga, character: Character, good: int, bad: int, cards: int, spirit: bool
) -> Saga:
    hand = (*character.hand, *[None] * cards)[:cards]
    return saga.having(replace(character, good=good, bad=bad, hand=hand, spirit=spirit))


def _trait_edited(
    saga: Saga, character: Character, group: str, index: int, name: str, strength: int
) -> Saga:
    traits = character.gifts if group == "Gifts" else character.burdens
    trait, rest = Trait(traits[index].kind, name, strength), without(traits, index)
    if any((other.kind, other.name) == (trait.kind, name) for other in rest):
        raise Refusal(f"{character.name} already has {name}; raise that one instead.")
    loved = next((person for person in saga.people if person.name == traits[index].name), None)
    if trait.kind == "Love" and loved and name != loved.name:
        saga = village.renamed(saga, loved.name, name)
    traits = swapped(traits, index, trait) if strength else rest
    if group == "Gifts":
        return saga.having(replace(character, gifts=traits))
    return saga.having(replace(character, burdens=traits))
