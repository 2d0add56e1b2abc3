"""Measures how much of a sheet has burned, from a picture of it on a dark cloth."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.paper.layout import BLANKS, MAT, PAGES
from vision.paper.mat import locate

WORKING_PX = 1400
PX_PER_MM = 2
STROKE_MM = 3.5  # anything dark and thinner than this is ink
CHAR = 0.45  # of the brightness of the paper nearby
LEAST_EDGE = 0.12  # the share of each side that must be left, to be sure where it was


@dataclass(frozen=True)
class SheetReading:
    blanks_percent: float
    page_percent: float
    sure: bool
    burned: Floats  # the page upright, true where it is burned: a diagram, with nothing legible


def measure(image: Image) -> SheetReading | None:
    """The sheet's head points to the top of the picture, give or take 45 degrees.

    The blanks are symmetrical from left to right, so it may lie on either face.
    """
    scale = min(WORKING_PX / max(image.shape[:2]), 1)
    small = cv2.resize(image, None, None, scale, scale, cv2.INTER_AREA)
    # Paper is bright in blue; wood, skin and char are not.
    brightness = cv2.GaussianBlur(small[..., 0], (0, 0), 0.8)
    paper = _paper(brightness)
    if paper is None:
        return None
    corners, support = _outline(paper)
    if _is_the_mat(corners / scale, image):
        return None
    width, height = (
        np.mean(
            [math.dist(corners[i], corners[i + 1]), math.dist(corners[i + 2], corners[(i + 3) % 4])]
        )
        for i in (0, 1)
    )
    page = min(PAGES.values(), key=lambda page: abs(page[1] / page[0] - height / width))
    misshapen = abs(math.log(height / width * page[0] / page[1]))

    size = [round(side * PX_PER_MM) for side in page]
    target = (
        np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * np.array(size, np.float32) - 0.5
    )
    flat = cv2.warpPerspective(brightness, cv2.getPerspectiveTransform(corners, target), size)
    burned = _burned(flat)
    in_blanks = np.zeros_like(burned)
    for box in BLANKS.values():
        (left, top), _, (right, bottom), _ = (
            (box.corners + np.array(page) / 2) * PX_PER_MM
        ).astype(int)
        in_blanks[top:bottom, left:right] = True
    blanks, whole = (round(100 * float(part.mean()), 1) for part in (burned[in_blanks], burned))
    return SheetReading(blanks, whole, bool(support > LEAST_EDGE and misshapen < 0.04), burned)


def _paper(brightness: Image) -> Floats | None:
    """The largest bright piece that lies wholly inside the picture."""
    # On a logarithmic scale, shadowed paper stays nearer to lit paper than to the cloth.
    logs = (np.log1p(brightness.astype(np.float32) / 8) * 70).astype(np.uint8)
    _, bright = cv2.threshold(logs, 0, 1, cv2.THRESH_OTSU)
    bright = cv2.morphologyEx(bright, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(bright)
    height, width = brightness.shape
    pieces = [
        (area, label)
        for label, (x, y, w, h, area) in enumerate(stats.tolist()[1:], 1)
        if x > 0 and y > 0 and x + w < width and y + h < height and area > 0.015 * brightness.size
    ]
    return (labels == max(pieces)[1]).astype(np.uint8) if pieces and count > 1 else None


def _is_the_mat(corners: Floats, image: Image) -> bool:
    """With no cloth on it, the mat is the largest bright piece. A sheet is a quarter of that."""
    mat = locate(image)
    if mat is None:
        return False
    area = cv2.contourArea(mat.to_mm(corners).astype(np.float32))
    return area > MAT.width * MAT.height / 2


def _outline(paper: Floats) -> tuple[Floats, float]:
    """The corners, clockwise from the top left, and the share left of the worst side."""
    contour = max(cv2.findContours(paper, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    points = contour.reshape(-1, 2).astype(float)
    turn = math.radians((cv2.minAreaRect(contour)[2] + 45) % 90 - 45)
    lines, counts = [], []
    for quarter in range(4):  # outwards: left, up, right, down
        angles = turn + (quarter + 2) * math.pi / 2 + np.radians(np.arange(-8, 8.01, 0.1))
        normals = np.column_stack([np.cos(angles), np.sin(angles)])
        # Fire only removes paper, so a true edge is a line with all the paper on one side of it.
        reach = normals @ points.T
        touching = (reach > reach.max(axis=1, keepdims=True) - 2).sum(axis=1)
        best = int(touching.argmax())
        on_edge = reach[best][reach[best] > reach[best].max() - 2]
        lines.append(np.array([*normals[best], -on_edge.mean()]))
        counts.append(touching[best])
    crossings = np.cross(lines, np.roll(lines, -1, axis=0))
    corners = (crossings[:, :2] / crossings[:, 2:]).astype(np.float32)
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    return corners, float((np.array(counts) / np.maximum(sides, 1)).min())


def _burned(flat: Image) -> Floats:
    def disc(mm: float) -> Floats:
        return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(mm * PX_PER_MM) | 1,) * 2)

    inkless = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, disc(STROKE_MM)).astype(np.float32)
    # What the paper would show here: the brightest nearby, but no darker than a deep shadow.
    nearby = cv2.blur(cv2.dilate(inkless, np.ones((41, 41), np.uint8)), (31, 31))
    expected = np.maximum(nearby, 0.55 * np.percentile(inkless, 98))
    burned = inkless < CHAR * expected
    burned[:2], burned[-2:] = burned[2], burned[-3]  # the outermost pixels are half cloth
    burned[:, :2], burned[:, -2:] = burned[:, 2:3], burned[:, -3:-2]
    return np.asarray(burned)
