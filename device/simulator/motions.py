"""How dice, cards and hands move."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from device.simulator import props
from device.simulator.tabletop import Grip, Hand, Point, TableDie, Tabletop, moved, point
from device.simulator.timeline import Motion, eased
from vision.render.solids import turn

DROP_MM = 30
ROLLING_RADIUS_MM = 11
LAST_TOPPLE = 2.5  # radians. A die does not creep to a halt: it falls on its last face
SLOW_SECONDS = 0.2  # only the end of a roll is ray-cast frame by frame, which is dear
FLIGHT_STEP = 0.2  # radians between one stand-in and the next, before that
SWAY_MM = 0.7  # nobody holds a hand quite still


class Waypoint(NamedTuple):
    """Where a hand is, so many seconds after it set out."""

    seconds: float
    at: Point
    grip: Grip


def tumble(rng: Generator, number: int, start: Point, glance: Point, rest: TableDie) -> Motion:
    """Drop a die at `start`. It bounces, changes course at `glance`, and rolls to its `rest`."""
    path = np.array([rest.at, glance, start])
    distances = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
    seconds = rng.uniform(0.35, 0.6) + float(distances[-1]) / 900
    heading = math.atan2(*(path[0] - path[1])[::-1])
    spin = rng.normal(0, 3)
    in_flight = props.poses_in_flight(rest.pose)

    def apply(tabletop: Tabletop, elapsed: float) -> Tabletop:
        left = 1 - elapsed / seconds
        if left <= 0:
            return tabletop.with_dice({number: rest})
        to_go = distances[-1] * left**1.8
        x, y = (float(np.interp(to_go, distances, along)) for along in path.T)
        roll = to_go / ROLLING_RADIUS_MM + LAST_TOPPLE * left
        if seconds - elapsed > SLOW_SECONDS:
            pose = in_flight[(int(roll / FLIGHT_STEP) + number) % len(in_flight)]
        else:
            rolled = turn((-math.sin(heading) * roll, -math.cos(heading) * roll, 0))
            pose = rest.pose.turned(turn((0, 0, spin * left**2)) @ rolled)
        bounce = DROP_MM * left**3 * abs(math.cos(3.5 * math.pi * (1 - left)))
        return tabletop.with_dice({number: TableDie(pose, (x, y), rest.lift + bounce)})

    return Motion(seconds, apply)


def slide(number: int, by: Point, seconds: float) -> Motion:
    """Push a die or a card, with the same face up all the way."""

    def apply(tabletop: Tabletop, elapsed: float) -> Tabletop:
        share = eased(elapsed / seconds)
        if die := tabletop.dice.get(number):
            return tabletop.with_dice({number: replace(die, at=moved(die.at, by, share))})
        if card := tabletop.cards.get(number):
            return tabletop.with_cards({number: replace(card, at=moved(card.at, by, share))})
        return tabletop

    return Motion(seconds, apply)


def reach(number: int, angle: float, skin: tuple[int, int, int], way: Sequence[Waypoint]) -> Motion:
    """Move a hand through the waypoints. At the last of them it is gone."""

    def apply(tabletop: Tabletop, elapsed: float) -> Tabletop:
        if elapsed >= way[-1].seconds:
            return tabletop
        leg = next(index for index, waypoint in enumerate(way) if waypoint.seconds > elapsed)
        start, end = way[leg - 1], way[leg]
        share = eased((elapsed - start.seconds) / (end.seconds - start.seconds))
        at = moved(start.at, np.subtract(end.at, start.at), share)
        at = moved(at, (math.sin(5 * elapsed), math.sin(3.3 * elapsed)), SWAY_MM)
        hand = Hand(at, angle, start.grip, skin)
        return replace(tabletop, hands={**tabletop.hands, number: hand})

    return Motion(way[-1].seconds, apply)


def in_palm(hand: int, dice: dict[int, TableDie], lift: float, seconds: float) -> Motion:
    """Show dice on an open hand, and take them off it at the end."""

    def apply(tabletop: Tabletop, elapsed: float) -> Tabletop:
        if elapsed >= seconds or hand not in tabletop.hands:
            return tabletop
        holder = tabletop.hands[hand]
        held = {}
        palm = np.add(holder.at, (-30 * math.sin(holder.angle), 30 * math.cos(holder.angle)))
        for index, (number, die) in enumerate(dice.items()):
            around = 2.4 * index  # packed like the seeds of a sunflower
            out = 11 * math.sqrt(index + 0.5)
            at = point(palm + out * np.array([math.cos(around), math.sin(around)]))
            held[number] = TableDie(die.pose, at, lift)
        return tabletop.with_dice(held)

    return Motion(seconds, apply)
