"""Between turns: the village's cards, the stages, and the mana at a round's end."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card, Choice, Number, Toggle
from engine.core.lists import listed
from engine.core.prompts import Offer, step
from engine.ganakagok import events, morning
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import (
    ANCESTORS,
    ANCIENT_ONES,
    MORNING,
    SPIRITS,
    STAGES,
    STARS,
    SUN,
    AncientRule,
    Saga,
    Turn,
)

STAGE_LENGTHS = {"3/2/1": (3, 2, 1), "2/1/1": (2, 1, 1), "counter": (3, 2, 1)}
NOWHERE = "Nowhere"
SOURCES = (NOWHERE, STARS, SUN, ANCESTORS)
# Each with the pools that it needs to know.
CONDITIONS: dict[str, tuple[tuple[str, ...], Callable[..., bool]]] = {
    "Stars + Ancient Ones > Sun": ((STARS, ANCIENT_ONES, SUN), lambda a, b, c: a + b > c),
    "Sun > Stars": ((SUN, STARS), lambda a, b: a > b),
    "Stars > Sun": ((STARS, SUN), lambda a, b: a > b),
    "Ancestors > Ancient Ones": ((ANCESTORS, ANCIENT_ONES), lambda a, b: a > b),
    "Always": ((), lambda: True),
}


def offers(saga: Saga) -> Iterator[Offer[Saga]]:
    if saga.phase == "village":
        title = f"Lay a card for the village’s {'Bad' if saga.village_cards else 'Good'} Medicine"
        hint = "First deal eight cards face down: one for each stage, and one for each spirit."
        yield step(
            title,
            partial(_founded, saga),
            Card("Card"),
            hint="" if saga.village_cards else hint,
            key="village-card",
        )
    elif saga.phase == "stage":
        yield step(
            f"Turn over the card of {STAGES[saga.stage]}",
            partial(_opened, saga),
            Card("Card"),
            key="stage-card",
        )
    elif saga.phase == "ancient ones":
        yield step(
            "What does the Ancient Ones’ rule do?",
            lambda gain, taken_from: _by_secret_rule(saga) or _stirred(saga, gain, taken_from),
            Number("They gain", -30, 30, 0),
            Choice.of("Taken from", SOURCES),
            hint="To keep it secret, give Vigil the rule and the cards by phone, then press Next.",
            key="ancient-ones",
        )
    elif saga.phase == "advance":
        ask = Toggle("The Sun has more mana than the Stars")
        yield step("Does the stage advance?", partial(_progressed, saga), ask, key="advance")


def next_turn(saga: Saga) -> Saga:
    saga = replace(saga, budget=0, waiting_draw=None, shown=None)
    if waiting := [who for who in saga.names() if who not in saga.done]:
        return replace(saga, phase="scene", turn=Turn(waiting[0]))
    return _round_ended(replace(saga, turn=None, done=()))


def stage_checked(saga: Saga) -> Saga:
    saga = replace(saga, done=(), budget=0)
    if saga.rules.stages != "counter":
        return _progressed(saga, True)
    sun, stars = saga.mana(SUN), saga.mana(STARS)
    if sun is None or stars is None:
        return replace(saga, phase="advance")
    return _progressed(saga, sun > stars)


def _founded(saga: Saga, card: str) -> Saga:
    after = replace(saga, village_cards=(*saga.village_cards, card), shown=card)
    if not saga.village_cards:
        return replace(after, good=CARDS[card].strength).with_events(events.VILLAGE_GOOD(card=card))
    after = replace(after, bad=CARDS[card].strength, phase="stage")
    return after.with_events(events.VILLAGE_BAD(card=card))


def _opened(saga: Saga, card: str) -> Saga:
    after = replace(saga, stage_card=card, shown=card)
    if saga.stage == MORNING:
        return morning.risen(after.with_events(events.SUNRISE(what=STAGES[MORNING], card=card)))
    told = events.STAGE(what=STAGES[saga.stage], who=_event_narrator(saga), card=card)
    return replace(next_turn(after), shown=card).with_events(told)


def _event_narrator(saga: Saga) -> str:
    if saga.rules.narrator == "titled" and saga.rules.titled in saga.names():
        return saga[saga.rules.titled].name
    if saga.rules.narrator != "mana":
        return "the GM"
    pools = {spirit: mana for spirit in SPIRITS if (mana := saga.mana(spirit)) is not None}
    if len(pools) < len(SPIRITS):
        return "whoever has most Mana of the biggest pool"
    biggest = [spirit for spirit, mana in pools.items() if mana == max(pools.values())]
    names = [c.name for spirit in biggest for c in morning.strongest(saga, spirit)]
    names = list(dict.fromkeys(names))
    return (
        names[0] if len(names) == 1 else f"the GM’s pick of {listed(names)}" if names else "the GM"
    )


def _round_ended(saga: Saga) -> Saga:
    seats = len(saga.characters) + 1  # the GM counts
    sky = seats * (saga.stage + 1)
    ancestors = seats - (not saga.rules.ancestors_count_gm) + saga.good - saga.bad
    saga = saga.shifted(STARS, -sky).shifted(SUN, sky).shifted(ANCESTORS, ancestors)
    changes = f"Stars −{sky}, Sun +{sky}, Ancestors {ancestors:+}"
    saga = saga.with_events(events.ROUND_ENDED(amount=saga.round, why=changes))
    return _by_secret_rule(saga) or replace(saga, phase="ancient ones")


def _by_secret_rule(saga: Saga) -> Saga | None:
    rule = saga.secrets.ancient
    gain = _ancient_gain(saga, rule, len(saga.characters) + 1) if rule else None
    if rule is None or gain is None:
        return None
    saga = saga.shifted(ANCIENT_ONES, unseen=gain)
    saga = saga if rule.taken_from == NOWHERE else saga.shifted(rule.taken_from, unseen=-gain)
    return replace(saga, phase="plays").with_events(events.SECRET_RULE())


def _ancient_gain(saga: Saga, rule: AncientRule, seats: int) -> int | None:
    """None when the rule turns on a pool that Vigil has not been told."""
    spirits, holds = CONDITIONS[rule.when]
    pools = [saga.mana(spirit) for spirit in spirits]
    if None in pools:
        return None
    return rule.flat + int(rule.halves * seats / 2) if holds(*pools) else 0


def _stirred(saga: Saga, gain: int, taken_from: str) -> Saga:
    saga = saga.shifted(ANCIENT_ONES, gain)
    return replace(
        saga if taken_from == NOWHERE else saga.shifted(taken_from, -gain), phase="plays"
    )


def _progressed(saga: Saga, advances: bool) -> Saga:
    saga = replace(saga, progress=saga.progress + advances, round=saga.round + 1)
    if saga.progress < STAGE_LENGTHS[saga.rules.stages][saga.stage]:
        return next_turn(saga).with_events(events.STAGE_GOES_ON(what=STAGES[saga.stage]))
    after = replace(
        saga, phase="stage", stage=saga.stage + 1, progress=0, stage_card=None, shown=None
    )
    return after.with_events(events.STAGE_COMES(what=STAGES[after.stage]))
