"""Lifts what is drawn on a sheet from its shadows, its tint and its ruled lines."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.paper import edges, middle, torso
from vision.paper.mat import Placement

WIDEST_STROKE_PX = 61  # anything dark and wider than this is taken for a shadow
MARGIN_PX = 12  # where the table may show beside the paper
FAINTEST = 0.07  # of the paper's brightness: what a mark must take away to be ink
SMALLEST_MARK_PX = 14
LEAST_INK_PX = 150
NARROWEST_PX = 100
FEWEST_RULES = 8
CLOSEST_RULES_PX = 10
MOST_ASKEW = 15  # degrees, in a photo. Steeper lines were drawn, as hatching or rain
LONGEST_SCRAP_PX = 50
MOST_TRAY = 0.002  # of what lies within four edges, if they are all the paper's


@dataclass(frozen=True)
class Drawing:
    """A sheet's ink, from 0 for bare paper to 255.

    `blanked` says that it is the printed character sheet, and that its Torso has been left out.
    """

    ink: Image
    blanked: bool = False


def lift_from_table(frame: Image, mat: Placement | None) -> Drawing | None:
    """Return the drawing on the sheet that the table's camera sees, or None if there is none.

    Where its edges do not all show, whatever lies within the tray's outline is lifted.
    Raises VisionError rather than return what may hold a Torso.
    """
    corners = edges.find_corners(frame, mat)
    if mat is None:
        return None if corners is None else _lifted(edges.straightened(frame, corners))
    view = edges.straightened(frame, mat.to_px(middle.MIDDLE.corners))
    tray = middle.tray_in(view)
    if corners is not None:
        inside = corners + (corners.mean(axis=0) - corners) * 0.08
        outline = middle.in_pixels(mat.to_mm(inside), tray.shape)
        if cv2.mean(tray, cv2.fillConvexPoly(np.zeros_like(tray), outline, (1,)))[0] < MOST_TRAY:
            return _lifted(edges.straightened(frame, corners))
    darkness = _darkness(view)
    if sheet := _character_sheet(np.where(tray, 0, darkness)):
        return sheet
    darkness[(tray | middle.beyond_the_tray(tray.shape)) > 0] = np.nan
    marked = _marked_part(_levelled(_turned(darkness, middle.slant(tray))))
    return _drawing(_without_scraps(_ink(_without_rules(marked)), np.isnan(marked)))


def lift_from_photo(photo: Image) -> Drawing | None:
    """Return the drawing in a photo, or None. If no sheet's edges show, all of it is paper.

    Raises VisionError rather than return what may hold a Torso.
    """
    whole = edges.at_working_size(photo)
    if min(whole.shape[:2]) < NARROWEST_PX:
        return None
    corners = edges.find_corners(photo)
    if corners is None:
        return _lifted(whole)
    # Four edges may be a fold, a shadow or a blank's own outline, with the Torso inside.
    return _character_sheet(_darkness(whole)) or _lifted(edges.straightened(photo, corners))


def _lifted(paper: Image) -> Drawing | None:
    darkness = _darkness(paper)
    if sheet := _character_sheet(darkness):
        return sheet
    return _drawing(_ink(_without_rules(_levelled(darkness, MOST_ASKEW))))


def _character_sheet(darkness: Floats) -> Drawing | None:
    sheet = torso.blanked(darkness, FAINTEST)
    return None if sheet is None else Drawing(_ink(sheet), blanked=True)


def _drawing(ink: Image) -> Drawing | None:
    return Drawing(ink) if np.count_nonzero(ink) >= LEAST_INK_PX else None


def _darkness(paper: Image) -> Floats:
    """Return the share of the light that each pixel lacks, against the bare paper around it."""
    smooth = cv2.GaussianBlur(paper, (0, 0), 1.0)
    # Closing fills in the strokes, but follows the edge of a shadow.
    bare = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE_PX,) * 2, np.uint8))
    lacking = 1 - (smooth.astype(np.float32) + 4) / (bare.astype(np.float32) + 4)
    darkness = lacking.mean(axis=2)
    darkness -= np.median(darkness)  # the grain
    inside = darkness[MARGIN_PX:-MARGIN_PX, MARGIN_PX:-MARGIN_PX]
    return np.pad(inside.clip(0), MARGIN_PX)


def _levelled(darkness: Floats, most_degrees: float = 45) -> Floats:
    """Turn ruled lines level, if the edges have not. What is turned into view is NaN."""
    marked = (darkness[::2, ::2] > FAINTEST).astype(np.uint8)
    found = cv2.HoughLines(marked, 1, np.pi / 1800, round(0.7 * min(marked.shape)))
    if found is None or not len(found):
        return darkness
    distances, angles = found.reshape(-1, 2)[:200].T
    slants = (np.degrees(angles) + 45) % 90 - 45
    slant = float(np.median(slants))
    # One bold stroke is found many times over, so count the lines that lie apart.
    parallel = np.sort(distances[np.abs(slants - slant) < 0.5])
    rules = 1 + np.count_nonzero(np.diff(parallel) > CLOSEST_RULES_PX / 2)
    is_askew = 0.2 <= abs(slant) <= most_degrees
    if not is_askew or rules < FEWEST_RULES or len(parallel) < len(slants) / 2:
        return darkness
    return _turned(darkness, slant)


def _marked_part(darkness: Floats) -> Floats:
    """Cut away the bare mat, so that ruled lines run right across what is left."""
    left, top, width, height = cv2.boundingRect(_ink(np.nan_to_num(darkness)))
    margin = 4 * MARGIN_PX
    padded = np.pad(darkness, margin, constant_values=np.nan)
    return padded[top : top + height + 2 * margin, left : left + width + 2 * margin]


def _without_scraps(ink: Image, unknown: Image) -> Image:
    """Drop the small marks at the border of what is paper, which are ends of the tray's wall."""
    _, marks, stats, _ = cv2.connectedComponentsWithStats(ink)
    border = cv2.dilate(unknown.astype(np.uint8), np.ones((2 * MARGIN_PX + 1,) * 2, np.uint8))
    lengths = np.maximum(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT])
    scraps = [mark for mark in np.unique(marks[border > 0]) if lengths[mark] < LONGEST_SCRAP_PX]
    return np.where(np.isin(marks, scraps), 0, ink).astype(np.uint8)


def _turned(darkness: Floats, slant: float) -> Floats:
    height, width = darkness.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), slant, 1)
    inside = darkness[MARGIN_PX:-MARGIN_PX, MARGIN_PX:-MARGIN_PX]
    known = np.pad(inside, MARGIN_PX, constant_values=np.nan)
    return cv2.warpAffine(known, turn, (width, height), borderValue=(np.nan,))


def _without_rules(darkness: Floats) -> Floats:
    """Take away the lines that run right across the sheet, either way."""
    ruled = _ruled_rows(darkness) + _ruled_rows(darkness.T).T
    unruled = (np.nan_to_num(darkness) - ruled).clip(0) / (1 - ruled).clip(0.2)
    return np.asarray(unruled, np.float32)


def _ruled_rows(darkness: Floats) -> Floats:
    """Return, as a column, how dark each row is along nearly all of its known length."""
    unknown = np.isnan(darkness)
    thickened = cv2.dilate(np.nan_to_num(darkness), np.ones((5, 1), np.uint8))
    palest_first = np.sort(np.where(unknown, 1, thickened), axis=1)
    fifth = np.count_nonzero(~unknown, axis=1)[:, None] // 5
    return np.take_along_axis(palest_first, fifth, axis=1)


def _ink(darkness: Floats) -> Image:
    """Keep the marks that are somewhere clearly dark, and make pencil as strong as pen."""
    count, marks, stats, _ = cv2.connectedComponentsWithStats(
        (darkness > FAINTEST / 2).astype(np.uint8)
    )
    clear_px = np.bincount(marks[darkness > FAINTEST], minlength=count)
    is_ink = (clear_px >= SMALLEST_MARK_PX) & (clear_px >= stats[:, cv2.CC_STAT_AREA] / 8)
    is_ink[0] = False
    inked = is_ink[np.asarray(marks)]
    if not inked.any():
        return np.zeros(darkness.shape, np.uint8)
    full = max(float(np.percentile(darkness[inked], 75)), 1.5 * FAINTEST)
    strength = ((darkness - FAINTEST / 2) / (full - FAINTEST / 2)).clip(0, 1)
    return np.asarray(strength * inked * 255, np.uint8)
