"""The training loop, with checkpoints, and the export to ONNX."""

import math
import statistics
import time
import warnings
from functools import partial
from pathlib import Path

import click
import torch
from torch import Tensor, nn

from vision.arrays import Floats
from vision.training import cache
from vision.training.lesson import Lesson
from vision.training.muon import Muon
from vision.training.networks import Finder
from vision.training.pool import ScenePool

MUON_RATE = 0.02
ADAM_RATE = 0.003
WARMING_SHARE = 0.01  # of the steps, over which the rates rise at first
COOLING_SHARE = 0.85  # and over which they fall at last
CHECKPOINT_STEPS = 250
FEWEST_REPORTS = 4


def answers(network: nn.Module, pictures: Floats) -> Tensor:
    """Return what the network makes of pictures that are prepared as the readers prepare them."""
    shown = torch.from_numpy(pictures).contiguous(memory_format=torch.channels_last)
    answered: Tensor = network(shown)
    return answered


class Pupil:
    """One network in training. It carries on from its checkpoint, if that exists."""

    def __init__(
        self, lesson: Lesson, steps: int, seed: int, checkpoint: Path, start: nn.Module | None
    ) -> None:
        self._lesson = lesson
        self._steps = steps
        self._seed = seed
        self._checkpoint = checkpoint
        self._done = 0
        torch.manual_seed(seed)
        self.network = lesson.network().to(memory_format=torch.channels_last)
        if start is not None:
            _copy_what_fits(start, self.network)
        *hidden, last = [weight for weight in self.network.parameters() if weight.ndim > 1]
        scales = [weight for weight in self.network.parameters() if weight.ndim == 1]
        self._muon = Muon(hidden)
        self._adam = torch.optim.AdamW([last, *scales], weight_decay=0)
        if checkpoint.exists():
            self._done, weights, self._muon.velocities, moments = torch.load(checkpoint)
            self.network.load_state_dict(weights)
            self._adam.load_state_dict(moments)

    @property
    def finished(self) -> bool:
        """Whether it has taken all of its steps."""
        return self._done == self._steps

    def learn(self, pool: ScenePool) -> None:
        """Take the remaining steps, saving and reporting every so often."""
        stretch = min(CHECKPOINT_STEPS, math.ceil(self._steps / FEWEST_REPORTS))
        while not self.finished:
            started = time.monotonic()
            losses = [self._step(pool) for _ in range(min(stretch, self._steps - self._done))]
            optimisers = (self._muon.velocities, self._adam.state_dict())
            cache.save((self._done, self.network.state_dict(), *optimisers), self._checkpoint)
            self._report(losses, time.monotonic() - started)

    def _step(self, pool: ScenePool) -> dict[str, float]:
        # A step's questions depend only on its number, so a stop changes nothing.
        torch.manual_seed(hash((self._seed, self._done)))
        losses = self._lesson.losses(partial(answers, self.network), pool, self._lesson.batch)
        self.network.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        progress = (self._done + 0.5) / self._steps
        pace = min(progress / WARMING_SHARE, 1, (1 - progress) / COOLING_SHARE)
        if self._lesson.starts_from:
            pace /= 2
        self._adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self._adam.step()
        self._muon.step(MUON_RATE * pace)
        self._done += 1
        return {name: loss.item() for name, loss in losses.items()}

    def _report(self, losses: list[dict[str, float]], seconds: float) -> None:
        means = {name: statistics.fmean(step[name] for step in losses) for name in losses[0]}
        figures = ", ".join(f"{name} {mean:.3f}" for name, mean in means.items())
        minutes = seconds / len(losses) * (self._steps - self._done) / 60
        place = f"{self._lesson.name}, step {self._done} of {self._steps}"
        click.echo(f"{place}: {figures}; {minutes:.0f} min left")


def _copy_what_fits(source: nn.Module, network: nn.Module) -> None:
    """Copy every layer but the last, which gives other answers."""
    own = network.state_dict()
    fitting = {
        name: part for name, part in source.state_dict().items() if part.shape == own[name].shape
    }
    network.load_state_dict(own | fitting)


def export(lesson: Lesson, network: nn.Module, folder: Path) -> None:
    """Write the network as `vision.nets.network.Network` loads it."""
    free = {0: "batch", 2: "height", 3: "width"} if isinstance(network, Finder) else {0: "batch"}
    with warnings.catch_warnings(action="ignore"):  # that the newer exporter is preferred
        torch.onnx.export(
            network,
            (torch.zeros(1, *lesson.shown),),
            folder / f"{lesson.name}.onnx",
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            opset_version=15,
            dynamo=False,
        )
