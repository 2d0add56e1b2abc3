"""Corrects the die network's answers with the lessons that resemble the die.

It is kernel logistic regression on the network's last features. A lesson bears on a die as far as
both their markings and their colours are alike, and its pull is bounded, so a wrong one does
little harm, and none to dice that look different.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats
from vision.dice import inputs
from vision.dice.inputs import FACES, NO_DIE
from vision.dice.looks import Aim, Look, View, looked
from vision.lessons import colours, crops
from vision.lessons.store import Lesson
from vision.nets.network import Network, log_chances
from vision.nets.pyramid import Pyramid

METHOD = b"1"  # change it with `impression`, so that those in the store are made again
LOGITS = len(FACES) + 1
TURNS = [View(turn) for turn in np.linspace(0, 2 * np.pi, 8, endpoint=False)]
SHARPNESS = 6  # the power of the features' cosine
COLOUR_REACH = 30.0
# In logits:
EAGERNESS = 15.0  # the pull of a lesson, for each unit of chance that its answer lacks
MOST_PULL = 8.0
FAMILIARITY = 5.0  # what a face gains from looking just like one of its lessons
PRESENCE = 1.0  # and what a die gains over no die
LEAST_TRUST = 0.25  # in a lesson that the network is certain is wrong
ROUNDS = 150


def impression(network: Network, crop: crops.Crop) -> Floats:
    """Return what the network makes of a lesson's die, turned every way.

    That is its logits, its palette and its features, end to end.
    """
    pixels = crop.pixels()
    middle = np.full(2, (crops.SIDE - 1) / 2)
    aim = Aim(middle, crops.SIDE / crops.SPAN)
    (turned,) = looked(network, Pyramid(pixels), [aim], TURNS)
    (upright,) = looked(network, Pyramid(pixels), [aim._replace(lean=crop.lean)], [View()])
    logits = np.logaddexp(_logits(turned), _logits(upright))
    parts = [logits, colours.palette(pixels, crops.SPAN), _unit(turned.features)]
    return np.concatenate(parts, dtype=np.float32)


@dataclass(frozen=True)
class Memory:
    """Each array has a row for each lesson."""

    features: Floats
    palettes: Floats
    answers: Floats  # 1 for the face that was taught, as far as the lesson is trusted
    pulls: Floats

    @classmethod
    def of(cls, lessons: Sequence[Lesson], impressions: Sequence[Floats]) -> "Memory":
        """Return the memory that best gives each lesson's answer."""
        ends = [LOGITS, LOGITS + colours.PALETTE]
        logits, palettes, features = np.split(np.array(impressions), ends, axis=1)
        faces = [FACES.index((lesson.kind, lesson.value)) for lesson in lessons]
        taught = np.eye(LOGITS, dtype=np.float32)[faces]
        rivals = (np.exp(log_chances(logits)) * (1 - taught))[:, :NO_DIE].max(axis=1, keepdims=True)
        likeness = _likeness(features, palettes, features, palettes)
        # A lesson that the network plainly contradicts is trusted once another bears it out.
        to_others = likeness - np.diag(likeness.diagonal())
        seconded = (to_others @ taught * taught).sum(axis=1, keepdims=True)
        trust = (np.maximum(1 - rivals, LEAST_TRUST) + seconded**2).clip(max=1)

        steps = 1 / (1 + EAGERNESS / 4 * likeness.sum(axis=1, keepdims=True))
        pulls = np.zeros_like(taught)
        for _ in range(ROUNDS):
            lacking = taught - np.exp(log_chances(logits + likeness @ pulls))
            pulls = pulls + steps * (EAGERNESS * lacking - pulls)
            pulls = pulls.clip(-MOST_PULL * trust, MOST_PULL * trust)
        return cls(features, palettes, taught * trust, pulls)

    def corrected(self, look: Look) -> Look:
        """Return the look, as the lessons would have it."""
        palette = colours.palette(look.crop, inputs.SPAN)
        (likeness,) = _likeness(
            _unit(look.features)[None], palette[None], self.features, self.palettes
        )
        familiar = (likeness[:, None] * self.answers).max(axis=0)
        logits = _logits(look) + likeness @ self.pulls + FAMILIARITY * familiar
        *faces, doubt = np.exp(log_chances(logits)).tolist()
        # Every lesson is of a die, so a fit would see dice everywhere. Likeness alone counts here.
        weights = np.array(faces) / sum(faces) * (1 - look.chances[NO_DIE])
        weights = np.append(weights * np.exp(PRESENCE * likeness.max()), look.chances[NO_DIE])
        return replace(look, chances=weights / weights.sum(), doubt=doubt)


def _likeness(features: Floats, palettes: Floats, known: Floats, known_palettes: Floats) -> Floats:
    markings = (features @ known.T).clip(0) ** SHARPNESS
    colour = np.exp(-((colours.distances(palettes, known_palettes) / COLOUR_REACH) ** 2))
    return np.asarray(markings * colour)


def _logits(look: Look) -> Floats:
    """Return those of each face, and last of a doubtful die, such as an emblem makes."""
    faces = look.chances[:NO_DIE] / look.chances[:NO_DIE].sum()
    return np.asarray(np.log(np.append(faces * (1 - look.doubt), look.doubt) + 1e-7))


def _unit(features: Floats) -> Floats:
    return np.asarray(features / (np.linalg.norm(features) + 1e-9))
