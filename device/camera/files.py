"""Videos and photos, standing in for a camera."""

from collections import deque
from pathlib import Path

import cv2

from device.camera.source import FRAMES_A_SECOND, Shot, Source
from device.errors import DeviceError
from device.table.readings.messages import Gesture
from vision.photos import SUFFIXES, open_photo
from vision.tracking.frames import Frame

PHOTO_INTERVAL_SECONDS = 0.1


class Video(Source):
    """Gives each frame of a file once, at the time that the file gives it."""

    def __init__(self, path: Path) -> None:
        self._file = cv2.VideoCapture(str(path))
        self._grabbed = self._file.grab()
        if not self._grabbed:
            raise DeviceError(f"{path} is not a video that can be played; try an MP4 or AVI file.")
        rate = self._file.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (rate if rate > 0 else FRAMES_A_SECOND)
        self._at = -self._interval

    def capture(self) -> Shot | None:
        if not self._grabbed:
            return None
        decoded, picture = self._file.retrieve()
        if not decoded:
            return None
        # Some files have no times, and OpenCV 4.6 gives 0 for the last few frames of others.
        stamped = self._file.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._at = stamped if stamped > self._at else self._at + self._interval
        self._grabbed = self._file.grab()
        return Shot(Frame.of(picture), self._at)

    def close(self) -> None:
        self._file.release()


class Photos(Source):
    """Shows one photo, or those of a folder in turn. A gesture brings on the next."""

    moving = False

    def __init__(self, path: Path) -> None:
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        self.files = deque(file for file in files if file.suffix.lower() in SUFFIXES)
        if not self.files:
            raise DeviceError(f"{path} holds no JPEG, PNG or WebP photos; choose another folder.")
        self._frame: Frame | None = None
        self._at = 0.0

    def capture(self) -> Shot:
        self._at += PHOTO_INTERVAL_SECONDS
        if self._frame:
            return Shot(self._frame, self._at)
        self.files.rotate(-1)  # before opening it, so that a bad photo is passed over next time
        self._frame = Frame.of(open_photo(self.files[-1]))
        return Shot(self._frame, self._at, new_photo=True)

    def perform(self, gesture: Gesture) -> None:
        if gesture.do != "turn":
            self._frame = None
