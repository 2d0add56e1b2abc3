"""Scenes as the rows of floats that `layout.h` describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from vision.arrays import Floats
from vision.render.die import Die, Material, Pattern
from vision.render.markings import TILE, Pips
from vision.render.solids import Solid, solid
from vision.render.viewpoint import Viewpoint

MOST_BODIES = 48
MOST_FACES = 20
FLOOR_SIDE = 384
Shape = Literal["polyhedron", "box", "disc"]
PRINTED = len(get_args(Pattern))
SOLIDS = [solid(sides) for sides in (4, 6, 8, 12, 20)] + [solid(10, n) for n in range(45, 53)]


@dataclass(frozen=True)
class Body:
    """A die or another convex thing. Lengths other than `centre` are in units of `size`."""

    shape: Shape
    centre: Floats
    rotation: Floats
    size: float
    extent: tuple[float, float, float]  # half its sides
    edge: float
    material: Material
    solid: Solid = SOLIDS[0]
    tiles: Sequence[Floats] = ()
    has_pips: bool = False
    ornate: bool = False
    printed: bool = False  # with a piece of the floor's picture

    @classmethod
    def of_die(cls, die: Die) -> "Body":
        return cls(
            "polyhedron",
            die.centre,
            die.rotation,
            die.size,
            (die.radius, die.radius, die.radius),
            die.edge_radius,
            die.material,
            die.solid,
            die.marking.tiles(),
            has_pips=isinstance(die.marking, Pips),
        )

    def row(self, first_tile: int) -> list[float]:
        """Return its fields, in the order of the C++ `Body`."""
        finish = self.material
        colours = np.concatenate([finish.body, finish.vein, finish.ink]).clip(0, 1)
        return [
            get_args(Shape).index(self.shape),
            *self.centre.tolist(),
            *self.rotation.ravel().tolist(),
            self.size,
            *self.extent,
            self.edge,
            next(number for number, known in enumerate(SOLIDS) if known is self.solid),
            first_tile if self.tiles else -1,
            self.has_pips,
            self.ornate,
            *(colours**2.2 * 0.88 + 0.006).tolist(),
            PRINTED if self.printed else get_args(Pattern).index(finish.pattern),
            finish.pattern_seed % 2**22,
            finish.gloss,
            finish.polish,
            finish.clarity,
            finish.frost,
            finish.metal,
            finish.metallic_ink,
            finish.bulge,
            finish.engraving,
            finish.rim,
            sum(1 << face for face in finish.red_faces),
        ]


class Lamp(NamedTuple):
    place: Floats
    colour: Floats
    radius: float  # in radians, as seen from the table


class Tray(NamedTuple):
    """A regular polygon, beyond which the floor changes. With no sides, there is none."""

    centre: Floats = np.zeros(3)
    sides: int = 0
    radius: float = 0.0  # to the middle of a side
    angle: float = 0.0


@dataclass(frozen=True)
class Setting:
    """All of a scene but its bodies."""

    view: Viewpoint
    lamps: tuple[Lamp, Lamp]
    ambient: Floats
    seed: int
    floors: tuple[int, int]  # inside the tray, and outside
    to_floor: Floats  # takes a place on the table to a pixel of a floor
    tray: Tray
    floor_gloss: float
    wrinkles: float
    dappling: float  # the softness of a large shadow's edge, or 0 for none

    def row(self, bodies: int) -> Floats:
        """Return its fields, in the order of the C++ `Setting`."""
        return np.hstack(
            [
                self.view.position,
                np.linalg.inv(self.view.matrix).ravel(),
                *self.lamps[0],
                *self.lamps[1],
                self.ambient,
                (self.seed, bodies, *self.floors),
                self.to_floor.ravel(),
                *self.tray,
                (self.floor_gloss, self.wrinkles, self.dappling),
            ]
        )


Layout = tuple[Setting, Sequence[Body]]


def packed(scenes: Sequence[Layout]) -> tuple[Floats, Floats, Floats]:
    """Return the scenes' settings, their bodies, and all the tiles that those are marked with."""
    tiles: list[Floats] = [np.zeros((TILE, TILE), np.uint8)]
    rows: dict[tuple[int, int], list[float]] = {}
    for scene, (_, bodies) in enumerate(scenes):
        for number, body in enumerate(bodies):
            rows[scene, number] = body.row(first_tile=len(tiles))
            tiles += body.tiles
    table = np.zeros(
        (len(scenes), MOST_BODIES, max(map(len, rows.values()), default=1)), np.float32
    )
    for place, row in rows.items():
        table[place] = row
    settings = np.array([setting.row(len(bodies)) for setting, bodies in scenes], np.float32)
    return settings, table, np.stack(tiles)


@cache
def packed_solids() -> Floats:
    """Return a row for each of the SOLIDS."""
    table = np.zeros((len(SOLIDS), 2 + MOST_FACES * 12), np.float32)
    for row, shape in zip(table, SOLIDS, strict=True):
        faces = np.hstack([shape.normals, shape.centres, shape.rights, shape.ups]).ravel()
        row[: 2 + len(faces)] = [len(shape.normals), shape.inradius, *faces]
    return table
