"""What people stored with 33d8a88 opens, plays on, and can be undone across the upgrade."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from device.saves.store import FILE
from device.settings import Settings, load
from engine.conformance import random_value
from engine.core.errors import Refusal
from engine.core.match import Answer
from engine.core.prompts import ROOM
from engine.games import GAMES

FIXTURES = Path(__file__).parents[1] / "device" / "saves"
NEW_STEPS = 3


def open_game(table, kind):
    return next(game for game in table.table.games.open if game.kind == kind)


def play_on(table, kind, until):
    """Answer the room's steps at random, until the game has so many."""
    chance = random.Random(0)
    for _ in range(100):
        game = open_game(table, kind)
        if game.head == until:
            return
        steps = [p for p in game.match.view(ROOM).prompts if p.role == "step" and not p.final]
        step = chance.choice(steps)
        values = [random_value(chance, ask) for ask in step.asks]
        with suppress(Refusal):
            table.table.games.answer(game, Answer(step.id, values))
    pytest.fail("The game does not play on.")


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("stored_as", ["saves", "backup"])
def test_a_game_plays_on_and_is_undone_across_the_upgrade(
    rehearse, vigil, tmp_path, kind, stored_as
):
    folder = tmp_path / "data"
    if stored_as == "saves":
        folder.mkdir()
        shutil.copy(FIXTURES / "saves-1.sqlite", folder / FILE)
    else:
        vigil("import", FIXTURES / f"{kind}-1.json", "--data", folder)
    table = rehearse()
    table.table.games.resume(next(g for g in table.saves.store.games() if g.kind == kind))
    released = open_game(table, kind)
    released_history = released.history
    play_on(table, kind, until=released.head + NEW_STEPS)

    table = rehearse()
    games = table.table.games
    assert table.saves.report == ""
    for _ in range(NEW_STEPS):
        games.undo(open_game(table, kind))
    assert open_game(table, kind).history == released_history
    assert open_game(table, kind).match.outlook.scene == released.match.outlook.scene

    games.undo(open_game(table, kind))
    assert open_game(table, kind).undoes == released_history[1]
    play_on(table, kind, until=released.head + 1)


def test_its_settings_file_still_holds_the_defaults():
    assert load(FIXTURES / "settings-1.toml") == Settings()
