"""The fourth look, which reads the d4, d8, d12, d20 and Fate dice that the others do not know."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.inputs import (
    ANY_FACE_ANSWERS,
    ANY_FACE_SPAN,
    ANY_FACES,
    D4_SIDE,
    D4_STRIP,
    FACE_SIDE,
)
from vision.dice.kinds import KINDS, Kind
from vision.dice.looks import Pose
from vision.nets.crops import levelled
from vision.nets.mirroring import runs_backwards, with_mirror_images
from vision.nets.network import Network, log_chances
from vision.nets.pyramid import Pyramid

RARER_KINDS: tuple[Kind, ...] = ("d4", "d8", "d12", "d20", "dF")
VIEWS = ((0.0, 1.0), (1.1, 0.88), (2.2, 1.1), (3.2, 1.0), (4.3, 0.88), (5.3, 1.0))  # angle, zoom
D4_VIEWS = 9
_IS_RARER = np.array([kind in RARER_KINDS for kind, _ in ANY_FACES])


class RarerFace(NamedTuple):
    """The likeliest face among the rarer kinds."""

    kind: Kind
    value: int
    confidence: float  # the chance of this very face
    rarer_chance: float  # the chance of any face of those kinds
    mirrored: bool


def with_d4_read(network: Network, picture: Pyramid, die: Pose, face: RarerFace) -> RarerFace:
    """Return a d4's face with the value that its three sides agree on."""
    strips = [
        picture.cut(die.top, die.size, turn, D4_SIDE)[D4_STRIP]
        for turn in np.linspace(0, 2 * np.pi, D4_VIEWS, endpoint=False)
    ]
    crops = [cv2.resize(s, (FACE_SIDE, FACE_SIDE), interpolation=cv2.INTER_AREA) for s in strips]
    # Each side is in about three of the strips, so they count as three witnesses and not nine.
    chances = np.exp(log_chances(network(levelled(np.stack(crops))).mean(axis=0) * 3))
    confidence = float(chances.max()) * face.rarer_chance
    return face._replace(value=int(chances.argmax()) + 1, confidence=confidence, mirrored=False)


def rarer_face(network: Network, picture: Pyramid, die: Pose) -> RarerFace:
    """Return the face that a die shows, averaged over several turns of its top."""
    span = die.size * ANY_FACE_SPAN
    crops = np.stack([picture.cut(die.top, span * zoom, turn, FACE_SIDE) for turn, zoom in VIEWS])
    answers = network(levelled(with_mirror_images(crops))).reshape(2, len(VIEWS), -1).mean(axis=1)
    kinds, *values = map(log_chances, np.split(answers, np.cumsum(ANY_FACE_ANSWERS)[:-1], axis=1))
    faces = np.exp(np.hstack([kinds[:, [number]] + own for number, own in enumerate(values)]))
    chances = faces[0] * _IS_RARER
    kind, value = ANY_FACES[chances.argmax()]
    backwards = runs_backwards(*values[KINDS.index(kind)])
    return RarerFace(kind, value, float(chances.max()), float(chances.sum()), backwards)
