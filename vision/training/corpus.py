"""The rendered scenes on disk, in shards, so that an interrupted run carries on."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import cv2

from vision.training.scenes import Scene, render_scene

SHARD = 500


def corpus(folder: Path, seed: int, scenes: int, workers: int) -> list[Scene]:
    folder.mkdir(parents=True, exist_ok=True)
    shards = range(-(-scenes // SHARD))
    with ProcessPoolExecutor(workers) as pool:
        rendering = pool.map(partial(_shard, folder, seed), shards)
        with click.progressbar(rendering, len(shards), "Rendering") as paths:
            return [scene for path in paths for scene in pickle.loads(path.read_bytes())][:scenes]


def _shard(folder: Path, seed: int, index: int) -> Path:
    path = folder / f"scenes-{seed}-{index:03}.pickle"
    if not path.exists():
        cv2.setNumThreads(1)
        scenes = [render_scene(seed, index * SHARD + number) for number in range(SHARD)]
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(scenes))
        unfinished.replace(path)
    return path
