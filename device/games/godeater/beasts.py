"""The foes' figures. They share the scavengers' grid, and face left."""

import math
import zlib

from device.games.godeater.colours import BONE
from device.games.godeater.relief import Relief
from device.games.godeater.scavengers import SPAN
from device.games.public import Colour, Floats

HIDES = ((120, 66, 88), (76, 104, 108), (128, 78, 58), (96, 80, 132))
EYE = (255, 236, 150)


def paint(width: int, height: int, name: str, tags: str) -> Floats:
    """Paint a foe. Its name and tags may hint at a form, and otherwise the name picks one."""
    number = zlib.crc32(name.encode())
    relief = Relief(width, height, SPAN, (255, 96, 60), grain=(14, 16))
    hints = {"flying": _winged, "phoenix": _winged, "fung": _growth, "wurm": _serpent}
    words = f"{name} {tags}".casefold()
    usual = (_brute, _growth, _wraith, _serpent)[number % 4]
    form = next((form for hint, form in hints.items() if hint in words), usual)
    form(relief, HIDES[number // 4 % len(HIDES)])
    return relief.picture()


def paint_carcass(width: int, height: int) -> Floats:
    """Paint what is left of any foe: a horned skull, a spine and ribs."""
    relief = Relief(width, height, SPAN, (200, 100, 50), grain=(14, 16))
    old_bone = (170, 152, 140)
    relief.limbs(old_bone, ((28, 130, 2.4), (56, 135, 2.4), (84, 134, 1.6), (97, 126, 0.3)))
    for number, tall in enumerate((30, 40, 42, 35, 24)):
        x = 42 + number * 9
        rib = (
            (x, 134, 1.8),
            (x + 9, 134 - tall / 2, 2),
            (x + 5, 134 - tall, 1.2),
            (x - 4, 131 - tall, 0.2),
        )
        relief.limbs(old_bone, rib)
    _jaws(relief, old_bone, 24, 122, alive=False)
    return relief.picture()


def _winged(relief: Relief, hide: Colour) -> None:
    for x, y in ((34, 16), (58, 8)):
        tips = ((x + 36, y + 12), (x + 34, y + 42), (x + 22, y + 66))
        web = [(52, 88), (x, y + 8), (x, y + 8)]
        for tip in tips:
            web += [tip, tip, (tip[0] - 14, tip[1] + 10)]
        relief.mass(web, (130, 36, 48))
        fingers = [((x, y + 8, 1.4), (tip[0] - 10, tip[1] - 12, 1), (*tip, 0.3)) for tip in tips]
        relief.limbs(
            hide, ((52, 88, 4), (x + 4, y + 44, 2.6), (x, y + 8, 2), (x - 3, y, 0.3)), *fingers
        )
    relief.limbs(
        hide,
        ((26, 60, 6), (42, 58, 7), (36, 86, 12), (52, 100, 15), (72, 108, 10)),
        ((72, 108, 7), (94, 122, 4), (96, 96, 2), (88, 88, 0.3)),
        ((42, 98, 7), (40, 118, 4), (32, 134, 2.6), (24, 136, 1)),
        ((70, 108, 9), (62, 120, 5), (80, 126, 3), (72, 136, 2.4), (64, 136, 1)),
    )
    _jaws(relief, hide, 24, 60)


def _brute(relief: Relief, hide: Colour) -> None:
    spines = [((40 + n * 9, 58 + n * n, 4), (46 + n * 10, 26 + n * n * 1.7, 0.3)) for n in range(5)]
    relief.limbs(BONE, *spines)
    relief.limbs(hide, ((46, 74, 9), (52, 104, 6), (46, 133, 5)))
    relief.limbs(
        hide,
        ((34, 72, 13), (52, 66, 24), (72, 92, 14)),
        ((74, 94, 12), (66, 114, 7), (88, 120, 4), (82, 135, 3), (72, 136, 2)),
    )
    claws = [((24, 128, 3), (18 - n * 4, 128, 2), (17 - n * 6, 137, 0.3)) for n in range(3)]
    relief.limbs(hide, ((46, 74, 11), (40, 100, 7), (28, 112, 8), (24, 131, 5)), *claws)
    _jaws(relief, hide, 24, 72)


def _growth(relief: Relief, hide: Colour) -> None:
    for arm in range(7):
        side = arm - 3
        joints = [
            (
                50 + side * (4 + step * 1.9) + 7 * math.sin(step * 1.5 + arm * 2),
                130 - step * (22 - abs(side) * 3.6),
                6.4 - step * 1.22,
            )
            for step in range(6)
        ]
        relief.limbs(hide, joints)
    relief.mass(
        ((10, 138), (10, 138), (32, 120), (28, 82), (64, 74), (70, 118), (92, 138), (92, 138)), hide
    )
    for x, y, size in ((42, 96, 2.8), (56, 90, 1.6), (54, 107, 1.9), (38, 113, 1.2), (63, 118, 1)):
        relief.shine((x, y), size, EYE)


def _serpent(relief: Relief, hide: Colour) -> None:
    relief.limbs(hide, ((60, 126, 10), (92, 128, 7), (90, 96, 4), (96, 80, 0.4)))
    crest = ((44, 24), (58, 25), (68, 36), (70, 52), (62, 68))
    relief.limbs(
        BONE, *(((x - 5, y + 5, 3), (x + (x - 44) / 2, y - 24 + y / 2.4, 0.2)) for x, y in crest)
    )
    coil = ((28, 40, 7), (52, 22, 8), (72, 52, 10), (34, 88, 12), (26, 128, 12), (70, 126, 10))
    relief.limbs(hide, coil)
    _jaws(relief, hide, 25, 42)


def _wraith(relief: Relief, hide: Colour) -> None:
    relief.limbs(
        BONE, *(((44 + n * 3, 30, 1.5), (44 + n * 7, 6 + abs(n) * 4, 0.2)) for n in range(-2, 3))
    )
    hem = [(94 - n * 8, 136 - n % 2 * 20 - n) for n in range(9) for _ in range(2)]
    relief.mass(
        ((32, 36), (40, 20), (56, 24), (58, 42), (72, 50), (74, 92), *hem, (38, 84), (30, 52)), hide
    )
    claws = [((14, 74, 1.4), (6, 68 + n * 5, 1), (2, 74 + n * 7, 0.2)) for n in range(3)]
    relief.limbs(BONE, ((28, 78, 2), (14, 74, 1.4)), *claws)
    relief.mass(((50, 48), (36, 54), (20, 74), (26, 104), (26, 104), (36, 86), (52, 74)), hide)
    relief.limbs((6, 2, 8), ((42, 33, 6), (41, 41, 4)))
    for x in (38.5, 44.5):
        relief.shine((x, 34), 1, EYE)


def _jaws(relief: Relief, hide: Colour, x: float, y: float, alive: bool = True) -> None:
    horns = [
        ((x + n, y - 5, 2.6), (x + 8 + n, y - 13, 2), (x + n * 2, y - 27, 0.2)) for n in (0, 6)
    ]
    fangs = [((x - n, y + 2, 1), (x - n, y + 8, 0.2)) for n in (8, 13, 18)]
    relief.limbs(BONE, *horns, *fangs)
    snout = ((x + 3, y, 8), (x - 8, y - 1, 5), (x - 19, y + 1, 2.4))
    relief.limbs(hide, snout, ((x + 3, y + 4, 5), (x - 6, y + 12, 2.6), (x - 15, y + 14, 1)))
    if alive:
        relief.shine((x - 4, y - 2), 1.4, EYE)
    else:
        relief.limbs((8, 4, 10), ((x - 1, y - 2, 2.8), (x - 5, y - 1, 1.6)))
