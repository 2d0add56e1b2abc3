"""A game's secrets as separate entries, so that one can be changed back and the rest left alone.

An entry is a field of the secrets, a value in a dict, or an item of a tuple of any length. An
item is known by its `id` if it has one, and otherwise by its value.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, TypeAlias

import msgspec
from msgspec import inspect

from engine.core.game import GameState, S

Place: TypeAlias = tuple[str | int, ...]  # the fields, keys and items that lead to a value

_ABSENT = object()
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def entries(state: GameState) -> dict[Place, Any]:
    """Return each of a state's secrets by its place."""
    return dict(_entries(state.secrets, _type_of_secrets(state), ()))


def entry(secrets: Any, place: Place) -> Any:
    """Return the secret at this place, or a value that stands for its absence."""
    for key in place:
        secrets = _parts(secrets).get(key, _ABSENT)
    return secrets


def changed(before: GameState, after: GameState) -> frozenset[Place]:
    """Return the places of the secrets that were added, removed or altered."""
    if before.secrets == after.secrets:
        return frozenset()
    return frozenset(_changes(before.secrets, after.secrets, _type_of_secrets(after), ()))


def taking(ours: S, theirs: GameState, places: Collection[Place]) -> S:
    """Return our state with their secrets at these places, or with none where they have none."""
    on_the_way = {place[:depth] for place in places for depth in range(len(place) + 1)}

    def blend(mine: Any, other: Any, kind: inspect.Type, place: Place) -> Any:
        if place not in on_the_way:
            return mine
        if not _has_parts(kind, place):
            return other
        my_parts, other_parts = _parts(mine), _parts(other)
        parts = {}
        for key in _interleaved(list(my_parts), list(other_parts)):
            pair = my_parts.get(key, _ABSENT), other_parts.get(key, _ABSENT)
            if (part := blend(*pair, _type_of_part(kind, key), (*place, key))) is not _ABSENT:
                parts[key] = part
        if isinstance(kind, inspect.DataclassType):
            return replace(mine, **{str(name): part for name, part in parts.items()})
        if not parts and other is _ABSENT:
            return _ABSENT
        return parts if isinstance(kind, inspect.DictType) else tuple(parts.values())

    kind = _type_of_secrets(ours)
    return replace(ours, secrets=blend(ours.secrets, theirs.secrets, kind, ()))


def _entries(value: Any, kind: inspect.Type, place: Place) -> Iterator[tuple[Place, Any]]:
    if not _has_parts(kind, place):
        yield place, value
        return
    for key, part in _parts(value).items():
        yield from _entries(part, _type_of_part(kind, key), (*place, key))


def _changes(old: Any, new: Any, kind: inspect.Type, place: Place) -> Iterator[Place]:
    if not _has_parts(kind, place):
        yield place
        return
    old_parts, new_parts = _parts(old), _parts(new)
    for key in old_parts | new_parts:
        pair = old_parts.get(key, _ABSENT), new_parts.get(key, _ABSENT)
        if pair[0] != pair[1]:
            yield from _changes(*pair, _type_of_part(kind, key), (*place, key))


def _has_parts(kind: inspect.Type, place: Place) -> bool:
    if isinstance(kind, inspect.DataclassType):
        return not place
    return isinstance(kind, inspect.DictType | inspect.VarTupleType)


def _type_of_part(kind: inspect.Type, key: str | int) -> inspect.Type:
    if isinstance(kind, inspect.DataclassType):
        return next(field.type for field in kind.fields if field.name == key)
    if isinstance(kind, inspect.DictType):
        return kind.value_type
    return inspect.AnyType()  # an item of a tuple is never taken apart


def _parts(value: Any) -> dict[str | int, Any]:
    if value is _ABSENT:
        return {}
    if isinstance(value, dict):
        return value
    if not isinstance(value, tuple):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    items: dict[str | int, Any] = {}
    for item in value:
        key = getattr(item, "id", "") or msgspec.json.encode(item).decode()
        while key in items:
            key += "+"
        items[key] = item
    return items


def _interleaved(ours: list[str | int], theirs: list[str | int]) -> list[str | int]:
    """Return our keys, with each that we lack after the one that it follows in theirs."""
    keys = list(ours)
    position = 0
    for key in theirs:
        if key not in keys:
            keys.insert(position, key)
        position = keys.index(key) + 1
    return keys


def _type_of_secrets(state: object) -> inspect.Type:
    return _type_of_part(_type_info(type(state)), "secrets")
