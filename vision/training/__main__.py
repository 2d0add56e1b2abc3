"""`python -m vision.training`: renders the scenes, trains the networks and writes their weights."""

from dataclasses import replace
from pathlib import Path

import click
import cv2
import torch
from torch import Tensor, nn

from vision.nets.network import WEIGHTS
from vision.training import card_lessons, dice_lessons
from vision.training.corpus import corpus
from vision.training.lesson import Lesson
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
@click.option("--bfloat16", is_flag=True, help="Faster on a processor that has it, else slower.")
def main(
    names: list[str], work: Path, out: Path, seed: int, share: float, threads: int, bfloat16: bool
) -> None:
    """Rebuild the named networks, or all of them. Run it again to carry on after a stop."""
    out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)

    def taught(name: str, lesson: Lesson) -> tuple[nn.Module, Tensor]:
        """The network, and an example of what it is shown."""
        # Under another name, or two lessons of one length would share a checkpoint.
        start = taught(f"{name}-basics", lesson.after)[0] if lesson.after else None
        lesson = replace(lesson, steps=round(lesson.steps * share), bfloat16=bfloat16)
        rendered = {
            subject: corpus(
                work, replace(subject, scenes=round(subject.scenes * share)), seed, threads
            )
            for subject in dict.fromkeys(lesson.subjects)
        }
        scenes = [scene for subject in lesson.subjects for scene in rendered[subject]]
        checkpoint = work / f"{name}-{seed}-{lesson.steps}.checkpoint"
        return train(lesson, scenes, seed, checkpoint, start), batch(lesson, scenes, seed, 0)[0][:1]

    try:
        for name in names or LESSONS:
            export(*taught(name, LESSONS[name]), out / f"{name}.onnx")
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
