from datetime import UTC

import pytest

from device.hardware.clock import Clock
from device.saves.store import Store
from device.settings import Screen
from device.simulator.table import EVENING
from device.table.table import Press, Table
from engine.core.match import Answer


class Pi:
    """A machine whose clock can be wrong, step, and stop while the power is off."""

    def __init__(self, folder):
        self.folder, self.error, self.true, self.synchronised = folder, 0, EVENING, True
        self.boot()
        self.table.games.start("sea-worshippers")
        self.table.refresh()
        self.press("next")

    def boot(self):
        booted = self.true
        clock = Clock(
            lambda: self.true + self.error, lambda: self.true - booted, lambda: self.synchronised
        )
        clock.zone = UTC
        self.table = Table(Store.open(self.folder), clock, Screen(), lambda _: None)

    def press(self, *buttons):
        self.table.handle([Press(button) for button in buttons])

    def minutes_left(self, after=0):
        self.true += after * 60
        self.table.tick()
        return round(
            self.table.games.front.match.outlook.countdown.left(self.table.clock.now()) / 60
        )


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_a_duration_stays_true_through_a_step_of_the_clock_and_a_restart(pi):
    pi.error = 3600
    assert pi.minutes_left(after=10) == 80
    pi.true += 300
    pi.boot()
    assert pi.minutes_left() == 75


@pytest.mark.parametrize("told_by", ["the table", "the network"])
def test_a_pi_that_was_off_asks_for_the_time(pi, told_by):
    pi.true, pi.error, pi.synchronised = pi.true + 1800, -1800, False
    pi.boot()
    assert pi.table.console.face().title == "What time is it?"
    if told_by == "the table":
        pi.press("select", *["plus"] * 30, "select")
        pi.press("plus", "select")
        assert pi.minutes_left(after=5) == 55
    pi.error, pi.synchronised = 0, True
    assert pi.minutes_left() == (55 if told_by == "the table" else 60)
    assert pi.table.console.face().title == "Log a Burn"


def test_pausing_and_extending(pi):
    for title in ("Pause", "Extend"):
        prompt = next(p for p in pi.table.games.front.match.prompts.values() if p.title == title)
        pi.table.games.answer(
            pi.table.games.front, Answer(prompt.id, [ask.value for ask in prompt.asks])
        )
    pi.table.refresh()
    assert pi.minutes_left(after=500) == 105
    pi.press("next")
    assert pi.minutes_left(after=5) == 100
