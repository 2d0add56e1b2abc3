"""For each card network: how examples are cut from a scene, and how its answers are marked."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from vision.arrays import Floats, Image
from vision.cards import inputs
from vision.cards.inputs import BACK, BACKS, COVERED, INDEX, NOTHING, ON_TOP, RANKS, SUITS
from vision.nets.crops import cut, levelled, turning
from vision.render.assortment import pick
from vision.training import finding, networks
from vision.training.card_scenes import SIDE, STRANGER, Scene, render_scene
from vision.training.decoys import blobs
from vision.training.lesson import UNMARKED, Example, Lesson, Subject, redeveloped


def finder_examples(rng: Generator, scene: Scene) -> Iterator[Example]:
    image = redeveloped(rng, scene.image())
    targets = [
        finding.Target(
            index.centre, index.size, index.visible > 0.8 and index.card != STRANGER, index.angle
        )
        for index in scene.indices
        if index.visible > 0.3
    ]
    targets += [
        finding.Target(w.middle, w.size, w.visible > 0.7, w.angle) for w in scene.wholes if w.backs
    ]
    # Twice at the size of an index, then at that of a whole card, or from far too close.
    sizes = [
        scene.index_px,
        scene.index_px,
        pick(rng, [scene.width_px] * 3 + [scene.index_px / 3.5]),
    ]
    for size in sizes:
        window = finding.any_window(rng, SIDE, size / (10 * 2.5 ** rng.random()))
        yield finding.example(image, window, targets)


def index_examples(rng: Generator, scene: Scene) -> Iterator[Example]:
    image = redeveloped(rng, scene.image())

    def example(at: Floats, span: float, angle: float, kind: int, *more: float) -> Example:
        expected = [kind, *(more or (UNMARKED, UNMARKED, *[0] * 7))]
        crop = cut(image, at, span, angle, inputs.SIDE)
        if span > 90 and rng.random() < 0.4:  # or sharpness alone would tell a back from a pip
            crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.4, 1.1))
        elif span <= 90 and rng.random() < 0.3:
            crop = cv2.addWeighted(crop, 2.2, cv2.GaussianBlur(crop, (0, 0), 1.2), -1.2, 0)
        return levelled(crop[None])[0], np.array(expected, np.float32)

    for index in scene.indices:
        at = index.centre + rng.normal(0, 0.07, 2) * index.size
        size = index.size * np.exp(rng.normal(0, 0.12))
        angle = index.angle + (rng.normal(0, 0.17) if rng.random() < 0.9 else rng.uniform(0, 7))
        if index.visible > 0.88 and index.card != STRANGER and rng.random() < 0.8:
            offset, inward = (np.array([index.centre, index.middle]) - at) @ turning(angle) / size
            turn = index.angle - angle
            pose = *offset, math.log(index.size / size), math.sin(turn), math.cos(turn)
            card = RANKS.index(index.card[:-1]), SUITS.index(index.card[-1])
            yield example(
                at, size * inputs.SPAN, angle, INDEX, *card, *pose, *inward / inputs.REACH
            )
        elif 0.15 < index.visible < 0.6 or (index.card == STRANGER and index.visible > 0.6):
            yield example(at, size * inputs.SPAN, angle, NOTHING)

    for whole in scene.wholes:
        at, size = (
            whole.middle + rng.normal(0, 0.04, 2) * whole.size,
            whole.size * np.exp(rng.normal(0, 0.1)),
        )
        if whole.backs and whole.visible > 0.8:
            for _ in range(2):
                yield example(
                    at, size * inputs.SPAN, rng.uniform(0, 7), BACKS if whole.backs > 1 else BACK
                )
        elif not whole.backs and rng.random() < 0.35 and not 0.85 < whole.visible < 0.99:
            angle = whole.angle + rng.normal(0, 0.05) + pick(rng, [0, math.pi])
            yield example(
                at, size * inputs.WHOLE_SPAN, angle, ON_TOP if whole.visible > 0.9 else COVERED
            )

    for at, size in _decoys(rng, scene, image):
        like_an_index = any(
            math.dist(at, index.centre) < 0.5 * index.size and 0.55 < size / index.size < 1.8
            for index in scene.indices
        )
        like_a_whole = any(
            math.dist(at, whole.middle) < 0.35 * whole.size and 0.55 < size / whole.size < 1.8
            for whole in scene.wholes
        )
        if not (like_an_index or like_a_whole):
            yield example(at, size * inputs.SPAN, rng.uniform(0, 7), NOTHING)


def _decoys(rng: Generator, scene: Scene, image: Image) -> Iterator[tuple[Floats, float]]:
    yield pick(rng, scene.decoys), scene.index_px * rng.uniform(0.5, 2.5)
    yield rng.uniform(0, SIDE, 2), scene.width_px * rng.uniform(0.4, 1.3)
    spots = blobs(image, np.zeros(image.shape[:2], bool))
    for at, size in (pick(rng, spots) for _ in range(2)):
        yield at, size * rng.uniform(0.8, 1.8)
    if scene.indices and rng.random() < 0.5:  # an index with its neighbouring pips, from too far
        index = pick(rng, scene.indices)
        yield (
            index.centre + (index.middle - index.centre) * rng.uniform(0, 0.5),
            index.size * rng.uniform(1.9, 3),
        )


def index_loss(answers: Tensor, expected: Tensor) -> Tensor:
    *choices, poses = answers.split_with_sizes(list(inputs.ANSWERS), dim=1)
    total: Tensor = (
        2 * ((poses - expected[:, 3:]).abs().mean(dim=1) * (expected[:, 0] == INDEX)).mean()
    )
    for column, logits in enumerate(choices):
        total = total + functional.cross_entropy(
            logits, expected[:, column].long(), ignore_index=UNMARKED
        )
    return total


CARDS = Subject("cards", render_scene, scenes=12_000)
ENGRAVED = Subject("engraved", partial(render_scene, engraved=True), scenes=3_000)
ANY_INDEX = Lesson((CARDS,), networks.index, index_examples, index_loss, 128, steps=8_000)
LESSONS = {
    "card-finder": Lesson(
        (CARDS,), partial(networks.Finder, 6), finder_examples, finding.loss, 32, 7_000
    ),
    "card-index": replace(
        ANY_INDEX, subjects=(CARDS, *[ENGRAVED] * 4), steps=2_500, after=ANY_INDEX
    ),
}
