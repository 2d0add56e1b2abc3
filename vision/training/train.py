"""The training loop, with checkpoints, and the export to ONNX."""

import time
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from torch import Tensor, nn

from vision.render.assortment import pick
from vision.training.lesson import Lesson
from vision.training.muon import Muon

CHECKPOINT_EVERY = 250
MUON_RATE, ADAM_RATE = 0.02, 0.003


def train(
    lesson: Lesson, scenes: list[Any], seed: int, checkpoint: Path, start: nn.Module | None
) -> nn.Module:
    """Carries on from `checkpoint` if it exists. Each step's batch depends only on its number."""
    torch.manual_seed(seed)
    network = (start or lesson.network()).to(memory_format=torch.channels_last)
    *hidden, answer = [weight for weight in network.parameters() if weight.ndim > 1]
    scales = [weight for weight in network.parameters() if weight.ndim == 1]
    muon, adam = Muon(hidden), torch.optim.AdamW([answer, *scales], weight_decay=0)
    done = 0
    if checkpoint.exists():
        done, weights, muon.velocities, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        adam.load_state_dict(moments)

    losses, started = [], time.monotonic()
    for step in range(done + 1, lesson.steps + 1):
        pictures, expected = batch(lesson, scenes, seed, step)
        with torch.autocast("cpu", enabled=lesson.bfloat16):
            answers = network(pictures)
        loss = lesson.loss(answers.float(), expected)
        network.zero_grad()
        torch.autograd.backward(loss)
        pace = min(step / 100, 1, (1 - step / lesson.steps) / 0.85 + 0.005) * (0.5 if start else 1)
        adam.param_groups[0]["lr"] = ADAM_RATE * pace
        adam.step()
        muon.step(MUON_RATE * pace)
        losses.append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == lesson.steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, network.state_dict(), muon.velocities, adam.state_dict()), unfinished)
            unfinished.replace(checkpoint)
            left = (time.monotonic() - started) / (step - done) * (lesson.steps - step) / 60
            report = f"step {step} of {lesson.steps}, loss {np.mean(losses):.4f}"
            click.echo(f"{checkpoint.stem}: {report}, {left:.0f} min left")
            losses.clear()
    return network


def batch(lesson: Lesson, scenes: list[Any], seed: int, step: int) -> tuple[Tensor, Tensor]:
    rng = np.random.default_rng([seed, step])
    examples = chain.from_iterable(lesson.examples(rng, pick(rng, scenes)) for _ in count())
    columns = zip(*islice(examples, lesson.batch), strict=True)
    pictures, expected = (torch.from_numpy(np.stack(column)) for column in columns)
    return pictures.contiguous(memory_format=torch.channels_last), expected


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    # Opset 11 through the tracing exporter keeps to operators that OpenCV 4.6 understands.
    free = {0: "batch", 2: "height", 3: "width"} if "finder" in path.stem else {0: "batch"}
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=11,
        dynamo=False,
    )
