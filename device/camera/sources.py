"""Where frames come from. All are blue, green and red bytes."""

import time
from abc import ABC, abstractmethod
from pathlib import Path

import cv2

from device.camera.messages import FRAMES_A_SECOND, Gesture
from device.errors import DeviceError
from vision.arrays import Image
from vision.photos import SUFFIXES, open_photo

GLANCE_WIDTH = 640


class Source(ABC):
    interval: float = 0.0  # seconds between frames, for a source that does not pace itself
    overhead = False  # known to hang over the table, so that how a die leans needs no mat
    simulated = False
    fresh_still: bool | None = None  # for photos: whether this one has yet to be read

    @property
    def busy(self) -> bool:
        """Whether it knows of movement still to come, which only a simulator can."""
        return False

    @abstractmethod
    def glance(self) -> Image:
        """The next frame, small."""

    @abstractmethod
    def look(self) -> Image:
        """The present frame, whole."""

    def perform(self, gesture: Gesture) -> None:  # noqa: B027
        """A real table has real hands, and ignores this."""

    def close(self) -> None:  # noqa: B027
        pass


def small(frame: Image) -> Image:
    height = max(round(len(frame) * GLANCE_WIDTH / frame.shape[1]), 1)
    return cv2.resize(frame, (GLANCE_WIDTH, height), interpolation=cv2.INTER_AREA)


class Webcam(Source):
    def __init__(self, number: int) -> None:
        self._capture = cv2.VideoCapture(number)
        if not self._capture.isOpened():
            raise DeviceError(
                f"USB camera {number} is missing or busy; plug it in, or close what uses it."
            )
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 3840)  # the driver picks the nearest it has
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 2160)
        self._due, self._frame = 0.0, self._taken(self._capture.grab())

    def glance(self) -> Image:
        # Frames beyond our own rate are dropped before they are decoded.
        while (grabbed := self._capture.grab()) and time.monotonic() < self._due:
            pass
        self._due = time.monotonic() + 0.8 / FRAMES_A_SECOND
        self._frame = self._taken(grabbed)
        return small(self._frame)

    def look(self) -> Image:
        return self._frame

    def _taken(self, grabbed: bool) -> Image:
        if not grabbed or not (retrieved := self._capture.retrieve())[0]:
            raise DeviceError("The USB camera has stopped; check its cable.")
        return retrieved[1]

    def close(self) -> None:
        self._capture.release()


class Video(Source):
    """Plays once, and then holds its last frame."""

    def __init__(self, path: Path) -> None:
        self._capture = cv2.VideoCapture(str(path))
        delivered, self._frame = self._capture.read()
        if not delivered:
            raise DeviceError(f"{path} is not a video that can be played; try an MP4 or AVI file.")
        rate = self._capture.get(cv2.CAP_PROP_FPS) or FRAMES_A_SECOND
        self._skip = max(round(rate / FRAMES_A_SECOND), 1)
        self.interval = self._skip / rate

    def glance(self) -> Image:
        for _ in range(self._skip):
            delivered, frame = self._capture.read()
            self._frame = frame if delivered else self._frame
        return small(self._frame)

    def look(self) -> Image:
        return self._frame

    def close(self) -> None:
        self._capture.release()


class Photos(Source):
    interval = 0.1

    def __init__(self, path: Path) -> None:
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        self._files = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not self._files:
            raise DeviceError(f"{path} holds no JPEG, PNG or WebP photos; choose another folder.")
        self._photo: Image | None = None
        self.fresh_still = True

    def glance(self) -> Image:
        if self._photo is None:
            self._files.append(self._files.pop(0))  # first, so that a bad one is passed next time
            self._photo = open_photo(self._files[-1])
            self._small, self.fresh_still = small(self._photo), True
        return self._small

    def look(self) -> Image:
        assert self._photo is not None
        self.fresh_still = False
        return self._photo

    def perform(self, gesture: Gesture) -> None:
        if gesture.do != "turn":
            self._photo = None


def open_source(name: str, mains_hz: int = 50) -> Source:
    kind, _, number = name.partition(":")
    if kind == "pi":
        from device.camera.pi import PiCamera

        return PiCamera(mains_hz)
    if kind == "sim":
        from device.simulator.mat import SimulatedMat

        return SimulatedMat()
    if kind == "usb":
        return Webcam(int(number or 0))
    path = Path(name)
    return Photos(path) if path.is_dir() or path.suffix.lower() in SUFFIXES else Video(path)
