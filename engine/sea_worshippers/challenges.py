"""Logging Challenges and Burns. All of it is optional: the paper outranks the log."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Dice
from engine.core.errors import Refusal
from engine.core.lists import swapped
from engine.core.prompts import Offer, action, step
from engine.sea_worshippers.hearts import barred_from_challenging
from engine.sea_worshippers.state import HEAD, TRAITS, Burn, Challenge, Condition, Failure, Party

MOST_RETRIES = 2
MOST_DOUBLE_FAILURES = 3
BURN_RESULTS = {"illegible": "Burned out", "burned": "Burned, but legible"}


def new_offers(party: Party) -> Iterator[Offer[Party]]:
    """What may be started while the evening lasts."""
    yield step(
        "Log a Burn",
        partial(_declared, party),
        Choice("Who", tuple(party.names().items())),
        Choice.of("Trait", TRAITS),
        hint="Optional. Every sheet is checked at midnight.",
    )
    busy = tuple(who for c in party.challenges for who in (c.challenger, c.challenged))
    free = party.names(but=busy)
    if len(free) > 1:
        sides = Choice.of("Challenger", free), Choice.of("Challenged", free, list(free)[1])
        yield action(("Log a Challenge",), partial(_issued, party), *sides)
    for who in free:
        barred = (who, barred_from_challenging(party, who))
        if rivals := {id: name for id, name in free.items() if id not in barred}:
            issue, rival = partial(_issued, party, who), Choice.of("Whom", rivals)
            yield action(("Challenge someone",), issue, rival, to=who, private=True)


def open_offers(party: Party) -> Iterator[Offer[Party]]:
    """What was started and must be finished, even after midnight."""
    for burn in party.burns:
        title = f"{party[burn.who].name}’s {TRAITS[burn.trait]} must Burn"
        if party.flame:
            result = Choice.of("Once it is out", BURN_RESULTS)
            yield step(title, partial(_burned, party, burn), result, to=burn.who)
        else:
            hint = "Scream “I am not worthy!”, cross it out and roll a d6."
            roll = Dice("Scorch", 6, 1)
            yield step(title, partial(_scorched, party, burn), roll, to=burn.who, hint=hint)
    for challenge in party.challenges:
        if not any(
            burn.who in (challenge.challenger, challenge.challenged) for burn in party.burns
        ):
            title, question, options = _question(party, challenge)
            answer, ask = partial(_answered, party, challenge), Choice.of(question, options)
            yield step(title, answer, ask, to=challenge.challenger)
            yield step(title, answer, ask, to=challenge.challenged, private=True)


def _question(party: Party, challenge: Challenge) -> tuple[str, str, dict[str, str]]:
    challenger, challenged = party[challenge.challenger], party[challenge.challenged]
    title = f"{challenger.name} against {challenged.name}"
    if challenge.deadlocked:
        return title, "Both failed", {"end": "Let it go", "restart": "Force a restart"}
    if (failure := challenge.failure) is None:
        options = {
            "end": "Both succeed",
            "challenged fails": f"{challenged.name} fails",
            "challenger fails": f"{challenger.name} fails",
            "both fail": "Both fail",
        }
        refusal = {"refuse": f"{challenged.name} refuses"} if challenged.legible(HEAD) else {}
        return title, "First attempts", options | refusal
    loser = party[failure.who]
    if failure.retrying:
        return title, f"{loser.name} tries again", {"end": "Succeeds", "retry fails": "Fails"}
    options = {str(trait): f"Invoke {TRAITS[trait]}" for trait in _invocable(party, failure)}
    if failure.invoked:
        options = {"end": "Back down"} | options
    elif loser.legible(HEAD):
        options |= {"give up": "Burn the Head"}
    return title, f"{loser.name} has failed", options or {"end": "Nothing is left to burn"}


def _answered(party: Party, challenge: Challenge, answer: str) -> Party:
    def become(changed: Challenge | None) -> Party:
        kept = (changed if other == challenge else other for other in party.challenges)
        return replace(party, challenges=tuple(filter(None, kept)))

    def failing(failure: Failure) -> Party:
        head = not failure.invoked and party[failure.who].legible(HEAD)
        choices = head or (len(failure.invoked) < MOST_RETRIES and _invocable(party, failure))
        return become(replace(challenge, failure=failure) if choices else None)

    loser = challenge.failure or Failure(challenge.challenged)
    match answer:
        case "end":
            return become(None).telling("The Challenge is over.")
        case "refuse" | "give up":
            return _declared(become(None), loser.who, TRAITS[HEAD])
        case "challenged fails" | "challenger fails":
            who = challenge.challenged if answer == "challenged fails" else challenge.challenger
            return failing(Failure(who)).telling(f"{party[who].name} fails.")
        case "both fail":
            count = challenge.double_failures + 1
            again = count < MOST_DOUBLE_FAILURES and party.phase == "evening"
            stuck = replace(challenge, double_failures=count, deadlocked=True)
            return become(stuck if again else None).telling("Both fail, and nothing burns.")
        case "restart":
            return become(replace(challenge, deadlocked=False)).telling("The Challenge restarts.")
        case "retry fails":
            after = failing(replace(loser, retrying=False))
            trait = loser.invoked[-1]
            legible = party[loser.who].legible(trait)  # unless its Burn was logged ahead of this
            return _declared(after, loser.who, TRAITS[trait]) if legible else after
        case key:
            retry = Failure(loser.who, (*loser.invoked, int(key)), retrying=True)
            told = f"{party[loser.who].name} invokes {TRAITS[int(key)]}."
            return become(replace(challenge, failure=retry)).telling(told)


def _invocable(party: Party, failure: Failure) -> list[int]:
    limbs = (trait for trait in range(len(TRAITS)) if trait != HEAD)
    return [t for t in limbs if party[failure.who].legible(t) and t not in failure.invoked]


def _issued(party: Party, challenger: str, challenged: str) -> Party:
    if challenger == challenged:
        raise Refusal("Nobody can Challenge themselves.")
    after = replace(
        party,
        challenges=(*party.challenges, Challenge(challenger, challenged)),
        issued=tuple(dict.fromkeys((*party.issued, (challenger, challenged)))),
    )
    return after.recording(f"{party[challenger].name} Challenges {party[challenged].name}.")


def _declared(party: Party, who: str, trait: str) -> Party:
    burn = Burn(who, TRAITS.index(trait))
    if not party[who].legible(burn.trait) or burn in party.burns:
        raise Refusal(f"{party[who].name}’s {trait} is already burned out.")
    return replace(party, burns=(*party.burns, burn)).telling(f"{party[who].name} is not worthy!")


def _burned(party: Party, burn: Burn, condition: Condition) -> Party:
    person = party[burn.who]
    person = replace(person, conditions=swapped(person.conditions, burn.trait, condition))
    after = replace(party.having(person), burns=tuple(b for b in party.burns if b != burn))
    return after.recording(f"{person.name}’s {TRAITS[burn.trait]} burns.").telling(cue="harm")


def _scorched(party: Party, burn: Burn, roll: tuple[int]) -> Party:
    person = party[burn.who]
    scorched = party.having(replace(person, scorch=person.scorch + roll[0]))
    return _burned(scorched, burn, "illegible").telling(f"Scorch {roll[0]}.")
