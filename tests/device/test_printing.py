"""The real PDFs, rasterised, distorted as a camera would, and read back."""

import json
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from device.camera import aiming
from device.games.printables import render
from device.games.registry import load_registry
from device.simulator import props
from engine.ganakagok.deck import CARDS
from vision.cards.reader import CardReader
from vision.paper import burns
from vision.paper.layout import BLANKS, MARKERS, MAT, PAGES, TRAY, Box
from vision.paper.mat import locate
from vision.render.exposure import photograph

FRAME = (2304, 1296)
RELEASED = Path(__file__).parent / "printed"  # by 33d8a88 (1) and b95ddff (2), whose mats are alike
RELEASED_ZONES = {
    "description": (82, 137),
    "risk": (82, 283),
    "consequence": (512, 283),
    "show": (512, 137),
}


def pages(what, paper, px_per_mm):
    return pages_of(render(load_registry(), what, paper), px_per_mm)


def pages_of(pdf, px_per_mm):
    document = pypdfium2.PdfDocument(pdf)
    return [page.render(px_per_mm * 25.4 / 72).to_numpy()[..., :3].copy() for page in document]


def snapped(rng, picture, px_per_mm, zoom, degrees, size=FRAME, floor=(60, 80, 110), harshness=0.4):
    """Returns the photo, and the matrix from the picture's millimetres to its pixels."""
    middle = np.array(picture.shape[1::-1]) / 2
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, zoom / px_per_mm), (0, 0, 1)])
    turn[2, :2] = rng.normal(0, 6e-5, 2) / px_per_mm
    matrix = np.array([[1, 0, size[0] / 2], [0, 1, size[1] / 2], [0, 0, 1]]) @ turn
    matrix = matrix @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]])
    frame = cv2.warpPerspective(picture, matrix, size, borderValue=floor)
    return photograph(rng, frame.astype(np.float32) / 280, harshness), matrix @ np.diag(
        [px_per_mm, px_per_mm, 1]
    )


@pytest.fixture(scope="module")
def mat():
    return pages("mat", "a2", 3)[0]


def taped(rng, paper):
    """The six tiles, cut out and joined up to 2 mm off."""
    whole = np.full((420 * 3 + 12, 594 * 3 + 12, 3), 255, np.uint8)
    for number, page in enumerate(pages("mat", paper, 3)):
        top, left = ((np.array(page.shape[:2]) - (630, 594)) // 2).tolist()
        y, x = np.array([number // 3 * 630, number % 3 * 594]) + 6 + rng.integers(-3, 4, 2)
        whole[y : y + 630, x : x + 594] = page[top : top + 630, left : left + 594]
    return whole[6:-6, 6:-6]


@pytest.mark.parametrize(
    ("paper", "zoom", "degrees", "covered"),
    [
        ("a2", 2.8, 2, []),
        ("a2", 2.8, 181, []),
        ("a2", 2.8 * 0.94, -3, []),
        ("a2", 2.8, 0, [0, 1, 6, 7]),
        ("a2", 2.0, 88, [2, 3, 4]),
        ("a4", 2.8, 1, [5]),
        ("letter", 2.8, -2, []),
    ],
)
def test_the_mat_is_found_to_within_three_millimetres(mat, paper, zoom, degrees, covered):
    rng = np.random.default_rng(1)
    picture = mat.copy() if paper == "a2" else taped(rng, paper)
    for box in (MARKERS[number] for number in covered):
        cv2.circle(picture, (box.centre * 3).astype(int).tolist(), 70, (120, 150, 200), -1)
    frame, truth = snapped(rng, picture, 3, zoom, degrees)
    points = np.vstack([MAT.corners, TRAY.corners])
    seen = locate(frame).to_mm(cv2.perspectiveTransform(points[None], truth)[0])
    assert np.linalg.norm(seen - points, axis=1).max() < 3


def test_a_mat_from_the_first_release_is_found_with_its_zones():
    (picture,) = pages_of(RELEASED / "mat-1.pdf", 3)
    frame, truth = snapped(np.random.default_rng(1), picture, 3, 2.8, 2)
    placement = locate(frame)
    for zone, middle in RELEASED_ZONES.items():
        (pixel,) = cv2.perspectiveTransform(np.array([[middle]], float), truth)[0]
        assert np.linalg.norm(placement.to_mm(pixel[None]) - middle) < 3
        assert placement.zone_at(pixel) == zone


@pytest.mark.parametrize(
    ("zoom", "spoil", "words"),
    [
        (2.8, lambda frame: frame, "sharp and well lit"),
        (1.6, lambda frame: frame, "Lower the camera"),
        (3.3, lambda frame: frame, "raise the camera"),
        (2.8, lambda frame: cv2.GaussianBlur(frame, (0, 0), 3), "out of focus"),
        (2.8, lambda frame: frame // 5, "too dark"),
        (2.8, lambda frame: cv2.circle(frame, (1100, 600), 90, (255, 255, 255), -1), "glare"),
    ],
)
def test_aiming_advice(mat, zoom, spoil, words):
    frame = spoil(snapped(np.random.default_rng(2), mat, 3, zoom, 0, harshness=0.1)[0])
    assert words in " ".join(aiming.advice(frame, locate(frame)))


@pytest.mark.parametrize("paper", ["a4", pytest.param("letter", marks=pytest.mark.soak)])
def test_the_camera_reads_all_52_printed_cards(paper):
    assert cards_read(pages("deck", paper, 5), paper) == [[code] for code in CARDS]


@pytest.mark.parametrize(
    ("deck", "every"),
    [
        ("deck-1.pdf", 4),  # which is still each rank and each suit
        pytest.param("deck-1.pdf", 1, marks=pytest.mark.soak),
        pytest.param("deck-2.pdf", 1, marks=pytest.mark.soak),
    ],
)
def test_the_camera_reads_a_deck_from_an_earlier_release(deck, every):
    read = cards_read(pages_of(RELEASED / deck, 5), "a4", every)
    assert read == [[code] for code in CARDS][::every]


def cards_read(sheets, paper, every=1):
    rng = np.random.default_rng(3)
    reader = CardReader()
    found = []
    left, top = (np.array(PAGES[paper]) - (189, 264)) / 2
    for number in range(0, 52, every):
        row, column = divmod(number % 9, 3)
        (x0, y0), _, (x1, y1), _ = (
            Box(left + 63 * column, top + 88 * row, 63, 88).corners * 5
        ).astype(int)
        frame, _ = snapped(
            rng, sheets[number // 9][y0:y1, x0:x1], 5, 2.8, rng.uniform(0, 360), (400, 400)
        )
        found.append([card.card for card in reader.read(frame)])
    return found


def burned_photo(seed, paper="a4"):
    rng = np.random.default_rng(seed)
    (page,) = pages("sheet", paper, props.SHEET_PX_PER_MM)
    page = (page * 0.925).astype(np.uint8)
    if seed % 2:  # face down
        page[:] = 236
    else:
        for box in BLANKS.values():
            x, y = (
                ((box.centre + np.array(PAGES[paper]) / 2) * props.SHEET_PX_PER_MM)
                .astype(int)
                .tolist()
            )
            cv2.putText(
                page,
                "Swift",
                (x - 60, y + 20),
                cv2.FONT_HERSHEY_SCRIPT_SIMPLEX,
                1.6,
                (60, 20, 10),
                4,
            )
    picture, burned = props.burned_sheet(rng, 1 + seed % 6, page)
    blanks = np.zeros_like(burned)
    for box in BLANKS.values():
        (x0, y0), _, (x1, y1), _ = (
            (box.corners + np.array(PAGES[paper]) / 2) * props.SHEET_PX_PER_MM
        ).astype(int)
        blanks[y0:y1, x0:x1] = True
    frame, _ = snapped(
        rng,
        picture,
        props.SHEET_PX_PER_MM,
        2.8,
        rng.uniform(-25, 25),
        (1300, 1200),
        props.CLOTH,
        0.6,
    )
    return frame, 100 * burned[blanks].mean(), 100 * burned.mean()


def worst_errors(seeds):
    errors, doubts = [], 0
    for seed in seeds:
        frame, blanks, page = burned_photo(seed, "letter" if seed % 5 == 0 else "a4")
        sheet = burns.measure(frame)
        doubts += not sheet.sure
        errors += [
            (abs(sheet.blanks_percent - blanks), abs(sheet.page_percent - page))
        ] * sheet.sure
    print(f"worst errors {np.max(errors, axis=0).round(2)}, and {doubts} of {len(seeds)} in doubt")
    return np.max(errors), doubts


@pytest.mark.parametrize("sheets", [6, pytest.param(200, marks=pytest.mark.soak)])
def test_burns_are_measured_within_two_points(sheets):
    error, doubts = worst_errors(range(sheets))
    assert error <= 2
    assert doubts <= sheets / 10


def test_burned_corners_are_measured_and_a_lost_edge_is_asked_about(vigil, tmp_path):
    page = np.full((891, 630, 3), 236, np.uint8)
    for corner in ((0, 0), (630, 0), (0, 891), (630, 891)):
        cv2.circle(page, corner, 150, props.CLOTH, -1)
    stump = cv2.ellipse(page.copy(), (315, 891), (520, 330), 0, 0, 360, props.CLOTH, -1)
    for name, picture in (("a.png", page), ("b.png", stump), ("c.png", page * 0)):
        frame, _ = snapped(np.random.default_rng(1), picture, 3, 2.8, 7, floor=props.CLOTH)
        cv2.imwrite(str(tmp_path / name), frame)
    lines = vigil(
        "read", "--find", "sheet", "--json", *sorted(tmp_path.glob("*.png"))
    ).stdout.splitlines()
    corners, stump, nothing = (json.loads(line)["sheet"] for line in lines)
    assert corners == {
        "blanks_percent": pytest.approx(0, abs=1),
        "page_percent": pytest.approx(12.6, abs=1),
        "sure": True,
    }
    assert (stump["sure"], nothing) == (False, None)


@pytest.mark.parametrize("paper", PAGES)
def test_the_table_card_is_one_page_that_names_every_button(vigil, tmp_path, paper):
    vigil("print", "table-card", "-o", tmp_path / "card.pdf", "--paper", paper)
    (page,) = pypdfium2.PdfDocument(tmp_path / "card.pdf")
    assert np.array(page.get_size()) * 25.4 / 72 == pytest.approx(PAGES[paper], abs=0.1)
    text = page.get_textpage().get_text_range()
    assert all(
        word in text for word in ("Next", "Back", "Minus", "Plus", "Select", "Menu", "Check")
    )
    grey = page.render(1).to_numpy()[..., 0]
    assert grey[:, -36:].min() == grey[-36:].min() == 255  # half an inch is bare for the printer


@pytest.mark.parametrize("paper", PAGES)
def test_the_panel_labels_every_button_and_led(vigil, tmp_path, paper):
    vigil("print", "panel", "-o", tmp_path / "panel.pdf", "--paper", paper)
    (page,) = pypdfium2.PdfDocument(tmp_path / "panel.pdf")
    text = " ".join(page.get_textpage().get_text_range().split())
    assert "Ready Check Yes No Ladder 1 Ladder 2 Ladder 3 Ladder 4" in text
    assert "Back Minus Plus Select Next Menu" in text
