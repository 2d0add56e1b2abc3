import shutil

import cv2
import numpy as np
import pytest

from device.simulator.camera import SimulatedCamera, exposed
from device.simulator.mat import SimulatedMat
from device.simulator.tabletop import Flat, Print, Tabletop
from tests.support.drawings import (
    PAPERS,
    SIZE,
    TOOLS,
    character_sheet,
    drawn,
    photographed,
    printed_sheet,
    strokes,
)
from vision.errors import VisionError
from vision.paper import burns, torso
from vision.paper.ink import lift_from_photo, lift_from_table
from vision.paper.layout import MAT
from vision.paper.mat import locate
from vision.paper.matching import carried_over

needs_pdftoppm = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
WHITE = (255, 255, 255)
NEAR = np.ones((11, 11), np.uint8)


def assert_clean(drawing):
    lifted = cv2.resize(drawing.ink, SIZE, interpolation=cv2.INTER_AREA)
    truth = strokes()
    assert (cv2.dilate(lifted, NEAR)[truth > 128] > 100).mean() > 0.97
    assert (cv2.dilate(truth, NEAR)[lifted > 40] == 0).mean() < 0.02
    assert not drawing.blanked


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("paper", PAPERS)
def test_a_drawing_askew_and_under_a_shadow_comes_out_clean(paper, tool):
    assert_clean(lift_from_photo(photographed(drawn(paper, tool))))


def test_a_close_up_with_no_edges_is_all_paper():
    assert_clean(lift_from_photo(drawn("lined", "pencil")))


def test_tinted_paper_is_found_on_a_white_table():
    assert_clean(lift_from_photo(photographed(drawn("tinted"), -25, table=(235, 235, 235))))


def on_the_mat(page, height_mm, angle):
    """The ink that the table's camera lifts from a page that lies over the tray, in a shadow."""
    flat = Flat(Print(page, height_mm), tuple(MAT.centre), angle)
    frame = exposed(SimulatedCamera(1920).picture(Tabletop(sheet=(flat,), shadow=250)), 1, 1.5, 1)
    return lift_from_table(frame, locate(frame))


@pytest.mark.parametrize(
    ("paper", "tool", "angle"), [("lined", "pencil", 0.2), ("white", "pen", 0)]
)
def test_white_paper_on_the_white_mat_is_lifted_level_and_without_the_tray(paper, tool, angle):
    lifted, truth = (
        cv2.resize(trimmed(ink), SIZE, interpolation=cv2.INTER_AREA)
        for ink in (on_the_mat(drawn(paper, tool), 210, angle).ink, strokes())
    )
    near = np.ones((31, 31), np.uint8)
    assert (cv2.dilate(lifted, near)[truth > 128] > 100).mean() > 0.95
    assert (cv2.dilate(truth, near)[lifted > 40] == 0).mean() < 0.02


def trimmed(ink):
    left, top, width, height = cv2.boundingRect((ink > 200).astype(np.uint8))
    return ink[top : top + height, left : left + width]


@needs_pdftoppm
def test_the_character_sheet_is_recognised_where_it_overlaps_the_mat():
    written, empty = (on_the_mat(character_sheet(heart), 297, 1.4) for heart in ("Marisol", ""))
    assert written.blanked
    assert written.ink.mean() == pytest.approx(empty.ink.mean(), rel=0.01)


def test_spots_follow_a_map_that_is_drawn_on_and_laid_upside_down():
    later = strokes()
    cv2.rectangle(later, (250, 560), (330, 620), 255, 3)
    moved = carried_over(np.array([(0.2, 0.3)]), strokes(), np.ascontiguousarray(later[::-1, ::-1]))
    assert moved[0] == pytest.approx((0.8, 0.7), abs=0.01)


def test_ruled_lines_go_even_when_they_lie_askew_with_no_edge_in_view():
    ruled = np.full((2000, 2000, 3), 235, np.uint8)
    ruled[::30] = ruled[1::30] = (225, 190, 165)
    askew = cv2.warpAffine(ruled, cv2.getRotationMatrix2D((1000, 1000), 9, 1), (2000, 2000))
    photo = askew[500:1340, 400:1588].copy()
    photo[strokes() > 128] = 60
    ink = cv2.resize(lift_from_photo(photo).ink, SIZE, interpolation=cv2.INTER_AREA)
    assert 0.7 < ink.sum() / strokes().sum() < 1.6


@pytest.mark.parametrize("squares", [20, 28, 40])
def test_graph_paper_is_not_taken_for_the_character_sheet(squares):
    page = drawn()
    page[::squares] = page[:, ::squares] = (200, 170, 150)
    assert_clean(lift_from_photo(page))


def test_a_blank_sheet_holds_no_drawing():
    assert lift_from_photo(photographed(np.full((840, 1188, 3), 235, np.uint8))) is None


@needs_pdftoppm
@pytest.mark.parametrize(
    ("angle", "table", "long_px", "mirrored"),
    [
        (195, (60, 95, 135), 1000, False),
        (40, WHITE, 700, False),
        (100, (60, 95, 135), 1800, False),  # with its corners out of the frame
        (-20, WHITE, 3000, False),
        (8, WHITE, 1000, True),
    ],
)
def test_the_character_sheet_is_turned_upright_and_its_torso_is_blanked(
    angle, table, long_px, mirrored
):
    photo = photographed(character_sheet("Marisol"), angle, table=table, long_px=long_px)
    drawing = lift_from_photo(cv2.flip(photo, 1) if mirrored else photo)
    assert drawing.blanked
    assert not drawing.ink[378:714, 292:548].any()
    assert drawing.ink[420:560, 250:272].max() > 100  # the side of an Arm, where it belongs
    assert not drawing.ink[440:560, 100:240].any()


@needs_pdftoppm
def test_a_sheet_that_is_folded_or_lies_under_another_is_refused():
    page = character_sheet("Marisol")
    folded = page.copy()
    folded[:, 420:] = np.roll(page[:, 420:], (60, 45), (0, 1))
    under_another = page.copy()
    under_another[790:1140, 60:360] = page[370:720, 270:570]
    for paper in (folded, under_another):
        with pytest.raises(VisionError, match="could not be hidden"):
            lift_from_photo(photographed(paper))


@needs_pdftoppm
def test_the_sheet_that_is_looked_for_is_the_one_that_is_printed():
    printed = cv2.cvtColor(printed_sheet(), cv2.COLOR_BGR2GRAY)
    sought = cv2.imread(str(torso.SHEET), cv2.IMREAD_GRAYSCALE)
    assert cv2.absdiff(cv2.blur(printed, (9, 9)), cv2.blur(sought, (9, 9))).max() < 50


def test_hatching_in_a_close_up_is_not_taken_for_ruled_lines():
    page = np.full((600, 800, 3), 225, np.uint8)
    for left in range(50, 600, 65):
        cv2.line(page, (left, 550), (left + 200, 75), (60, 60, 60), 2)
    _, angle = cv2.HoughLines(lift_from_photo(page).ink, 1, np.pi / 180, 300).reshape(-1, 2)[0]
    assert np.degrees(angle) == pytest.approx(23, abs=2)


def test_a_drawing_with_no_edge_in_view_is_not_turned_by_its_own_lines():
    page = drawn()
    for road in (0, 60, 120):
        cv2.line(page, (60 + road, 800), (960 + road, 40), (40, 40, 40), 9)
    larger_than_the_tray = cv2.copyMakeBorder(page, *[250] * 4, cv2.BORDER_REPLICATE)
    for drawing in (lift_from_photo(page), on_the_mat(larger_than_the_tray, 330, 0)):
        _, angle = cv2.HoughLines(drawing.ink, 1, np.pi / 180, 300).reshape(-1, 2)[0]
        assert np.degrees(angle) == pytest.approx(50, abs=3)


def test_a_mat_with_only_dice_on_it_holds_no_drawing_and_no_burned_sheet():
    mat = SimulatedMat(seed=1, rate=15)
    mat.throw("d6", (1, 1, 6, 3))
    while mat.busy:
        shot = mat.capture()
    frame = shot.frame.full()
    assert lift_from_table(frame, locate(frame)) is None
    assert burns.measure(frame) is None
