"""Which dice a kind of scene holds: any at all, or many of those that are hardest to read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.render.assortment import LUMA, Style, any_material
from vision.render.die import Material

SHARES: dict[Style, int] = {"d10": 9, "d00": 3, "d6": 4, "d4": 1, "d8": 3, "d12": 1, "d20": 2}
POLYHEDRALS = tuple(style for style, share in SHARES.items() for _ in range(share))
RARER_SHARES: dict[Style, int] = {
    "d20": 9, "d12": 4, "d8": 4, "d4": 3, "dF": 2, "d10": 2, "d6": 1, "d00": 1,
}  # fmt: skip
RARER = tuple(style for style, share in RARER_SHARES.items() for _ in range(share))


def _sometimes_faint(rng: Generator) -> Material:
    return any_material(rng, faint=0.15)


def _often_clear(rng: Generator) -> Material:
    material = any_material(rng)
    if rng.random() < 0.55:
        return replace(material, clarity=rng.uniform(0.65, 1), metal=False)
    return material


def _boldly_veined(rng: Generator) -> Material:
    def boldness(material: Material) -> float:
        return (material.pattern != "plain") * float(abs(material.vein - material.body) @ LUMA)

    return max((any_material(rng) for _ in range(6)), key=boldness)


@dataclass(frozen=True)
class Mix:
    pips: float = 0.33  # the share of scenes that hold nothing but pip dice
    styles: tuple[Style, ...] = POLYHEDRALS  # what the other scenes hold
    material: Callable[[Generator], Material] = _sometimes_faint
    overhead: bool = True  # seen as the rig sees them, and not from any angle


MIXES = {
    "any": Mix(overhead=False),
    # The lowest pips show through.
    "clear": Mix(pips=0.65, material=_often_clear),
    # Their numerals are small.
    "tens": Mix(pips=0, styles=("d00", "d00", "d00", "d00", "d10", "d10", "d8")),
    # The veins stand out more than the marks do.
    "veined": Mix(
        pips=0.55, styles=("d6", "d6", "d10", "d10", "d00", "d8"), material=_boldly_veined
    ),
    "rarer": Mix(pips=0.04, styles=RARER, material=any_material),
}
