"""The fates of the world, the village and each character, those who are away included."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from engine.core.events import Event, EventKind
from engine.core.lists import listed
from engine.core.prompts import Offer, step
from engine.ganakagok import events, face_down, medicine, teaching
from engine.ganakagok.state import ANCESTORS, SPIRITS, STARS, SUN, Character, FateRule, Saga

# The pools that each Final Fate rule compares. Any other needs only the Stars, for their debt.
POOLS_NEEDED = {"ancestors": SPIRITS, "sun": (STARS, SUN)}


def risen(saga: Saga) -> Saga:
    """Begin the Morning. The Final Fate rule comes out, with the cards that it turns on."""
    rule = saga.secrets.fate or saga.rules.fate
    saga = replace(medicine.banked(saga), phase="morning", rules=replace(saga.rules, fate=rule))
    return face_down.turning_up(saga, *POOLS_NEEDED.get(rule.kind, (STARS,)))


def fate_in_hand(saga: Saga) -> str:
    """Return whose fate was given last, and so is being told now."""
    if not saga.fates:
        return ""
    if len(saga.fates) == 1:
        return "Ganakagok"
    if len(saga.fates) == 2:
        return "the village"
    return saga.names().get(saga.done[-1], "one who has left")


def offers(saga: Saga) -> Iterator[Offer[Saga]]:
    """Each step is named for the fate that is being told, and brings the next."""
    if not saga.fates:
        title = "The Sun is up"
        story = "Nothing more can be done. Put down the dice, and look at what you have made."
    else:
        title = f"The fate of {fate_in_hand(saga)}"
        story = _story(saga)
    onward = partial(_next_fate, saga)
    is_last = set(saga.names()) <= set(saga.done)
    caption = "End the tale" if is_last else "Learn the next fate"
    yield step(title, onward, key="fate", caption=caption, story=story, help=teaching.FATE_HELP)


def strongest(characters: Sequence[Character], spirit: str) -> list[Character]:
    """Return those who have the most Mana of a spirit, if anyone has any."""
    most = max(character.mana(spirit) for character in characters)
    return [character for character in characters if most and character.mana(spirit) == most]


def fate_of(character: Character) -> Event:
    """Return how a character fares."""
    return _weighed(events.FATE, character.good, character.bad, character.id)


def _story(saga: Saga) -> str:
    if len(saga.fates) == 1:
        return "Read the last card. What does the Sun do to the world?"
    if len(saga.fates) == 2:
        return "GM: what becomes of the People, in such a world?"
    return "Where does the Morning find them? Did the hope come true, or the fear?"


def _next_fate(saga: Saga) -> Saga:
    if not saga.fates:
        return _told(saga, events.WORLD_FATE(what=_world(saga, saga.rules.fate)))
    if len(saga.fates) == 1:
        return _village(saga)
    for character in saga.characters:
        if character.id not in saga.done:
            return _told(replace(saga, done=(*saga.done, character.id)), fate_of(character))
    return replace(saga, phase="told").with_events(events.TOLD())


def _told(saga: Saga, fate: Event) -> Saga:
    sentence = events.EVENTS.sentence(fate, saga.names())
    return replace(saga, fates=(*saga.fates, sentence), shown=saga.stage_card).with_events(fate)


def _world(saga: Saga, rule: FateRule) -> str:
    mana = {spirit: saga.mana(spirit) or 0 for spirit in SPIRITS}
    match rule.kind:
        case "ancestors":
            if all(mana[ANCESTORS] > mana[other] for other in SPIRITS if other != ANCESTORS):
                return "The Ancestors are strongest, and Ganakagok survives."
            return "The Ancestors are not the strongest, and Ganakagok is destroyed."
        case "sun":
            masters = [c.name for c in strongest(saga.characters, SUN) if c.mana(SUN) > mana[SUN]]
            if not masters:
                return "Nobody has mastered the Sun. The GM reads the doom of Ganakagok."
            reader = masters[0] if len(masters) == 1 else f"The GM’s pick of {listed(masters)}"
            return f"{reader} has mastered the Sun, and reads the fate of Ganakagok."
        case "custom":
            return f"By the GM’s rule: {rule.words or 'it is on paper.'}"
        case _:
            return f"{rule.words or 'The GM'} reads the fate of Ganakagok."


def _village(saga: Saga) -> Saga:
    debt = -(saga.mana(STARS) or 0)
    if debt > 0:
        saga = replace(saga, bad=saga.bad + debt).with_events(events.STARS_DEBT(amount=debt))
    return _told(saga, _weighed(events.VILLAGE_FATE, saga.good, saga.bad))


def _weighed(kind: EventKind, good: int, bad: int, who: str = "") -> Event:
    why = f"{good} Good against {bad} Bad"
    if good == bad:
        why += ", and a tie is not enough"
    return kind(who=who, success=good > bad, why=why)
