"""Tells whether numerals and letters run backwards, as a camera that mirrors shows them.

A mirrored 2 reads as a 5, and surely enough to be believed. But a network that was raised on
true glyphs is surer still of the 2 when it is shown the crop's own mirror image.
"""

import numpy as np

from vision.arrays import Floats

MARGIN = 1.0  # in logits, by which the mirror image has to read more clearly


def with_mirror_images(crops: Floats) -> Floats:
    """Return the crops, followed by each of them mirrored."""
    return np.concatenate([crops, crops[:, :, ::-1]])


def clearness(logits: Floats) -> Floats:
    """Return how far the likeliest answer leads the next, along the last axis."""
    ordered = np.sort(logits, axis=-1)
    return np.asarray(ordered[..., -1] - ordered[..., -2])


def runs_backwards(as_seen: Floats, mirrored: Floats) -> bool:
    """Compare one glyph's logits. One that reads the same both ways does no harm."""
    differs = as_seen.argmax() != mirrored.argmax()
    return bool(differs and clearness(mirrored) > clearness(as_seen) + MARGIN)
