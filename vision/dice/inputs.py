"""What the networks are shown and what they answer. Training and reading share this."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Image

KINDS = ("pips", "d6", "d10", "d00", "other", "nothing")
OTHER, NOTHING = KINDS.index("other"), KINDS.index("nothing")

FINDER_STRIDE = 4
FINDER_DIE_PX = 16  # the size it is best at; it copes from 10 to 27

# Each crop's side in pixels, and how many die sizes it spans.
POSE_SIDE, POSE_SPAN = 48, 2.0
FACE_SIDE, FACE_SPAN = 40, 1.25

UP = -math.pi / 2  # pixel rows run downwards


def turning(angle: float) -> Floats:
    """Takes an offset in a crop that was cut at `angle` to an offset in the picture."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def cut(image: Image, centre: Floats, span: float, angle: float, side: int) -> Image:
    """The square of `span` pixels about `centre`, turned by `angle`, as `side` pixels."""
    # Cut larger and then average, or fine detail would alias into false pips.
    oversample = min(max(round(span / side), 1), 6)
    large = side * oversample
    axes = turning(angle) * span / large
    place = np.column_stack([axes, centre - axes.sum(axis=1) * (large - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(image, place, (large, large), None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)


def finder_input(images: Floats) -> Floats:
    # The root lifts shadows, where dark dice would otherwise vanish.
    return np.asarray(np.sqrt(images.astype(np.float32)).transpose(0, 3, 1, 2) / 4 - 2.5)


def face_input(crops: Floats) -> Floats:
    """Each crop at zero mean and even contrast, so that a dim room reads like a bright one."""
    pixels = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    pixels -= pixels.mean(axis=(2, 3), keepdims=True)
    return np.asarray(pixels / (pixels.std(axis=(1, 2, 3), keepdims=True) + 4))


def pose_input(crops: Floats, leans: list[float | None]) -> Floats:
    """Adds a plane that says how far off vertical the die is seen, where the rig knows it.

    From 26 degrees on, a d10's neighbouring face looks at the camera more squarely than its top
    does, so the picture alone cannot tell which is up.
    """
    hints = np.array([-1 if lean is None else 0.5 + 2 * lean for lean in leans], np.float32)
    planes = np.broadcast_to(hints[:, None, None, None], (len(hints), 1, POSE_SIDE, POSE_SIDE))
    return np.concatenate([face_input(crops), planes], axis=1)
