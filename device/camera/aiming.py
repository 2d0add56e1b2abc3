"""Advice on where the camera hangs, and on the light."""

import cv2
import numpy as np

from vision.arrays import Image
from vision.paper.layout import MARKERS, MAT, TRAY, ZONES
from vision.paper.mat import Placement

LEAST_PX_PER_MM = 2.4  # a die is then as large as the crop that reads it
MOST_BLUR_MM = 1.5
GOOD = "The mat is in view, sharp and well lit."


def advice(frame: Image, mat: Placement | None) -> tuple[str, ...]:
    area = cv2.cvtColor(frame[mat.window(TRAY)] if mat else frame, cv2.COLOR_BGR2GRAY)
    notes = (
        _height(mat)
        if mat
        else ["No mat is in view. Dice and cards are read anywhere, more slowly."]
    )
    if mat and _blur_mm(frame, mat) > MOST_BLUR_MM:
        notes.append("The picture is out of focus. Wipe the lens, then open Aim again.")
    if np.percentile(frame[::16, ::16], 90) < 60:
        notes.append("It is too dark. Add a lamp beside the camera.")
    if area.size and (area[::4, ::4] >= 254).mean() > 0.01:
        notes.append("There is glare where the dice land. Move the lamp to one side, or shade it.")
    return tuple(notes) or (GOOD,)


def outlined(glance: Image, mat: Placement | None) -> Image:
    picture = glance.copy()
    for box in (TRAY, *ZONES.values()) if mat else ():
        assert mat
        corners = mat.to_px(box.corners) * glance.shape[1] / mat.frame[0]
        cv2.polylines(picture, [corners.round().astype(np.int32)], True, (60, 200, 40), 2)
    return picture


def _height(mat: Placement) -> list[str]:
    corners = mat.to_px(MAT.grown(-15).corners)
    if (corners < 0).any() or (corners > mat.frame).any():
        return ["Part of the mat is out of view. Centre it, or raise the camera."]
    if mat.px_per_mm < LEAST_PX_PER_MM:
        return ["The mat looks small. Lower the camera until the mat fills the picture."]
    if mat.markers < len(MARKERS) - 2:
        return [f"Only {mat.markers} of the {len(MARKERS)} markers show. Keep them clear."]
    return []


def _blur_mm(frame: Image, mat: Placement) -> float:
    """How far it takes the sharpest marker to go from black to white."""
    widths = []
    for box in MARKERS.values():
        if (patch := frame[mat.window(box.grown(3))]).size > 100:
            grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32)
            slope = cv2.magnitude(cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)) / 8
            widths.append(float(np.ptp(grey)) / max(float(np.percentile(slope, 99.5)), 1e-3))
    return min(widths, default=0.0) / mat.px_per_mm
