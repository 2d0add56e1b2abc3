"""A camera that replays one throw, so that the simulator's drawing is in no figure."""

import sys
from collections import deque
from multiprocessing.connection import Connection
from pathlib import Path

import cv2
import numpy as np

from device.camera.eye import Eye
from device.camera.messages import FRAMES_A_SECOND, Gesture
from device.camera.sources import Source
from device.camera.worker import serve
from vision.arrays import Image


def record(path: Path) -> None:
    from device.simulator.mat import SimulatedMat  # not in the process that is measured

    mat, takes = SimulatedMat(seed=0), {}
    for take, faces in (("first", (3, 8)), ("second", (10, 5))):
        mat.throw("d10", faces)
        takes[take] = np.array([mat.glance() for _ in range(14)])
        takes[f"{take} whole"] = mat.look()
    np.savez(path, **takes)  # type: ignore[arg-type]


class Recording(Source):
    """A throw gesture plays the next take. One of `count` 0 does so without waiting for frames."""

    interval = 1 / FRAMES_A_SECOND

    def __init__(self, path: Path) -> None:
        self._file, self._takes = np.load(path), deque(["second", "first"])
        self._coming: deque[Image] = deque(self._file["second"][-1:])
        self._whole: Image = self._file["second whole"]

    def glance(self) -> Image:
        return self._coming.popleft() if len(self._coming) > 1 else self._coming[0]

    def look(self) -> Image:
        return self._whole.copy()  # as picamera2 does

    def perform(self, gesture: Gesture) -> None:
        self.interval = 1 / FRAMES_A_SECOND if gesture.count else 0.002
        self._takes.rotate()
        self._coming = deque(self._file[self._takes[0]])
        self._whole = self._file[f"{self._takes[0]} whole"]


if __name__ == "__main__":
    cv2.setNumThreads(1)
    serve(Connection(int(sys.argv[1])), Eye(Recording(Path(sys.argv[2]))))
