"""`python -m vision.training`: renders the scenes, trains the networks and writes their weights."""

import shutil
from pathlib import Path

import click
import cv2
import torch

from vision.errors import VisionError
from vision.nets.network import WEIGHTS
from vision.training import card_lessons, dice_lessons
from vision.training.course import Course
from vision.training.scenes.tracer.tracing import COMPILER
from vision.training.train import export

LESSONS = {lesson.name: lesson for lesson in (*dice_lessons.LESSONS, *card_lessons.LESSONS)}
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(LESSONS)))
@click.option("--work", type=FOLDER, default="build/training", help="For scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=WEIGHTS, help="Where the weights go.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0)
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True),
    default=1.0,
    help="A trial, on this share of the scenes and steps.",
)
@click.option("--threads", type=click.IntRange(1), default=1, help="How many cores to use.")
def main(names: list[str], work: Path, out: Path, seed: int, share: float, threads: int) -> None:
    """Rebuild the named networks, or all of them. Run it again to carry on after a stop."""
    if share < 1 and out.resolve() == WEIGHTS.resolve():
        raise click.ClickException("A trial would spoil the shipped weights; give it an --out.")
    if not shutil.which(COMPILER):
        raise click.ClickException(f"The tracer needs a compiler: apt install {COMPILER}")
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)
    try:
        course = Course.planned(work, seed, share, threads)
        out.mkdir(parents=True, exist_ok=True)
        for name in names or LESSONS:
            export(LESSONS[name], course.trained(LESSONS[name]), out)
    except (VisionError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
