"""How long the readers take, on one thread. Each figure is a median over several scenes."""

import statistics
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from device.bench.figures import Figure, median_ms, milliseconds
from device.fonts import FONTS
from device.simulator import props
from device.simulator.camera import FRAME, SimulatedCamera
from device.simulator.mat import SimulatedMat
from device.simulator.tabletop import Pose, TableDie, on_mat, point
from vision.arrays import Image
from vision.cards.reader import CardReader
from vision.dice.kinds import KINDS
from vision.dice.reader import DiceReader
from vision.jpeg import encoded
from vision.lessons.crops import QUALITY, SIDE, Crop
from vision.lessons.learner import Learner
from vision.lessons.store import Example, LessonStore
from vision.paper.layout import TRAY, ZONES
from vision.paper.mat import locate
from vision.render.assortment import SIDES, any_die, any_material, kind_of, pick
from vision.render.die import Pattern
from vision.render.exposure import photograph
from vision.tracking.reading import OVERHANG_MM
from vision.tracking.view import WALL_MM

CARDS = ("10H", "QS", "4C", "AD", "KH")
LESSONS = 1000
FANCY: tuple[Pattern, ...] = ("marbled", "two-tone", "pearl", "glitter")


def figures() -> Iterator[Figure]:
    """Yield the time to read a tray, a photo and a card, with a baseline for the tray."""
    cv2.setNumThreads(1)
    mat = SimulatedMat(seed=0)
    camera = SimulatedCamera(FRAME[0])
    read = partial(DiceReader().read, kinds=KINDS)
    cards = CardReader()
    times = []
    for card in CARDS:
        mat.lay(card, "risk")
        picture = camera.picture(replace(mat.final, dice=_fancy_handful(mat.rng)))
        frame = photograph(mat.rng, picture.astype(np.float32) / 255, harshness=0.2)
        placement = locate(frame)
        assert placement
        rows, columns = placement.window(TRAY.grown(WALL_MM))
        tray = frame[rows, columns]
        zone = frame[placement.window(ZONES["risk"].grown(OVERHANG_MM))]
        works = (
            partial(read, tray, placement.rig.cropped(columns.start, rows.start)),
            partial(_count_pips, tray),
            partial(read, cv2.resize(tray, (1600, 1200))),
            partial(cards.read, zone, placement.rig),
        )
        times.append([median_ms(work, runs=5) for work in works])
    ours, baseline, photo, zone_ms = map(statistics.median, zip(*times, strict=True))
    yield Figure("20 mixed, fancy dice in the tray, scale known", ours, "ms", 60)
    yield Figure("The same tray, by SimpleBlobDetector", baseline, "ms")
    yield Figure("The reader against that baseline", ours / baseline, "×", 1.5)
    yield Figure("20 dice in a photo of unknown scale", photo, "ms", 300)
    yield Figure("A card in the zone that changed", zone_ms, "ms", 60)


def learning_figures(folder: Path) -> Iterator[Figure]:
    """Yield how long a thousand lessons take to learn, to take up again, and to add one to."""
    rng = np.random.default_rng(0)

    def example() -> Example:
        """What a crop shows makes no difference to the time."""
        pixels = rng.integers(256, size=(8, 8, 3), dtype=np.uint8)
        return Example(Crop(encoded(cv2.resize(pixels, (SIDE, SIDE)), QUALITY)), "d6", 1)

    store = LessonStore(folder)
    store.teach(example() for _ in range(LESSONS))
    first = milliseconds(Learner(folder).catch_up)
    yield Figure(f"Learning {LESSONS:,} lessons with new weights", first, "ms")
    learner = Learner(folder)
    yield Figure("  taking them up at a later start", milliseconds(learner.catch_up), "ms", 1000)
    store.teach([example()])
    yield Figure("  learning one more", milliseconds(learner.catch_up), "ms", 1000)


def _fancy_handful(rng: Generator) -> dict[int, TableDie]:
    """Return twenty dice of every kind, each with a pattern."""
    dice = [
        any_die(rng, style, replace(any_material(rng), pattern=pick(rng, FANCY)), FONTS["bold"])
        for style in islice(cycle(SIDES), 20)
    ]
    return {
        number: TableDie(Pose(kind_of(die), die), point(on_mat(die)))
        for number, die in enumerate(props.scattered(rng, dice))
    }


def _count_pips(tray: Image) -> int:
    """The simplest baseline: round blobs, dark or light, at 960 pixels."""
    scale = 960 / tray.shape[1]
    grey = cv2.cvtColor(
        cv2.resize(tray, None, None, scale, scale, cv2.INTER_AREA), cv2.COLOR_BGR2GRAY
    )
    settings = cv2.SimpleBlobDetector_Params()  # type: ignore[attr-defined]
    settings.filterByColor = False
    return len(cv2.SimpleBlobDetector_create(settings).detect(grey))  # type: ignore[attr-defined]
