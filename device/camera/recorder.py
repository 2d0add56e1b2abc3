"""Stores a clip in which every frame keeps its own time, so that it replays as it was seen."""

from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from device.camera.source import FRAMES_A_SECOND
from device.errors import DeviceError
from device.files import UNFINISHED, whole_file
from vision.arrays import Image

TICK = Fraction(1, 1000)  # of a second
ENCODING = {"preset": "ultrafast", "crf": "20"}  # quick, and a pip stays a pip


class Recorder:
    """Writes an MP4 file, which appears at `path` only once `finish` has succeeded."""

    def __init__(self, path: Path, first: Image, at: float) -> None:
        self.path = path
        self.started_at = at
        self._last_tick = -1
        # H.264 needs even sides.
        self._height = first.shape[0] // 2 * 2
        self._width = first.shape[1] // 2 * 2
        self._open = ExitStack()
        try:
            for cut_short in path.parent.glob(f"{UNFINISHED}*.mp4"):  # by a loss of power
                cut_short.unlink()
            unfinished = self._open.enter_context(whole_file(path))
            self._file = self._open.enter_context(av.open(str(unfinished), "w"))
            self._stream = self._file.add_stream("libx264", FRAMES_A_SECOND, options=ENCODING)
        except (OSError, av.FFmpegError) as error:
            raise self._abandoned(error) from error
        self._stream.width = self._width
        self._stream.height = self._height
        self._stream.codec_context.time_base = TICK
        self._stream.codec_context.thread_type = "FRAME"  # so that the other cores do the work

    def add(self, picture: Image, at: float) -> None:
        """Append a frame that was exposed `at` that many seconds."""
        planes = cv2.cvtColor(picture[: self._height, : self._width], cv2.COLOR_BGR2YUV_I420)
        frame = av.VideoFrame.from_ndarray(np.asarray(planes, np.uint8), format="yuv420p")
        self._last_tick = max(round((at - self.started_at) / TICK), self._last_tick + 1)
        frame.pts = self._last_tick
        frame.time_base = TICK
        try:
            self._file.mux(self._stream.encode(frame))
        except (OSError, av.FFmpegError) as error:
            raise self._abandoned(error) from error

    def finish(self) -> None:
        """Write the frames that the encoder still holds, and give the file its name."""
        try:
            self._file.mux(self._stream.encode(None))
            self._open.close()
        except (OSError, av.FFmpegError) as error:
            raise self._abandoned(error) from error

    def _abandoned(self, error: Exception) -> DeviceError:
        # Unwinding with the error is what makes `whole_file` delete the unfinished file.
        with suppress(OSError, av.FFmpegError):
            self._open.__exit__(type(error), error, error.__traceback__)
        cause = getattr(error, "strerror", error)
        return DeviceError(f"The recording was not saved ({cause}); make room, and try again.")
