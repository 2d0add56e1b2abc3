"""The small picture of one die that a lesson keeps."""

import hashlib
from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Image
from vision.dice.inputs import upright
from vision.dice.readings import DieReading
from vision.jpeg import decoded, encoded
from vision.nets.crops import cut
from vision.rig import Rig

# These are part of the store's format. They leave room for a network that sees more than today's.
SIDE = 128
SPAN = 2.2  # die sizes
QUALITY = 92


@dataclass(frozen=True)
class Crop:
    """One die, with its top leaning towards the top of the picture if `lean` is known."""

    jpeg: bytes = field(repr=False)
    lean: float | None = None  # how far off vertical it was seen, in radians

    @property
    def digest(self) -> bytes:
        """The name by which the store knows it."""
        return hashlib.sha256(self.jpeg).digest()

    def pixels(self) -> Image:
        return decoded(self.jpeg)


def crop_of(image: Image, die: DieReading, rig: Rig | None = None) -> Crop:
    """Return the crop of a die that was read in this image, with this rig."""
    centre = np.array(die.centre or (die.x, die.y))
    lean, angle = upright(rig, centre)
    pixels = cut(image, centre, die.size * SPAN, angle, SIDE)
    return Crop(encoded(pixels, QUALITY), lean)
