"""The kinds of die. The asks, the simulator and the phones all take them from here."""

from collections.abc import Iterable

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


def die_with(sides: int) -> DieKind:
    """Return the kind that is numbered from 1 to `sides`. An unusual one must be typed in."""
    name = f"d{sides}"
    return DIE_KINDS.get(name) or _numbered(name, range(1, sides + 1), camera_reads=False)
