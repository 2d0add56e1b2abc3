"""The heroes' figures: six kinds of scavenger, who sink lower with each rung of Harm."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from device.games.godeater.colours import BLOOD, BONE, LAMP
from device.games.godeater.relief import Joint, Relief
from device.games.public import Floats, Point, mix
from engine.godeater.ladder import DYING, FATAL

# A figure is drawn on a grid of 100 by 140, and faces right.
SPAN = 100
TALL = 140
GROUND = 137
CLOAKS = (
    *((44, 168, 168), (226, 156, 52), (96, 124, 232), (110, 178, 84)),
    *((214, 204, 190), (176, 100, 214), (226, 112, 150)),
)
SKINS = ((224, 168, 128), (150, 98, 68), (238, 196, 164), (112, 72, 54), (196, 140, 98))
LEATHER = (92, 66, 60)
DARK = (58, 48, 66)
STEEL = (190, 198, 216)
WOOD = (140, 100, 70)


class Pose(NamedTuple):
    """How a figure stands. `stoop` is in degrees, and `wind` is how far the cloak flies."""

    hip: Point
    stoop: float
    legs: tuple[tuple[Point, Point], ...]  # each a knee and an ankle
    lamp: Point
    grip: Point
    wind: float


POSES = (
    Pose((52, 84), -3, (((45, 108), (39, 133)), ((61, 107), (62, 133))), (17, 40), (80, 64), 40),
    Pose((51, 86), 9, (((47, 110), (40, 133)), ((61, 108), (60, 133))), (24, 92), (80, 72), 26),
    Pose((46, 93), 30, (((50, 114), (36, 133)), ((64, 110), (58, 133))), (30, 114), (82, 80), 18),
    Pose((42, 116), 38, (((48, 133), (24, 133)), ((68, 110), (64, 133))), (13, 130), (83, 92), 14),
)


class Kit(NamedTuple):
    """What tells a scavenger from the rest. Headgear is placed about the head's centre."""

    girth: float
    hat: Sequence[Point]
    horns: Sequence[Sequence[Joint]]
    blade: Sequence[Point]  # about the top of the shaft


HOOD = ((9, -3), (5, -11), (-5, -11), (-17, -5), (-17, -5), (-10, 2), (-9, 11), (3, 11), (1, -3))
HELM = ((8, -1), (8, -1), (7, -10), (-7, -10), (-9, 8), (-9, 8), (0, 7), (0, -1))
BRIM = ((20, -1), (20, -1), (6, -8), (0, -17), (0, -17), (-6, -8), (-20, 0), (-20, 0), (0, -3))
MANE = ((8, -3), (4, -10), (-7, -9), (-12, 0), (-25, 8), (-25, 8), (-15, 9), (-6, 12), (-1, -3))
PEAK = ((15, -3), (6, -7), (1, -22), (-12, -27), (-12, -27), (-6, -19), (-7, -6), (-16, -1))
CROP = ((7, -3), (5, -9), (-3, -9), (-3, -18), (-12, -16), (-7, -8), (-9, 3), (-3, 5), (-1, -3))
HORNS = (
    ((5, -6, 2.4), (14, -9, 2), (12, -21, 0.3)),
    ((-6, -6, 2.4), (-15, -9, 2), (-12, -21, 0.3)),
)
ANTLERS = (
    ((2, -8, 1.2), (9, -15, 1), (8, -27, 0.3)),
    ((7, -15, 0.9), (13, -17, 0.7), (16, -23, 0.2)),
    ((-3, -8, 1.2), (-11, -15, 1), (-10, -27, 0.3)),
    ((-9, -15, 0.9), (-15, -17, 0.7), (-18, -23, 0.2)),
)
SPEAR = ((0, -18), (0, -18), (4, -2), (0, 6), (-4, -2))
AXE = ((-3, 4), (4, 3), (9, -5), (9, -5), (16, 8), (9, 22), (9, 22), (4, 12), (-3, 11))
SCYTHE = ((3, -3), (-12, -9), (-32, 1), (-32, 1), (-13, -3), (2, 4))
PICK = ((-15, 9), (-15, 9), (0, -4), (16, 9), (16, 9), (0, 4))
CRESCENT = (
    (-7, -15),
    (-7, -15),
    (-11, -3),
    (0, 6),
    (11, -3),
    (7, -15),
    (7, -15),
    (6, -3),
    (-6, -3),
)
MAUL = ((-9, 0), (-9, 0), (10, 0), (10, 0), (10, 13), (10, 13), (-9, 13), (-9, 13))
KITS = (
    Kit(0.95, HOOD, (), SCYTHE),
    Kit(1.3, HELM, HORNS, AXE),
    Kit(1, BRIM, (), SPEAR),
    Kit(0.88, MANE, ANTLERS, CRESCENT),
    Kit(0.92, PEAK, (), PICK),
    Kit(1.2, CROP, (), MAUL),
)


def paint(width: int, height: int, look: int, worst: int) -> Floats:
    """Paint the scavenger with this number, whose highest marked rung is `worst`."""
    relief = Relief(width, height, SPAN, (230, 120, 60), grain=(14, 2), roughness=0.2)
    if worst == FATAL:
        _grave(relief, look)
    else:
        _standing(relief, look, worst)
    return relief.picture()


def _standing(relief: Relief, look: int, worst: int) -> None:
    kit = KITS[look % len(KITS)]
    pose = POSES[worst]
    cloak = mix(CLOAKS[look % len(CLOAKS)], (84, 66, 76), worst * 0.2)
    skin = SKINS[look % len(SKINS)]
    hip_x, hip_y = pose.hip

    def trunk(across: float, down: float) -> Point:
        return _turned(pose.hip, pose.stoop, across * kit.girth, down)

    def head(across: float, down: float) -> Point:
        return _turned(trunk(1, -43), pose.stoop * 1.3, across * 0.9, down * 0.9)

    hem = min(hip_y + 38, GROUND)
    tatters = [
        (hip_x - pose.wind + n * (pose.wind + 6) / 7, hem - (7 - n) * pose.wind / 22 - n % 2 * 7)
        for n in range(8)
        for _ in range(2)
    ]
    billow = (hip_x - pose.wind * 0.55, hip_y + 2)
    cape = [trunk(6, -36), trunk(-10, -37), trunk(-14, -20), billow, *tatters, trunk(6, 0)]
    relief.mass(cape, mix(cloak, DARK, 0.3))
    for knee, ankle in pose.legs:
        relief.limbs(DARK, ((*pose.hip, 6 * kit.girth), (*knee, 4.4), (*knee, 4), (*ankle, 2.6)))
        boot = ((*knee, 3.9), (*ankle, 2.8))
        relief.limbs(LEATHER, boot, ((ankle[0], 134, 3), (ankle[0] + 7, 135.4, 1.6)))
    coat = (
        (-9, -35),
        (9, -35),
        (10, -20),
        (6, -7),
        (12, 14),
        (12, 14),
        (1, 9),
        (-11, 15),
        (-7, -7),
    )
    relief.mass([trunk(*point) for point in coat], cloak)
    belt = ((*trunk(-7, -6), 1.7), (*trunk(7, -5), 1.7))
    relief.limbs(LEATHER, belt, ((*trunk(7, -31), 1.2), (*trunk(-6, -7), 1.2)))
    _weapon(relief, kit, (pose.grip[0] + 3, GROUND), (pose.grip[0] - 1, 24 + worst * 7))
    lamp_hand = (pose.lamp[0], pose.lamp[1] - 9) if worst < DYING else trunk(3, -10)
    for shoulder, hand in ((trunk(7, -31), pose.grip), (trunk(-7, -31), lamp_hand)):
        elbow = (shoulder[0] + hand[0]) / 2 - 2, (shoulder[1] + hand[1]) / 2 + 7
        relief.limbs(cloak, ((*shoulder, 4.2 * kit.girth), (*elbow, 3.6), (*hand, 2.2)))
        relief.limbs(skin, ((*hand, 2.5), (hand[0] + 0.5, hand[1] - 1, 2.5)))
    relief.limbs(skin, ((*head(0, -1), 6), (*head(1.5, 3.5), 4.4)))
    mantle = ((-5, -39), (6, -37), (14, -30), (3, -23), (-14, -28))
    relief.mass([trunk(*point) for point in mantle], mix(cloak, BONE, 0.25))
    relief.limbs(BONE, *([(*head(x, y), radius) for x, y, radius in horn] for horn in kit.horns))
    relief.mass([head(*point) for point in kit.hat], STEEL if kit.hat is HELM else cloak)
    if worst > 1:
        drips = [
            ((*trunk(x, -17), 1.6), (*trunk(x, y), 0.4)) for x, y in ((2, -8), (4, 3), (6, -4))
        ]
        relief.limbs(BLOOD, *drips)
    x, y = pose.lamp
    relief.limbs(DARK, ((x, y - 8, 0.5), (x, y - 4, 1), (x, y - 3, 3.4), (x, y + 3, 3.2)))
    relief.shine(pose.lamp, 2.6 - worst * 0.45, mix(LAMP, (255, 255, 255), 0.5))


def _grave(relief: Relief, look: int) -> None:
    """Paint a cairn, with their weapon planted in it and their cloak hung on that."""
    _weapon(relief, KITS[look % len(KITS)], (50, 125), (56, 44))
    rag = ((56, 62), (40, 66), (20, 84), (20, 84), (33, 81), (27, 98), (27, 98), (46, 86), (55, 76))
    relief.mass(rag, mix(CLOAKS[look % len(CLOAKS)], DARK, 0.4))
    for x, y in ((50, 113), (40, 122), (60, 122), (28, 131), (72, 131), (43, 131), (58, 132)):
        relief.limbs((116, 104, 120), ((x - 4, y + x % 3 - 1, 5), (x + 3, y, 5.6)))


def _weapon(relief: Relief, kit: Kit, foot: Point, top: Point) -> None:
    relief.limbs(WOOD, ((*foot, 1.1), (*top, 1.3)))
    relief.mass([(top[0] + x, top[1] + y) for x, y in kit.blade], STEEL)


def _turned(origin: Point, degrees: float, across: float, down: float) -> Point:
    sine = math.sin(math.radians(degrees))
    cosine = math.cos(math.radians(degrees))
    return origin[0] + across * cosine - down * sine, origin[1] + across * sine + down * cosine
