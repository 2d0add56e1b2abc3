"""The one place where a game's state becomes a stored step, and a stored step a state."""

from typing import Any

import msgspec

from device.errors import Unplayable
from device.saves.store import Step
from engine.core.game import Game, GameState
from engine.games import GAMES

STATE_VERSION = 1  # of every game's state


def step_of(number: int, label: str, final: bool, at: float, state: GameState) -> Step:
    """Return the step that stores this state."""
    return Step.of(number, label, final, at, STATE_VERSION, msgspec.json.encode(state))


def rules_of(kind: str) -> Game[Any]:
    """Return a game by its name, or raise `Unplayable`."""
    if kind not in GAMES:
        raise Unplayable(f"This Vigil does not know the game “{kind}”; install it, or upgrade.")
    return GAMES[kind]


def require_playable(kind: str, version: int) -> None:
    """Raise `Unplayable` if a state of this game and version needs another Vigil."""
    title = rules_of(kind).title
    if version > STATE_VERSION:
        raise Unplayable(f"A newer Vigil saved this game of {title}; upgrade to play it.")


def state_of(kind: str, version: int, json: bytes | msgspec.Raw) -> GameState:
    """Decode a stored state, or raise `Unplayable`."""
    require_playable(kind, version)
    state: GameState = msgspec.json.decode(json, type=rules_of(kind).state_type)
    return state
