"""Keeps what the reader knows in step with the store, without holding the reader up."""

import hashlib
import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from vision.arrays import Floats
from vision.lessons import finishes
from vision.lessons.crops import Crop
from vision.lessons.memory import METHOD, Memory, impression
from vision.lessons.store import DiceSet, LessonError, LessonStore
from vision.nets.network import WEIGHTS, Network

POLL_SECONDS = 0.5
MOST_LESSONS = 600  # the newest are used

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Knowledge:
    """All that has been learnt. It is replaced whole, so that another thread may read it."""

    memory: Memory | None = None
    sets: dict[int, DiceSet] = field(default_factory=dict)
    traits: dict[int, Floats] = field(default_factory=dict)  # of each set's dice


class Learner:
    """Learns from the lessons in a data folder."""

    def __init__(self, folder: Path, weights: Path = WEIGHTS) -> None:
        self.knowledge = Knowledge()
        self._store = LessonStore(folder)
        self._weights = weights
        self._revision = b""
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._follow, name="learner", daemon=True)

    def start(self) -> None:
        """From now on, learn in the background whenever the store changes."""
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def catch_up(self) -> None:
        """Learn now whatever has changed in the store."""
        revision = self._store.revision()
        if revision != self._revision:
            sets = {dice_set.id: dice_set for dice_set in self._store.sets()}
            # Owners are known at once. Faces take a moment for each new lesson.
            self.knowledge = Knowledge(self.knowledge.memory, sets, self._store.traits())
            self.knowledge = replace(self.knowledge, memory=self._memory())
            self._revision = revision

    def whose(self, crops: Sequence[Crop]) -> str | None:
        """Return the owner of these dice, unless they are unknown, mixed, or like another's."""
        known = self.knowledge
        if not (crops and known.traits):
            return None
        likely = finishes.likely_sets(crops, known.traits)
        sets = [known.sets[set_id] for set_id in likely if set_id in known.sets]
        alike = [known.sets[other] for dice_set in sets for other in dice_set.looks_like]
        owners = {dice_set.owner for dice_set in sets + alike}
        return owners.pop() if len(owners) == 1 else None

    def _memory(self) -> Memory | None:
        lessons = self._store.lessons(MOST_LESSONS)
        if not lessons:
            return None
        known = self._store.impressions(self._maker)
        new = {}
        for lesson in lessons:
            if lesson.crop.digest not in known and not self._stopping.is_set():
                new[lesson.crop.digest] = impression(self._network, lesson.crop)
        with suppress(LessonError):  # on a full disk, the next start is only slower
            self._store.keep_impressions(self._maker, new)
        if self._stopping.is_set():
            return None
        known |= new
        return Memory.of(lessons, [known[lesson.crop.digest] for lesson in lessons])

    @cached_property
    def _maker(self) -> bytes:
        """Names the weights and the method. With others, every crop is looked at again."""
        return hashlib.sha256((self._weights / "die.onnx").read_bytes() + METHOD).digest()

    @cached_property
    def _network(self) -> Network:
        """Its own, on one thread, so that the reader never queues behind it."""
        return Network("die", self._weights, threads=1)

    def _follow(self) -> None:
        complaint = ""
        while not self._stopping.is_set():
            try:
                self.catch_up()
            except LessonError as error:
                if str(error) != complaint:
                    log.warning("%s", error)
                complaint = str(error)
            self._stopping.wait(POLL_SECONDS)
