"""The fourth look, which reads the d4, d8, d12, d20 and Fate dice that the others do not know."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats
from vision.dice.inputs import ANY_FACE_ANSWERS, ANY_FACE_SPAN, ANY_FACES, FACE_SIDE
from vision.dice.kinds import Kind
from vision.dice.looks import Pose
from vision.nets.crops import levelled
from vision.nets.network import Network, log_chances
from vision.nets.pyramid import Pyramid

RARER_KINDS: tuple[Kind, ...] = ("d4", "d8", "d12", "d20", "dF")
ANGLES = (0.0, 1.7, 3.3, 5.0)
_IS_RARER = np.array([kind in RARER_KINDS for kind, _ in ANY_FACES])


class RarerFace(NamedTuple):
    """The likeliest face among the rarer kinds."""

    kind: Kind
    value: int
    confidence: float  # the chance of this very face
    rarer_chance: float  # the chance of any face of those kinds


def rarer_faces(network: Network, picture: Pyramid, dice: Sequence[Pose]) -> list[RarerFace]:
    """Return one for each die, averaged over several turns of its top face."""
    if not dice:
        return []
    crops = [
        picture.cut(die.top, die.size * ANY_FACE_SPAN, angle, FACE_SIDE)
        for die in dice
        for angle in ANGLES
    ]
    answers = network(levelled(np.stack(crops)))
    kinds, *values = map(log_chances, np.split(answers, np.cumsum(ANY_FACE_ANSWERS)[:-1], axis=1))
    faces = np.exp(np.hstack([kinds[:, [number]] + own for number, own in enumerate(values)]))
    return [_likeliest(views.mean(axis=0) * _IS_RARER) for views in np.split(faces, len(dice))]


def _likeliest(chances: Floats) -> RarerFace:
    kind, value = ANY_FACES[chances.argmax()]
    return RarerFace(kind, value, float(chances.max()), float(chances.sum()))
