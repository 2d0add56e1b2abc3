"""Small changes to the tuples that states are made of, and their wording."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from engine.core.errors import Refusal

T = TypeVar("T")


def swapped(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index + 1 :]


def listed(names: Sequence[str], most: int = 5) -> str:
    """For example "Tern, Kelp and Reef"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def unused(names: Iterable[str], taken: Iterable[str]) -> tuple[str, ...]:
    folded = {name.casefold() for name in taken}
    return tuple(name for name in names if name.casefold() not in folded)


def require_unused(name: str, taken: Iterable[str]) -> None:
    if not unused([name], taken):
        raise Refusal(f"The name {name} is taken; add an initial or choose another.")
