"""What can happen at an open table, and how it is told."""

from engine.core.events import Event, EventKinds


def _throw(event: Event) -> str:
    who = f"{event.who} throws" if event.who else "The dice give"
    outcome = f": {event.what}" if event.what else ""
    return f"{who} {event.amount}{outcome}. {event.why}".strip()


def _throw_retold(event: Event) -> str:
    who = f"{event.who} throws" if event.who else "The dice give"
    return f"{who} {event.amount}" + (f": {event.what}." if event.what else ".")


def _filled_retold(event: Event) -> str:
    whose = f"{event.who}’s " if event.who else ""
    return f"{whose}{event.what} comes to a head."


def _tracker(event: Event) -> str:
    whose = f"{event.who}’s " if event.who else ""
    return f"{whose}{event.what}: {event.why}."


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
