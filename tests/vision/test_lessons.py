import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from tests.support.sets import BLUE, IVORY, RED, crop, die_of, photo
from vision.dice.kinds import KINDS, VALUES
from vision.dice.reader import DiceReader
from vision.lessons import learner as learning
from vision.lessons.learner import Learner
from vision.lessons.store import Example, LessonError, LessonStore
from vision.nets.network import WEIGHTS
from vision.render.assortment import any_material, pick


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def store(tmp_path):
    return LessonStore(tmp_path)


def examples(rng, material, values=range(1, 7)):
    return [Example(crop(photo(rng, die_of(material), n)), "d6", n) for n in values]


def learnt(store):
    learner = Learner(store.path.parent)
    learner.catch_up()
    return learner


def faces(store):
    return [lesson.value for lesson in store.lessons()]


def read(reader, image):
    (die,) = reader.read(image, kinds=KINDS)
    return die.kind, die.value, die.sure


def test_looking_at_an_empty_store_makes_no_file(store):
    assert (store.lessons(), store.sets(), store.undo(), store.forget([1])) == ([], [], 0, 0)
    assert not store.path.exists()


def test_lessons_are_listed_undone_and_forgotten(store, rng):
    first = store.teach(examples(rng, RED, [1, 2]))
    store.teach(examples(rng, RED, [3, 4]))
    store.teach(examples(rng, RED, [5]))
    assert faces(LessonStore(store.path.parent)) == [5, 4, 3, 2, 1]
    assert (store.undo(), store.undo(first)) == (1, 2)
    forgotten = store.lessons()[0]
    store.forget([forgotten.id])
    assert faces(store) == [3]
    assert forgotten.crop.jpeg[-500:] not in store.path.read_bytes()
    store.forget_all()
    assert faces(store) == []


def test_a_second_lesson_about_one_crop_replaces_the_first_until_it_is_undone(store, rng):
    (example,) = examples(rng, RED, [2])
    store.teach([example], set_id := store.new_set("Red"))
    store.teach([replace(example, value=3)])
    assert [(lesson.value, lesson.set_id) for lesson in store.lessons()] == [(3, set_id)]
    store.undo()
    assert faces(store) == [2]


def test_an_impossible_face_is_refused_with_the_rest_of_its_teaching(store, rng):
    good, other = examples(rng, RED, [1, 2])
    with pytest.raises(LessonError, match="cannot show 7"):
        store.teach([good, replace(other, value=7)])
    assert faces(store) == []


def test_a_newer_or_damaged_store_is_named_and_left_alone(store, rng):
    store.teach(examples(rng, RED, [1]))
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(LessonError, match="newer Vigil"):
        store.lessons()
    store.path.write_bytes(b"not a database" * 50)
    with pytest.raises(LessonError, match="damaged"):
        store.teach(examples(rng, RED, [1]))
    assert store.path.read_bytes() == b"not a database" * 50


@pytest.mark.parametrize("value", [6, 1])
def test_an_emblem_can_be_taught_as_any_value(store, rng, value):
    die = die_of(IVORY, emblem_for=value)
    throws = [photo(rng, die) for _ in range(5)]
    assert not any(read(DiceReader(), image)[1:] == (value, True) for image in throws[3:])
    store.teach(Example(crop(image), "d6", value) for image in throws[:3])
    reader = DiceReader(learner=learnt(store))
    assert [read(reader, image) for image in throws[3:]] == [("d6", value, True)] * 2
    assert read(reader, photo(rng, die_of(IVORY), 4)) == ("d6", 4, True)


def test_one_wrong_lesson_spoils_no_other_die(store, rng):
    store.teach([Example(crop(photo(rng, die_of(RED), 3)), "d6", 5)])
    reader = DiceReader(learner=learnt(store))
    for material in (RED, BLUE):
        values = [read(reader, photo(rng, die_of(material), n))[1] for n in VALUES["d6"]]
        assert values == [1, 2, 3, 4, 5, 6]
    assert read(reader, photo(rng, die_of(BLUE), 3)) == ("d6", 3, True)


def test_a_crop_is_studied_once_until_the_weights_change(store, rng, tmp_path, monkeypatch):
    store.teach(examples(rng, RED, [1, 2]))
    first = learnt(store).knowledge.memory
    studied = Mock(wraps=learning.impression)
    monkeypatch.setattr(learning, "impression", studied)
    assert (learnt(store).knowledge.memory.pulls == first.pulls).all()
    assert studied.call_count == 0
    store.teach(examples(rng, RED, [3]))
    learnt(store)
    assert studied.call_count == 1

    other_weights = onnx_with_a_new_description(tmp_path)
    Learner(store.path.parent, other_weights).catch_up()
    assert studied.call_count == 4


def onnx_with_a_new_description(folder):
    description = b"\x32\x03new"  # the model's sixth field
    (folder / "die.onnx").write_bytes((WEIGHTS / "die.onnx").read_bytes() + description)
    return folder


def test_a_store_of_the_first_version_opens_and_nothing_outlasts_its_lesson(store, rng):
    store.teach(examples(rng, RED, [1, 2]))
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript("DROP TABLE impressions; PRAGMA user_version = 1")
        assert len(learnt(store).knowledge.memory.pulls) == 2
        store.forget([store.lessons()[0].id])
        assert db.execute("SELECT count(*) FROM impressions").fetchone() == (1,)


def test_dice_are_read_while_a_lesson_is_being_learnt(store, rng, monkeypatch):
    begun, may_finish = threading.Event(), threading.Event()

    def slow_impression(*args, impression=learning.impression):
        begun.set()
        may_finish.wait()
        return impression(*args)

    monkeypatch.setattr(learning, "impression", slow_impression)
    learner = Learner(store.path.parent)
    learner.start()
    store.teach(examples(rng, RED, [2]))
    assert begun.wait(60)
    assert read(DiceReader(learner=learner), photo(rng, die_of(RED), 4)) == ("d6", 4, True)
    assert learner.knowledge.memory is None
    may_finish.set()
    deadline = time.monotonic() + 60
    while learner.knowledge.memory is None and time.monotonic() < deadline:
        time.sleep(0.01)
    learner.stop()
    assert learner.knowledge.memory


def test_a_throw_of_a_taught_set_names_its_owner(store, rng):
    store.teach(examples(rng, RED), store.new_set("Red", "Ann"))
    store.teach(examples(rng, BLUE), blue_set := store.new_set("Blue", "Bo"))
    red, blue, ivory = ([e.crop for e in examples(rng, m, [2, 5])] for m in (RED, BLUE, IVORY))
    whose = learnt(store).whose
    assert [whose(red), whose(blue[:1])] == ["Ann", "Bo"]
    assert [whose(ivory), whose(red + blue), whose(red * 4 + blue[:1]), whose([])] == [None] * 4
    store.give(blue_set, "Cy")
    assert learnt(store).whose(blue) == "Cy"
    store.forget_set(blue_set)
    assert learnt(store).whose(blue) is None


def test_a_throw_in_a_shadow_still_names_its_owner(store, rng):
    store.teach(examples(rng, IVORY), store.new_set("Ivory", "Ann"))
    shaded = [(photo(rng, die_of(IVORY), n) * 0.65).astype(np.uint8) for n in (1, 3, 4, 6)]
    assert learnt(store).whose([crop(image) for image in shaded]) == "Ann"


def test_sets_that_look_alike_are_named_and_never_guessed_between(store, rng):
    ann, bo, cy = (store.new_set(name, name) for name in ("Ann", "Bo", "Cy"))
    for set_id, material in ((ann, RED), (bo, RED), (cy, BLUE)):
        store.teach(examples(rng, material), set_id)
    assert [dice_set.looks_like for dice_set in store.sets()] == [(bo,), (ann,), ()]
    whose = learnt(store).whose
    assert {whose([example.crop]) for example in examples(rng, RED)} == {None}
    store.give(bo, "Ann")
    assert learnt(store).whose([example.crop for example in examples(rng, RED)]) == "Ann"


def owners_told(folder, seed, rounds):
    """Six players teach three throws of seven dice in any finish. Then they throw 1 to 5.

    So do six strangers, whose dice are of any finish too.
    """
    rng, store = np.random.default_rng(seed), LessonStore(folder)
    styles = ["d4", "d6", "d8", "d10", "d00", "d12", "d20"]

    def thrown(material, style):
        kind_of_die = die_of(replace(material, pattern_seed=styles.index(style)), style)
        value = pick(rng, VALUES[style])
        return Example(crop(photo(rng, kind_of_die, value)), style, value)

    def owner_of(material):
        return whose([thrown(material, pick(rng, styles)).crop for _ in range(rng.integers(1, 6))])

    finishes = {f"Player {number}": any_material(rng) for number in range(6)}
    for name, material in finishes.items():
        store.teach([thrown(material, style) for style in styles * 3], store.new_set(name, name))
    alike = {dice_set.owner for dice_set in store.sets() if dice_set.looks_like}
    whose = learnt(store).whose
    players, strangers = Counter(), Counter()
    for name in [*finishes] * rounds:
        told = owner_of(finishes[name])
        if told:
            players["right" if told == name else "wrong"] += 1
        else:
            players["alike" if name in alike else "nobody"] += 1
        strangers["somebody" if owner_of(any_material(rng)) else "nobody"] += 1
    return players, strangers


def test_dice_that_were_never_taught_are_nobodys(tmp_path):
    players, strangers = owners_told(tmp_path, seed=0, rounds=4)
    assert players["wrong"] == 0
    assert players["right"] >= 15 * max(players["nobody"], 1)
    assert strangers["somebody"] <= 1


@pytest.mark.soak
def test_six_players_throws_get_their_owners(tmp_path):
    tables = [owners_told(tmp_path / str(seed), seed, rounds=5) for seed in range(20)]
    players, strangers = (sum(counts, Counter()) for counts in zip(*tables, strict=True))
    print(players, strangers)
    assert players["right"] >= 0.95 * (players.total() - players["alike"])
    assert players["wrong"] <= 0.005 * players.total()
    assert players["alike"] <= 0.1 * players.total()
    # A few strangers do have dice just like a player's.
    assert strangers["somebody"] <= 0.05 * strangers.total()
