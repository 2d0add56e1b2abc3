"""The shape of a saved state, as lines of text.

After adding an upgrade, record the new version's shape: `python -m tests.support.schemas GAME`.
"""

import sys
from pathlib import Path

from msgspec import inspect

FOLDER = Path(__file__).parents[1] / "engine" / "schemas"


def record_of(game, version):
    return FOLDER / f"{game.name}-{version}.txt"


def schema_of(state_type):
    """One line for each value that can be saved. Classes may be renamed, as JSON omits them."""
    return sorted(_lines(inspect.type_info(state_type), "state"))


def _lines(kind, path):
    match kind:
        case inspect.DataclassType() | inspect.StructType():
            for field in kind.fields:
                yield from _lines(field.type, f"{path}.{field.encode_name}")
        case inspect.UnionType():
            for arm in kind.types:
                yield from _lines(arm, path)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from _lines(item, f"{path}[{index}]")
        case inspect.CollectionType():
            yield from _lines(kind.item_type, f"{path}[]")
        case inspect.DictType():
            yield from _lines(kind.value_type, f"{path}{{}}")
        case inspect.LiteralType():
            yield f"{path}: {' | '.join(map(repr, sorted(kind.values)))}"
        case inspect.EnumType():
            yield f"{path}: {' | '.join(sorted(repr(member.value) for member in kind.cls))}"
        case _:
            yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


if __name__ == "__main__":
    from device.games.registry import load_registry

    game = load_registry().rules[sys.argv[1]]
    record_of(game, game.version).write_text("\n".join(schema_of(game.state_type)) + "\n")
