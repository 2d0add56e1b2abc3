"""For each dice network: how examples are cut from a scene, and how its answers are marked."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from vision.arrays import Floats, Image
from vision.dice import inputs, kinds
from vision.dice.inputs import KINDS, NOTHING, ONE_ZERO, OTHER, READINGS, UP
from vision.nets.crops import cut, levelled, turning
from vision.render.assortment import pick
from vision.training import finding, networks
from vision.training.dice_scenes import SIDE, Label, Scene, render_scene
from vision.training.lesson import UNMARKED, Example, Lesson, Subject, redeveloped
from vision.training.lookalikes import render_lookalikes


def _recoloured(rng: Generator, scene: Scene) -> Image:
    image = scene.image()
    if rng.random() < 0.4:
        image = cv2.transform(image, np.eye(3)[rng.permutation(3)])
    return redeveloped(rng, image)


def _kind(die: Label) -> int:
    return KINDS.index(die.style) if die.style in KINDS else OTHER


def _decoys(rng: Generator, scene: Scene) -> Iterator[tuple[Floats, float]]:
    """Places and sizes at which the finder might mistake something for a die."""
    places = [pick(rng, scene.decoys) for _ in range(3)]
    places = [
        (at + rng.normal(0, 0.1, 2) * size, size * rng.uniform(0.8, 1.25)) for at, size in places
    ]
    if scene.dice:
        die = pick(rng, scene.dice)
        beside = die.centre + turning(rng.uniform(0, 7))[0] * die.size * rng.uniform(0.45, 0.9)
        detail = die.centre + rng.normal(0, 0.25, 2) * die.size
        places.append(pick(rng, [(beside, die.size), (detail, die.size * rng.uniform(0.25, 0.5))]))
    for at, size in places:
        like_a_die = any(
            math.dist(at, die.centre) < 0.42 * die.size and 0.55 < size / die.size < 1.8
            for die in scene.dice
        )
        if not like_a_die:
            yield at, size


def finder_examples(rng: Generator, scene: Scene) -> Iterator[Example]:
    # One in eight is far too close, to teach it that a pip is not a small die.
    die_px = rng.uniform(40, 110) if rng.random() < 0.12 else 10 * 2.5 ** rng.random()
    window = finding.any_window(rng, SIDE, scene.die_px / die_px)
    targets = [finding.Target(die.centre, die.size, die.visible > 0.4) for die in scene.dice]
    yield finding.example(_recoloured(rng, scene), window, targets)


def pose_examples(rng: Generator, scene: Scene) -> Iterator[Example]:
    image = _recoloured(rng, scene)

    def seen(at: Floats, size: float, angle: float, lean: float | None) -> Floats:
        crop = cut(image, at, size * inputs.POSE_SPAN, angle, inputs.POSE_SIDE)
        return np.asarray(inputs.pose_input(crop[None], [lean])[0])

    for die in scene.dice:
        if die.visible < 0.2 or (die.style == "pips" and rng.random() < 0.3):
            continue
        lean, angle = None, die.lean_towards - UP
        if rng.random() < 0.3:
            lean, angle = abs(die.lean + rng.normal(0, 0.035)), angle + rng.normal(0, 0.08)
        elif die.lean < math.radians(33 if die.style in ("pips", "d6") else 19):
            angle = rng.uniform(0, 2 * math.pi)
        else:  # a photo taken at a slant has the ceiling towards its top edge
            angle += rng.normal(0, 0.3)
        at, size = (
            die.centre + rng.normal(0, 0.06, 2) * die.size,
            die.size * np.exp(rng.normal(0, 0.11)),
        )
        doubt = 1 if die.cocked or die.visible < 0.7 else 0 if die.visible > 0.93 else UNMARKED
        top = (die.top - at) @ turning(angle) / size
        expected = [_kind(die), doubt, *top, math.log(die.size / size), not die.cocked]
        yield seen(at, size, angle, lean), np.array(expected, np.float32)
    for at, size in _decoys(rng, scene):
        if rng.random() < 0.6:
            crop = seen(at, size, rng.uniform(0, 7), pick(rng, [None, None, rng.uniform(0, 0.6)]))
            yield crop, np.array([NOTHING, UNMARKED, 0, 0, 0, 0], np.float32)


def pose_loss(answers: Tensor, expected: Tensor) -> Tensor:
    kind, doubt, placed = expected[:, 0].long(), expected[:, 1], expected[:, 5]
    of_kind, doubts, places = answers.split_with_sizes([len(KINDS), 1, 3], dim=1)
    doubted = functional.binary_cross_entropy_with_logits(
        doubts[:, 0], doubt.clamp(min=0), (doubt != UNMARKED).float()
    )
    misplaced = (places - expected[:, 2:5]).abs().sum(dim=1) * placed * (1 - 0.7 * (kind == OTHER))
    total: Tensor = functional.cross_entropy(of_kind, kind) + doubted + 5 * misplaced.mean()
    return total


def face_examples(rng: Generator, scene: Scene, close_ups: bool = False) -> Iterator[Example]:
    image = _recoloured(rng, scene)

    def seen(at: Floats, size: float) -> Floats:
        crop = cut(image, at, size * inputs.FACE_SPAN, rng.uniform(0, 7), inputs.FACE_SIDE)
        return np.asarray(levelled(crop[None])[0])

    for die in scene.dice:
        kind = _kind(die)
        at, size = (
            die.top + rng.normal(0, 0.04, 2) * die.size,
            die.size * np.exp(rng.normal(0, 0.08)),
        )
        if close_ups and die.style != "pips" and rng.random() < 0.5:
            size *= inputs.CLOSE_UP
        if die.visible < 0.6:
            yield seen(at, size), np.array([NOTHING, UNMARKED])
        elif die.visible > 0.85 and rng.random() < {"pips": 0.6, "other": 0.6}.get(KINDS[kind], 1):
            legible = kind != OTHER and die.contrast > 0.04
            reading = ONE_ZERO if die.text == "10" else die.value - 1
            yield seen(at, size), np.array([kind, reading if legible else UNMARKED])
    for at, size in _decoys(rng, scene):
        if rng.random() < 0.2 and all(math.dist(at, d.top) > 0.3 * d.size for d in scene.dice):
            yield seen(at, size), np.array([NOTHING, UNMARKED])


def face_loss(answers: Tensor, expected: Tensor) -> Tensor:
    of_kind, values = answers.split_with_sizes([len(KINDS), READINGS], dim=1)
    misread = functional.cross_entropy(values, expected[:, 1], ignore_index=UNMARKED)
    return torch.add(misread, functional.cross_entropy(of_kind, expected[:, 0]), alpha=0.6)


def any_face_examples(rng: Generator, scene: Scene) -> Iterator[Example]:
    image = _recoloured(rng, scene)
    for die in scene.dice:
        if die.visible > 0.85 or die.style == "d4":  # a d4's own face is underneath
            at = die.top + rng.normal(0, 0.045, 2) * die.size
            span = die.size * inputs.ANY_FACE_SPAN * np.exp(rng.normal(0, 0.09))
            crop = cut(image, at, span, rng.uniform(0, 7), inputs.FACE_SIDE)
            kind = "d6" if die.style == "pips" else die.style
            expected = [kinds.KINDS.index(kind), kinds.VALUES[kind].index(die.value)]
            yield levelled(crop[None])[0], np.array(expected)


def any_face_loss(answers: Tensor, expected: Tensor) -> Tensor:
    of_kind, *of_values = answers.split_with_sizes(list(inputs.ANY_FACE_ANSWERS), dim=1)
    total = 0.6 * functional.cross_entropy(of_kind, expected[:, 0], reduction="sum")
    for kind, logits in enumerate(of_values):
        own = expected[:, 0] == kind
        total = total + functional.cross_entropy(logits[own], expected[own, 1], reduction="sum")
    return total / len(answers)


DICE = Subject("dice", partial(render_scene, "any"), scenes=28_000)
ANY_PLACE = Lesson((DICE,), networks.Finder, finder_examples, finding.loss, 32, steps=8_000)
ANY_POSE = Lesson((DICE,), networks.pose, pose_examples, pose_loss, 128, steps=15_000)
ANY_FACE = Lesson((DICE,), networks.face, face_examples, face_loss, 128, steps=12_000)

# A second lesson dwells on what the first gets wrong, with enough of the rest not to forget it.
REVISION = replace(DICE, scenes=20_000)
CLEAR = Subject("clear", partial(render_scene, "clear"), scenes=8_000)
TENS = Subject("tens", partial(render_scene, "tens"), scenes=6_000)
VEINED = Subject("veined", partial(render_scene, "veined"), scenes=14_000)
LOOKALIKES = Subject("lookalikes", render_lookalikes, scenes=4_000)
RARER = Subject("rarer", partial(render_scene, "rarer"), scenes=8_000)
LESSONS = {
    "dice-any-face": Lesson(
        (RARER,),
        partial(networks.face, sum(inputs.ANY_FACE_ANSWERS)),
        any_face_examples,
        any_face_loss,
        128,
        steps=12_000,
    ),
    "dice-finder": replace(ANY_PLACE, subjects=(REVISION, CLEAR, TENS, VEINED), after=ANY_PLACE),
    "dice-pose": replace(
        ANY_POSE,
        subjects=(REVISION, REVISION, CLEAR, TENS, VEINED, *[LOOKALIKES] * 4),
        steps=16_000,
        after=ANY_POSE,
    ),
    "dice-face": replace(
        ANY_FACE,
        subjects=(REVISION, CLEAR, TENS, VEINED),
        examples=partial(face_examples, close_ups=True),
        steps=26_000,
        after=ANY_FACE,
    ),
}
