"""The kinds of dice that Vigil reads, and the values that each can show."""

from typing import Literal, get_args

Kind = Literal["d4", "d6", "d8", "d10", "d00", "d12", "d20", "dF"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# A d10's 0 is 10. A tens die's 30 is 3, and its 00 is 10.
VALUES: dict[Kind, range] = {
    "d4": range(1, 5),
    "d6": range(1, 7),
    "d8": range(1, 9),
    "d10": range(1, 11),
    "d00": range(1, 11),
    "d12": range(1, 13),
    "d20": range(1, 21),
    "dF": range(-1, 2),
}
