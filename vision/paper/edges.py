"""Finds a sheet of paper by its four edges, and straightens it."""

import itertools
import math

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.paper.layout import MAT, TRAY, ZONES
from vision.paper.mat import Placement

SEARCH_PX = 700
MOST_LINES = 20
MOST_SLANT = math.radians(28)  # between opposite sides, as a hand-held phone sees them
LEAST_SUPPORT = 0.7  # the share of each side along which an edge must show
GAP_FINE = 2  # so that a side is not drawn on, past the corner, to some other edge
SHORTEST_SIDE = 0.1  # of the picture's longer side
DIMMEST_PAPER = 0.6  # against the brightest thing with four edges
LONGEST_PX = 1400


def find_corners(image: Image, mat: Placement | None = None) -> Floats | None:
    """Return the largest sheet's corners, clockwise from the top left. A `mat` is not a sheet."""
    scale = SEARCH_PX / max(image.shape[:2])
    small = cv2.resize(image, None, None, scale, scale, cv2.INTER_AREA)
    edges = _edges(small)
    if mat:
        _erase_mat(edges, mat, scale)
    near_an_edge = cv2.dilate(edges, np.ones((5, 5), np.uint8))
    pairs = [
        pair for pair in itertools.combinations(_lines(edges), 2) if _slant(*pair) < MOST_SLANT
    ]
    outlines = [
        _crossings([left, top, right, bottom])
        for (left, right), (top, bottom) in itertools.combinations(pairs, 2)
        if min(_slant(left, top), _slant(right, bottom)) > 2 * MOST_SLANT + 0.1
    ]
    outlines = [corners for corners in outlines if _evidence(corners, near_an_edge) > 0]
    if not outlines:
        return None
    # A cloth or a tray under the paper is larger, but much darker.
    brightest = max(_rim_brightness(corners, small) for corners in outlines)
    papers = [c for c in outlines if _rim_brightness(c, small) >= DIMMEST_PAPER * brightest]
    largest = max(papers, key=lambda corners: _evidence(corners, near_an_edge))
    in_the_image: Floats = (_clockwise(_refined(largest, edges)) + 0.5) / scale - 0.5
    return in_the_image


def straightened(image: Image, corners: Floats) -> Image:
    """Return what lies within the corners, as if seen from straight above."""
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    size = np.array([top + bottom, left + right]) / 2
    width, height = size.round().astype(int).tolist()
    target = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), target)
    flat = cv2.warpPerspective(image, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return at_working_size(flat)


def at_working_size(image: Image) -> Image:
    """Return the image with a longer side of LONGEST_PX."""
    scale = LONGEST_PX / max(image.shape[:2])
    size = [max(round(side * scale), 1) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def _edges(small: Image) -> Image:
    inkless = cv2.medianBlur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)), 5)
    # On a logarithmic scale, an edge is as strong in shadow as in light.
    logs = (np.log1p(inkless.astype(np.float32) / 24) * 100).astype(np.uint8)
    return cv2.Canny(logs, 8, 18)


def _erase_mat(edges: Image, mat: Placement, scale: float) -> None:
    for box in (MAT, TRAY, *ZONES.values()):
        outline = (mat.to_px(box.corners) * scale).round().astype(np.int32)
        cv2.polylines(edges, [outline], True, (0,), 7)


def _lines(edges: Image) -> list[Floats]:
    """Return the longest straight edges, each as (a, b, c) where ax + by + c = 0."""
    found = cv2.HoughLines(edges, 1.5, math.pi / 360, round(SHORTEST_SIDE * SEARCH_PX * 0.7))
    middle = np.array([edges.shape[1] / 2, edges.shape[0] / 2, 1])
    lines: list[Floats] = []
    for distance, angle in () if found is None else found.reshape(-1, 2)[:1500]:
        line = np.array([math.cos(angle), math.sin(angle), -distance])
        is_repeat = any(
            _slant(line, other) < 0.15
            and abs(line @ middle - np.sign(line[:2] @ other[:2]) * (other @ middle)) < 16
            for other in lines
        )
        if not is_repeat:
            lines.append(line)
        if len(lines) == MOST_LINES:
            break
    return lines


def _slant(line: Floats, other: Floats) -> float:
    return math.acos(min(abs(line[0] * other[0] + line[1] * other[1]), 1))


def _crossings(sides: list[Floats]) -> Floats:
    crossings = np.cross(sides, sides[1:] + sides[:1])
    return np.asarray(crossings[:, :2] / crossings[:, 2:], np.float32)


def _evidence(corners: Floats, near_an_edge: Image) -> float:
    """Return the length of the outline that shows, less a fine for each gap. Above 0 is a sheet."""
    height, width = near_an_edge.shape
    if not cv2.isContourConvex(corners):
        return 0
    evidence = 0.0
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        length = math.dist(start, end)
        x, y = np.linspace(start, end, 50).round().astype(int).T
        in_view = (x >= 0) & (y >= 0) & (x < width) & (y < height)
        support = np.count_nonzero(near_an_edge[y[in_view], x[in_view]]) / len(x)
        if support < LEAST_SUPPORT or length < SHORTEST_SIDE * SEARCH_PX:
            return 0
        evidence += length * (support - GAP_FINE * (1 - support))
    return evidence


def _rim_brightness(corners: Floats, small: Image) -> float:
    """Return how bright it is just inside the corners and the middles of the sides."""
    rim = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2])
    inside = rim + (corners.mean(axis=0) - rim) * 0.08
    x, y = inside.clip(0, np.array(small.shape[1::-1]) - 1).astype(int).T
    return float(np.median(small[y, x].max(axis=1)))


def _refined(corners: Floats, edges: Image) -> Floats:
    """Fit each side to the edge's own pixels, so that ruled lines come out level."""
    sides = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        band = np.zeros_like(edges)
        cv2.line(
            band, start.round().astype(int).tolist(), end.round().astype(int).tolist(), (255,), 9
        )
        points = cv2.findNonZero(cv2.bitwise_and(band, edges))
        dx, dy, x, y = cv2.fitLine(points, cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
        sides.append(np.array([-dy, dx, dy * x - dx * y], float))
    return _crossings(sides)


def _clockwise(corners: Floats) -> Floats:
    across, down = (corners - corners.mean(axis=0)).T
    ordered = corners[np.argsort(np.arctan2(down, across))]
    sides = np.roll(ordered, -1, axis=0) - ordered
    top = int(np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1)))
    return np.roll(ordered, -top, axis=0)
