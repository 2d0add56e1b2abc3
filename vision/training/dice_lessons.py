"""How the dice networks are questioned, and how their answers are judged."""

import math
from functools import partial

import cv2
import numpy as np
import torch
from torch import Tensor

from vision.arrays import Floats
from vision.dice import inputs, kinds
from vision.dice.inputs import (
    FACE_SIDE,
    FACE_SPAN,
    NO_DIE,
    NOTHING,
    ONE_ZERO,
    OTHER,
    POSE_SIDE,
    STUDY_SIDE,
)
from vision.nets.crops import levelled
from vision.training import finding, networks
from vision.training.lesson import Answerer, Lesson, Subject, choice_loss, yes_or_no_loss
from vision.training.pool import (
    ScenePool,
    Windows,
    any_angle,
    chance,
    coarsened,
    jitter,
    redeveloped,
)
from vision.training.scenes import close_ups, dice, pips
from vision.training.scenes.labels import UNLABELLED, SceneLabel

D4 = kinds.KINDS.index("d4")

# The pose and face networks tell only these few kinds apart.
PIPS, D10, D00 = (inputs.KINDS.index(kind) for kind in ("pips", "d10", "d00"))
COARSE_KINDS = torch.tensor(
    [inputs.KINDS.index(kind) if kind in inputs.KINDS else OTHER for kind in kinds.KINDS]
)

# Seen from further off vertical than this, a neighbour could be taken for the top face.
PLAIN_DEGREES = {"d4": 30, "d6": 36, "d8": 29, "d10": 23, "d00": 23, "d12": 26, "d20": 17, "dF": 36}
PLAIN_LEANS = torch.tensor([math.radians(PLAIN_DEGREES[kind]) for kind in kinds.KINDS])


def _coarse_kind(die: SceneLabel) -> Tensor:
    """Return each label's place among `inputs.KINDS`."""
    kind = torch.where(die.has_pips > 0, PIPS, COARSE_KINDS[die.kind.long()])
    return torch.where(die.real > 0, kind, NOTHING)


def _by_coarse_kind(die: SceneLabel, factors: dict[str, float]) -> Tensor:
    return torch.tensor([factors[kind] for kind in inputs.KINDS])[_coarse_kind(die)]


def _pose_losses(look: Answerer, pool: ScenePool, count: int) -> dict[str, Tensor]:
    scenes, die = pool.draw(count)
    angle, leans = _angles_and_leans(die)
    stray = torch.where(die.real > 0, 0.06, 0.03)
    x, y = (at + jitter(at, stray) * die.size for at in (die.x, die.y))
    size = die.size * jitter(x, 0.11).exp()
    windows = Windows.about(scenes, x, y, size, angle, mirrored=chance(x, 0.03))
    crops = redeveloped(pool.cut(windows, inputs.POSE_SPAN, POSE_SIDE), any_hue=True)
    answers = look(inputs.pose_input(crops, leans))

    kind, doubt, place = answers.split_with_sizes([len(inputs.KINDS), 1, 3], dim=1)
    doubtful = (die.cocked == 1) | ((die.hidden == 1) & (die.value != UNLABELLED))
    plain = (die.cocked == 0) & (die.hidden == 0)
    expected_doubt = torch.where(doubtful, 1.0, torch.where(plain, 0.0, UNLABELLED))
    top = windows.offset(die.to_x, die.to_y)
    misplaced = (place - torch.stack([*top, (die.size / size).log()], dim=1)).abs().sum(dim=1)
    return {
        "kind": choice_loss(kind, _coarse_kind(die)),
        "doubt": yes_or_no_loss(doubt[:, 0], expected_doubt),
        "place": 5 * (misplaced * die.real * (die.cocked != 1)).mean(),
    }


def _angles_and_leans(die: SceneLabel) -> tuple[Tensor, list[float | None]]:
    """Return how each crop is turned, and the lean that a rig reports, where there is a rig."""
    lean = torch.where(die.real > 0, die.lean, torch.rand_like(die.lean) * 0.7)
    error = torch.where(chance(lean, 0.04), 0.2, 0.035)  # no camera hangs quite straight
    across, along = jitter(lean, error), lean + jitter(lean, error)
    # With no rig, all that is known is that a photo taken at a slant has the ceiling at its top.
    from_above = lean < PLAIN_LEANS[die.kind.long()] + jitter(lean, 0.05)
    guess = torch.where(from_above, any_angle(lean), jitter(lean, 0.4))
    rigged = chance(lean, 0.4)
    turn = torch.where(rigged, torch.atan2(across, along), guess)
    reports = zip(torch.hypot(across, along).tolist(), rigged.tolist(), strict=True)
    return die.angle + turn, [reported if known else None for reported, known in reports]


def _top_faces(
    pool: ScenePool, scenes: Tensor, die: SceneLabel, span: Tensor | float, side: int
) -> Floats:
    """Return each top face at any angle, a little off centre.

    Numerals are never mirrored: `vision.nets.mirroring` relies on that.
    """
    x = torch.where(die.real > 0, die.to_x, die.x) + jitter(die.x, 0.04) * die.size
    y = torch.where(die.real > 0, die.to_y, die.y) + jitter(die.y, 0.04) * die.size
    across = die.size * span * jitter(x, 0.09).exp()
    windows = Windows.about(scenes, x, y, across, any_angle(x))
    return levelled(redeveloped(pool.cut(windows, 1, side), any_hue=True))


def _face_losses(look: Answerer, pool: ScenePool, count: int) -> dict[str, Tensor]:
    scenes, die = pool.draw(count)
    kind = _coarse_kind(die)
    zoom = torch.where((kind != PIPS) & chance(kind, 0.5), inputs.CLOSE_UP, 1)
    answers = look(_top_faces(pool, scenes, die, FACE_SPAN * zoom, FACE_SIDE))

    of_kind, readings = answers.split_with_sizes([len(inputs.KINDS), inputs.READINGS], dim=1)
    # The digits "10" are a tens die's one, and may be a d10's ten.
    reading = torch.where((kind == D00) & (die.value == 0), ONE_ZERO, die.value)
    right = torch.arange(inputs.READINGS) == reading[:, None]
    right[:, ONE_ZERO] |= (kind == D10) & (die.value == 9)
    legible = (kind < OTHER) & (die.value != UNLABELLED) & (die.hidden == 0) & (die.cocked != 1)
    chances = readings.log_softmax(dim=1).masked_fill(~right, -math.inf)[legible]
    hidden = (die.real > 0) & (die.hidden != 0)
    return {
        "kind": 0.6 * choice_loss(of_kind, torch.where(hidden, UNLABELLED, kind)),
        "value": -chances.logsumexp(dim=1).sum() / legible.sum().clamp(min=1),
    }


def _is_legible(die: SceneLabel) -> Tensor:
    legible: Tensor = (die.real > 0) & (die.hidden == 0) & (die.cocked != 1)
    return legible


def _any_face_losses(look: Answerer, pool: ScenePool, count: int) -> dict[str, Tensor]:
    scenes, die = pool.draw(count)
    answers = look(_top_faces(pool, scenes, die, inputs.ANY_FACE_SPAN, STUDY_SIDE))
    of_kind, *of_values = answers.split_with_sizes(list(inputs.ANY_FACE_ANSWERS), dim=1)
    value = torch.where(_is_legible(die), die.value, UNLABELLED)
    misread = [
        choice_loss(values, torch.where(die.kind == kind, value, UNLABELLED))
        for kind, values in enumerate(of_values)
    ]
    return {
        "kind": choice_loss(of_kind, torch.where(die.real > 0, die.kind, NO_DIE)),
        "value": torch.stack(misread).sum(),
    }


def _any_face_emphasis(die: SceneLabel) -> Tensor:
    """Pips and d4 come up seldom, as other networks read them."""
    read_by_others = (die.has_pips > 0) | (die.kind == D4)
    return torch.where(read_by_others, 0.3, 1)


def _pips_losses(look: Answerer, pool: ScenePool, count: int) -> dict[str, Tensor]:
    scenes, die = pool.draw(count)
    # The top of a small, marbled die is often misplaced. Unless the die is seen at a steep slant,
    # the face to count is the squarest one, wherever it is in the crop.
    astray = torch.where(die.lean < math.radians(38), torch.rand_like(die.x) ** 2 * 1.3, 0)
    x = torch.lerp(die.to_x, die.x, astray) + jitter(die.x, 0.045) * die.size
    y = torch.lerp(die.to_y, die.y, astray) + jitter(die.y, 0.045) * die.size
    size = die.size * jitter(x, 0.18).exp()
    windows = Windows.about(scenes, x, y, size, any_angle(x), chance(x, 0.5), squeeze=0.06)
    crops = coarsened(pool.cut(windows, inputs.PIPS_SPAN, STUDY_SIDE), share=0.15)
    return {"value": choice_loss(look(levelled(redeveloped(crops, any_hue=True))), die.value)}


def _d4_losses(look: Answerer, pool: ScenePool, count: int) -> dict[str, Tensor]:
    scenes, die = pool.draw(count)
    x, y = (at + jitter(at, 0.035) * die.size for at in (die.x, die.y))
    windows = Windows.about(scenes, x, y, die.size * jitter(x, 0.08).exp(), any_angle(x))
    strips = [
        cv2.resize(crop[inputs.D4_STRIP], (FACE_SIDE, FACE_SIDE), interpolation=cv2.INTER_AREA)
        for crop in pool.cut(windows, 1, inputs.D4_SIDE)
    ]
    answers = look(levelled(redeveloped(np.stack(strips), any_hue=True)))
    return {"value": choice_loss(answers, die.value)}


DICE = Subject("dice", dice.rendered, scenes=28_000, shard=50)
PIP_CLOSE_UPS = Subject("pips", pips.rendered, scenes=100_000, shard=250)
CLOSE_UPS = Subject("close-ups", close_ups.rendered, scenes=190_000, shard=1000)
A_FACE = (3, FACE_SIDE, FACE_SIDE)
A_STUDY = (3, STUDY_SIDE, STUDY_SIDE)

FINDER = Lesson(
    "dice-finder",
    (DICE,),
    networks.Finder,
    shown=(3, finding.SIDE, finding.SIDE),
    losses=partial(finding.losses, any_hue=True),
    batch=32,
    steps=16_000,
)
POSE = Lesson(
    "dice-pose",
    (DICE,),
    networks.pose,
    shown=(4, POSE_SIDE, POSE_SIDE),
    losses=_pose_losses,
    batch=128,
    steps=31_000,
    emphasis=partial(
        _by_coarse_kind,
        factors={"pips": 1, "d6": 2, "d10": 2, "d00": 2, "other": 0.6, "nothing": 1},
    ),
    finder=FINDER,
)
FACE = Lesson(
    "dice-face",
    (DICE,),
    networks.face,
    shown=A_FACE,
    losses=_face_losses,
    batch=128,
    steps=38_000,
    emphasis=partial(
        _by_coarse_kind,
        factors={"pips": 1, "d6": 2, "d10": 2, "d00": 2, "other": 0.25, "nothing": 0.4},
    ),
    finder=FINDER,
)
ANY_FACE = Lesson(
    "dice-any-face",
    (DICE, CLOSE_UPS, PIP_CLOSE_UPS),
    partial(networks.face, sum(inputs.ANY_FACE_ANSWERS)),
    shown=A_STUDY,
    losses=_any_face_losses,
    batch=128,
    steps=45_000,
    emphasis=_any_face_emphasis,
    finder=FINDER,
)
PIP_FACE = Lesson(
    "dice-pips",
    (DICE, CLOSE_UPS, PIP_CLOSE_UPS),
    partial(networks.face, len(kinds.VALUES["d6"])),
    shown=A_STUDY,
    losses=_pips_losses,
    batch=128,
    steps=20_000,
    emphasis=lambda die: _is_legible(die) & (die.has_pips > 0),
    starts_from=FACE,
)
D4_STRIPS = Lesson(
    "dice-d4",
    (CLOSE_UPS,),
    partial(networks.face, len(kinds.VALUES["d4"])),
    shown=A_FACE,
    losses=_d4_losses,
    batch=128,
    steps=3_000,
    emphasis=lambda die: die.kind == D4,
    starts_from=FACE,
)
LESSONS = (FINDER, POSE, FACE, ANY_FACE, PIP_FACE, D4_STRIPS)
