"""Who is playing, in what order, and who is away tonight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Number, Text
from engine.core.errors import Refusal
from engine.core.lists import require_unused, unused
from engine.core.moment import Moment
from engine.core.prompts import Offer, Viewer, action, dial, join
from engine.ganakagok import events, gifts, names, record, rounds, sheets
from engine.ganakagok.state import BELIEFS, BURDENS, SPIRITS, Character, NewGift, Saga

FEWEST = 2
USUAL = 3
MOST = 6
SPREADS = ((4, 2, 2, 2), (2, 4, 2, 2), (2, 2, 4, 2), (2, 2, 2, 4), (3, 3, 2, 2), (2, 2, 3, 3))


def start(now: Moment) -> Saga:
    """Return a new game, with ready-made characters."""
    return _sized(Saga(characters=()), now, USUAL)


def seated(saga: Saga, seat: Viewer) -> Saga:
    """Note that a phone has this seat, so that lowering the headcount passes it by."""
    return saga.having(replace(saga[seat], seated=True)) if seat in saga.names() else saga


def headcount_dial(saga: Saga, now: Moment) -> Offer[Saga]:
    """Set the number of players, before the game begins."""
    ask = Number("Players", FEWEST, MOST, len(saga.characters))
    return dial(partial(_sized, saga, now), ask, key="players", hint="Not counting the GM.")


def absence_offers(saga: Saga, character: Character) -> Iterator[Offer[Saga]]:
    """Let a character be away tonight, or return. Someone must stay."""
    if character.away or len(saga.present) > 1:
        yield action(
            (sheets.folder(character), "Is back" if character.away else "Is away tonight"),
            partial(_came_or_went, saga, character),
            to=character.id,
            key="return" if character.away else "away",
            on=character.id,
        )


def offers(saga: Saga, now: Moment) -> Iterator[Offer[Saga]]:
    """Add, drop or reorder the players."""
    if len(saga.characters) < MOST:
        spare = record.spare_names(saga)
        name = Text("Name", spare[0], spare, remembered=True)
        add = partial(_joined, saga, now)
        if saga.phase == "gathering":
            yield join(add, name)
        else:
            yield action(("Players", "Add"), add, name, key="add-player")
    who = Choice.of("Who", saga.names())
    if len(saga.characters) > FEWEST:
        yield action(
            ("Players", "Drop"),
            partial(_dropped, saga),
            who,
            key="drop-player",
            confirm="Their sheet and their fate go too. Drop them?",
        )
    place = Number("Place, from the youngest", 1, len(saga.characters), 1)
    yield action(("Players", "Change the order"), partial(_moved, saga), who, place, key="order")


def _joined(saga: Saga, now: Moment, name: str) -> Saga:
    """Add a character with a legal sheet, as the oldest."""
    require_unused(name, record.everyone(saga).values())
    nth = len(saga.characters)
    adjective, *_ = unused(names.ADJECTIVES, (c.characteristics[-2] for c in saga.characters))
    noun, *_ = unused(names.NOUNS, (c.characteristics[-1] for c in saga.characters))
    who = now.new_id(nth)
    words = (*names.BELIEFS[names.NOUNS.index(noun)], adjective, noun)
    character = Character(who, name, names.CLANS[nth // 2], words, SPREADS[nth], ready_made=True)
    after = replace(saga, characters=(*saga.characters, character))
    for kind, strength in (("Goods", 3), ("Love", 3), ("Lore", 2), (SPIRITS[nth % 4], 2)):
        after = gifts.with_gift(after, who, NewGift(kind, strength))
    after = gifts.with_burden(after, who, list(BURDENS.values())[(nth + 1) % 4])
    return replace(after, step_events=saga.step_events).with_events(events.JOINED(who=who))


def _sized(saga: Saga, now: Moment, players: int) -> Saga:
    while len(saga.characters) > players:
        untouched = [character for character in saga.characters if _is_untouched(character)]
        if not untouched:
            raise Refusal(
                "These sheets have been taken or worked on. Drop one under Menu, Players."
            )
        saga = _dropped(saga, untouched[-1].id)
    while len(saga.characters) < players:
        saga = _joined(saga, now, record.spare_names(saga)[0])
    return replace(saga, step_events=())


def _is_untouched(character: Character) -> bool:
    beliefs = character.characteristics[: len(BELIEFS)]
    as_dealt = beliefs in names.BELIEFS or not any(beliefs)
    is_empty_seat = character.name in names.PEOPLE and not character.seated
    return character.ready_made and as_dealt and is_empty_seat


def _came_or_went(saga: Saga, character: Character) -> Saga:
    after = saga.having(replace(character, away=not character.away))
    if character.away:
        return after.with_events(events.RETURNED(who=character.id))
    return _played_on_without(after.with_events(events.AWAY(who=character.id)), character.id)


def _dropped(saga: Saga, who: str) -> Saga:
    if all(character.id == who for character in saga.present):
        raise Refusal("Everyone else is away. Bring someone back first.")
    after = record.forgotten(gifts.without_gifts(saga, who), who)
    after = replace(after, characters=tuple(c for c in after.characters if c.id != who))
    return _played_on_without(after.with_events(events.LEFT(who=saga[who].name)), who)


def _played_on_without(saga: Saga, who: str) -> Saga:
    """Close whatever was waiting for someone who has gone."""
    saga = replace(saga, making={key: making for key, making in saga.making.items() if key != who})
    if saga.playing and saga.playing.who == who:
        saga = replace(saga, playing=None)
    turn = saga.turn
    if turn and turn.who == who:
        return rounds.turn_ended(saga, turn) if turn.consequence else rounds.next_turn(saga)
    if turn and turn.go and turn.go.who == who:
        return replace(saga, turn=replace(turn, go=replace(turn.go, who=turn.who)))
    if saga.budget and saga.budget.who == who:
        return replace(saga, budget=None)
    return saga


def _moved(saga: Saga, who: str, place: int) -> Saga:
    others = [character for character in saga.characters if character.id != who]
    after = replace(saga, characters=(*others[: place - 1], saga[who], *others[place - 1 :]))
    order = ", ".join(after.names().values())
    after = after.with_events(events.EDITED(what="the order", why=order))
    return rounds.next_turn(after) if saga.turn and not saga.turn.description else after
