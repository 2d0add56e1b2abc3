"""A camera over a simulated table. It only ever hands over frames, for the real reader to read."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from device.camera.messages import FRAMES_A_SECOND, Gesture
from device.camera.sources import GLANCE_WIDTH, Source
from device.simulator import props
from device.simulator.scene import FRAME, Camera, Flat, Scene, on_mat
from engine.core.asks import DECK
from vision.arrays import Floats, Image
from vision.paper.layout import MAT, PAGES, TRAY, ZONES
from vision.render.assortment import Style, showing, value_of
from vision.render.die import Die
from vision.render.solids import turn

TUMBLE_FRAMES, REACH_FRAMES = 5, 2
MOST_DICE = 40


class SimulatedMat(Source):
    """Each deed queues the scenes that a camera would see of it, one for each frame."""

    overhead = simulated = True
    interval = 1 / FRAMES_A_SECOND

    def __init__(self, seed: int | None = None, mat: bool = True) -> None:
        self.rng = np.random.default_rng(seed)
        self._small, self._full = Camera(GLANCE_WIDTH, mat), Camera(FRAME[0], mat)
        self._scene, self._coming = Scene(), deque[Scene]()
        self._drawn = self._small.picture(self._scene)
        self._noise = self.rng.integers(0, 5, (5, *self._drawn.shape), np.uint8)
        self._deck: list[str] = []

    @property
    def final(self) -> Scene:
        """How the table will be when all is done."""
        return self._coming[-1] if self._coming else self._scene

    @property
    def busy(self) -> bool:
        return bool(self._coming)

    def glance(self) -> Image:
        if self._coming and (scene := self._coming.popleft()) is not self._scene:
            self._scene, self._drawn = scene, self._small.picture(scene)
        return cv2.add(self._drawn, self._noise[self.rng.integers(len(self._noise))])

    def look(self) -> Image:
        return self._full.picture(self._scene)

    def perform(self, gesture: Gesture) -> None:
        if gesture.do == "throw":
            faces = self.rng.integers(1, gesture.sides + 1, min(gesture.count, MOST_DICE))
            self.throw(gesture.sides, faces.tolist(), halves=gesture.halves)
        elif gesture.do == "lay":
            self._deck = self._deck or self.rng.permutation(DECK).tolist()
            self.lay(self._deck.pop(), gesture.zone)
        elif gesture.do == "sheet":
            self.lay_sheet(props.burned_sheet(self.rng, int(self.rng.integers(1, 5)))[0])
        elif gesture.do == "clear":
            self.reach(TRAY.centre, Scene())
        elif dice := self.final.dice:
            at = self._full.mm(gesture.at)
            die = min(dice, key=lambda die: math.dist(on_mat(die), at))
            if math.dist(on_mat(die), at) < die.size:
                self.turn(
                    {dice.index(die): value_of(die, die.top_face) % len(die.solid.normals) + 1}
                )

    def play(self, scenes: Iterable[Scene]) -> None:
        self._coming.extend(scenes)

    def reach(self, to: Floats, after: Scene) -> None:
        """A hand comes in, leaves the table like this, and goes."""
        path = np.linspace((to[0], MAT.height + 40), to, REACH_FRAMES + 1)[1:]
        self.play([replace(self.final, hand=(x, y)) for x, y in path])
        self.play([*(replace(after, hand=(x, y)) for x, y in path[::-1]), after])

    def throw(
        self, sides: int, faces: Sequence[int], halves: bool = False, keep: bool = False
    ) -> None:
        """Picks up the dice that lie there first, unless told to `keep` them."""
        flats = tuple(flat for flat in self.final.flats if flat.corner)
        if (self.final.dice and not keep) or flats != self.final.flats:
            self.reach(TRAY.centre, replace(self.final, dice=(), flats=flats))
        styles: list[Style] = ["pips"] if sides == 6 else ["d10", "d00"]
        dice = [props.plain_die(self.rng, styles[n % len(styles)]) for n in range(len(faces))]
        dice = [
            showing(die, face, self.rng.uniform(0, 7))
            for die, face in zip(dice, faces, strict=True)
        ]
        if halves:
            left, half = props.FLOOR._replace(width=props.FLOOR.width / 2 - 12), len(dice) // 2
            right = left._replace(left=TRAY.centre[0] + 12)
            on_left = props.scattered(self.rng, dice[:half], (), left)
            self.tumble(on_left + props.scattered(self.rng, dice[half:], (), right))
        else:
            self.tumble(props.scattered(self.rng, dice, self.final.dice))

    def tumble(self, dice: Sequence[Die]) -> None:
        """They roll in, and stop where and as they are given."""
        before = self.final
        runs = self.rng.normal(0, 1, (len(dice), 2)) * 18
        for left in np.linspace(1, 0, TUMBLE_FRAMES + 1):
            rolling = tuple(
                replace(
                    die,
                    x=die.x + dx,
                    y=die.y + dy,
                    rotation=turn((dy / 6, dx / 6, left)) @ die.rotation,
                )
                for die, (dx, dy) in zip(dice, runs * left, strict=True)
            )
            self.play([replace(before, dice=before.dice + rolling)])

    def turn(self, values: dict[int, int]) -> None:
        """By the index of each die."""
        dice = list(self.final.dice)
        for index, value in values.items():
            dice[index] = showing(dice[index], value, self.rng.uniform(0, 7))
        self.reach(on_mat(dice[index]), replace(self.final, dice=tuple(dice)))

    def lay(self, code: str, zone: str, over: bool = False) -> None:
        """In place of what lies in the zone, or `over` it."""
        box = ZONES[zone]
        rest = tuple(
            f for f in self.final.flats if f.corner and (over or not box.holds(np.array(f.at)))
        )
        self.reach(
            box.centre, replace(self.final, flats=(*rest, props.card(self.rng, code, box.centre)))
        )

    def lay_sheet(self, picture: Image) -> None:
        x, y = MAT.centre
        cloth = Flat(np.full((44, 64, 3), props.CLOTH, np.uint8), 440, (x, y))
        sheet = Flat(picture, PAGES["a4"][1], (x, y), self.rng.normal(0, 0.1))
        self.reach(MAT.centre, Scene(flats=(cloth, sheet)))
