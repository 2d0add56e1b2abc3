"""What the room sees of a party, and what each phone adds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.prompts import Viewer
from engine.core.view import Lights, Outlook, Panel, Seat
from engine.sea_worshippers import vote
from engine.sea_worshippers.hearts import heart_came, heart_of
from engine.sea_worshippers.state import TRAITS, Condition, Party, Phase, Tribesperson
from engine.sea_worshippers.tribe import CONDITIONS

HEADLINES: dict[Phase, str] = {
    "gathering": "The tribe gathers",
    "evening": "Until the Midnight Vote",
    "audit": "Midnight: show your sheets",
    "exemption": "Who is most worthy?",
    "vote": "The Midnight Vote",
    "paper": "Turn over the paper ballots",
    "count": "The count",
    "sacrifice": "The sea is undecided",
    "over": "The sea is satisfied",
}


@dataclass(frozen=True)
class Figure:
    name: str
    conditions: tuple[Condition, ...]
    caption: str  # votes, or the figure that a tie turns on
    exempt: bool
    marked: bool  # in a Challenge or a tie
    sacrificed: bool


@dataclass(frozen=True)
class Shore:
    phase: Phase
    figures: tuple[Figure, ...]
    banner: str
    recent: tuple[str, ...]


def outlook(party: Party) -> Outlook:
    totals = Counter(party.votes)
    marked = {who for c in party.challenges for who in (c.challenger, c.challenged)}
    marked.update(party.tie.among if party.tie else ())
    figures = tuple(
        Figure(
            name=person.name,
            conditions=person.conditions,
            caption=_caption(party, person, totals[person.id]),
            exempt=person.id == party.exempt,
            marked=person.id in marked,
            sacrificed=person.id == party.sacrificed,
        )
        for person in party.tribe
    )
    recent = party.recent if party.phase == "evening" else tuple(dict(party.confessions).values())
    past_midnight = party.phase not in ("gathering", "evening")
    return Outlook(
        headline=HEADLINES[party.phase],
        scene=Shore(party.phase, figures, _banner(party), recent),
        seats=tuple(Seat(person.id, person.name) for person in party.tribe),
        lights=Lights(ladder=(1, 2, 3, 4) if past_midnight else ()),
        countdown=party.countdown if party.phase == "evening" else None,
        timed=not past_midnight,
        gathering=party.phase == "gathering",
        over=party.phase == "over",
    )


def _banner(party: Party) -> str:
    if party.phase == "gathering":
        ready = sum(person.id in party.secrets.hearts for person in party.tribe)
        return f"{ready} of {len(party.tribe)} Hearts named by phone"
    if party.phase == "audit":
        return f"{sum(p.audited for p in party.tribe)} of {len(party.tribe)} sheets checked"
    if party.phase == "vote":
        return f"{vote.ballots_in(party)} of {len(vote.voters(party))} ballots by phone"
    return party[party.sacrificed].name if party.sacrificed else ""


def _caption(party: Party, person: Tribesperson, votes: int) -> str:
    if party.tie and person.id in party.tie.among:
        rolls = dict(zip(party.tie.among, party.tie.rolls, strict=False))
        if party.tie.by == "traits":
            return f"{person.burned} Burned"
        if party.tie.by == "dice":
            return f"rolled {rolls[person.id]}" if person.id in rolls else "to roll"
        if not party.flame:
            return f"scorch {person.scorch}"
        return "to measure" if person.percent is None else f"{person.percent}%"
    if person.id == party.exempt:
        return "exempt"
    if party.phase in ("count", "sacrifice", "over") and 0 < votes <= party.revealed:
        return f"{votes} vote{'s' * (votes > 1)}"
    return ""


def panels(party: Party, viewer: Viewer) -> Iterator[Panel]:
    if viewer not in party.names():
        return
    person = party[viewer]
    rows = [
        (trait, " · ".join(filter(None, (text, CONDITIONS[condition]))))
        for trait, text, condition in zip(TRAITS, person.traits, person.conditions, strict=True)
    ]
    rows += [] if party.flame else [("Scorch", str(person.scorch))]
    rows += [] if person.can_vote else [("Sacrifice blank", "Burned out: you cannot vote")]
    yield Panel(person.name, tuple(rows))
    if heart := heart_of(party, viewer):
        came = heart_came(party, viewer)
        rows = [("Name", party[heart].name), ("Has Challenged you", "Yes" if came else "Not yet")]
        if viewer in party.secrets.heart_burns or not person.heart_legible:
            rows.append(("Burned out", "Yes"))
        if not came and (viewer, heart) in party.issued:
            rows.append(("Remember", "You may not Challenge them until they Challenge you."))
        yield Panel("Heart of Hearts", tuple(rows), secret=True)
    if named := party.names().get(party.secrets.ballots.get(viewer, "")):
        yield Panel("Your ballot", (("Sacrifice", named),), secret=True)
