"""The rendered scenes on disk, in shards, so that an interrupted run carries on."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click
import cv2

from vision.training.lesson import Subject

SHARD = 500


def corpus(folder: Path, subject: Subject, seed: int, workers: int) -> list[Any]:
    folder.mkdir(parents=True, exist_ok=True)
    shards = range(max(subject.scenes // SHARD, 1))
    with ProcessPoolExecutor(workers) as pool:
        rendering = pool.map(partial(_shard, folder, subject, seed), shards)
        with click.progressbar(rendering, len(shards), f"Rendering {subject.name}") as paths:
            return [scene for path in paths for scene in pickle.loads(path.read_bytes())]


def _shard(folder: Path, subject: Subject, seed: int, index: int) -> Path:
    path = folder / f"{subject.name}-{seed}-{index:03}.pickle"
    if not path.exists():
        cv2.setNumThreads(1)
        scenes = [subject.render(seed, index * SHARD + number) for number in range(SHARD)]
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(scenes))
        unfinished.replace(path)
    return path
