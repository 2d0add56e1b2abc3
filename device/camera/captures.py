"""The only pictures that Vigil stores: a photo or a clip that the owner has asked for."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from device.camera import pictures
from device.camera.source import Shot
from device.errors import DeviceError
from device.files import write_whole
from device.table.readings.messages import (
    LONGEST_RECORDING_SECONDS,
    Notice,
    Record,
    SavePicture,
    StopRecording,
)

if TYPE_CHECKING:
    from device.camera.recorder import Recorder

SECRET_SHEET = "No picture is stored while a sheet is asked for, since it holds secrets."


class Captures:
    """Carries out orders to store pictures, and says how each ended."""

    def __init__(self) -> None:
        self._photo_path: Path | None = None
        self._clip_path: Path | None = None
        self._recorder: Recorder | None = None

    @property
    def recording(self) -> bool:
        return self._clip_path is not None

    def obey(self, order: SavePicture | Record | StopRecording) -> None:
        """Note an order, which the next frame carries out."""
        if isinstance(order, SavePicture):
            self._photo_path = order.path
        elif isinstance(order, Record):
            self._clip_path = self._clip_path or order.path
        else:
            self._clip_path = None

    def see(self, shot: Shot, secret: bool) -> Iterator[Notice]:
        """Store the frame wherever it is wanted, unless it may show something `secret`."""
        if secret and (self._photo_path or (self._clip_path and not self._recorder)):
            yield Notice(SECRET_SHEET)
        if secret:
            self._photo_path = None
            self._clip_path = None
        if self._recorder and shot.at - self._recorder.started_at >= LONGEST_RECORDING_SECONDS:
            self._clip_path = None

        if self._photo_path:
            yield _save_photo(self._photo_path, shot)
            self._photo_path = None
        if self._clip_path:
            yield from self._record(self._clip_path, shot)
        else:
            yield from self.finish()

    def finish(self) -> Iterator[Notice]:
        """End the recording, if there is one, and keep it."""
        recorder = self._recorder
        self._recorder = None
        self._clip_path = None
        if recorder is None:
            return
        try:
            recorder.finish()
        except DeviceError as error:
            yield Notice(str(error))
        else:
            yield Notice(f"The recording is beside the saves, as {recorder.path.name}.")

    def _record(self, path: Path, shot: Shot) -> Iterator[Notice]:
        from device.camera.recorder import Recorder  # its encoder takes memory, and is seldom used

        picture = shot.frame.full()
        try:
            self._recorder = self._recorder or Recorder(path, picture, shot.at)
            self._recorder.add(picture, shot.at)
        except DeviceError as error:
            self._recorder = None
            self._clip_path = None
            yield Notice(str(error))


def _save_photo(path: Path, shot: Shot) -> Notice:
    try:
        write_whole(path, pictures.jpeg(shot.frame.full(), quality=95))
    except OSError as error:
        return Notice(f"The picture was not saved ({error.strerror}); make room, and try again.")
    return Notice(f"The picture is beside the saves, as {path.name}.")
