"""Every countdown in a state, public or secret, wherever the game keeps it.

A game only starts and stops its countdowns. This keeps them true when the game is put away, when
a step is undone, and when the clock is wrong.
"""

from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, get_type_hints

import msgspec

from engine.core.entries import Place
from engine.core.game import GameState, S
from engine.core.moment import Countdown, Moment

GRACE_SECONDS = 60  # the least that is given back, so that there is time to extend it
SLACK_SECONDS = 180  # more time than this cannot have come back to a countdown by itself


def countdowns(state: GameState) -> dict[Place, Countdown]:
    """Return every countdown by its place."""
    found: dict[Place, Countdown] = {}
    _with_each(state, (), found.setdefault)
    return found


def is_secret(place: Place) -> bool:
    """Return whether the countdown at this place lies among the secrets."""
    return place[0] == "secrets"


def all_paused(state: S, now: Moment) -> S:
    """Return the state with every countdown paused."""
    return paused(state, countdowns(state), now)


def paused(state: S, places: Collection[Place], now: Moment) -> S:
    """Return the state with the countdowns at these places paused."""
    after: S = _with_each(state, (), lambda at, one: one.paused(now) if at in places else one)
    return after


def unpaused(value: object) -> object:
    """Return any value without the pauses of its countdowns, to compare it with another."""
    return _with_each(value, (), lambda _, one: replace(one, paused_with=None))


def taken_up(state: S, last_seen: Moment, now: Moment) -> S:
    """Return a game that was off the table, paused as it was left if its time has gone astray.

    A secret countdown never stops the public ones, since that would give it away.
    """
    running = {at: one for at, one in countdowns(state).items() if one.is_counting(last_seen)}
    astray = [
        at
        for at, one in running.items()
        if not 0 < one.left(now) <= one.left(last_seen) + SLACK_SECONDS
    ]
    if not astray:
        return state
    only_secrets = all(map(is_secret, astray))
    places = [at for at in running if is_secret(at) or not only_secrets]
    after: S = _with_each(state, (), lambda at, one: _held(one, last_seen) if at in places else one)
    return after


def brought_back(
    state: S, present: GameState, moved: Collection[Place], then: Moment, now: Moment, back: bool
) -> S:
    """Return a state that undo or redo has led to, with no countdown that would end at once.

    The step or act was taken `then`, and it started, stopped or altered the countdowns in `moved`.
    """
    present_ones = countdowns(present)

    def revived(place: Place, one: Countdown) -> Countdown:
        current = present_ones.get(place)
        if not one.running or one == current:
            return one
        if place not in moved and current and current.ends == one.ends and current.paused_with:
            return current  # Vigil paused it, which is no step
        its_end_is_undone = back and (current is None or current.paused_with == 0)
        if its_end_is_undone or not 0 < one.left(now) <= one.length:
            return _held(one, then)
        return one

    after: S = _with_each(state, (), revived)
    return after


def _held(countdown: Countdown, then: Moment) -> Countdown:
    left = max(countdown.left(then), GRACE_SECONDS)
    return replace(countdown, paused_with=min(left, countdown.length))


def _with_each(value: Any, place: Place, change: Callable[[Place, Countdown], Countdown]) -> Any:
    """Return a value with every countdown in it changed."""
    if isinstance(value, Countdown):
        return change(place, value)
    if isinstance(value, dict):
        return {key: _with_each(part, (*place, key), change) for key, part in value.items()}
    if type(value) is tuple:
        return tuple(
            _with_each(item, (*place, getattr(item, "id", index)), change)
            for index, item in enumerate(value)
        )
    kind: type = type(value)
    if is_dataclass(value) and (names := _fields_that_may_hold_one(kind)):
        assert not isinstance(value, type)
        parts = {name: getattr(value, name) for name in names}
        return replace(value, **_with_each(parts, place, change))
    return value


@cache
def _fields_that_may_hold_one(kind: type) -> list[str]:
    """Every answer looks for countdowns, so it must not walk the whole of a large state."""
    hints = get_type_hints(kind)
    return [
        field.name
        for field in fields(kind)
        if Countdown.__name__ in msgspec.json.schema_components([hints[field.name]])[1]
    ]
