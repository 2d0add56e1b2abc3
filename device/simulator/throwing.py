"""One hand's throw: where its dice will stop, what befalls them, and their way there."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np

from device.simulator import motions, props
from device.simulator.script import REACH_SECONDS, Script, Stop
from device.simulator.tabletop import TOWARDS, Point, Pose, Side, TableDie, Tabletop, moved, point
from device.simulator.timeline import Motion
from vision.paper.layout import TRAY, Box
from vision.render.solids import turn

# cocked: it leans on the tray's wall. stacked: it stops on the die before it. escapes: it leaves
# the tray. knocks: it hits a die that lay there already, which slides.
Mishap: TypeAlias = Literal["cocked", "stacked", "escapes", "knocks"]

PALM_LIFT_MM = 40
KNOCK_MM = 10


def floor_of(tabletop: Tabletop) -> Box:
    """Return where the middle of a die can be, in a tray that may have been pushed."""
    left, top = moved((props.FLOOR.left, props.FLOOR.top), tabletop.tray_shift)
    return props.FLOOR._replace(left=left, top=top)


def half_of(floor: Box, side: Side) -> Box:
    """Return the left or the right half, less a strip along the middle."""
    width = floor.width / 2 - 12
    left = floor.left if side == "left" else floor.left + floor.width - width
    return floor._replace(left=left, width=width)


def throw(
    script: Script,
    start: float,
    poses: Sequence[Pose],
    places: Sequence[Point],
    side: Side,
    hold: float = 0,
    linger: float = 0,
    mishap: Mishap | None = None,
) -> float:
    """Write a throw into the script, and return when its last die stops."""
    rng = script.rng
    table = script.final
    floor = floor_of(table)
    outwards = np.array(TOWARDS[side], float)
    rests = [TableDie(pose, place) for pose, place in zip(poses, places, strict=True)]
    if mishap:
        rests[-1] = _befallen(mishap, rests, floor, side)
    dice = {script.number(): rest for rest in rests}

    along = outwards[::-1] * rng.uniform(-50, 50)
    release = point(floor.centre + outwards * (floor.width, floor.height) / 2 + along)
    stops = [Stop(release, "open" if hold else "fist", hold), Stop(release, "open", 0.05, travel=0)]
    if linger:
        stops.append(Stop(moved(release, outwards, 85), "open", linger, travel=0.25))
    hand, arrivals = script.hand(start, side, stops)
    if hold:
        script.add(start, motions.in_palm(hand, dice, PALM_LIFT_MM, REACH_SECONDS + hold))

    ends = []
    for number, rest in dice.items():
        drop = point(release + rng.normal(0, 8, 2))
        glance = np.add(drop, np.subtract(rest.at, drop) * rng.uniform(0.6, 1.3))
        glance = np.clip(glance + rng.normal(0, 18, 2), floor.corners[0], floor.corners[2])
        struck = next(iter(table.dice)) if mishap == "knocks" and rest is rests[-1] else None
        if struck is not None:
            glance = np.array(table.dice[struck].at)
        tumble = motions.tumble(rng, number, drop, point(glance), rest)
        ends.append(script.add(arrivals[1], tumble))
        if struck is not None:
            hit = _first_within(tumble, number, point(glance), 18)
            by = _knock(table.dice[struck], [*table.dice.values(), *rests], floor)
            script.add(arrivals[1] + hit, motions.slide(struck, by, 0.15))
    return max(ends)


def _befallen(mishap: Mishap, dice: Sequence[TableDie], floor: Box, side: Side) -> TableDie:
    die = dice[-1]
    match mishap:
        case "cocked":
            tilt = 0.6 if die.pose.kind == "d6" else 0.4
            return TableDie(die.pose.turned(turn((tilt, 0, 0))), (die.at[0], floor.top))
        case "stacked":
            below = dice[-2]
            return TableDie(die.pose, moved(below.at, (5, 3)), below.pose.model.size)
        case "escapes":
            far_side = TRAY.top + TRAY.height + 35 if side == "top" else TRAY.top - 35
            return replace(die, at=(die.at[0], far_side))
        case "knocks":
            return die


def _knock(struck: TableDie, dice: Iterable[TableDie], floor: Box) -> Point:
    """Return how a struck die slides: the way that has most room, so that it ends in no other."""
    others = [die.at for die in dice if die is not struck]
    angles = np.linspace(0, 2 * math.pi, 12, endpoint=False)
    ways = [(KNOCK_MM * math.cos(angle), KNOCK_MM * math.sin(angle)) for angle in angles]
    return max(
        (way for way in ways if floor.grown(KNOCK_MM / 2).holds(np.add(struck.at, way))),
        key=lambda way: min(math.dist(moved(struck.at, way), other) for other in others),
        default=(0, 0),
    )


def _first_within(tumble: Motion, number: int, place: Point, mm: float) -> float:
    return next(
        float(elapsed)
        for elapsed in np.linspace(0, tumble.seconds, 80)
        if math.dist(tumble.apply(Tabletop(), elapsed).dice[number].at, place) < mm
    )
