"""What can happen at an open table, and how it is told."""

from engine.core.events import Event, EventKinds


def _throw(event: Event) -> str:
    return f"{_throw_retold(event)} {event.why}".strip()


def _throw_retold(event: Event) -> str:
    who = f"{event.who} throws" if event.who else "The dice give"
    outcome = f": {event.what}" if event.what else ""
    return f"{who} {event.amount}{outcome}."


def _tracker_name(event: Event) -> str:
    return f"{event.who}’s {event.what}" if event.who else event.what


def _tracker(event: Event) -> str:
    return f"{_tracker_name(event)}: {event.why}."


def _filled_retold(event: Event) -> str:
    return f"{_tracker_name(event)} comes to a head."


EVENTS = EventKinds()

CHOSEN = EVENTS.add("chosen", "The game is {what}.", "chapter", retelling="A game of {what}")
JOINED = EVENTS.add("joined", "{who} joins the table.", "bookkeeping")
LEFT = EVENTS.add("left", "{who} leaves the table.", "bookkeeping")
RENAMED = EVENTS.add("renamed", "{what} is now {who}.", "bookkeeping")
THROWN = EVENTS.add("thrown", _throw, retelling=_throw_retold)
UNFINISHED = EVENTS.add("unfinished", "{why}", "bookkeeping")
CARD = EVENTS.add("card", "The {what} is laid.")
TURN = EVENTS.add("turn", "It is {who}’s turn.", "bookkeeping")
ROUND = EVENTS.add("round", "Round {amount}.", "bookkeeping")
INITIATIVE = EVENTS.add("initiative", "{who} has initiative {amount}.", "bookkeeping")
ORDER = EVENTS.add("order", "The order is {what}.", retelling="")
TRACKED = EVENTS.add("tracked", _tracker, "bookkeeping")
FILLED = EVENTS.add("filled", _tracker, "moment", cue="full", retelling=_filled_retold)
RAN_OUT = EVENTS.add("ran out", "Time is up for {what}.", "moment", cue="time up")
ENDED = EVENTS.add("ended", "The evening is over.", "moment", retelling="")
