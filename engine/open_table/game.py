"""The open table's offers, and the choice among game files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from engine.core.asks import ANY_ZONE, Card, Choice
from engine.core.game import Game
from engine.core.moment import Moment
from engine.core.panels import panels_from
from engine.core.prompts import GM, Offer, Viewer, action, step
from engine.open_table import events, game_file, throws, trackers, turns, views
from engine.open_table.state import OpenTable, Secrets

MOST_CARDS = 5


@dataclass(frozen=True)
class GameFile:
    """A file's name and its text, or the reason why it has none."""

    name: str
    text: str = ""
    problem: str = ""


# Lists the game files that the table may choose from. The rules read no disk themselves.
Library: TypeAlias = Callable[[], Sequence[GameFile]]


def offers(library: Library, table: OpenTable, now: Moment) -> Iterator[Offer[OpenTable]]:
    """Yield all that may be answered now."""
    if table.over:
        yield action(("Play on",), partial(replace, table, over=False), key="play-on")
        return
    yield from throws.offers(table, now)
    yield from turns.next_offers(table)
    card = Card("Card", ANY_ZONE)
    yield step("Lay a card", partial(_laid, table, card), card, key="card")
    if choice := _file_choice(library(), table):
        yield choice
    yield from trackers.offers(table, now)
    yield from turns.offers(table, now)
    if table.cards:
        yield action(("Clear the cards",), partial(replace, table, cards=()), key="clear-cards")
    end = partial(_ended, table)
    yield action(("End the evening",), end, key="end-evening", confirm="End the evening?")


def using(table: OpenTable, text: str) -> OpenTable:
    """Return the table under another game file. Trackers that were added by hand stay."""
    rules = game_file.read(text)
    planned = trackers.planned(rules, "table")
    for player in table.players:
        planned += trackers.planned(rules, "players", player.id)
    return replace(
        table,
        file=text,
        chosen=0,
        setups=throws.first_setups(rules),
        unfinished=None,
        fresh=False,
        trackers=trackers.added_by_hand(table.trackers) + planned,
        secrets=Secrets(
            trackers.added_by_hand(table.secrets.trackers) + trackers.planned(rules, GM)
        ),
    ).with_events(events.CHOSEN(what=rules.name))


def game_with(library: Library) -> Game[OpenTable]:
    """Return the open table, with these game files to choose from."""
    return Game(
        name="open-table",
        title="Open table",
        blurb="Dice, turns and trackers for any other game.",
        state_type=OpenTable,
        start=lambda now: OpenTable(),
        offers=partial(offers, library),
        outlook=views.outlook,
        panels=panels_from(views.pieces),
        pieces=views.pieces,
        events=events.EVENTS,
        revived=trackers.revived,
        pausing=trackers.pausing,
        forgetting=_forgetting,
        takes_any_throw=True,
    )


def _file_choice(files: Sequence[GameFile], table: OpenTable) -> Offer[OpenTable] | None:
    """A file with a mistake is listed too, greyed, with what is wrong."""
    texts = {}
    options = []
    details = []
    barred = []
    for file in files:
        try:
            if file.problem:
                raise game_file.BadGameFile(file.problem)
            rules = game_file.read(file.text)
        except game_file.BadGameFile as mistake:
            options.append((file.name, file.name))
            barred.append((file.name, f"In {file.name}: {mistake}"))
        else:
            texts[file.name] = file.text
            options.append((file.name, rules.name))
            details.append((file.name, rules.about))
    if not texts:
        return None
    present = next((name for name, text in texts.items() if text == table.file), next(iter(texts)))
    planned = len(table.trackers) > len(trackers.added_by_hand(table.trackers))
    return action(
        ("How this game reads dice",),
        lambda name: using(table, texts[name]),
        Choice("Game", tuple(options), present, tuple(barred), tuple(details)),
        key="game-file",
        at_hand=not (table.results or table.trackers),
        confirm=f"The trackers of {table.rules.name} will go. Change the game?" if planned else "",
    )


def _laid(table: OpenTable, ask: Card, card: str) -> OpenTable:
    cards = (*table.cards, card)[-MOST_CARDS:]
    return replace(table, cards=cards).with_events(events.CARD(what=ask.tell(card), card=card))


def _ended(table: OpenTable) -> OpenTable:
    return replace(table, over=True).with_events(events.ENDED())


def _forgetting(table: OpenTable, seat: Viewer) -> OpenTable:
    return replace(table, secrets=Secrets()) if seat == GM else table
