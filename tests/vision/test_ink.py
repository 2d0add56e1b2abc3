import shutil

import cv2
import numpy as np
import pytest

from tests.support.drawings import (
    PAPERS,
    SIZE,
    TOOLS,
    character_sheet,
    drawn,
    photographed,
    strokes,
)
from vision.paper.ink import lift_from_photo, lift_from_table
from vision.paper.mat import Placement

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


def test_white_paper_that_shows_no_edge_on_the_mat_is_lifted_from_the_tray():
    mat = Placement(np.array([[4, 0, -388], [0, 4, -160], [0, 0, 1.0]]), (1600, 1360), 8)
    drawing = lift_from_table(photographed(drawn(), table=PAPERS["white"]), mat)
    assert np.count_nonzero(drawing.ink > 100) > 10_000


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


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
@pytest.mark.parametrize("angle", [8, 100, 195])
def test_the_character_sheet_is_turned_upright_and_its_torso_is_blanked(angle):
    drawing = lift_from_photo(photographed(character_sheet("Marisol"), angle))
    page = cv2.resize(drawing.ink, (840, 1188))
    assert drawing.blanked
    assert not page[378:714, 292:548].any()
    assert page[250:300, 340:500].max() > 200
