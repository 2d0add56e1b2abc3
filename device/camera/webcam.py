"""A USB camera, through OpenCV."""

import sys
import time
from pathlib import Path

import cv2

from device.camera.source import FRAMES_A_SECOND, Shot, Source
from device.errors import DeviceError
from vision.tracking.frames import Frame

USB_CAMERAS = Path("/dev/v4l/by-id")
WANTED_SIZE = (2560, 1440)  # the usual size nearest above the Pi camera's


class Webcam(Source):
    """The camera with that number, or else the first that is plugged into USB."""

    live = True

    def __init__(self, number: int | None = None) -> None:
        self._camera = _opened(number)
        if not self._camera.isOpened():
            name = "The USB camera" if number is None else f"USB camera {number}"
            raise DeviceError(f"{name} is missing or busy; plug it in, or close what uses it.")
        # The driver picks the nearest that it has.
        self._camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._camera.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        self._camera.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        self._camera.set(cv2.CAP_PROP_FPS, FRAMES_A_SECOND)
        # Frames that queued up during a reading would be given the wrong time.
        self._camera.set(cv2.CAP_PROP_BUFFERSIZE, 2)

    def capture(self) -> Shot:
        grabbed = self._camera.grab()
        at = time.monotonic()
        decoded, picture = self._camera.retrieve()
        if not (grabbed and decoded):
            raise DeviceError("The USB camera has stopped; check its cable.")
        return Shot(Frame.of(picture), at)

    def close(self) -> None:
        self._camera.release()


def _opened(number: int | None) -> cv2.VideoCapture:
    if sys.platform != "linux":
        return cv2.VideoCapture(number or 0)
    # V4L2 is named because Debian's OpenCV would try GStreamer first.
    if number is not None:
        return cv2.VideoCapture(number, cv2.CAP_V4L2)
    # On a Pi, /dev/video0 belongs to the ribbon camera.
    plugged_in = sorted(USB_CAMERAS.glob("*-video-index0"))
    if plugged_in:
        return cv2.VideoCapture(str(plugged_in[0]), cv2.CAP_V4L2)
    return cv2.VideoCapture(0, cv2.CAP_V4L2)
