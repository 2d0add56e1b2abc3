"""What a handful of dice means under one roll."""

from engine.core.asks import Faces
from engine.core.dice import DIE_KINDS
from engine.open_table.ruleset import Roll
from engine.open_table.state import Result, Setup

PERCENTILE_DICE = ["d00", "d10"]
MOST_SPELLED_OUT = 8
SUCCESS = "Success"
FAILURE = "Failure"


def fits(roll: Roll, setup: Setup, dice: Faces) -> bool:
    """Return whether these dice are a throw of this roll, or the start of one."""
    kinds = sorted(kind for kind, _ in dice)
    if roll.read == "percentile":
        return kinds == PERCENTILE_DICE
    if not roll.kind:
        return True
    if set(kinds) != {roll.kind}:
        return False
    if setup.edge != "none":
        return len(dice) <= 2
    return roll.pool or len(dice) == roll.count


def still_needed(roll: Roll, setup: Setup, dice: Faces) -> int:
    """Return how many more dice a roll needs after its first throw."""
    return 2 - len(dice) if setup.edge != "none" else exploded(roll, dice)


def exploded(roll: Roll, dice: Faces) -> int:
    """Return how many of these dice earn another."""
    if not roll.explode:
        return 0
    return len([face for kind, face in dice if face == DIE_KINDS[kind].faces[-1]])


def percentile(tens_die: int, units_die: int) -> int:
    """Return 1 to 100. Each die gives 10 for its zero, and 00 with 0 is 100."""
    total = (tens_die % 10) * 10 + units_die % 10
    return total or 100


def outcome(roll: Roll, setup: Setup, total: int) -> tuple[str, bool | None]:
    """Return the words for a total, and whether it is a success."""
    if setup.target is not None:
        success = total <= setup.target if roll.under else total >= setup.target
        return (SUCCESS if success else FAILURE), success
    for band in reversed(roll.outcomes):
        if band.least is None or total >= band.least:
            return band.words, band.success
    return "", None


def target_in_words(roll: Roll, setup: Setup) -> str:
    """Return such as "12 or more"."""
    return f"{setup.target} or less" if roll.under else f"{setup.target} or more"


def result(roll: Roll, setup: Setup, dice: Faces, who: str) -> Result:
    """Read a finished throw."""
    counted, total, why = _read(roll, setup, dice)
    if setup.modifier:
        why = f"{why or total}, {_signed(setup.modifier)}"
        total += setup.modifier
    if setup.target is not None:
        target = target_in_words(roll, setup)
        why = f"{why}; it takes {target}" if why else f"It takes {target}"
    words, success = outcome(roll, setup, total)
    return Result(who, roll.name, dice, counted, total, words, f"{why}." if why else "", success)


def _read(roll: Roll, setup: Setup, dice: Faces) -> tuple[tuple[bool, ...], int, str]:
    """Return which dice count, their total, and how it came about."""
    values = [worth(kind, face) for kind, face in dice]
    every_die = (True,) * len(dice)
    if roll.read == "percentile":
        tens, units = (face for _, face in sorted(dice))
        return every_die, percentile(tens, units), f"{tens % 10}0 with {units % 10}"
    if roll.read == "successes":
        assert roll.threshold
        hits = tuple(face >= roll.threshold for _, face in dice)
        why = f"{hits.count(True)} of {len(dice)} show {roll.threshold} or more"
        return hits, hits.count(True), why
    keeps = {"advantage": "highest", "disadvantage": "lowest"}.get(setup.edge, roll.read)
    if keeps != "sum":
        kept = max(values) if keeps == "highest" else min(values)
        counted = tuple(index == values.index(kept) for index in range(len(dice)))
        return counted, kept, f"The {keeps} of {len(dice)} is {kept}" if len(dice) > 1 else ""
    if len(dice) > MOST_SPELLED_OUT:
        return every_die, sum(values), f"{len(dice)} dice make {sum(values)}"
    return every_die, sum(values), _as_a_sum(values) if len(dice) > 1 else ""


def _as_a_sum(values: list[int]) -> str:
    """Return such as "−1 + 0 − 1"."""
    first, *rest = values
    terms = [f"− {-value}" if value < 0 else f"+ {value}" for value in rest]
    return " ".join([str(first).replace("-", "−"), *terms])


def worth(kind: str, face: int) -> int:
    """Return what a die adds to a sum. A tens die is worth what it shows, and 00 is 100."""
    return face * 10 if kind == "d00" else face


def _signed(modifier: int) -> str:
    return f"plus {modifier}" if modifier > 0 else f"less {-modifier}"
