"""A die beneath another is known by the outline that they make."""

import cv2
import numpy as np
import pytest

from vision.tracking.events import Die, Place
from vision.tracking.stacks import is_stacked

SIZE = 44
MIDDLE = (100, 100)
FELT = (62, 84, 40)
SHADOW = (31, 42, 20)
WALL = (36, 48, 70)
IVORY = (220, 230, 235)
BLUE = (170, 70, 30)

BENEATH = ((84, 92), (SIZE, SIZE), 35), BLUE
ITS_SIDE = ((94, 100), (SIZE + 12, SIZE), 0), BLUE
ITS_SHADOW = ((84, 92), (SIZE, SIZE), 35), SHADOW
A_WALL = ((122, 100), (18, 300), 0), WALL


def die_at(x, y):
    return Die(0, "d6", 1, True, Place(x, y, x, y), SIZE, SIZE)


def picture_of(*boxes):
    """Draw each turned box in its colour, and then the top of a die over them."""
    picture = np.full((200, 200, 3), FELT, np.uint8)
    for box, colour in (*boxes, ((MIDDLE, (SIZE, SIZE), 0), IVORY)):
        cv2.fillConvexPoly(picture, cv2.boxPoints(box).round().astype(np.int32), colour)
    return picture


@pytest.mark.parametrize(
    ("boxes", "stacked"),
    [
        ([], False),
        ([ITS_SIDE], False),
        ([ITS_SHADOW], False),
        ([A_WALL], False),
        ([BENEATH], True),
        ([A_WALL, BENEATH], True),
    ],
)
def test_only_another_die_makes_a_stack(boxes, stacked):
    assert is_stacked(picture_of(*boxes), die_at(*MIDDLE), []) == stacked


def test_dice_that_lie_side_by_side_are_no_stack():
    neighbour = ((54, 92), (SIZE, SIZE), 20), BLUE
    assert not is_stacked(picture_of(neighbour), die_at(*MIDDLE), [die_at(54, 92)])


def test_two_dice_that_are_read_in_one_place_are_a_stack():
    assert is_stacked(picture_of(), die_at(*MIDDLE), [die_at(84, 92)])
