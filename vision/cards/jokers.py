"""Which labels are a joker's. Decks agree on little here, so a pattern can pass for one."""

import statistics

from vision.cards.corners import Corner
from vision.cards.gathering import LEAST_MERIT, PLAIN_MERIT, Gathered
from vision.cards.inputs import JOKER

LEAST_CHANCE = 0.8
SURE = 0.9
REACH_RANGE = 1.8  # a joker is the size of the other cards, though its labels may sit farther in


def with_jokers(faces: list[Gathered], corners: list[Corner]) -> list[Gathered]:
    """Return the faces and the jokers, less any faint index that is only part of a jester."""
    labels = [c for c in corners if c.kind == JOKER and c.legibility > LEAST_CHANCE]
    jokers = [joker for joker in _grouped(labels) if _is_believable(joker, faces)]
    faces = [
        face
        for face in faces
        if _is_plain(face) or not any(joker.encloses(face.corners[0]) for joker in jokers)
    ]
    return faces + jokers


def is_sure(joker: Gathered) -> bool:
    """Whether the labels at both its ends are clear."""
    pair = joker.diagonal
    return pair is not None and all(label.legibility > SURE for label in pair)


def _grouped(labels: list[Corner]) -> list[Gathered]:
    jokers: list[Gathered] = []
    for label in sorted(labels, key=lambda label: -label.merit):
        if home := next((joker for joker in jokers if joker.takes(label)), None):
            home.corners.append(label)
        elif not any(joker.encloses(label) for joker in jokers):  # or it is more of the same word
            jokers.append(Gathered([label]))
    return jokers


def _is_believable(joker: Gathered, faces: list[Gathered]) -> bool:
    best = joker.corners[0]
    # Almost any one word can pass for a label, so both ends must show one.
    if joker.diagonal is None or best.merit < LEAST_MERIT:
        return False
    plain = [face for face in faces if _is_plain(face)]
    # A title, or the trimming of a robe, is no joker. One that lies on a card hides a corner of it.
    beneath = [face for face in plain if face.encloses(best)]
    if beneath and (not is_sure(joker) or any(face.diagonal for face in beneath)):
        return False
    reaches = [face.reach for face in plain]
    return not reaches or 1 / REACH_RANGE < joker.reach / statistics.median(reaches) < REACH_RANGE


def _is_plain(face: Gathered) -> bool:
    return face.corners[0].merit > PLAIN_MERIT
