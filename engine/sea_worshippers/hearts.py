"""Hearts of Hearts, which nobody but their owner may learn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from engine.core.asks import Choice, Dice, Toggle
from engine.core.prompts import Offer, Viewer, action, step
from engine.sea_worshippers.state import Party, Tribesperson

T = TypeVar("T")


def heart_of(party: Party, who: str) -> str | None:
    """A Heart who has left binds nothing."""
    heart = party.secrets.hearts.get(who)
    return heart if any(person.id == heart for person in party.tribe) else None


def heart_came(party: Party, who: str) -> bool:
    """Whether their Heart has Challenged them, by the log or by their own word."""
    heart = heart_of(party, who)
    if party.secrets.vouched.get(who):
        return True
    # A forbidden Challenge counts for its target and frees nothing for the offender.
    return (heart, who) in party.issued


def barred_from_challenging(party: Party, who: str) -> str | None:
    return None if heart_came(party, who) else heart_of(party, who)


def barred_from_naming(party: Party, person: Tribesperson) -> str | None:
    who, heart = person.id, party.secrets.hearts.get(person.id)
    return None if not person.heart_legible and heart_came(party, who) else heart


def offers(party: Party, person: Tribesperson) -> Iterator[Offer[Party]]:
    who = person.id
    choose = partial(_chosen, party, who)
    choice = Choice("Your Heart of Hearts", tuple(party.names(but=(who,)).items()))
    if who not in party.secrets.hearts:
        if who not in party.secrets.lost or party.phase == "gathering":
            yield step("Name your Heart of Hearts", choose, choice, to=who, private=True)
    elif party.phase == "gathering":
        yield action(("Change your Heart of Hearts",), choose, choice, to=who, private=True)
    elif heart_of(party, who):
        word = Toggle("They have Challenged me", party.secrets.vouched.get(who, False))
        vouch = partial(_vouched, party, who)
        yield action(("About your Heart",), vouch, word, to=who, private=True)
        unburned = person.heart_legible and who not in party.secrets.heart_burns
        engaged = any(
            (c.challenger, c.challenged) == (heart_of(party, who), who) for c in party.challenges
        )
        if party.phase == "evening" and unburned and heart_came(party, who) and not engaged:
            outcome = Toggle("The Sacrifice blank went too") if party.flame else Dice("d6", 6, 1)
            burn = partial(_burned, party, who)
            yield action(("Burn your Heart out",), burn, outcome, to=who, private=True)


def forgetting(party: Party, seat: Viewer) -> Party:
    def others(secrets: dict[str, T]) -> dict[str, T]:
        return {who: secret for who, secret in secrets.items() if who != seat}

    old = party.secrets
    kept = replace(
        old,
        hearts=others(old.hearts),
        vouched=others(old.vouched),
        ballots=others(old.ballots),
        heart_burns=others(old.heart_burns),
    )
    return replace(party, secrets=kept)


def with_burns_shown(party: Party) -> Party:
    """At midnight the sheets are laid out for all to see."""
    for person in party.tribe:
        if person.heart_legible and (burn := party.secrets.heart_burns.get(person.id)):
            scorch, can_vote = person.scorch + burn[0], person.can_vote and not burn[1]
            party = party.having(
                replace(person, heart_legible=False, scorch=scorch, can_vote=can_vote)
            )
    return party


def _chosen(party: Party, who: str, heart: str) -> Party:
    return replace(
        party, secrets=replace(party.secrets, hearts=party.secrets.hearts | {who: heart})
    )


def _vouched(party: Party, who: str, came: bool) -> Party:
    return replace(
        party, secrets=replace(party.secrets, vouched=party.secrets.vouched | {who: came})
    )


def _burned(party: Party, who: str, outcome: bool | tuple[int]) -> Party:
    burn = (0, outcome) if isinstance(outcome, bool) else (outcome[0], outcome[0] == 6)
    burns = party.secrets.heart_burns | {who: burn}
    return replace(party, secrets=replace(party.secrets, heart_burns=burns))
