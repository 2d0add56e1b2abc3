"""The files that the GM's phone can fetch, and the backups that it can send."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from device.errors import DeviceError
from device.saves import asides, everything, exchange, recovery
from device.saves.chronicle import chronicle, chronicle_page
from device.saves.states import Rulebooks
from device.saves.store import SavedGame, Store
from engine.core.game import Game
from engine.core.lists import counted
from engine.core.prompts import GM
from vision.errors import VisionError


@dataclass(frozen=True)
class Files:
    """Makes each file when asked. It never writes to the saved games, so any thread may use it."""

    folder: Path  # of the saves
    games: Rulebooks
    # Makes a PDF from a document's name and a size of paper, or None if there is no such thing.
    printable: Callable[[str, str], bytes | None]
    # Checks and keeps a game file, and says what became of it.
    add_game_file: Callable[[bytes], str]
    # For each game whose cards have emblems, the function that gives a card's as SVG.
    emblems: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)  # each game's, for its chronicle
    documents: Mapping[str, str] = field(default_factory=dict)  # each printable's title
    game_folders: Sequence[Path] = ()  # where people's own game files are
    report: Callable[[], str] = str  # for a bug

    def download(self, what: str, which: str) -> bytes | None:
        """Return a file, or None if there is none.

        `which` is a size of paper, or a game's id, with ".html" for its chronicle as a web page.
        """
        if what == "report":
            return self.report().encode()
        if what not in ("chronicle", "backup", "everything"):
            return self.printable(what, which)
        with closing(recovery.read(self.folder).store) as store:
            if what == "everything":
                game_files = [path for one in self.game_folders for path in one.glob("*.toml*")]
                return everything.packed(store, partial(self._backup, store), game_files)
            number = which.removesuffix(".html")
            game = next((game for game in store.games() if str(game.id) == number), None)
            if game is None:
                return None
            if what == "chronicle" and which.endswith(".html"):
                return chronicle_page(store, game, self.games, self.emblems, self.colours).encode()
            if what == "chronicle":
                return chronicle(store, game, self.games).encode()
            return self._backup(store, game)

    def take_everything(self, content: bytes) -> tuple[list[exchange.Backup], list[str]]:
        """Add a copy's lessons and game files. Return its games that are new here, and the news."""
        copy = everything.unpacked(content, "That file", self.games)
        with closing(recovery.read(self.folder).store) as store:
            new = [backup for backup in copy.backups if not everything.is_here(store, backup)]
        news = list(copy.problems)
        if already_here := len(copy.backups) - len(new):
            news.append(f"Here already: {counted(already_here, 'game')}.")
        for game_file in copy.game_files:
            try:
                self.add_game_file(game_file)
            except DeviceError as error:
                news.append(str(error))
        try:
            news.append(
                f"Added {counted(everything.add_lessons(self.folder, copy.lessons), 'lesson')}."
            )
        except VisionError:
            news.append("Its lessons about dice could not be read.")
        return new, news

    def _backup(self, store: Store, game: SavedGame) -> bytes:
        rules = self.games.get(game.kind)
        if rules is None:  # so nobody can say which of it the GM may see
            raise DeviceError(f"The game of {game.name} is not installed; install or delete it.")
        lacks = withheld(rules, asides.is_sealed(store, game.id, GM))
        return exchange.backup(store, game, self.games, lacks)


def withheld(rules: Game[Any], is_sealed: bool) -> str:
    """Return the secrets that the GM's phone may not download, in words, or "" if none."""
    if not rules.has_gm:  # so the host plays too
        return rules.secrets_in_words
    return "the game’s secrets, which are sealed" if is_sealed else ""
