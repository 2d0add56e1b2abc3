"""Rendered frames, through the real reader and the table."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.camera.sources import Photos, Video
from device.simulator import props
from device.simulator.mat import SimulatedMat
from device.simulator.scene import FRAME, Camera, Scene, on_mat
from tests.support.tables import about_to_roll, answer, begun, seated
from vision.paper.layout import TRAY
from vision.render.assortment import showing
from vision.render.solids import turn


@pytest.fixture
def players(rehearse):
    return seated(rehearse, "godeater")


def thrown(players):
    return players.table.game.match.state.roll.sides[0].throws


def faces(players):
    return players.table.game.match.state.turn.faces


def nothing_happens(players):
    before = players.table.game.head
    players.table.settle()
    sensing = players.table.table.sensing
    return (players.table.game.head, sensing.doubting, sensing.remark) == (before, False, "")


def pips(mat, *values):
    return [showing(props.plain_die(mat.rng, "pips"), value, 1) for value in values]


def moved(die, x, y=0):
    return replace(die, x=die.x + x, y=die.y + y)


def after_a_roll(players):
    players.throw(10, 3, 8)
    players.press("next")
    return players.mat, players.mat.final


def test_tumbling_dice_count_once_when_all_have_stopped(players):
    head = players.table.game.head
    assert "ready" in players.table.panel.lit
    players.mat.throw(10, [3, 8])
    while players.mat.busy:
        players.table.frames(1)
        assert players.table.game.head == head
    players.table.frames(20)
    assert (thrown(players), players.table.game.head) == (((3, 8),), head + 1)
    assert (players.table.cues, players.table.picture().camera) == (["reading"], "Read")


def test_a_real_reroll_with_the_same_faces_counts(players):
    mat, scene = after_a_roll(players)
    mat.play([replace(scene, dice=())])  # snatched up and thrown, with no rest in between
    mat.tumble(props.scattered(mat.rng, list(scene.dice), ()))
    players.table.settle()
    assert thrown(players) == ((3, 8),)


def test_dice_held_in_a_hand_do_not_count(players):
    dice = props.scattered(players.mat.rng, [props.plain_die(players.mat.rng, "d10")] * 2, ())
    players.mat.play([Scene(dice=dice, hand=(297, 300))] * 30)
    players.table.frames(30)
    assert players.table.picture().camera == "Hand in view"
    players.mat.play([Scene()])
    assert nothing_happens(players)


def test_old_dice_nudged_tipped_or_swept_away_are_no_roll(players):
    mat, scene = after_a_roll(players)
    first, second = scene.dice
    for dice in (
        (moved(first, 9), moved(second, 0, -8)),
        (showing(moved(first, 14), 9, 0), showing(second, 5, 0)),
        (moved(showing(first, 9, 0), -first.x + 80), moved(showing(second, 5, 0), -second.x - 80)),
        (second,),
        (),
    ):
        mat.reach(on_mat(first), replace(scene, dice=dice))
        assert nothing_happens(players)


def test_throws_while_a_result_shows_are_ignored(players):
    players.throw(10, 3, 8)
    players.throw(10, 9, 9)
    players.press("next")
    assert (nothing_happens(players), thrown(players)) == (True, ())


def test_spare_dice_are_left_out_even_when_knocked(players):
    mat, scene = after_a_roll(players)
    mat.play([replace(scene, dice=(moved(scene.dice[0], 7), scene.dice[1]))])
    mat.throw(10, [1, 5], keep=True)
    players.table.settle()
    assert thrown(players) == ((1, 5),)


def test_too_few_or_too_many_dice_are_asked_about(players):
    players.mat.throw(10, [4])
    players.table.settle()
    assert (players.table.face.title, players.table.panel.lit) == ("1 of 2 seen", {"check"})
    players.mat.throw(10, [5, 7], keep=True)
    players.table.settle()
    assert (players.table.picture().notice[:11], thrown(players)) == ("3 of 2 seen", ())
    players.mat.reach(TRAY.centre, replace(players.mat.final, dice=players.mat.final.dice[:2]))
    players.table.settle()
    assert thrown(players) == ((4, 5),)


def test_light_shadows_and_fidgeting_at_the_edge_are_no_event(players):
    mat, scene = after_a_roll(players)
    mat.play(replace(scene, light=level) for level in (0.9, 0.6, 0.4, 0.4, 0.55, 0.4, 0.55, 0.8, 1))
    mat.play(replace(scene, shadow=x) for x in range(-100, 800, 70))
    lamp = props.Flat(np.full((8, 8, 3), 255, np.uint8), 8, (300, 10))
    mat.play([replace(scene, flats=(lamp,)), scene] * 3)
    mat.play(replace(scene, hand=(x, 425)) for x in (300, 330, 280, 340))
    activities = set()
    while mat.busy:
        assert players.table.frames(1) == []
        activities.add(players.table.picture().camera)
    assert activities == {"Waiting"}


def test_fidgeting_at_the_edge_does_not_hold_up_a_reading(players):
    players.mat.throw(10, [2, 7])
    scene = players.mat.final
    players.mat.play(replace(scene, hand=(x, 425)) for x in (300, 330, 280, 340) * 5)
    players.table.frames(12)
    assert (players.mat.busy, thrown(players)) == (True, ((2, 7),))


def test_a_bumped_mat_recovers_unaided(players):
    mat, scene = after_a_roll(players)
    mat.play([replace(scene, bump=(14, -6))])
    assert nothing_happens(players)
    players.throw(10, 10, 1)
    assert thrown(players) == ((1, 10),)


def test_undo_is_not_read_straight_back_in(players):
    players.throw(10, 3, 8)
    players.press("back")
    players.mat.reach(TRAY.centre, replace(players.mat.final))
    assert (nothing_happens(players), thrown(players)) == (True, ())


def test_undo_during_a_read_drops_the_late_result(players):
    players.press("next")
    players.mat.throw(10, [3, 8])
    players.table.frames(5)
    players.press("back")
    assert (nothing_happens(players), thrown(players)) == (True, ())


def test_a_sure_reading_can_still_be_corrected(players):
    players.throw(10, 3, 8)
    players.menu("Correct the last reading")
    players.press("plus", "next")
    assert thrown(players) == ((4, 8),)


def test_opposed_dice_belong_to_their_halves(players):
    answer(players.table, "Oppose")
    players.throw(10, 9, 8, 1, 2, halves=True)
    sides = players.table.game.match.state.roll.sides
    assert [sum(side.throws[0]) for side in sides] == [17, 3]


def test_without_a_mat_dice_work_anywhere(rehearse):
    players = seated(rehearse, "godeater", mat=False)
    dice = [showing(props.plain_die(players.mat.rng, "d10"), value, 1) for value in (2, 5)]
    players.mat.tumble([moved(dice[0], -250, 60), moved(dice[1], -200, -70)])
    players.table.settle()
    assert thrown(players) == ((2, 5),)


def test_turned_and_sorted_dice_are_pips_and_a_lost_one_is_asked_about(rehearse):
    players = about_to_roll(rehearse, 4)
    players.throw(6, 1, 3, 5, 6)
    players.turn({1: 4})
    assert faces(players) == (1, 4, 5, 6)
    mat = players.mat
    mat.reach(
        TRAY.centre, replace(mat.final, dice=props.scattered(mat.rng, list(mat.final.dice), ()))
    )
    assert nothing_happens(players)
    mat.reach(TRAY.centre, replace(mat.final, dice=mat.final.dice[1:]))
    players.table.settle()
    assert (faces(players), players.table.picture().notice) == ((1, 4, 5, 6), "3 of 4 seen")


def test_a_pool_larger_than_the_tables_dice_is_banked_in_batches(rehearse):
    players = about_to_roll(rehearse, 5)
    players.mat.throw(6, [2, 3, 4])
    players.table.settle()
    assert players.table.face.title == "3 of 5 seen"
    players.press("select")
    players.throw(6, 1, 6)
    assert faces(players) == (1, 2, 3, 4, 6)


def test_a_doubtful_die_is_shown_and_its_correction_holds(rehearse):
    players = about_to_roll(rehearse, 2)
    flat, cocked = pips(players.mat, 2, 4)
    cocked = replace(cocked, rotation=turn((0.66, 0.2, 0)) @ cocked.rotation)
    players.mat.tumble([moved(flat, -40), moved(cocked, 30)])
    players.table.settle()
    face = players.table.face
    assert (face.title, face.picture[:2], players.table.cues) == (
        "Is this die right?",
        b"\xff\xd8",
        ["doubt"],
    )
    players.set(next(cell.label for cell in face.cells if cell.doubted), "6")
    players.press("select")
    players.mat.turn({0: 3})
    players.table.settle()
    assert (faces(players), players.table.table.sensing.doubting) == ((3, 6), False)


def test_photos_in_a_folder_land_in_the_game(rehearse, tmp_path):
    mat = SimulatedMat(seed=2)
    for name, values in (("a.jpg", (2, 5)), ("b.png", (7, 8))):
        mat.throw(10, values)
        cv2.imwrite(str(tmp_path / name), Camera(FRAME[0]).picture(mat.final)[700:1900, 1600:3000])
    table = begun(rehearse(Photos(tmp_path)), "godeater")
    assert table.game.match.state.roll.result.totals == (7,)
    table.press("next")
    table.eye.obey(table.table.sensing.gesture)
    table.frames(1)
    assert table.game.match.state.roll.result.totals == (15,)


def test_a_video_comes_through_the_same_way(rehearse, tmp_path):
    mat, camera = SimulatedMat(seed=3), Camera(2304)
    mat.throw(10, (4, 7))
    video = cv2.VideoWriter(
        str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 14, (2304, 1296)
    )
    for scene in [Scene()] * 5 + [
        replace(mat.final, dice=tuple(moved(d, -n * 9) for d in mat.final.dice)) for n in range(5)
    ]:
        video.write(camera.picture(scene))
    video.release()
    table = begun(rehearse(Video(tmp_path / "v.avi")), "godeater")
    table.frames(15)
    assert table.game.match.state.roll.result.totals == (11,)


def test_an_abandoned_throw_does_not_land_on_the_next_player(players):
    players.mat.throw(10, [4, 5, 7])
    players.table.settle()
    players.press("next")
    players.mat.reach(TRAY.centre, replace(players.mat.final, dice=players.mat.final.dice[:2]))
    assert nothing_happens(players)


def test_reading_the_table_as_it_lies_answers_only_what_is_open(players):
    players.throw(10, 3, 8)
    players.menu("Camera", "Read the table")
    players.press("next")
    assert nothing_happens(players)
    players.menu("Camera", "Read the table")
    assert thrown(players) == ((3, 8),)


def test_a_die_that_lands_just_as_an_old_one_lay_still_counts(rehearse):
    players = about_to_roll(rehearse, 3)
    mat, old = players.mat, props.scattered(players.mat.rng, pips(players.mat, 2, 4, 5), ())
    players.press("back")
    mat.reach(TRAY.centre, Scene(dice=old))
    players.table.settle()
    players.press("select")
    mat.play([Scene()])
    mat.tumble([old[0], *props.scattered(mat.rng, pips(mat, 1, 6), old)])
    players.table.settle()
    assert faces(players) == (1, 2, 6)
