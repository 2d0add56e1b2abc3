"""States that a release saved must always open and play on.

`released/GAME-1.jsonl` was made by 33d8a88. Its states cover every class, field and literal.
"""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine.conformance import RandomPlay
from engine.core.errors import OtherVersion
from engine.core.match import Match
from engine.core.moment import Moment
from engine.core.saving import decode_state, encode_state
from engine.games import GAMES
from engine.open_table.game import game_with
from tests.support.schemas import record_of, schema_of

FILES = sorted((Path(__file__).parent / "released").glob("*.jsonl"))
RELEASED = [
    pytest.param(*file.stem.rsplit("-", 1), line, id=f"{file.stem}:{number}")
    for file in FILES
    for number, line in enumerate(file.read_bytes().splitlines(), 1)
]


@pytest.mark.parametrize("game", [*GAMES.values(), game_with(tuple)], ids=lambda game: game.name)
def test_a_saved_type_does_not_change_without_an_upgrade(game):
    assert schema_of(game.state_type) == record_of(game, game.version).read_text().splitlines()


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_released_states_hold_every_literal(file):
    name, version = file.stem.rsplit("-", 1)
    literals = set(re.findall("'(.+?)'", record_of(GAMES[name], version).read_text()))
    assert {word for word in literals if f'"{word}"' not in file.read_text()} == set()


@pytest.mark.parametrize(("name", "version", "saved"), RELEASED)
def test_a_released_state_plays_on_and_keeps_its_sentences(name, version, saved):
    game = GAMES[name]
    state = decode_state(game, saved, int(version))
    assert list(state.news) == json.loads(saved)["news"]
    play = RandomPlay(game, seed=0)
    play.match = Match(game, state, "test")
    play.wander(5)


def test_upgrades_run_in_order_from_the_saved_version():
    def adding(word):
        return lambda state: state["news"].append(word)

    game = replace(GAMES["godeater"], upgrades=(adding("two"), adding("three"), adding("four")))
    saved = encode_state(game.start(Moment()))
    assert decode_state(game, saved, version=2).news == ("three", "four")


def test_a_newer_state_is_explained_by_its_version():
    game = GAMES["godeater"]
    with pytest.raises(OtherVersion, match="newer version of Godeater"):
        decode_state(game, encode_state(game.start(Moment())), game.version + 1)


def test_a_state_that_does_not_fit_is_not_called_damaged():
    game = GAMES["sea-worshippers"]
    renamed = encode_state(game.start(Moment())).replace(b"gathering", b"assembling")
    with pytest.raises(OtherVersion, match="does not fit this version"):
        decode_state(game, renamed, game.version)
