"""The fates of the world, the village and each character."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.events import Event, EventKind
from engine.core.lists import listed
from engine.core.prompts import Offer, step
from engine.ganakagok import events, face_down
from engine.ganakagok.state import ANCESTORS, SPIRITS, STARS, SUN, Character, FateRule, Saga

POOLS_NEEDED = {"ancestors": SPIRITS, "sun": (STARS, SUN)}


def risen(saga: Saga) -> Saga:
    rule = saga.secrets.fate or saga.rules.fate
    saga = replace(saga, phase="morning", rules=replace(saga.rules, fate=rule))
    return face_down.turning_up(saga, *POOLS_NEEDED.get(rule.kind, (STARS,)))


def told_in_full(saga: Saga) -> bool:
    return len(saga.fates) >= 2 and set(saga.names()) <= set(saga.done)


def offers(saga: Saga) -> Iterator[Offer[Saga]]:
    if not saga.fates:
        yield step(
            "The fate of Ganakagok",
            lambda: _told(saga, events.WORLD_FATE(what=_world(saga, saga.rules.fate))),
            key="fate/world",
        )
    elif len(saga.fates) == 1:
        yield step("The fate of the village", partial(_village, saga), key="fate/village")
    elif not told_in_full(saga):
        character = next(c for c in saga.characters if c.id not in saga.done)
        fate = _weighed(events.FATE, character.good, character.bad, character.id)
        yield step(
            f"The fate of {character.name}",
            partial(_told, replace(saga, done=(*saga.done, character.id)), fate),
            to=character.id,
            key="fate/character",
        )


def strongest(saga: Saga, spirit: str) -> list[Character]:
    most = max(character.mana(spirit) for character in saga.characters)
    return [character for character in saga.characters if character.mana(spirit) == most > 0]


def _told(saga: Saga, fate: Event) -> Saga:
    sentence = events.EVENTS.sentence(fate, saga.names())
    return replace(saga, fates=(*saga.fates, sentence)).with_events(fate)


def _world(saga: Saga, rule: FateRule) -> str:
    mana = {spirit: saga.mana(spirit) or 0 for spirit in SPIRITS}
    match rule.kind:
        case "ancestors":
            if all(mana[ANCESTORS] > mana[other] for other in SPIRITS if other != ANCESTORS):
                return "The Ancestors are strongest, and Ganakagok survives."
            return "The Ancestors are not the strongest, and Ganakagok is destroyed."
        case "sun":
            masters = [c.name for c in strongest(saga, SUN) if c.mana(SUN) > mana[SUN]]
            if not masters:
                return "Nobody has mastered the Sun. The GM reads the doom of Ganakagok."
            reader = masters[0] if len(masters) == 1 else f"The GM’s pick of {listed(masters)}"
            return f"{reader} has mastered the Sun, and reads the fate of Ganakagok."
        case "custom":
            return f"By the GM’s rule: {rule.words or 'it is on paper.'}"
        case _:
            return f"{rule.words or 'The GM'} reads the fate of Ganakagok."


def _village(saga: Saga) -> Saga:
    deficit = max(-(saga.mana(STARS) or 0), 0)
    saga = replace(saga, bad=saga.bad + deficit)
    saga = saga.with_events(events.STARS_DEBT(amount=deficit)) if deficit else saga
    return _told(saga, _weighed(events.VILLAGE_FATE, saga.good, saga.bad))


def _weighed(kind: EventKind, good: int, bad: int, who: str = "") -> Event:
    return kind(who=who, success=good > bad, why=f"{good} Good against {bad} Bad")
