"""What is on the simulated table at one moment. Places are in the mat's millimetres."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np

from vision.arrays import Floats, Image
from vision.dice.kinds import Kind
from vision.paper.layout import MAT
from vision.render.assortment import value_of
from vision.render.die import Die

Point: TypeAlias = tuple[float, float]
Side: TypeAlias = Literal["bottom", "top", "left", "right"]
Grip: TypeAlias = Literal["open", "pinch", "fist"]

# The way from the middle of the mat to whoever sits at each side.
TOWARDS: dict[Side, Point] = {"bottom": (0, 1), "top": (0, -1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True, eq=False)
class Pose:
    """A die, turned one way. A die that only slides keeps its pose, and so its picture."""

    kind: Kind
    model: Die
    in_flight: bool = False  # too fast for anyone to see how it leans

    @property
    def value(self) -> int:
        """The number that the die shows."""
        return value_of(self.model, self.model.top_face)

    def turned(self, rotation: Floats) -> "Pose":
        """Return the same die after this further rotation."""
        return Pose(self.kind, replace(self.model, rotation=rotation @ self.model.rotation))


@dataclass(frozen=True, eq=False)
class TableDie:
    """A die on the table, or `lift` millimetres above it."""

    pose: Pose
    at: Point
    lift: float = 0.0


@dataclass(frozen=True, eq=False)
class Print:
    """The picture on something flat, with the radius of its corners in pixels."""

    picture: Image
    height_mm: float
    corner: int = 0


@dataclass(frozen=True, eq=False)
class Flat:
    """A card, a sheet, a cloth or the tray."""

    print: Print
    at: Point
    angle: float = 0.0


@dataclass(frozen=True, eq=False)
class Hand:
    """A hand and its arm. The fingers close `at` a place; `angle` 0 is from the bottom edge."""

    at: Point
    angle: float
    grip: Grip
    skin: tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Tabletop:
    """All that is on the table. Each thing has a number, which stays with it while it moves."""

    dice: Mapping[int, TableDie] = field(default_factory=dict)
    cards: Mapping[int, Flat] = field(default_factory=dict)
    hands: Mapping[int, Hand] = field(default_factory=dict)
    sheet: tuple[Flat, ...] = ()  # a drawing, or a cloth with a burned sheet on it
    tray_shift: Point = (0, 0)
    view_shift: Point = (0, 0)  # of everything, as the camera sees it
    light: float = 1.0
    noise: float = 1.0  # times the camera's usual noise
    shadow: float | None = None  # where a soft one falls, across the mat

    def with_dice(self, dice: Mapping[int, TableDie]) -> "Tabletop":
        """Return the table with these dice added, or put in place of those with their numbers."""
        return replace(self, dice={**self.dice, **dice})

    def with_cards(self, cards: Mapping[int, Flat]) -> "Tabletop":
        """Return the table with these cards added, or put in place of those with their numbers."""
        return replace(self, cards={**self.cards, **cards})

    def without(self, numbers: Collection[int]) -> "Tabletop":
        """Return the table with these dice and cards taken off it."""
        return replace(
            self,
            dice={number: die for number, die in self.dice.items() if number not in numbers},
            cards={number: card for number, card in self.cards.items() if number not in numbers},
        )


def point(array: Floats) -> Point:
    """Return a pair of numbers as a `Point`."""
    return float(array[0]), float(array[1])


def moved(at: Point, by: Point | Floats, share: float = 1.0) -> Point:
    """Return the place that is this `share` of the way along `by`, from `at`."""
    return float(at[0] + by[0] * share), float(at[1] + by[1] * share)


def on_table(at: Point | Floats) -> Point:
    """Convert to the renderer's millimetres, which run from the mat's middle with y upwards."""
    x, y = np.subtract(at, MAT.centre)
    return float(x), float(-y)


def on_mat(die: Die) -> Floats:
    """Return where a die of the renderer's lies on the mat."""
    return np.asarray(MAT.centre + np.array([die.x, -die.y]))
