"""The open table's registration."""

from collections.abc import Sequence
from pathlib import Path

from device.games.open_table import sounds
from device.games.open_table.library import Library
from device.games.open_table.scene import OpenTableScene
from device.games.public import Bundle
from engine.open_table.game import game_with


def _bundle(folders: Sequence[Path] = ()) -> Bundle:
    library = Library(folders)
    return Bundle(
        game_with(library),
        scene=OpenTableScene(),
        cues=sounds.CUES,
        bed=sounds.BED,
        colour="#4a3418",
        with_folders=_bundle,
        add_file=library.add if folders else None,
    )


BUNDLE = _bundle()
