"""The exact chance of each outcome, before the throw."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from engine.core.dice import DIE_KINDS
from engine.open_table import reading
from engine.open_table.ruleset import Roll
from engine.open_table.state import Setup


@lru_cache(maxsize=256)
def chances(roll: Roll, setup: Setup) -> dict[str, Fraction]:
    """Return the chance of each outcome by its words, the lowest totals first."""
    if not _has_odds(roll, setup):
        return {}
    totals = _totals(roll, setup)
    by_words: dict[str, Fraction] = {}
    for total, quantity in totals.items():
        words, _ = reading.outcome(roll, setup, total + setup.modifier)
        by_words[words] = by_words.get(words, 0) + Fraction(quantity, totals.denominator())
    by_words.pop("", None)
    return by_words


def of_success(roll: Roll, setup: Setup) -> Fraction:
    """Return the chance that a roll meets its target."""
    return chances(roll, setup).get(reading.SUCCESS, Fraction(0))


@lru_cache(maxsize=256)
def average(roll: Roll, setup: Setup) -> Fraction | None:
    """Return the mean total, unless any dice will do."""
    if not roll.kind and roll.read != "percentile":
        return None
    if not roll.explode:
        return Fraction(_totals(roll, setup).mean()) + setup.modifier
    # Each die is thrown sides / (sides - 1) times on average, so the sum has a closed form.
    faces = DIE_KINDS[roll.kind].faces
    one_of_each = sum(_score(roll, face) for face in faces)
    return Fraction(setup.count * one_of_each, len(faces) - 1) + setup.modifier


def in_percent(chance: Fraction) -> str:
    """Return a chance for the screen. Only a certainty is shown as one."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{round(float(chance) * 100, 1):g}%"


def _has_odds(roll: Roll, setup: Setup) -> bool:
    knows_its_dice = bool(roll.kind) or roll.read == "percentile"
    return knows_its_dice and (setup.target is not None or bool(roll.outcomes))


def _score(roll: Roll, face: int) -> int:
    if roll.threshold:
        return 1 if face >= roll.threshold else 0
    return reading.worth(roll.kind, face)


def _totals(roll: Roll, setup: Setup) -> Any:
    import icepool  # slow to load, and only an open table needs it

    if roll.read == "percentile":
        return icepool.map(reading.percentile, icepool.d10, icepool.d10)
    faces = DIE_KINDS[roll.kind].faces
    scores = [_score(roll, face) for face in faces]
    if roll.explode:
        return _exploding_totals(icepool, scores, setup, _ceiling(roll, setup))
    die = icepool.Die(scores)
    if setup.edge != "none":
        return die.highest(2) if setup.edge == "advantage" else die.lowest(2)
    if roll.read == "highest":
        return die.highest(setup.count)
    if roll.read == "lowest":
        return die.lowest(setup.count)
    return setup.count @ die


def _ceiling(roll: Roll, setup: Setup) -> int:
    """Return a total above which the outcome no longer changes."""
    edges = [band.least or 0 for band in roll.outcomes] or [setup.target or 0]
    return max(max(edges) - setup.modifier + 1, 1)


def _exploding_totals(icepool: Any, scores: list[int], setup: Setup, ceiling: int) -> Any:
    """A die can explode for ever, but once past the ceiling it makes no difference."""
    *plain, highest = scores
    depth = ceiling // highest + 1
    die = icepool.Die([*plain, highest + icepool.Again], again_depth=depth).clip(None, ceiling)
    totals = die
    for _ in range(setup.count - 1):
        totals = (totals + die).clip(None, ceiling)
    return totals
