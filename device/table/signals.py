"""The LEDs and the sounds, as functions of the table."""

import math

from device.table.table import Table
from engine.core.moment import Countdown, Moment

FLASH_SECONDS = 1.2
LAST_MINUTES = ((60, 1.0), (600, 4.0))  # with so many seconds left, the tide pulses this slowly
LADDER = frozenset(f"ladder{rung}" for rung in range(1, 5))


class Signals:
    """Remembers just enough to mark each event once, and not again after an undo or a restart."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._steps = self._latest()
        self._readings, self._doubting = table.sensing.readings, False
        self._last_minute = self._in_last_minute(table.clock.now())
        self._flash_until = 0.0

    def cues(self, now: Moment) -> list[str]:
        """What has happened since the last call, the weightiest first."""
        table, cues = self._table, list[str]()
        for game in table.games.open:
            if game.advances > self._steps.get(game.id, 0) and (cue := game.match.state.cue):
                cues.append(cue)
        last_minute, sensing = self._in_last_minute(now), table.sensing
        cues += ["last minute"] * (last_minute and not self._last_minute)
        cues += ["doubt"] * (sensing.doubting and not self._doubting)
        cues += ["reading"] * (sensing.readings > self._readings)
        self._steps, self._last_minute = self._latest(), last_minute
        self._readings, self._doubting = sensing.readings, sensing.doubting
        if "harm" in cues:
            self._flash_until = table.clock.uptime() + FLASH_SECONDS
        return cues

    def lit(self, now: Moment) -> frozenset[str]:
        table, sensing = self._table, self._table.sensing
        if (lights := table.console.face().lights) is not None:
            return lights
        lit = set()
        if sensing.doubting or sensing.remark:
            lit.add("check")
        elif sensing.gesture and sensing.status.activity != "off":
            lit.add("ready")
        if front := table.games.front:
            outlook = front.match.outlook
            lit |= {True: {"yes"}, False: {"no"}, None: set()}[outlook.lights.verdict]
            lit |= {f"ladder{rung}" for rung in outlook.lights.ladder}
            lit |= _tide(outlook.countdown, now) if outlook.countdown else set()
        flash_left = self._flash_until - table.clock.uptime()
        if flash_left > 0 and not table.preferences.reduced_motion:
            return frozenset(lit | LADDER if flash_left % 0.4 > 0.2 else lit - LADDER)
        return frozenset(lit)

    def _latest(self) -> dict[int, int]:
        return {game.id: game.advances for game in self._table.games.open}

    def _in_last_minute(self, now: Moment) -> bool:
        countdowns = (game.match.outlook.countdown for game in self._table.games.open)
        return any(countdown and countdown.left(now) < 60 for countdown in countdowns)


def _tide(countdown: Countdown, now: Moment) -> set[str]:
    left = countdown.left(now)
    period = next((period for limit, period in LAST_MINUTES if left < limit), None)
    if period and countdown.running and left % period < 0.5:
        return set()
    return {
        f"ladder{rung}" for rung in range(1, math.floor(countdown.share_gone(now) * 4) + 2)
    } & LADDER
