"""Finding the most worthy or the least: by Burned Traits, then by burn, then by dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from engine.core.asks import Dice, Number, Sheet
from engine.core.lists import listed
from engine.core.prompts import Offer, dial, step
from engine.sea_worshippers.state import Party, Tie, Tribesperson

CLOSE_POINTS = 2  # sheets this close are within what a measurement can tell apart


def offers(party: Party, tie: Tie) -> Iterator[Offer[Party]]:
    tied = [party[who] for who in tie.among]
    if tie.by == "traits":
        counts = [person.burned for person in tied]
        yield step("Compare Burned Traits", partial(narrowed, party, tie, counts))
    elif tie.by == "dice":
        roller = tied[len(tie.rolls)]
        hint = "Highest is exempt." if party.phase == "exemption" else "Lowest goes to the sea."
        roll = partial(_rolled, party, tie)
        yield step(f"{roller.name} rolls a d6", roll, Dice("d6", 6, 1), to=roller.id, hint=hint)
    elif not party.flame:
        yield step("Compare scorch", partial(narrowed, party, tie, [p.scorch for p in tied]))
    elif unmeasured := [person for person in tied if person.percent is None]:
        person = unmeasured[0]
        hint = "Once cold, lay it face down and head up on the dark cloth."
        measure, sheet = partial(_measured, party, person), Sheet("Burned", party.whole_page)
        yield step(f"Measure {person.name}’s sheet", measure, sheet, hint=hint)
        if not person.burned:
            yield step(f"{person.name}’s is untouched", partial(measure, 0))
    else:
        percents = [person.percent or 0 for person in tied]
        best = min(percents) if party.phase == "exemption" else max(percents)
        close = [p for p in tied if abs((p.percent or 0) - best) <= CLOSE_POINTS]
        contested = len(close) > 1 and any(person.percent for person in close)
        for person in close if contested else ():
            yield dial(
                partial(_measured, party, person), Number(person.name, 0, 100, person.percent)
            )
        hint = "These are close. Does the table agree with the figures?" if contested else ""
        yield step("Compare the sheets", partial(narrowed, party, tie, percents), hint=hint)


def narrowed(party: Party, tie: Tie, figures: Sequence[int]) -> Party:
    """Keeps those whose figure decides, and settles the matter if that leaves one."""
    worthiest = party.phase == "exemption"
    deciding = min(figures) if worthiest != (tie.by == "dice") else max(figures)
    left = tuple(who for who, figure in zip(tie.among, figures, strict=True) if figure == deciding)
    reason = _reason(party, tie, worthiest, deciding)
    if len(left) > 1:
        names = listed([party[who].name for who in left])
        next_tie = Tie(left, "burn" if tie.by == "traits" else "dice")
        return replace(party, tie=next_tie).telling(f"{names} tie on {reason}.")
    if worthiest:
        told = f"{party[left[0]].name} is exempt, with {reason}."
        return replace(party, phase="vote", tie=None, exempt=left[0]).telling(told)
    return sacrificing(party, left[0], reason)


def sacrificing(party: Party, who: str, reason: str) -> Party:
    told = f"{party[who].name} is given to the sea, with {reason}."
    return replace(party, phase="over", tie=None, sacrificed=who).telling(told)


def _reason(party: Party, tie: Tie, worthiest: bool, figure: int) -> str:
    if tie.by == "traits":
        return f"the {'fewest' if worthiest else 'most'} Burned Traits ({figure})"
    if tie.by == "dice":
        return f"the {'highest' if worthiest else 'lowest'} roll ({figure})"
    measure = f"burned ({figure}%)" if party.flame else f"scorch ({figure})"
    return f"the {'least' if worthiest else 'most'} {measure}"


def _measured(party: Party, person: Tribesperson, percent: int) -> Party:
    told = f"{person.name}’s sheet is {percent}% burned."
    return party.having(replace(person, percent=percent)).telling(told)


def _rolled(party: Party, tie: Tie, roll: tuple[int]) -> Party:
    rolls = tie.rolls + roll
    told = party.telling(f"{party[tie.among[len(tie.rolls)]].name} rolls {roll[0]}.")
    if len(rolls) < len(tie.among):
        return replace(told, tie=replace(tie, rolls=rolls))
    return narrowed(told, tie, rolls)
