"""A game as one was written for 33d8a88, with no keys, pieces or events. Do not modernise it."""

from dataclasses import dataclass, field, replace

from engine.core.asks import Card, Dice, Text
from engine.core.game import Game, GameState
from engine.core.prompts import action, step
from engine.core.view import Lights, Outlook, Panel, Seat


@dataclass(frozen=True, kw_only=True)
class Omens(GameState):
    secrets: dict[str, str] = field(default_factory=dict)
    events: tuple[str, ...] = ()
    card: str | None = None


def offers(omens, now):
    def rolled(faces):
        after = replace(omens, card=None, events=(*omens.events, f"{omens.card} {faces[0]}"))
        return after.telling(f"The omen is {faces[0]}.", cue="harm")

    if omens.card is None:
        yield step("Lay a card", lambda card: replace(omens, card=card), Card("Card", "risk"))
    else:
        yield step("Throw a d6", rolled, Dice("Die", 6, 1))
    wish = Text("Wish")
    yield action(("Wish",), lambda w: replace(omens, secrets={"a": w}), wish, to="a", private=True)


def outlook(omens):
    return Outlook("Omens", omens.events, (Seat("a", "Seer"),), Lights())


def panels(omens, viewer):
    if viewer in omens.secrets:
        yield Panel("Your wish", (("Wish", omens.secrets[viewer]),), secret=True)


GAME = Game("omens", "Omens", "Read the signs.", Omens, lambda _: Omens(), offers, outlook, panels)
