"""Choosing among game files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from engine.core.asks import Choice
from engine.core.prompts import GM, Offer, action
from engine.open_table import events, game_file, throws, trackers
from engine.open_table.state import OpenTable, Secrets


@dataclass(frozen=True)
class GameFile:
    """A file's name and its text, or the reason why it has none."""

    name: str
    text: str = ""
    problem: str = ""


# Lists the game files that the table may choose from. The rules read no disk themselves.
Library: TypeAlias = Callable[[], Sequence[GameFile]]


def offers(files: Sequence[GameFile], table: OpenTable) -> Iterator[Offer[OpenTable]]:
    """Offer the files. One with a mistake is listed too, greyed, with what is wrong."""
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
        return
    present = next((name for name, text in texts.items() if text == table.file), next(iter(texts)))
    loses_trackers = any(tracker.planned for tracker in table.trackers)
    question = f"The trackers of {table.rules.name} will go. Change the game?"
    yield action(
        ("How this game reads dice",),
        lambda name: using(table, texts[name]),
        Choice("Game", tuple(options), present, tuple(barred), tuple(details)),
        key="game-file",
        at_hand=not (table.results or table.trackers),
        confirm=question if loses_trackers else "",
    )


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
