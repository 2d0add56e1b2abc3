"""Cards that lie face down: the GM may tell Vigil of them early, or show them when they turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card, Number
from engine.core.prompts import GM, Offer, action, field, step
from engine.ganakagok import events
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import SPIRITS, Saga


def hidden(saga: Saga) -> dict[str, str]:
    """The name of each, by its key."""
    pools = {spirit: f"the {spirit}" for spirit in SPIRITS if saga.pools[spirit].start is None}
    return pools | {tabled.id: tabled.name for tabled in saga.tabled if tabled.face_down}


def turning_up(saga: Saga, *keys: str) -> Saga:
    for key in keys:
        if key in hidden(saga) and key not in saga.to_reveal:
            if card := saga.secrets.face_down.get(key):
                saga = revealed(saga, key, card)
            else:
                saga = replace(saga, to_reveal=(*saga.to_reveal, key))
    return saga


def revealed(saga: Saga, key: str, card: str) -> Saga:
    told = saga.with_events(events.CARD_TURNED(what=hidden(saga)[key], card=card))
    told = replace(told, shown=card, to_reveal=tuple(k for k in saga.to_reveal if k != key))
    if key in SPIRITS:
        start = CARDS[card].strength + saga.secrets.nudges.get(key, 0)
        return replace(
            told, pools=saga.pools | {key: replace(saga.pools[key], start=start, issue=card)}
        )
    tabled = (replace(t, card=card, face_down=False) if t.id == key else t for t in saga.tabled)
    return replace(told, tabled=tuple(tabled))


def turn_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    for key, name in hidden(saga).items():
        yield action(
            ("Turn a card face up", name[:1].upper() + name[1:]),
            partial(turning_up, saga, key),
            key=f"turn-up/{key}",
        )


def secret_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    secrets = saga.secrets

    def peeked(key: str, card: str) -> Saga:
        return replace(saga, secrets=replace(secrets, face_down=secrets.face_down | {key: card}))

    def nudged(spirit: str, was: int, mana: int) -> Saga:
        nudges = secrets.nudges | {spirit: secrets.nudges.get(spirit, 0) + mana - was}
        return replace(saga, secrets=replace(secrets, nudges=nudges))

    for key, name in hidden(saga).items():
        title, peek = f"The card of {name}", partial(peeked, key)
        if key not in secrets.face_down and key in SPIRITS:
            yield step(
                title,
                peek,
                Card("Card"),
                to=GM,
                private=True,
                hint="Only you will see it.",
                key=f"peek/{key}",
            )
            continue
        yield field(("Secrets", title), peek, Card("Card"), to=GM, private=True, key=f"peek/{key}")
        if key in SPIRITS and (mana := saga.mana(key)) is not None:
            nudge, ask = (
                partial(nudged, key, mana),
                Number("Mana", -999, 999, max(min(mana, 999), -999)),
            )
            yield field(
                ("Secrets", f"The pool of {name}"),
                nudge,
                ask,
                to=GM,
                private=True,
                key=f"nudge/{key}",
            )
