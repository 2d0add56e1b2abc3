"""What the table and the saves are told about the games."""

from device.games.registry import Registry, load_registry
from device.table.installed import Installed


def installed_games(registry: Registry | None = None) -> dict[str, Installed]:
    """Return every game that can be played here, by its name."""
    installed = {}
    for name, bundle in (registry or load_registry()).bundles.items():
        flashing = frozenset(cue for cue, effect in bundle.cues.items() if effect.flashes)
        installed[name] = Installed(
            bundle.rules,
            bundle.zones,
            flashing,
            bundle.captions.running,
            bundle.captions.paused,
            bundle.colour,
            cues=frozenset(bundle.cues),
        )
    return installed
