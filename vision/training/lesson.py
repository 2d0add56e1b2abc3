"""What it takes to train one network."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats
from vision.training.pool import ScenePool
from vision.training.scenes.labels import UNLABELLED, SceneLabel

Answerer = Callable[[Floats], Tensor]  # a network, which is shown what the readers would show it


@dataclass(frozen=True)
class Subject:
    """One sort of scene, from which several networks may learn."""

    name: str
    render: Callable[[Generator, int], tuple[Tensor, Tensor]]  # so many pictures, and their labels
    scenes: int
    shard: int  # how many scenes are rendered together, and kept in one file


@dataclass(frozen=True)
class Lesson:
    """A network, and what it learns from."""

    name: str  # of its weights
    subjects: tuple[Subject, ...]
    network: Callable[[], nn.Module]
    shown: tuple[int, int, int]  # the shape of one input
    # Sets the network this many questions from the pool, and returns its losses by name.
    losses: Callable[[Answerer, ScenePool, int], dict[str, Tensor]]
    batch: int
    steps: int
    emphasis: Callable[[SceneLabel], Tensor] | None = None  # multiplies each label's frequency
    finder: "Lesson | None" = None  # whose mistakes on the first subject become decoys
    starts_from: "Lesson | None" = None  # it then learns more gently


def choice_loss(logits: Tensor, expected: Tensor) -> Tensor:
    """Return the mean cross-entropy, to which an answer that is UNLABELLED adds nothing."""
    losses = functional.cross_entropy(
        logits, expected.long(), ignore_index=UNLABELLED, reduction="sum"
    )
    return losses / len(logits)


def yes_or_no_loss(logits: Tensor, expected: Tensor) -> Tensor:
    """As `choice_loss`, where 1 is yes and 0 is no."""
    labelled = (expected != UNLABELLED).float()
    return functional.binary_cross_entropy_with_logits(logits, expected.clamp(min=0), labelled)
