"""What can happen in a campaign, and how each thing is told."""

from engine.core.events import Event, EventKinds
from engine.godeater.ladder import RUNGS

EVENTS = EventKinds()


def _harmed(event: Event) -> str:
    """`amount` is the level that was dealt, and `what` the box in which it ended."""
    box = int(event.what)
    climb = f", which climbs to {box}" if box > event.amount else ""
    return f"{event.who} takes {event.amount}-Harm{climb}: {RUNGS[box - 1].lower()}."


def _rolled(event: Event) -> str:
    return f"{event.who} rolls {event.amount}, {event.why}."


ADVENTURE_BEGAN = EVENTS.add("adventure began", "The adventure begins.", "chapter")
ADVENTURE_ENDED = EVENTS.add(
    "adventure ended", "Adventure {amount} is over. The living recover.", "chapter"
)
ENCOUNTER_ENDED = EVENTS.add("encounter ended", "The encounter ends.")
RESTED = EVENTS.add("rested", "The encounter ends, and every pool regains 1.")
THREAT_APPEARED = EVENTS.add("threat appeared", "{who} appears: DR {amount}.")
EFFECT_ENDED = EVENTS.add("effect ended", "{what} ends.", "bookkeeping")

JOINED = EVENTS.add("joined", "{who} joins the party.")
LEFT = EVENTS.add("left", "{who} leaves the party.")
SCORE_ROLLED = EVENTS.add("score rolled", "{who} rolls {amount}.", "bookkeeping")
SCORES_ROLLED = EVENTS.add(
    "scores rolled", "{who} rolled {what}, to arrange at will.", "bookkeeping"
)
AFFLICTED = EVENTS.add("afflicted", "{who} suffers a {why} affliction: {what}.")
CURED = EVENTS.add("cured", "{who} is cured of {what}.")
BARGAINED = EVENTS.add("bargained", "{who} bargains with a spirit, and gives {amount} {what}.")
RETIRED = EVENTS.add(
    "retired", "{who} retires, with one last feat that all but cannot fail.", "moment"
)

STEPPED_UP = EVENTS.add("stepped up", "{who} steps up.", "bookkeeping")
FIRST_THROWN = EVENTS.add("first thrown", "First throw: {what}.", "bookkeeping")
TIED = EVENTS.add("tied", "A tie: throw again, with the same spends.", "bookkeeping")
ROLLED = EVENTS.add("rolled", _rolled)
CONTEST_WON = EVENTS.add("contest won", "{who} beats {whom}, {why}.")

HARMED = EVENTS.add("harmed", _harmed, "moment", cue="harm")
DIED = EVENTS.add("died", _harmed, "moment", cue="harm")
SHRANK = EVENTS.add("shrank", "{who} shrinks to the emitter, and will regrow in a day.", "moment")
REGREW = EVENTS.add("regrew", "{who} has regrown.")

GAINED = EVENTS.add("gained", "{who} gains {what}.")
OVERLOADED = EVENTS.add(
    "overloaded", "That is {amount} items, and the limit is {what}.", "bookkeeping"
)
LOST = EVENTS.add("lost", "{who} loses {what}.")
USED = EVENTS.add("used", "{who} uses {what}.")
EXPERTISE_ROSE = EVENTS.add("expertise rose", "{who}’s {what} Expertise rises to {amount}.")
INVENTED = EVENTS.add("invented", "{what} joins the catalogue.", "bookkeeping")
