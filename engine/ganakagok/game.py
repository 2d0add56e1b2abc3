"""Which offers are open, and what interrupts what."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card
from engine.core.game import Game
from engine.core.moment import Moment
from engine.core.panels import panels_from
from engine.core.prompts import GM, Offer, Viewer, step
from engine.ganakagok import (
    creation,
    events,
    face_down,
    medicine,
    morning,
    pieces,
    plays,
    rounds,
    settings,
    sheets,
    sources,
    turns,
    views,
    village,
)
from engine.ganakagok.state import Saga, Secrets
from engine.ganakagok.upgrades import UPGRADES


def offers(saga: Saga, now: Moment) -> Iterator[Offer[Saga]]:
    if saga.to_reveal:  # nothing else may change until Vigil has seen it
        title = f"Turn over the card of {face_down.hidden(saga)[saga.to_reveal[0]]}"
        yield step(title, partial(_shown, saga), Card("Card"), key="turn-over")
    else:
        for character in saga.characters:
            yield from creation.offers(saga, character)
        yield from _play_offers(saga, now)
        yield from _standing_offers(saga, now)
    yield from face_down.secret_offers(saga)
    yield from settings.secret_offers(saga)


def _play_offers(saga: Saga, now: Moment) -> Iterator[Offer[Saga]]:
    turn = saga.turn
    if saga.playing:
        yield plays.use_offer(saga, now, *saga.playing)
    elif saga.phase == "gathering" and not saga.making:
        yield sheets.headcount(saga, now)
        yield settings.stage_dial(saga)
        hint = "These sheets are legal. To make your own, use a phone or the Menu."
        yield step(
            "Begin", lambda: replace(saga, phase="village", shown=None), hint=hint, key="begin"
        )
    elif turn and saga.phase == "scene":
        yield from turns.scene_offers(saga, turn)
    elif turn and saga.phase == "roll":
        yield from turns.roll_offers(saga, turn, now)
    elif turn and turn.go and saga.phase == "pips":
        yield from turns.pip_offers(saga, turn, turn.go)
    elif turn:
        yield from medicine.offers(saga, turn)
    elif saga.phase == "plays":
        yield from plays.round_end_offers(saga)
    elif saga.phase == "morning":
        yield from morning.offers(saga)
    else:
        yield from rounds.offers(saga)


def _standing_offers(saga: Saga, now: Moment) -> Iterator[Offer[Saga]]:
    yield from village.record_offers(saga)
    yield from village.table_offers(saga, now)
    if saga.bad_luck and not saga.playing:
        yield plays.bad_luck_offer(saga)
    yield from face_down.turn_offers(saga)
    yield from sheets.roster_offers(saga, now)
    for character in saga.characters:
        yield from sheets.edit_offers(saga, character)
    yield from village.edit_offers(saga)
    yield from settings.offers(saga)


def _shown(saga: Saga, card: str) -> Saga:
    after = face_down.revealed(saga, saga.to_reveal[0], card)
    if after.waiting_draw and after.turn and not after.to_reveal:
        return sources.drawn(replace(after, waiting_draw=None), after.turn, after.waiting_draw)
    return after


def cards_elsewhere(saga: Saga) -> set[str]:
    awaited = saga.to_reveal[:1]
    cards: list[str | None] = [saga.stage_card, *saga.village_cards]
    cards += [
        saga.secrets.face_down.get(key) for key in face_down.hidden(saga) if key not in awaited
    ]
    cards += [pool.issue for pool in saga.pools.values()] + [tabled.card for tabled in saga.tabled]
    if saga.phase != "plays":
        cards += [card for character in saga.characters for card in character.hand]
    if saga.turn:
        cards += [saga.turn.description, saga.turn.risk]
    return {card for card in cards if card}


def forgetting(saga: Saga, seat: Viewer) -> Saga:
    if seat == GM:
        return replace(saga, secrets=Secrets())
    return saga.having(replace(saga[seat], hand=(None,) * len(saga[seat].hand)))


GAME = Game(
    name="ganakagok",
    title="Ganakagok",
    blurb="Dawn comes to a people who know only stars. For a GM and two to six.",
    state_type=Saga,
    start=sheets.start,
    offers=offers,
    outlook=views.outlook,
    pieces=pieces.pieces,
    panels=panels_from(pieces.pieces),
    events=events.EVENTS,
    forgetting=forgetting,
    cards_elsewhere=cards_elsewhere,
    upgrades=UPGRADES,
)
