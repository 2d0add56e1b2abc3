"""The fourth look, which knows every kind of die, and has the last word on what is unclear."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.dice.inputs import (
    ANY_FACE_ANSWERS,
    ANY_FACE_SPAN,
    D4_SIDE,
    D4_STRIP,
    FACE_SIDE,
    NO_DIE,
    STUDY_SIDE,
)
from vision.dice.kinds import KINDS, VALUES, Kind
from vision.dice.looks import Pose
from vision.nets.crops import levelled
from vision.nets.mirroring import runs_backwards
from vision.nets.network import Network, log_chances
from vision.nets.pyramid import Pyramid

RARER_KINDS: tuple[Kind, ...] = ("d4", "d8", "d12", "d20", "dF")  # unknown to the other looks
VIEWS = ((0.0, 1.0), (1.1, 0.88), (2.2, 1.1), (3.2, 1.0), (4.3, 0.88), (5.3, 1.0))  # angle, zoom
D4_VIEWS = 9


@dataclass(frozen=True)
class Study:
    """What the fourth look makes of one place."""

    no_die: float  # the chance that there is none
    kinds: dict[Kind, float]  # the chance of each, if there is one
    values: dict[Kind, Floats]  # the log chance of each of its values, were it of that kind

    @property
    def rarer_chance(self) -> float:
        """The chance that it is of any of the rarer kinds."""
        return sum(self.kinds[kind] for kind in RARER_KINDS)

    @property
    def rarer_kind(self) -> Kind:
        """The rarer kind that has the likeliest face."""
        return max(RARER_KINDS, key=self.confidence)

    @property
    def clearness(self) -> float:
        """The chance that there is a die, and that it shows its likeliest face."""
        return (1 - self.no_die) * max(map(self.confidence, KINDS))

    def value(self, kind: Kind) -> int:
        """Return its likeliest value, were it of this kind."""
        return VALUES[kind][int(self.values[kind].argmax())]

    def confidence(self, kind: Kind) -> float:
        """Return the chance that it is of this kind, and shows that value."""
        return float(self.chances(kind).max())

    def chances(self, kind: Kind) -> Floats:
        """Return the chance that it is of this kind, for each value that it may show."""
        return np.asarray(self.kinds[kind] * np.exp(self.values[kind]))


def studied(network: Network, picture: Pyramid, die: Pose, mirrored: bool = False) -> Study:
    """Return what a die seems to be, averaged over several turns of its top."""
    span = die.size * ANY_FACE_SPAN
    crops = np.stack([picture.cut(die.top, span * zoom, turn, STUDY_SIDE) for turn, zoom in VIEWS])
    answers = network(levelled(crops[:, :, ::-1] if mirrored else crops)).mean(axis=0)
    of_kind, *of_values = np.split(answers, np.cumsum(ANY_FACE_ANSWERS)[:-1])
    return Study(
        no_die=float(np.exp(log_chances(of_kind)[NO_DIE])),
        kinds=dict(zip(KINDS, np.exp(log_chances(of_kind[:NO_DIE])).tolist(), strict=True)),
        values=dict(zip(KINDS, map(log_chances, of_values), strict=True)),
    )


def with_d4_read(network: Network, picture: Pyramid, die: Pose, study: Study) -> Study:
    """Return the study of a d4, with the value that its three sides agree on."""
    strips = [
        picture.cut(die.top, die.size, turn, D4_SIDE)[D4_STRIP]
        for turn in np.linspace(0, 2 * np.pi, D4_VIEWS, endpoint=False)
    ]
    crops = [cv2.resize(s, (FACE_SIDE, FACE_SIDE), interpolation=cv2.INTER_AREA) for s in strips]
    # Each side is in about three of the strips, so they count as three witnesses and not nine.
    values = log_chances(network(levelled(np.stack(crops))).mean(axis=0) * 3)
    return replace(study, values=study.values | {"d4": values})


def is_rarer_mirrored(network: Network, picture: Pyramid, die: Pose, study: Study) -> bool:
    """Whether the numeral on top of a d8, d12 or d20 runs backwards."""
    kind = study.rarer_kind
    return runs_backwards(study.values[kind], studied(network, picture, die, True).values[kind])
