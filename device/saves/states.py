"""The one place where a game's state becomes a stored step, and a stored step a state."""

from typing import Any

import msgspec

from device.errors import Unplayable
from device.saves.store import Step
from engine.core.errors import OtherVersion
from engine.core.game import Game, GameState
from engine.core.saving import decode_state, encode_state
from engine.games import GAMES


def step_of(
    rules: Game[Any], number: int, label: str, final: bool, at: float, state: GameState
) -> Step:
    """Return the step that stores this state."""
    return Step.of(number, label, final, at, rules.version, encode_state(state))


def rules_of(kind: str) -> Game[Any]:
    """Return a game by its name, or raise `Unplayable`."""
    if kind not in GAMES:
        raise Unplayable(f"This Vigil does not know the game “{kind}”; install it, or upgrade.")
    return GAMES[kind]


def require_playable(kind: str, version: int) -> None:
    """Raise `Unplayable` if a state of this game and version needs another Vigil."""
    rules = rules_of(kind)
    if version > rules.version:
        raise Unplayable(f"A newer Vigil saved this game of {rules.title}; upgrade to play it.")


def state_of(kind: str, version: int, json: bytes | msgspec.Raw) -> GameState:
    """Decode a stored state, or raise `Unplayable`."""
    require_playable(kind, version)
    try:
        state: GameState = decode_state(rules_of(kind), bytes(json), version)
    except OtherVersion as error:
        raise Unplayable(str(error)) from error
    return state
