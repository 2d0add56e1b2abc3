"""Gives each lesson its scenes and its checkpoint, and first the networks that it builds on."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch import nn

from vision.training import cache, finding
from vision.training.lesson import Lesson, Subject
from vision.training.pool import ScenePool
from vision.training.train import Pupil, answers

FEWEST_SCENES = 4


@dataclass(frozen=True)
class Course:
    """One run of training. What is finished in `work` is not done again."""

    work: Path
    seed: int
    share: float  # of each subject's scenes and each lesson's steps
    processes: int
    # Both are taken once, so that an edit during the run cannot mislabel what it saves.
    scenes_key: str
    lessons_key: str

    @classmethod
    def planned(cls, work: Path, seed: int, share: float, processes: int) -> "Course":
        """Return the course that today's code gives."""
        scenes_key = cache.scenes_key(seed)
        lessons_key = cache.key(cache.LESSON_SOURCES, scenes_key, share)
        return cls(work, seed, share, processes, scenes_key, lessons_key)

    def trained(self, lesson: Lesson) -> nn.Module:
        """Return the lesson's network, having trained it for whatever steps remain."""
        checkpoint = self.work / f"checkpoints-{self.lessons_key}" / f"{lesson.name}.pt"
        start = self.trained(lesson.starts_from) if lesson.starts_from else None
        pupil = Pupil(lesson, math.ceil(lesson.steps * self.share), self.seed, checkpoint, start)
        if not pupil.finished:
            pupil.learn(self._pool(lesson))
        return pupil.network.eval()

    def _pool(self, lesson: Lesson) -> ScenePool:
        # The finder comes first, so that only one pool is ever in memory.
        finder = self.trained(lesson.finder) if lesson.finder else None
        first, *others = (self._scenes(subject) for subject in lesson.subjects)
        if finder is not None:
            torch.manual_seed(self.seed)
            finding.add_mistakes(partial(answers, finder), first)
        pool = first.joined(others)
        pool.emphasise(lesson.emphasis(pool.labels) if lesson.emphasis else 1)
        return pool

    def _scenes(self, subject: Subject) -> ScenePool:
        scenes = max(round(subject.scenes * self.share), FEWEST_SCENES)
        folder = self.work / f"scenes-{self.scenes_key}"
        return cache.pooled(subject, scenes, self.seed, folder, self.processes)
