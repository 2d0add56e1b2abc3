"""Sorting the risk dice, and what the sort means."""

from typing import Literal, NamedTuple

from engine.core.errors import Refusal

GROUPS = ("Good", "Advantage", "Disadvantage", "Bad")


class Sort(NamedTuple):
    """How many dice lie in each of the four groups."""

    good: int
    advantage: int
    disadvantage: int
    bad: int

    @property
    def narrator(self) -> Literal["player", "gm", "stasis"]:
        """On a level sort, whoever gains the better Medicine gives up the telling."""
        if self.advantage != self.disadvantage:
            return "player" if self.advantage > self.disadvantage else "gm"
        if self.good != self.bad:
            return "player" if self.bad > self.good else "gm"
        return "stasis"

    @property
    def lead(self) -> str:
        """Which side is ahead, in words."""
        if self.advantage > self.disadvantage:
            return f"Advantage leads {self.advantage} to {self.disadvantage}"
        if self.disadvantage > self.advantage:
            return f"Disadvantage leads {self.disadvantage} to {self.advantage}"
        return f"it is level at {self.advantage}"

    @property
    def reason(self) -> str:
        """Why the narrator is who it is."""
        if self.advantage != self.disadvantage:
            return self.lead
        more = {"player": "more 6s than 1s", "gm": "more 1s than 6s", "stasis": "as many 1s as 6s"}
        return f"{self.lead}, with {more[self.narrator]}"

    def faces(self, attribute: int) -> tuple[int, ...]:
        """Return dice that sort this way."""
        if attribute == 1 and self.advantage:
            raise Refusal("With an attribute of 1, no die can be Advantage.")
        if attribute == 5 and self.disadvantage:
            raise Refusal("With an attribute of 5, no die can be Disadvantage.")
        shown = (1, attribute, attribute + 1, 6)
        return tuple(face for face, count in zip(shown, self, strict=True) for _ in range(count))


def grouped(faces: tuple[int, ...], attribute: int) -> tuple[tuple[int, ...], ...]:
    """Return the faces in each of the four groups."""
    return (
        tuple(face for face in faces if face == 1),
        tuple(face for face in faces if 1 < face <= attribute),
        tuple(face for face in faces if attribute < face < 6),
        tuple(face for face in faces if face == 6),
    )


def sort(faces: tuple[int, ...], attribute: int) -> Sort:
    """Count the dice in each group."""
    return Sort(*map(len, grouped(faces, attribute)))


def with_one_turned(faces: tuple[int, ...], face: int, to: int) -> tuple[int, ...]:
    """Return the faces, in order, once one die that shows `face` shows `to`."""
    rest = list(faces)
    rest.remove(face)
    return tuple(sorted([*rest, to]))


def pips_between(before: tuple[int, ...], after: tuple[int, ...]) -> int:
    """Return the fewest pips that turn the one into the other."""
    return sum(abs(a - b) for a, b in zip(sorted(before), sorted(after), strict=True))
