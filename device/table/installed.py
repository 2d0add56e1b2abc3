"""What the table is told about each game that it can offer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from engine.core.asks import Ask, Card
from engine.core.game import Game
from engine.core.prompts import Prompt


@dataclass(frozen=True)
class Installed:
    """A game's rules, and how they meet the mat and the LEDs."""

    rules: Game[Any]
    # The printed zone that stands for each of the game's own. Any other name is a printed one.
    zones: Mapping[str, str] = field(default_factory=dict)
    flashing_cues: frozenset[str] = frozenset()  # these flash the ladder

    def on_the_mat(self, prompts: Iterable[Prompt]) -> tuple[Prompt, ...]:
        """Return the prompts, with each card asked for in a printed zone."""
        if not self.zones:
            return tuple(prompts)
        return tuple(
            structs.replace(prompt, asks=tuple(map(self._in_printed_zone, prompt.asks)))
            for prompt in prompts
        )

    def _in_printed_zone(self, ask: Ask) -> Ask:
        if isinstance(ask, Card) and ask.zone in self.zones:
            return structs.replace(ask, zone=self.zones[ask.zone])
        return ask


def rules_by_name(installed: Mapping[str, Installed]) -> dict[str, Game[Any]]:
    """Return the rules alone, which is all that the saves need."""
    return {name: game.rules for name, game in installed.items()}
