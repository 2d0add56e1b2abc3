"""Characters: ready-made ones, and the guided way of making your own."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Card, Choice, Number, Text, note
from engine.core.errors import Refusal
from engine.core.lists import require_unused, swapped
from engine.core.moment import Moment
from engine.core.prompts import Offer, action, step
from engine.ganakagok import events, gifts, names, village
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import (
    ATTRIBUTES,
    BURDENS,
    CHARACTERISTICS,
    SPIRITS,
    Character,
    Making,
    Saga,
)

POINTS = 10
QUESTIONS = (
    "What showed you that change is coming?",
    "What do you hope the change will bring?",
    "What do you fear it will bring?",
)
IDENTITY, SCORES, GIFTS, BURDEN = range(len(QUESTIONS), len(QUESTIONS) + 4)
SPREADS = ((4, 2, 2, 2), (2, 4, 2, 2), (2, 2, 4, 2), (2, 2, 2, 4), (3, 3, 2, 2), (2, 2, 3, 3))


def ready_made(saga: Saga, now: Moment, name: str) -> Saga:
    """Adds a legal character, as the oldest."""
    require_unused(name, village.everyone(saga).values())
    nth = len(saga.characters)
    words = ("", "", "", names.ADJECTIVES[nth], names.NOUNS[nth])
    character = Character(now.new_id(nth), name, names.CLANS[nth // 2], words, SPREADS[nth], (), ())
    after = replace(saga, characters=(*saga.characters, character))
    for kind, strength in (("Goods", 3), ("Love", 3), ("Lore", 2), (SPIRITS[nth % 4], 2)):
        after = gifts.with_gift(after, character.id, kind, strength=strength)
    after = gifts.with_burden(after, character.id, list(BURDENS.values())[(nth + 1) % 4])
    return replace(after, step_events=saga.step_events).with_events(events.JOINED(who=character.id))


def without_loves(saga: Saga, who: str) -> Saga:
    """Drops the character's ties, and those people whom only these ties held in the Record."""
    loved = {end for tie in saga.ties if who in tie.ends for end in tie.ends}
    ties = tuple(tie for tie in saga.ties if who not in tie.ends)
    unheld = loved - {end for tie in ties for end in tie.ends}
    return replace(saga, ties=ties, people=tuple(p for p in saga.people if p.name not in unheld))


def offers(saga: Saga, character: Character) -> Iterator[Offer[Saga]]:
    who, making = character.id, saga.making.get(character.id)
    if making is None:
        begin = partial(_at, saga, who, Making())
        hint = "Four cards and a few questions, in place of the ready-made sheet."
        yield action((character.name, "Make this character"), begin, to=who, hint=hint, key="make")
        return
    if making.stage in (*range(len(QUESTIONS)), BURDEN) and making.card is None:
        title = "Burden" if making.stage == BURDEN else CHARACTERISTICS[making.stage]
        lay = partial(_laid, saga, who, making)
        yield step(
            f"{character.name}: lay a card for the {title}",
            lay,
            Card("Card"),
            to=who,
            key="make/card",
        )
    else:
        yield _question(saga, character, making)
    if making.stage <= SCORES:
        keep = partial(_at, saga, who, None)
        yield action((character.name, "Keep the rest ready-made"), keep, to=who, key="make/stop")


def score_asks(character: Character) -> list[Ask]:
    return [Number(name, 1, 5, n) for name, n in zip(ATTRIBUTES, character.attributes, strict=True)]


def gift_asks(saga: Saga, who: str, most: int) -> list[Ask]:
    others = {key: name for key, name in village.everyone(saga).items() if key != who}
    return [
        Choice.of("Kind", gifts.KINDS),
        Text("Name", optional=True),
        Number("Points", 1, most, 1),
        Choice.of("A Love is tied to", {"": "You"} | others),
    ]


def identified(
    saga: Saga, character: Character, name: str, clan: str, adjective: str, noun: str
) -> Saga:
    require_unused(name, (n for key, n in village.everyone(saga).items() if key != character.id))
    words = (*character.characteristics[: len(QUESTIONS)], adjective, noun)
    return saga.having(replace(character, name=name, clan=clan, characteristics=words))


def identity_asks(saga: Saga, character: Character) -> list[Ask]:
    *_, adjective, noun = character.characteristics
    return [
        Text("Name", character.name, village.spare_names(saga)),
        Text("Clan", character.clan, names.CLANS),
        Text("Adjective", adjective, names.ADJECTIVES),
        Text("Noun", noun, names.NOUNS),
    ]


def _question(saga: Saga, character: Character, making: Making) -> Offer[Saga]:
    who, name = character.id, character.name
    onward = _at(saga, who, Making(making.stage + 1) if making.stage < BURDEN else None)
    if making.card:
        motif = CARDS[making.card]
        if making.stage == BURDEN:
            kind, words = BURDENS[motif.suit], Text("Burden", motif.image)
            burden = partial(gifts.with_burden, onward, who, kind)
            return step(
                f"{name}: a Burden of {kind}",
                burden,
                words,
                to=who,
                hint=str(motif),
                key="make/burden",
            )
        answer = note(CHARACTERISTICS[making.stage], motif.image)
        write = partial(_written, onward, character, making.stage)
        return step(
            f"{name}: {QUESTIONS[making.stage]}",
            write,
            answer,
            to=who,
            hint=str(motif),
            key="make/answer",
        )
    if making.stage == IDENTITY:
        asks = identity_asks(saga, character)
        return step(
            f"{name}: who are you?",
            partial(identified, onward, character),
            *asks,
            to=who,
            key="make/identity",
        )
    if making.stage == SCORES:
        title = f"{name}: share out {POINTS} points"
        return step(
            title,
            partial(_scored, onward, character),
            *score_asks(character),
            to=who,
            key="make/attributes",
        )
    title, asks = (
        f"{name}: {making.points} points of Gifts left",
        gift_asks(saga, who, making.points),
    )
    return step(title, partial(_gifted, saga, who, making), *asks, to=who, key="make/gift")


def _at(saga: Saga, who: str, making: Making | None) -> Saga:
    others = {key: value for key, value in saga.making.items() if key != who}
    return replace(saga, making=others | {who: making} if making else others)


def _laid(saga: Saga, who: str, making: Making, card: str) -> Saga:
    return replace(_at(saga, who, replace(making, card=card)), shown=card)


def _written(saga: Saga, character: Character, index: int, words: str) -> Saga:
    written = swapped(character.characteristics, index, words)
    after = replace(saga.having(replace(character, characteristics=written)), shown=None)
    return after.with_events(
        events.CHARACTERISED(who=character.id, why=CHARACTERISTICS[index], what=words)
    )


def _scored(saga: Saga, character: Character, *scores: int) -> Saga:
    if sum(scores) != POINTS:
        raise Refusal(f"Those add up to {sum(scores)}, and must come to {POINTS}.")
    bare = replace(character, attributes=scores, gifts=(), burdens=())
    warnings = {1: events.NEVER_LEADS(), 5: events.NEVER_TRAILS()}
    after = without_loves(saga.having(bare), character.id)
    return after.with_events(*(warning for score, warning in warnings.items() if score in scores))


def _gifted(
    saga: Saga, who: str, making: Making, kind: str, name: str, points: int, via: str
) -> Saga:
    left = making.points - points
    after = _at(saga, who, Making(GIFTS, points=left) if left else Making(BURDEN))
    return gifts.with_gift(after, who, kind, name, points, via)
