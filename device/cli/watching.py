"""A camera, a video or photos, watched with no game. `vigil watch` and `vigil roll` share it."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click
import cv2

from device.app.sources import as_at_the_table, open_source
from device.camera.photos import Photos
from device.cli import options
from device.errors import DeviceError
from device.settings import CAMERA_NAMES
from device.table.readings.messages import Gesture
from engine.core.dice import DIE_KINDS
from vision.lessons.learner import Learner
from vision.tracking.events import Die, Event, Surveyed, Throw
from vision.tracking.tracker import Tracker


class Watcher:
    """The source that `--camera` names, read as the table whose saves are in `data` would."""

    def __init__(
        self,
        camera: str | None,
        config: Path | None,
        data: Path,
        cards: bool,
        mirrored: bool = False,
    ) -> None:
        named = options.with_camera(options.settings_from(config), camera).camera
        settings = as_at_the_table(named, data)
        if settings.source == "none":
            cure = "give --camera pi, usb, usb:N, sim or a path"
            raise DeviceError(f"There is nothing to watch; {cure}.")
        # The setting is about the table's camera, whose recordings have been put right already.
        if camera is None or CAMERA_NAMES.fullmatch(camera):
            mirrored = mirrored or settings.mirrored
        cv2.setNumThreads(1)  # as at the table, and faster on frames this small
        learner = Learner(data)
        learner.catch_up()
        self.source = open_source(settings.source, settings.mains_hz)
        self._tracker = Tracker(
            cards=cards, mirrored=mirrored, overhead=self.source.overhead, learner=learner
        )

    def events(self, next_throw: Callable[[], Gesture]) -> Iterator[Event]:
        """Yield all that is seen, timed from the first frame. A simulator makes `next_throw`."""
        source, tracker = self.source, self._tracker
        if isinstance(source, Photos):
            for number in range(len(source.files)):
                yield tracker.survey(source.capture().frame, number, afresh=True)
                source.perform(Gesture("throw"))  # to a folder of photos, this means "next"
            return
        began = None
        whole = True
        while shot := source.capture():
            if began is None:
                began = shot.at
            if shot.skipped:
                click.echo(shot.skipped, err=True)
                whole = False
                tracker.look_away()
            yield from tracker.see(shot.frame, shot.at - began)
            if source.simulated and not (source.busy or tracker.busy):
                source.perform(next_throw())
        if not whole:
            raise DeviceError("Part of the video could not be read; copy it again from the camera.")

    def close(self) -> None:
        self.source.close()


def throws(
    camera: str, config: Path | None, data: Path, wanted: Callable[[], list[str]]
) -> Generator[tuple[Sequence[Die], bool], None, None]:
    """Yield each throw or photo, and whether it is sure. A simulator throws the `wanted` kinds."""

    def next_throw() -> Gesture:
        kind, count = next(iter(Counter(wanted()).items()))
        kind = kind if kind in DIE_KINDS else "d6"
        return Gesture("throw", len(DIE_KINDS[kind].faces), count, kind=kind)

    with closing(Watcher(camera, config, data, cards=False)) as watcher:
        for event in watcher.events(next_throw):
            if isinstance(event, Throw):
                yield (*event.dice, *event.astray), event.sure
            elif isinstance(event, Surveyed) and not watcher.source.moving:
                yield event.dice, all(die.sure for die in event.dice)
