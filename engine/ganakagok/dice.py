"""Sorting the risk dice, and what the sort means."""

from typing import Literal, NamedTuple

from engine.core.errors import Refusal

GROUPS = ("Good", "Advantage", "Disadvantage", "Bad")


class Sort(NamedTuple):
    good: int
    advantage: int
    disadvantage: int
    bad: int

    @property
    def narrator(self) -> Literal["player", "gm", "stasis"]:
        """On a level sort, whoever gains the better Medicine gives up the telling."""
        lead = self.advantage - self.disadvantage or self.bad - self.good
        return "player" if lead > 0 else "gm" if lead < 0 else "stasis"

    def faces(self, attribute: int) -> tuple[int, ...]:
        """Dice that sort this way."""
        if (attribute == 1 and self.advantage) or (attribute == 5 and self.disadvantage):
            group = "Advantage" if attribute == 1 else "Disadvantage"
            raise Refusal(f"With an attribute of {attribute}, no die can be {group}.")
        shown = (1, attribute, attribute + 1, 6)
        return tuple(face for face, count in zip(shown, self, strict=True) for _ in range(count))


def group(face: int, attribute: int) -> int:
    return 0 if face == 1 else 3 if face == 6 else 1 if face <= attribute else 2


def sort(faces: tuple[int, ...], attribute: int) -> Sort:
    groups = [group(face, attribute) for face in faces]
    return Sort(*(groups.count(index) for index in range(len(GROUPS))))


def pips_between(before: tuple[int, ...], after: tuple[int, ...]) -> int:
    """The fewest pips that turn the one into the other."""
    return sum(abs(a - b) for a, b in zip(sorted(before), sorted(after), strict=True))
