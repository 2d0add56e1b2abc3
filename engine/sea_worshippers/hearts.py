"""Hearts of Hearts, which nobody but their owner may learn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Dice, Toggle
from engine.core.prompts import Offer, Viewer, action, step
from engine.sea_worshippers.state import Party, Secrets, Tribesperson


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


def barred_from_naming(party: Party, who: str) -> str | None:
    free = heart_came(party, who) and not party[who].heart_legible
    return None if free else heart_of(party, who)


def offers(party: Party, person: Tribesperson) -> Iterator[Offer[Party]]:
    who = person.id
    choose = partial(_chosen, party, who)
    choice = Choice("Your Heart of Hearts", tuple(party.names(but=(who,)).items()))
    if who not in party.secrets.hearts:
        yield step("Name your Heart of Hearts", choose, choice, to=who, private=True)
    elif party.phase == "gathering":
        yield action(("Change your Heart of Hearts",), choose, choice, to=who, private=True)
    elif heart_of(party, who):
        word = Toggle("They have Challenged me", party.secrets.vouched.get(who, False))
        vouch = partial(_vouched, party, who)
        yield action(("About your Heart",), vouch, word, to=who, private=True)
        if party.phase == "evening" and person.heart_legible and heart_came(party, who):
            outcome = Toggle("The Sacrifice blank went too") if party.flame else Dice("d6", 6, 1)
            burn = partial(_burned, party, person)
            yield action(("Burn your Heart out",), burn, outcome, to=who, private=True)


def forgetting(party: Party, seat: Viewer) -> Party:
    old = party.secrets
    hearts, ballots = ({k: v for k, v in d.items() if k != seat} for d in (old.hearts, old.ballots))
    vouched = {who: word for who, word in old.vouched.items() if who != seat}
    return replace(party, secrets=Secrets(hearts, vouched, ballots))


def _chosen(party: Party, who: str, heart: str) -> Party:
    return replace(
        party, secrets=replace(party.secrets, hearts=party.secrets.hearts | {who: heart})
    )


def _vouched(party: Party, who: str, came: bool) -> Party:
    return replace(
        party, secrets=replace(party.secrets, vouched=party.secrets.vouched | {who: came})
    )


def _burned(party: Party, person: Tribesperson, outcome: bool | tuple[int]) -> Party:
    scorch, spread = (0, outcome) if isinstance(outcome, bool) else (outcome[0], outcome[0] == 6)
    person = replace(person, heart_legible=False, scorch=person.scorch + scorch)
    # Unnamed, or the log would say whose Heart had just Challenged them.
    after = party.having(replace(person, can_vote=person.can_vote and not spread))
    return after.telling("Somewhere, a Heart burns.")
