"""`python -m vision.training`: renders the scenes, trains the networks and writes their weights."""

from dataclasses import replace
from pathlib import Path

import click
import cv2
import torch

from vision.nets.network import WEIGHTS
from vision.training import card_lessons, dice_lessons
from vision.training.corpus import corpus
from vision.training.train import batch, export, train

LESSONS = dice_lessons.LESSONS | card_lessons.LESSONS
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(LESSONS)))
@click.option("--work", type=FOLDER, default="build/training", help="For scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=WEIGHTS, help="Where the weights go.")
@click.option("--seed", default=0, show_default=True)
@click.option("--share", default=1.0, help="A trial, on this share of the scenes and steps.")
@click.option("--threads", default=1, show_default=True)
def main(names: list[str], work: Path, out: Path, seed: int, share: float, threads: int) -> None:
    """Rebuild the named networks, or all of them. Run it again to carry on after a stop."""
    out.mkdir(parents=True, exist_ok=True)
    for name in names or LESSONS:
        lesson = replace(LESSONS[name], steps=round(LESSONS[name].steps * share))
        subject = replace(lesson.subject, scenes=round(lesson.subject.scenes * share))
        try:
            scenes = corpus(work, subject, seed, workers=threads)
        except FileNotFoundError as error:
            raise click.ClickException(str(error)) from error
        cv2.setNumThreads(1)
        torch.set_num_threads(threads)
        network = train(lesson, scenes, seed, work / f"{name}-{seed}-{lesson.steps}.checkpoint")
        export(network, batch(lesson, scenes, seed, 0)[0][:1], out / f"{name}.onnx")


if __name__ == "__main__":
    main()
