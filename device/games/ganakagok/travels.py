"""Lights that carry a pip, mana or Medicine from its cause to its effect."""

import math
from collections.abc import Iterator, Mapping

from device.games.ganakagok.vessels import BALANCE, GLOWS
from device.games.public import GOLD, GREEN, RED, Box, Colour, Stage, smooth
from engine.core.events import Event
from engine.ganakagok import events

# The parts of the picture. The vessels go by their spirits' names.
CARD = "card"
SHEET = "sheet"
GROUND = "ground"
GOOD_DICE = "good dice"
BAD_DICE = "bad dice"
SECONDS = 1.0
LIGHTS = 9
LAG_SECONDS = 0.04  # between one light and the next


def draw_travels(stage: Stage, places: Mapping[str, Box]) -> None:
    """Draw what the last step sent. A part that is not on show is stood in for by the ground."""
    if stage.since_step > SECONDS + LIGHTS * LAG_SECONDS:
        return
    for event in stage.events:
        for cause, effect, colour in _journeys(event):
            x, y = places.get(cause, places[GROUND]).centre
            far_x, far_y = places.get(effect, places[GROUND]).centre
            stage.moving = True
            for light in range(LIGHTS):
                share = smooth(stage.since_step - light * LAG_SECONDS, 0, SECONDS)
                arc = math.sin(share * math.pi)
                at = x + (far_x - x) * share, y + (far_y - y) * share - 90 * arc
                strength = min(arc * 4, 1) * (1 - light / LIGHTS)
                stage.glow(at, 70 - light * 5, colour, strength)
                stage.glow(at, 20 - light, (255, 255, 255), strength)


def _journeys(event: Event) -> Iterator[tuple[str, str, Colour]]:
    match event.kind:
        case events.DIE_ADDED.key | events.PIP_PAID.key:
            spirit = next((name for name in GLOWS if name in event.what), None)
            yield (spirit, GROUND, GLOWS[spirit]) if spirit else (SHEET, GROUND, GOLD)
        case events.POOL_SHIFTED.key | events.ISSUE_SETTLED.key if event.what in GLOWS:
            if event.amount > 0:
                yield CARD, event.what, GLOWS[event.what]
            elif event.amount < 0:
                yield event.what, GROUND, GLOWS[event.what]
        case events.VILLAGE_GOOD.key:
            yield CARD, BALANCE, GREEN
        case events.VILLAGE_BAD.key:
            yield CARD, BALANCE, RED
        case events.CONSEQUENCE.key | events.STASIS.key:
            yield GOOD_DICE, SHEET, GREEN
            yield BAD_DICE, SHEET, RED
        case events.MEDICINE_SPENT.key:
            yield SHEET, GROUND, GOLD
        case events.MEDICINE_BANKED.key:
            yield SHEET, BALANCE, GOLD
        case events.STARS_DEBT.key:
            yield "Stars", BALANCE, RED
