"""What the table and the saves are told about the games."""

from device.table.installed import Installed
from engine.games import GAMES


def installed_games() -> dict[str, Installed]:
    """Return every game that can be played here, by its name."""
    return {
        name: Installed(rules, flashing_cues=frozenset({"harm"})) for name, rules in GAMES.items()
    }
