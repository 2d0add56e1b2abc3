"""The second and third looks: how each die lies, and what its top face says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.dice import inputs
from vision.dice.inputs import KINDS, UP
from vision.nets.crops import levelled, turning
from vision.nets.mirroring import runs_backwards, with_mirror_images
from vision.nets.network import Network, log_chances
from vision.nets.pyramid import Pyramid
from vision.rig import Rig

PIP_VIEWS = ((0.0, 1.0), (1.3, 0.92), (2.6, 1.08), (3.9, 1.0))  # angle, zoom


@dataclass(frozen=True)
class Pose:
    kinds: Floats  # log chances, in the order of KINDS
    doubt: float  # the chance that it is cocked, covered or glared
    top: Floats
    size: float

    @property
    def has_pips(self) -> bool:
        return KINDS[self.kinds.argmax()] == "pips"


@dataclass(frozen=True)
class DieFace:
    kinds: Floats
    values: Floats  # log chances, for each of the READINGS


def poses(
    network: Network,
    picture: Pyramid,
    places: Sequence[tuple[Floats, float]],
    rig: Rig | None,
    twists: Sequence[float] = (0.0,),
) -> list[Pose]:
    """One pose for each centre and size, averaged over crops that are turned by `twists`."""
    if not places:
        return []
    crops, leans, frames = [], [], []
    for centre, size in places:
        lean, towards = rig.lean(centre) if rig else (None, UP)
        for twist in twists:
            angle = towards - UP + twist
            crops.append(picture.cut(centre, size * inputs.POSE_SPAN, angle, inputs.POSE_SIDE))
            leans.append(lean)
            frames.append(turning(angle) * size)
    answers = network(inputs.pose_input(np.stack(crops), leans))
    answers[:, -3:-1] = np.einsum("nij,nj->ni", np.stack(frames), answers[:, -3:-1])
    means = answers.reshape(len(places), len(twists), -1).mean(axis=1)
    return [
        Pose(
            kinds=log_chances(mean[: len(KINDS)]),
            doubt=float(1 / (1 + np.exp(-mean[len(KINDS)]))),
            top=centre + mean[-3:-1],
            size=size * float(np.exp(mean[-1])),
        )
        for (centre, size), mean in zip(places, means, strict=True)
    ]


def faces(
    network: Network,
    picture: Pyramid,
    dice: Sequence[Pose],
    views: Sequence[tuple[float, float]] = ((0, 1),),
) -> list[DieFace]:
    """One face for each die, averaged over `views`: each an angle, and for numerals a zoom."""
    if not dice:
        return []
    crops = [
        picture.cut(
            die.top,
            die.size * inputs.FACE_SPAN * (1 if die.has_pips else zoom),
            angle,
            inputs.FACE_SIDE,
        )
        for die in dice
        for angle, zoom in views
    ]
    answers = network(levelled(np.stack(crops))).reshape(len(dice), len(views), -1)
    # Chances are averaged, not logits, so that views which disagree leave a visible doubt.
    kinds, values = (
        np.log(np.exp(log_chances(part)).mean(axis=1) + 1e-9)
        for part in np.split(answers, [len(KINDS)], axis=2)
    )
    return [DieFace(*pair) for pair in zip(kinds, values, strict=True)]


def pips_counted(network: Network, picture: Pyramid, tops: Sequence[Pose]) -> Floats:
    """Return the chance of each count from 1 to 6, over the places where the top may be."""
    crops = [
        picture.cut(die.top, die.size * inputs.PIPS_SPAN * zoom, angle, inputs.STUDY_SIDE)
        for die in tops
        for angle, zoom in PIP_VIEWS
    ]
    return np.asarray(np.exp(log_chances(network(levelled(np.stack(crops))))).mean(axis=0))


def is_mirrored(network: Network, picture: Pyramid, die: Pose) -> bool:
    """Whether the numeral on top of a d6 or d10 runs backwards."""
    crops = [
        picture.cut(die.top, die.size * inputs.FACE_SPAN * zoom, angle, inputs.FACE_SIDE)
        for angle, zoom in ((0, 1), (2.2, inputs.CLOSE_UP))
    ]
    values = network(levelled(with_mirror_images(np.stack(crops))))[:, len(KINDS) :]
    return runs_backwards(values[:2].mean(axis=0), values[2:].mean(axis=0))
