"""The Pi's own camera. This is the only module that imports picamera2."""

from typing import Any

import cv2

from device.camera.sources import GLANCE_WIDTH, Source
from device.errors import DeviceError
from vision.arrays import Image

WAIT_SECONDS = 2.0  # without a number, a loose ribbon blocks for ever
FLICKER_MANUAL, FOCUS_MANUAL = 1, 0  # libcamera's enumerations


class PiCamera(Source):
    """Configured once: switching modes would drain the memory that its buffers come from."""

    overhead = True

    def __init__(self, mains_hz: int) -> None:
        self._camera = camera = _opened()
        width, height = camera.sensor_resolution
        self._small = (GLANCE_WIDTH, round(GLANCE_WIDTH * height / width / 2) * 2)
        camera.configure(
            camera.create_preview_configuration(
                main={"size": (width, height), "format": "RGB888"},  # which is blue first
                lores={"size": self._small, "format": "YUV420"},
                sensor={"output_size": (width, height), "bit_depth": 10},
                buffer_count=3,
            )
        )
        if "AeFlickerMode" in camera.camera_controls:
            period = round(1e6 / (2 * mains_hz))
            camera.set_controls({"AeFlickerMode": FLICKER_MANUAL, "AeFlickerPeriod": period})
        camera.start()
        if "AfMode" in camera.camera_controls:
            self._fix_focus()

    def glance(self) -> Image:
        width, height = self._small
        return cv2.cvtColor(self._capture("lores"), cv2.COLOR_YUV2BGR_I420)[:height, :width]

    def look(self) -> Image:
        return self._capture("main")

    def close(self) -> None:
        self._camera.close()

    def _fix_focus(self) -> None:
        """Or it would hunt whenever a hand came near. Exposure stays free, to follow the dusk."""
        try:
            self._camera.autofocus_cycle(wait=5.0)
            position = self._camera.capture_metadata(wait=WAIT_SECONDS)["LensPosition"]
        except TimeoutError as error:
            raise self._stalled() from error
        self._camera.set_controls({"AfMode": FOCUS_MANUAL, "LensPosition": position})

    def _capture(self, stream: str) -> Image:
        try:
            request = self._camera.capture_request(wait=WAIT_SECONDS)
        except TimeoutError as error:
            raise self._stalled() from error
        try:
            frame: Image = request.make_array(stream)
            return frame
        finally:
            request.release()

    def _stalled(self) -> DeviceError:
        self._camera.cancel_all_and_flush()
        return DeviceError("The camera has stopped; power off and reseat its ribbon at both ends.")


def _opened() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise DeviceError("picamera2 is missing; on a Pi, install python3-picamera2.") from error
    try:
        return Picamera2()
    except (IndexError, RuntimeError) as error:
        problem = "The Pi camera is missing or busy; check its ribbon, or close what uses it."
        raise DeviceError(problem) from error
