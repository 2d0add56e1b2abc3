"""What the table corrects, accepts or teaches is a lesson, and taught dice say who threw."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.reports import Reports
from tests.support.tables import answer, begun
from vision.lessons.crops import Crop
from vision.lessons.store import LessonStore
from vision.tracking.events import Surveyed, Throw

RED, BLUE = (30, 30, 200), (200, 60, 20)
TEACH = "Teach Vigil my dice"


class Camera(Reports):
    """Gives each die a crop of its own, in its set's colour."""

    def __init__(self, table):
        super().__init__(table)
        self.seeds = itertools.count()

    def throw_set(self, *dice, colour=RED, owner=None):
        thrown = tuple(replace(die, crop=self._crop(colour)) for die in dice)
        self.tell(Throw(0, thrown, all(die.sure for die in dice), 0, owner=owner))

    def _crop(self, colour):
        light = np.random.default_rng(next(self.seeds)).normal(colour, 4)
        pixels = np.full((128, 128, 3), light).astype(np.uint8)
        return Crop(cv2.imencode(".jpg", pixels)[1].tobytes())


@pytest.fixture
def table(rehearse):
    return begun(rehearse(), "godeater")


@pytest.fixture
def camera(table):
    return Camera(table)


def learnt(table):
    lessons = LessonStore(table.saves.store.folder).lessons()
    return sorted((lesson.kind, lesson.value) for lesson in lessons)


def teach(table, camera, owner, colour=RED):
    table.menu(TEACH, "Throw a set")
    table.set("Whose are they?", owner)
    table.press("next")
    for _ in range(3):
        camera.throw_set(camera.die("d10", 3), camera.die("d6", 2), colour=colour)
        table.press("next")
    table.press("next")


def test_an_accepted_doubt_is_a_lesson_about_that_die_alone(table, camera):
    camera.throw_set(camera.die("d10", 3), camera.die("d10", 6, sure=False))
    table.press("plus", "select")
    assert "rolls 10" in table.picture().news
    assert learnt(table) == [("d10", 7)]


def test_a_correction_is_a_lesson_even_after_the_dice_are_picked_up(table, camera):
    dice = camera.die("d10", 3), camera.die("d10", 6)
    camera.throw_set(*dice)
    camera.remove(*dice)
    assert learnt(table) == []
    table.menu("Correct the last reading")
    table.set("Die 2", "9")
    picture = table.picture()
    assert (len(picture.doubt_dice), picture.doubt_at) == (2, 1)
    table.press("next")
    assert learnt(table) == [("d10", 9)]


def test_a_fate_minus_where_d6_are_wanted_is_asked_about_and_learnt_as_a_one(rehearse):
    table = begun(rehearse(), "ganakagok")
    for words, value in (("description", "6S"), ("risk", "2D"), ("Attribute", "Body")):
        answer(table, words, value)
    camera = Camera(table)
    camera.throw_set(camera.die("dF", -1), camera.die("d6", 4))
    assert table.face.title == "Is this die right?"
    table.press("select")
    assert table.game.match.state.turn.faces == (1, 4)
    assert learnt(table) == [("d6", 1)]


def test_undoing_the_step_unlearns_it(table, camera):
    camera.throw_set(camera.die("d10", 3), camera.die("d10", 6, sure=False))
    table.press("select", "back")
    assert learnt(table) == []


def test_a_cocked_die_that_is_let_stand_teaches_nothing(table, camera):
    camera.throw_set(camera.die("d10", 3), camera.die("d10", 6, trouble="cocked"))
    table.press("select")
    assert "rolls 9" in table.picture().news
    assert learnt(table) == []


def test_a_damaged_store_costs_a_notice_and_not_the_roll(table, camera):
    LessonStore(table.saves.store.folder).path.write_bytes(b"not a database" * 99)
    camera.throw_set(camera.die("d10", 3), camera.die("d10", 6, sure=False))
    table.press("select")
    assert "rolls 9" in table.picture().news
    assert "damaged" in table.picture().notice
    table.menu(TEACH, "Forget all")
    table.press("select")
    assert learnt(table) == []


def test_teaching_takes_faces_kinds_and_false_dice_and_no_game_hears_of_it(table, camera):
    head = table.game.head
    table.menu(TEACH, "Throw a set")
    table.press("next")
    camera.throw_set(camera.die("d10", 3), camera.die("d10", 6), camera.die("d6", 1, sure=False))
    table.press("plus", "select")
    table.set("d10", "No die")
    table.press("select")
    table.set("d6", "6")
    table.press("next")
    assert learnt(table) == [("d10", 4), ("d6", 6)]

    camera.throw_set(camera.die("d6", 2))
    table.choose("Not a d6")
    table.choose("d00")
    table.choose("70")
    assert ("d00", 7) in learnt(table)
    table.press("back")
    assert table.picture().notice == "Vigil has learnt from 2 throws of the dice."
    assert table.game.head == head
    assert table.picture().held is None


def test_teaching_at_an_empty_table_starts_no_game(rehearse):
    table = rehearse()
    camera = Camera(table)
    teach(table, camera, "–")
    assert len(learnt(table)) == 6
    assert table.table.games.front is None


def test_sets_that_look_alike_are_said_to(table, camera):
    teach(table, camera, "Ashka")
    teach(table, camera, "Corvane", BLUE)
    assert "look like" not in table.picture().notice
    teach(table, camera, "Brother Null")
    assert "They look like Ashka’s dice" in table.picture().notice


def test_lessons_can_be_listed_undone_and_forgotten(table, camera):
    teach(table, camera, "Ashka")
    table.menu(TEACH, "Undo the last lesson")
    assert len(learnt(table)) == 4
    table.menu(TEACH, "Lessons")
    assert table.face.items[0].label.startswith("a d6’s 2, Ashka’s dice")
    table.press("select", "select")
    assert learnt(table) == [("d10", 3), ("d10", 3), ("d6", 2)]
    table.menu(TEACH, "Ashka’s dice", "Give them to")
    table.set("Whose are they?", "Corvane")
    table.press("next")
    table.menu(TEACH, "Corvane’s dice", "Forget them")
    table.press("select")
    assert learnt(table) == []


@pytest.mark.parametrize(
    ("owner", "roller"), [("corvane", "Corvane"), ("A stranger", "Ashka"), (None, "Ashka")]
)
def test_a_players_own_dice_make_the_roll_theirs(table, camera, owner, roller):
    camera.throw_set(camera.die("d10", 3), camera.die("d10", 6), owner=owner)
    assert table.picture().news.startswith(f"{roller} rolls 9")


def owners(table):
    return [dice.owner for dice in LessonStore(table.saves.store.folder).sets()]


def test_a_player_who_is_renamed_keeps_their_dice_and_undo_gives_them_back(table, camera):
    teach(table, camera, "Corvane")
    answer(table, "Corvane/Name and pronouns", "Wren")
    assert owners(table) == ["Wren"]
    table.press("back")
    assert owners(table) == ["Corvane"]


def test_a_slip_in_naming_a_seat_takes_nobodys_dice_away(table, camera):
    LessonStore(table.saves.store.folder).new_set("Zed’s dice", "Zed")
    answer(table, "Corvane/Name and pronouns", "Zed")
    answer(table, "Zed/Name and pronouns", "Yan")
    assert owners(table) == ["Zed"]


def test_each_press_moves_a_throw_to_the_next_person(table, camera):
    camera.throw("d10", 8, 9)
    table.press("select")
    assert table.picture().news.startswith("Brother Null rolls 17")
    table.press("select")
    assert table.picture().news.startswith("Corvane rolls 17")


def test_nothing_is_read_while_reading_is_paused(table, camera):
    head = table.game.head
    table.menu("Camera", "Pause reading")
    assert table.view.camera.wants.paused
    camera.throw("d10", 3, 6)
    table.press("menu", "select")
    assert table.game.head == head
    camera.throw("d10", 4, 6)
    assert "rolls 10" in table.picture().news


@pytest.mark.parametrize("cause", ["photo", "asked"])
def test_a_look_answers_a_roll_of_any_dice_once(rehearse, cause):
    table = rehearse()
    camera = Reports(table)
    camera.throw("d20", 4)
    head = table.game.head
    camera.tell(Surveyed(0, (camera.die("d20", 17),), ()), cause=cause)
    table.wait(5)
    assert table.game.head == head + 1
    assert "17" in table.picture().news


def test_a_correction_that_is_cancelled_leaves_the_roll_as_it_was(table, camera):
    camera.throw("d10", 3, 6)
    rolled = table.game.match.state
    table.menu("Correct the last reading")
    table.press("plus", "back")
    assert table.game.match.state == rolled
