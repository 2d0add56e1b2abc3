"""The ids of the pieces, which the prompts that act on them must name too."""

from collections.abc import Iterable
from itertools import count

from engine.ganakagok.state import Side, Tie, Trait

CARD = "card"
DICE = "dice"
TURN = "turn"
BUDGET = "budget"
RECORD = "record"
WORLD = "world"
STAGE = "stage"
HAND = "hand"
BAD_LUCK = "bad-luck"
SECRETS = "secrets"
VILLAGE_GOOD = "village/good"
VILLAGE_BAD = "village/bad"


def fresh(prefix: str, taken: Iterable[str]) -> str:
    """Return the first of prefix1, prefix2 and so on that is not taken."""
    used = set(taken)
    return next(f"{prefix}{n}" for n in count(1) if f"{prefix}{n}" not in used)


def part(who: str, name: str) -> str:
    """Return the id of a part of a sheet, such as "gifts"."""
    return f"{who}/{name}"


def gift(who: str, trait: Trait) -> str:
    return f"{who}/gift/{trait.id}"


def burden(who: str, trait: Trait) -> str:
    return f"{who}/burden/{trait.id}"


def characteristic(who: str, index: int) -> str:
    return f"{who}/characteristic/{index}"


def unspent(who: str, side: Side) -> str:
    return f"{who}/unspent/{side}"


def new_gift(who: str, index: int) -> str:
    return f"{who}/making/gift/{index}"


def die(face: int, nth: int) -> str:
    """Return the id of the nth die that shows this face."""
    return f"die/{face}/{nth}"


def pool(spirit: str) -> str:
    return f"pool/{spirit}"


def tabled(tabled_id: str) -> str:
    return f"tabled/{tabled_id}"


def fact(index: int) -> str:
    return f"fact/{index}"


def villager(villager_id: str) -> str:
    return f"villager/{villager_id}"


def tie(line: Tie) -> str:
    return f"tie/{line.ends[0]}/{line.ends[1]}"
