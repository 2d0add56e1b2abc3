"""The kinds of die. The asks, the simulator and the phones all take them from here."""

from collections.abc import Iterable, Sequence

from msgspec import Struct


class DieKind(Struct, frozen=True):
    """`labels` holds what is printed on the die for each value in `faces`."""

    name: str
    faces: tuple[int, ...]
    labels: tuple[str, ...]
    camera_reads: bool = True

    def label(self, face: int) -> str:
        """Return what the die shows when it has this value."""
        return self.labels[self.faces.index(face)]


def _numbered(name: str, faces: Iterable[int], camera_reads: bool = True) -> DieKind:
    values = tuple(faces)
    return DieKind(name, values, tuple(str(value) for value in values), camera_reads)


DIE_KINDS = {
    kind.name: kind
    for kind in (
        _numbered("d4", range(1, 5)),
        _numbered("d6", range(1, 7)),
        _numbered("d8", range(1, 9)),
        _numbered("d10", range(1, 11)),
        # A tens die counts like a d10: its 30 is 3, and its 00 is 10.
        DieKind("d00", tuple(range(1, 11)), (*(str(tens) for tens in range(10, 100, 10)), "00")),
        _numbered("d12", range(1, 13)),
        _numbered("d20", range(1, 21)),
        DieKind("dF", (-1, 0, 1), ("−", "0", "+")),
    )
}


UNITS = DieKind("d10", tuple(range(1, 11)), tuple("1234567890"))  # of a percentile roll


def label(kind: str, face: int) -> str:
    """Return what a die of any kind shows."""
    is_known = kind in DIE_KINDS and face in DIE_KINDS[kind].faces
    return DIE_KINDS[kind].label(face) if is_known else str(face)


def as_they_count(dice: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    """Return one roll's dice for showing. Beside a tens die, a d10's 10 is a 0."""
    has_tens = any(kind == "d00" for kind, _ in dice)
    return [("d10", 0) if has_tens and die == ("d10", 10) else die for die in dice]


def labels(dice: Sequence[tuple[str, int]]) -> tuple[str, ...]:
    """Return what each die of one roll shows."""
    return tuple(label(*die) for die in as_they_count(dice))


def die_with(sides: int) -> DieKind:
    """Return the kind that is numbered from 1 to `sides`. An unusual one must be typed in."""
    name = f"d{sides}"
    return DIE_KINDS.get(name) or _numbered(name, range(1, sides + 1), camera_reads=False)
