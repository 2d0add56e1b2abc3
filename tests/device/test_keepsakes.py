import io
import json
from contextlib import closing
from dataclasses import replace

import PIL.Image
import pytest

from device.errors import DeviceError
from device.saves import exchange, keepsakes, states
from device.saves.keepsakes import Keepsake, Pin
from device.saves.store import Store
from engine.core.moment import Moment
from engine.games import GAMES

file = io.BytesIO()
PIL.Image.new("LA", (40, 30), (0, 128)).save(file, "PNG")
PNG = file.getvalue()
MAP = Keepsake(step=0, kind="map", at=5.0, words="The Ice", pins=(Pin("Home", 0.5, 0.25),))


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        rules = GAMES["godeater"]
        first = states.step_of(rules, 0, "Begin", True, 1.0, rules.start(Moment(1.0, 1.0)))
        store.create("godeater", "A game", [first])
        yield store
        store.check()


def pictures_in(store):
    return store.db.execute("SELECT count(*) FROM pictures").fetchone()[0]


def test_a_picture_is_stored_once_and_goes_with_its_last_keepsake(store):
    first, second = (keepsakes.add(store, 1, MAP, PNG) for _ in range(2))
    assert pictures_in(store) == 1
    keepsakes.remove(store, 1, first)
    assert keepsakes.picture(store, 1, second.picture) == PNG
    keepsakes.remove(store, 1, second)
    assert pictures_in(store) == 0


def test_pictures_go_when_their_game_is_deleted(store):
    keepsakes.add(store, 1, MAP, PNG)
    store.delete(1)
    assert pictures_in(store) == 0


def test_what_was_kept_in_an_undone_step_moves_to_the_step_before(store):
    first = store.step(1, 0)
    store.append(1, replace(first, number=1))
    keepsakes.add(store, 1, Keepsake(step=1, kind="note", at=2.0, words="Snow"))
    store.rest_at(1, first)
    assert keepsakes.keepsakes(store, 1)[0].step == 0
    store.append(1, replace(first, number=1))
    assert keepsakes.keepsakes(store, 1)[0].step == 0


def test_keepsakes_travel_in_a_backup(store):
    kept = keepsakes.add(store, 1, MAP, PNG)
    content = exchange.backup(store, store.game(1), GAMES)
    copy = exchange.restore(store, exchange.checked(content, "It", GAMES))
    assert keepsakes.keepsakes(store, copy.id) == [kept]
    assert keepsakes.picture(store, copy.id, kept.picture) == PNG


def test_a_backup_whose_picture_is_no_picture_is_refused(store):
    keepsakes.add(store, 1, MAP, b"words")
    with pytest.raises(DeviceError, match="a picture cannot be opened"):
        exchange.checked(exchange.backup(store, store.game(1), GAMES), "It", GAMES)


def test_a_backup_that_has_lost_a_picture_is_refused(store):
    keepsakes.add(store, 1, MAP, PNG)
    backup = json.loads(exchange.backup(store, store.game(1), GAMES))
    backup["kept"]["pictures"].clear()
    with pytest.raises(DeviceError, match="is damaged, or was edited"):
        exchange.checked(json.dumps(backup).encode(), "It", GAMES)
    del backup["checksum"]
    with pytest.raises(DeviceError, match="a picture is missing"):
        exchange.checked(json.dumps(backup).encode(), "It", GAMES)
