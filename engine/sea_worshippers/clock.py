"""Setting the evening up, and the countdown to its end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Number, Toggle
from engine.core.moment import Countdown, Moment
from engine.core.prompts import Offer, action, alarm, dial, field, step
from engine.sea_worshippers import hearts, tribe
from engine.sea_worshippers.state import Party

LENGTHS = (30, 60, 90, 120, 180, 240)
FIRE_SAFETY = "Burn outdoors, over a metal tray, with water ready and far from drink and sleeves."
GRACE_SECONDS = 60  # the least that is left on the clock when midnight is taken back


def setup_offers(party: Party, now: Moment) -> Iterator[Offer[Party]]:
    lengths = sorted({*LENGTHS, party.minutes or LENGTHS[0]})
    options = {str(minutes): _spoken(minutes) for minutes in lengths}
    options["clock"] = "Until {:02}:{:02}".format(*party.ends_at)
    yield dial(
        lambda key: replace(party, minutes=None if key == "clock" else int(key)),
        Choice.of("Length", options, str(party.minutes or "clock")),
    )
    yield tribe.headcount(party, now)
    yield dial(lambda flame: replace(party, flame=flame), Toggle("Real flame", party.flame))
    few = f"The game is meant for {tribe.USUAL} or more. " if len(party.tribe) < tribe.USUAL else ""
    hint = (
        FIRE_SAFETY if party.flame else "Each writes five Traits and, secretly, a Heart of Hearts."
    )
    yield step("Begin the evening", partial(_begun, party, now), hint=few + hint)
    yield action(
        ("Clock", "End at another time"),
        lambda hour, minute: replace(party, minutes=None, ends_at=(hour, minute)),
        Number("Hour", 0, 23, party.ends_at[0]),
        Number("Minute", 0, 59, party.ends_at[1]),
    )
    yield action(
        ("Clock", "Another length"),
        lambda minutes: replace(party, minutes=minutes),
        Number("Minutes", 1, 720, party.minutes or 90),
    )


def measure_switch(party: Party) -> Offer[Party]:
    ask = Toggle("Measure the whole page, not only the blanks", party.whole_page)
    return field(("Rules", "Burned percentage"), lambda on: replace(party, whole_page=on), ask)


def running_offers(party: Party, clock: Countdown, now: Moment) -> Iterator[Offer[Party]]:
    def set_to(countdown: Countdown, news: str) -> Party:
        return replace(party, countdown=countdown).telling(news)

    def midnight() -> Party:
        challenges = tuple(c for c in party.challenges if not c.deadlocked)
        stopped = Countdown(clock.length, clock.ends, paused_with=0)
        after = replace(party, phase="audit", countdown=stopped, challenges=challenges)
        return hearts.with_burns_shown(after).telling("Midnight has come.", cue="midnight")

    if clock.running:
        yield alarm("Midnight", midnight)
        pause = partial(set_to, clock.paused(now), "The tide holds still.")
        yield action(("Clock", "Pause"), pause, confirm="Pause the countdown?")
    else:
        yield step(
            "Resume the countdown", partial(set_to, clock.resumed(now), "The tide moves on.")
        )
    yield action(
        ("Clock", "Extend"),
        lambda minutes: set_to(clock.extended(minutes * 60), f"{_spoken(minutes)} more."),
        Number("Minutes", 1, 240, 15),
        confirm="Put midnight back?",
    )
    yield action(("Clock", "Call midnight now"), midnight, confirm="End the Challenges now?")


def revived(party: Party, now: Moment) -> Party:
    """Taking midnight back pauses the clock, or it would strike again at once."""
    if party.phase == "evening" and party.countdown and party.countdown.left(now) <= 0:
        return pausing(party, 0)
    return party


def pausing(party: Party, seconds: float) -> Party:
    """Pause the countdown with this much time left, or at least enough to extend it."""
    if party.countdown is None:
        return party
    paused = replace(party.countdown, paused_with=max(seconds, GRACE_SECONDS))
    return replace(party, countdown=paused)


def _begun(party: Party, now: Moment) -> Party:
    if party.minutes is None:
        countdown = Countdown.until(*party.ends_at, now)
    else:
        countdown = Countdown.lasting(party.minutes * 60, now)
    return replace(party, phase="evening", countdown=countdown).telling("The tide begins to rise.")


def _spoken(minutes: int) -> str:
    return f"{minutes // 60} hours" if minutes > 60 and not minutes % 60 else f"{minutes} minutes"
