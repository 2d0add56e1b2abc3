"""A bare table, on which nothing that the camera or the light does is an event."""

from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from vision.tracking.events import Blocked, Cleared, Surveyed
from vision.tracking.frames import Frame
from vision.tracking.tracker import Tracker

RATE = 15


@pytest.fixture(scope="module")
def table():
    blotches = np.random.default_rng(1).integers(90, 170, (27, 48, 3), np.uint8)
    return cv2.resize(blotches, (576, 324), interpolation=cv2.INTER_CUBIC)


def shown(pictures):
    tracker = Tracker()
    frames = enumerate(map(Frame.of, pictures))
    return [type(event) for n, frame in frames for event in tracker.see(frame, n / RATE)]


def test_a_still_table_is_not_read_again(table):
    tracker = Tracker()
    tracker.see(Frame.of(table), 0)
    full = Mock(return_value=table)
    for number in range(1, 3 * RATE):
        tracker.see(Frame(table, full), number / RATE)
    full.assert_not_called()
    assert not tracker.busy


def test_a_shaking_camera_moves_nothing(table):
    shakes = np.random.default_rng(2).integers(-3, 4, (RATE, 2))
    views = [table[5 + y : 315 + y, 5 + x : 565 + x] for x, y in shakes]
    assert shown(views) == [Surveyed]


def test_a_change_of_light_moves_nothing(table):
    assert shown(cv2.convertScaleAbs(table, alpha=gain) for gain in [1, 0.5, 1.3] * 5) == [Surveyed]


def test_a_start_in_the_dark_waits_for_the_light(table):
    assert shown([table // 30] * 2 * RATE + [table] * 2) == [Blocked, Surveyed, Cleared]


def test_a_camera_that_changes_its_shape_starts_afresh(table):
    assert shown([table, table[:, :400]]) == [Surveyed, Surveyed]
