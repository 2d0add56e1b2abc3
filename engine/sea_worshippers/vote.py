"""From midnight on: the audit, the ballots, the count, and what people choose to tell."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.asks import Choice, Toggle
from engine.core.lists import counted, listed
from engine.core.prompts import Offer, action, step
from engine.sea_worshippers import lost_secrets, ties, tribe
from engine.sea_worshippers.hearts import barred_from_naming, heart_of
from engine.sea_worshippers.state import Party, Tie, Tribesperson


def audit_offers(party: Party) -> Iterator[Offer[Party]]:
    unchecked = [person for person in party.tribe if not person.audited]
    for person in unchecked:
        asks, confirm = tribe.burn_asks(party, person), partial(_audited, party, person)
        hint = "The paper outranks the log."
        yield step(f"Check {person.name}’s sheet", confirm, *asks, to=person.id, hint=hint)
    lacking = lost_secrets.warning(party)
    question = f"{lacking}Go on?" if lacking else ""
    exempt = partial(_exempting, party)
    if unchecked:
        yield action(("The log is right for everyone",), exempt, confirm=question)
    else:
        yield step("Name the exempt", exempt, confirm=question)


def ballot_offers(party: Party) -> Iterator[Offer[Party]]:
    missing = len(voters(party)) - ballots_in(party)
    late = f"{counted(missing, 'ballot')} did not come by phone; paper ones are entered next. "
    warning = lost_secrets.warning(party) or (late if missing else "")
    yield step(
        "Close the vote",
        partial(_closed, party, missing),
        hint="Each names one Sacrifice, by phone or on their sheet.",
        confirm=f"{warning}Close the vote? This cannot be undone.",
        final=True,
    )
    candidates = party.names(but=(party.exempt,))
    everyone = tuple(candidates.items())
    for voter in voters(party):
        who, barred = voter.id, barred_from_naming(party, voter)
        if legal := tuple(c for c in everyone if c[0] != barred) if barred else everyone:
            cast, ask = partial(_cast, party, who), Choice("Your Sacrifice", legal)
            if party.secrets.ballots.get(who) in candidates:
                yield action(("Change your ballot",), cast, ask, to=who, private=True)
            else:
                yield step("Cast your ballot", cast, ask, to=who, private=True)


def paper_offers(party: Party) -> Iterator[Offer[Party]]:
    if party.missing:
        hint = f"Up to {party.missing} more. One that names a binding Heart is void: leave it out."
        named = Choice("For", tuple(party.names(but=(party.exempt,)).items()))
        yield step("Add a paper ballot", partial(_added, party), named, hint=hint)
    confirm = "Count the votes? This cannot be undone."
    yield step("Count the votes", partial(_counting, party), confirm=confirm, final=True)


def count_offers(party: Party) -> Iterator[Offer[Party]]:
    totals = Counter(party.votes)
    if hidden := [total for total in totals.values() if total > party.revealed]:
        yield step("Reveal the next total", partial(_revealed, party, totals, min(hidden)))
    else:
        yield step("Hear the sea’s verdict", partial(_decided, party, totals))


def confession_offers(party: Party) -> Iterator[Offer[Party]]:
    for person in party.tribe:
        if person.id not in dict(party.confessions):
            confess, asks = partial(_confessed, party, person), (Toggle("Heart"), Toggle("Ballot"))
            yield action(("Show everyone your",), confess, *asks, to=person.id, private=True)


def voters(party: Party) -> list[Tribesperson]:
    return [person for person in party.tribe if person.can_vote]


def ballots_in(party: Party) -> int:
    """One for someone who has since left, or become exempt, is asked for again."""
    candidates = party.names(but=(party.exempt,))
    return sum(party.secrets.ballots.get(voter.id) in candidates for voter in voters(party))


def _audited(party: Party, person: Tribesperson, *values: Any) -> Party:
    return tribe.corrected(party, replace(person, audited=True), *values)


def _exempting(party: Party) -> Party:
    everyone = Tie(tuple(party.names()))
    return ties.narrowed(
        replace(party, phase="exemption"), everyone, [p.burned for p in party.tribe]
    )


def _cast(party: Party, who: str, named: str) -> Party:
    ballots = party.secrets.ballots | {who: named}
    return replace(party, secrets=replace(party.secrets, ballots=ballots))


def _closed(party: Party, missing: int) -> Party:
    candidates = party.names(but=(party.exempt,))
    cast = ((voter, party.secrets.ballots.get(voter.id, "")) for voter in voters(party))
    valid = (n for voter, n in cast if n in candidates and n != barred_from_naming(party, voter))
    # Sorted, since their order would say who cast which.
    closed = replace(party, phase="paper", votes=tuple(sorted(valid)), missing=missing)
    return closed.telling("The vote is closed.") if missing else _counting(closed)


def _added(party: Party, named: str) -> Party:
    return replace(party, votes=(*party.votes, named), missing=party.missing - 1)


def _counting(party: Party) -> Party:
    return replace(party, phase="count").telling(f"{counted(len(party.votes), 'valid ballot')}.")


def _revealed(party: Party, totals: Counter[str], total: int) -> Party:
    names = listed([party[who].name for who in totals if totals[who] == total])
    return replace(party, revealed=total).telling(f"{counted(total, 'vote')} for {names}.")


def _decided(party: Party, totals: Counter[str]) -> Party:
    most = max(totals.values(), default=0)
    among = tuple(who for who in party.names(but=(party.exempt,)) if totals[who] == most)
    if len(among) == 1:
        return ties.sacrificing(party, among[0], counted(most, "vote"))
    told = f"{listed([party[who].name for who in among])} tie on {counted(most, 'vote')}."
    return replace(party, phase="sacrifice", tie=Tie(among)).telling(told)


def _confessed(party: Party, person: Tribesperson, heart: bool, ballot: bool) -> Party:
    names = party.names()
    loved, named = heart_of(party, person.id), party.secrets.ballots.get(person.id)
    parts = [f"loved {names[loved]}"] if heart and loved else []
    parts += [f"voted for {names[named]}"] if ballot and named in names else []
    if not parts:
        return party
    told = f"{person.name} {' and '.join(parts)}."
    return replace(party, confessions=(*party.confessions, (person.id, told))).telling(told)
