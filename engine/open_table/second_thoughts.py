"""Changing the latest result, for as long as nothing has come of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Several
from engine.core.dice import labels
from engine.core.errors import Refusal
from engine.core.prompts import Offer, action
from engine.open_table import attempts, events, guessing, results
from engine.open_table.reading import Reading
from engine.open_table.state import THROW, Attempt, OpenTable


def offers(latest: Reading) -> Iterator[Offer[OpenTable]]:
    """Offer to push the latest roll, to throw some of it again, to add to it, or to reread it."""
    if latest.problem:
        return
    table, attempt = latest.table, replace(latest.attempt, ahead=())
    offer = partial(action, to=table.seat_of(attempt.who), on=THROW)

    def reopened(changed: Attempt) -> OpenTable:
        return results.settled(attempts.without(table, attempt.who), changed)

    if latest.rule.push and not attempt.pushed:
        pushed = replace(attempt, dice=latest.rule.push, pushed=True)
        yield offer(("Push",), partial(reopened, pushed), key="push", at_hand=True, likely=2)
    met = latest.progress.met
    firsts = {str(n): (need, face) for n, (need, face) in enumerate(met) if not need.place.throw}

    def again(keys: tuple[str, ...]) -> OpenTable:
        gone = {firsts[key][0].place for key in keys}
        chains = {(place.dice, place.die) for place in gone}
        known = tuple(
            (need.place, face)
            for need, face in met
            if need.place not in gone
            and not (need.place.throw and (need.place.dice, need.place.die) in chains)
        )
        return reopened(replace(attempt, known=known, follows=True))

    if firsts:
        dice = [(need.kind, face) for need, face in firsts.values()]
        words = (f"{face} on a {kind}" for face, (kind, _) in zip(labels(dice), dice, strict=True))
        options = tuple(zip(firsts, words, strict=True))
        yield offer(("Throw some again",), again, Several("Dice", options), key="again", likely=-1)
    if firsts and len(firsts) == len(met):
        before = tuple((need.kind, face) for need, face in met)
        more = replace(attempt, known=(), kinds=(), before=before)
        told = events.UNFINISHED(why="Throw the dice to add.")
        yield offer(
            ("Add more dice",), lambda: attempts.holding(table, more).with_events(told), key="more"
        )

        def reread() -> OpenTable:
            ways = guessing.other_readings(table, attempt, before)
            if not ways:
                raise Refusal("Those dice fit no other roll.")
            return results.asking(attempts.without(table, attempt.who), ways)

        yield offer(("It was another roll",), reread, key="reread", corrects=True)
