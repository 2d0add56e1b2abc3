"""Setting the evening up, and the countdown to its end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Number, Toggle
from engine.core.events import Event
from engine.core.lists import counted
from engine.core.moment import Countdown, Moment
from engine.core.prompts import Offer, action, alarm, dial, field, step
from engine.core.seats import sitting_out
from engine.sea_worshippers import events, hearts, teaching, tribe
from engine.sea_worshippers.state import Party

LENGTHS = (30, 60, 90, 120, 180, 240)
FIRE_SAFETY = "Burn outdoors, over a metal tray, with water ready and far from drink and sleeves."
GRACE_SECONDS = 60  # the least that is left on the clock when midnight is taken back


def setup_offers(party: Party, now: Moment) -> Iterator[Offer[Party]]:
    """What is settled before the evening begins."""
    lengths = sorted({*LENGTHS, party.minutes or LENGTHS[0]})
    options = {str(minutes): _spoken(minutes) for minutes in lengths}
    options["clock"] = "Until {:02}:{:02}".format(*party.ends_at)
    yield dial(
        lambda key: replace(party, minutes=None if key == "clock" else int(key)),
        Choice.of("Length", options, str(party.minutes or "clock")),
        key="length",
    )
    yield from tribe.headcount_offers(party, now)
    flame = Toggle("Real flame", party.flame)
    yield dial(lambda lit: replace(party, flame=lit), flame, key="flame")
    advice = [FIRE_SAFETY] if party.flame else []
    playing = tribe.playing(party)
    if left_out := [person.name for person in party.tribe if person not in playing]:
        advice.append(sitting_out(left_out))
    if len(playing) < tribe.USUAL:
        advice.append(f"The game is meant for {tribe.USUAL} or more.")
    yield step(
        "Begin the evening",
        partial(_begun, party, now),
        key="begin",
        hint=" ".join(advice),
        story="Each writes five Traits and, secretly, a Heart of Hearts.",
        terms=("Trait", "Heart of Hearts"),
        help=teaching.GATHERING,
    )
    yield action(
        ("Clock", "End at another time"),
        lambda hour, minute: replace(party, minutes=None, ends_at=(hour, minute)),
        Number("Hour", 0, 23, party.ends_at[0]),
        Number("Minute", 0, 59, party.ends_at[1]),
        key="end-time",
    )
    yield action(
        ("Clock", "Another length"),
        lambda minutes: replace(party, minutes=minutes),
        Number("Minutes", 1, 720, party.minutes or 90),
        key="other-length",
    )


def measure_switch(party: Party) -> Offer[Party]:
    """The one ruling that a table may switch."""

    def switched(on: bool) -> Party:
        measure = "the whole page" if on else "the seven blanks"
        return replace(party, whole_page=on).with_events(events.RULE_CHANGED(what=measure))

    ask = Toggle("Measure the whole page, not only the blanks", party.whole_page)
    return field(("Rules", "Burned percentage"), switched, ask, key="measure-rule")


def running_offers(party: Party, clock: Countdown, now: Moment) -> Iterator[Offer[Party]]:
    """Pausing, extending and ending the countdown."""

    def set_to(countdown: Countdown, event: Event) -> Party:
        return replace(party, countdown=countdown).with_events(event)

    def midnight() -> Party:
        challenges = tuple(c for c in party.challenges if not c.deadlocked)
        stopped = Countdown(clock.length, clock.ends, paused_with=0)
        after = replace(party, phase="audit", countdown=stopped, challenges=challenges)
        return hearts.with_burns_shown(after.with_events(events.MIDNIGHT()))

    if clock.running:
        yield alarm("Midnight", midnight)
        pause = partial(set_to, clock.paused(now), events.PAUSED())
        yield action(("Clock", "Pause"), pause, key="pause", confirm="Pause the countdown?")
    else:
        resume = partial(set_to, clock.resumed(now), events.RESUMED())
        yield step("Resume the countdown", resume, key="resume")
    yield action(
        ("Clock", "Extend"),
        lambda minutes: set_to(
            clock.extended(minutes * 60), events.EXTENDED(what=_spoken(minutes))
        ),
        Number("Minutes", 1, 240, 15),
        key="extend",
        confirm="Put midnight back?",
    )
    yield action(
        ("Clock", "Call midnight now"),
        midnight,
        key="call-midnight",
        confirm="End the Challenges now?",
    )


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
    begun = replace(tribe.without_empty_seats(party), phase="evening", countdown=countdown)
    return begun.with_events(events.BEGUN())


def _spoken(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours} hours" if hours > 1 and rest == 0 else counted(minutes, "minute")
