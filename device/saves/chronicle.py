"""A game as a story to read."""

import re
from collections.abc import Iterator
from datetime import datetime

import msgspec

from device.saves.states import Rulebooks
from device.saves.store import SavedGame, Store


class _News(msgspec.Struct):
    news: list[str] = []


def chronicle(store: Store, game: SavedGame, games: Rulebooks) -> str:
    """Return Markdown made of the news that the whole room saw, so it holds no secret."""
    return "\n".join(_chronicle_lines(store, game, games)) + "\n"


def _chronicle_lines(store: Store, game: SavedGame, games: Rulebooks) -> Iterator[str]:
    title = games[game.kind].title if game.kind in games else _plain(game.kind)
    yield f"# {_plain(game.name)}\n\nA game of {title}."
    day = None
    for step in store.steps(game.id, 1, game.head):
        if news := msgspec.json.decode(step.json, type=_News).news:
            time = datetime.fromtimestamp(step.at)
            if time.date() != day:
                day = time.date()
                yield f"\n## {time:%A} {time.day} {time:%B %Y}\n"
            yield f"- {time:%H:%M} {_plain(' '.join(news))}"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&~|#])", r"\\\1", " ".join(text.split()))
