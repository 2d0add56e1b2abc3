"""The files that the GM's phone can fetch."""

from contextlib import closing
from pathlib import Path

from device.saves import exchange, recovery
from device.saves.chronicle import chronicle
from device.saves.states import rules_of


def download(folder: Path, what: str, which: str) -> bytes | None:
    """`which` is a game's id, or a size of paper. None if there is no such thing."""
    if what not in ("chronicle", "backup"):
        from device.printing.documents import DOCUMENTS, PAPERS, render  # large, and seldom needed

        return render(what, which) if what in DOCUMENTS and which in PAPERS else None
    with closing(recovery.read(folder).store) as store:
        for game in store.games():
            if str(game.id) == which:
                if what == "chronicle":
                    return chronicle(store, game).encode()
                # A host who plays may see nobody's secrets.
                return exchange.backup(store, game, secrets=rules_of(game.kind).has_gm)
    return None
