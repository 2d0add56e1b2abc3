"""Putting the turn in hand right, at any point in it: a die, a card, who rolled, and for what."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card, Choice, Number
from engine.core.errors import Refusal
from engine.core.prompts import Offer, action, field
from engine.ganakagok import (
    consequence,
    dice,
    events,
    face_down,
    ids,
    medicine,
    standing,
    turn_story,
    turns,
)
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import ATTRIBUTES, SPIRITS, VILLAGE, Saga, Turn


def offers(saga: Saga, turn: Turn) -> Iterator[Offer[Saga]]:
    """Yield the corrections that the turn has come far enough to need."""
    if turn.faces:
        yield action(
            ("Correct a misread die",),
            partial(_die_corrected, saga, turn),
            Choice.of("Vigil has a", [str(face) for face in sorted(set(turn.faces))]),
            Number("It is really a", 1, 6, turn.faces[0]),
            key="correct/die",
            on=ids.DICE,
            hint="It counts as nobody’s pip.",
            corrects=True,
            likely=1,
        )
    if turn.description is None:
        return
    yield action(
        ("Change who rolls, or for what",),
        partial(_stakes_corrected, saga, turn),
        turns.attribute_ask(saga, turn),
        Choice.of("Who", {character.id: character.name for character in saga.present}, turn.who),
        turns.tackling_ask(saga, turn),
        key="correct/stakes",
        corrects=True,
        on=ids.TURN,
    )
    for role, card in turn.cards.items():
        yield field(
            ("This turn", f"The {role} card"),
            partial(_card_corrected, saga, turn, role, card),
            Card("Card", value=card),
            key=f"correct/{role}",
            corrects=True,
            on=ids.turn_card(role),
        )
    if saga.phase == "pips":
        yield field(
            ("This turn", "The four groups"),
            partial(turns.counted_by_hand, saga, turn),
            *turns.group_asks(saga, turn),
            key="correct/groups",
            on=ids.DICE,
        )


def _die_corrected(saga: Saga, turn: Turn, misread: str, really: int) -> Saga:
    face = int(misread)
    if face == really:
        raise Refusal(f"Vigil has it as a {face} already.")
    after = replace(turn, faces=dice.with_one_turned(turn.faces, face, really))
    if face in turn.thrown:  # any other was misread after it was pipped
        after = replace(after, thrown=dice.with_one_turned(turn.thrown, face, really))
    if turn.go:  # the go began with the same mistake, or it would count as a pip
        began = turn.go.faces[turn.faces.index(face)]
        corrected = min(max(began + really - face, 1), 6)
        faces = dice.with_one_turned(turn.go.faces, began, corrected)
        after = replace(after, go=replace(turn.go, faces=faces))
    event = events.CORRECTED(why=f"that {face} is a {really}", faces=(face, really))
    return _judged_again(saga.with_events(event), turn, after)


def _stakes_corrected(saga: Saga, turn: Turn, attribute: str, who: str, tackling: str) -> Saga:
    after = replace(turn, who=who, attribute=ATTRIBUTES.index(attribute), tackling=tackling or None)
    new = f"{saga[who].name}’s, on {standing.attribute_in_words(saga, after)}"
    saga = saga.having(replace(saga[who], ready_made=False))
    return _judged_again(saga.with_events(events.EDITED(what="the roll", why=new)), turn, after)


def _card_corrected(saga: Saga, turn: Turn, role: str, old: str, card: str) -> Saga:
    face_down.require_free(saga, card, replacing=old)
    if role == "description":
        after = replace(turn, description=card)
    elif role == "risk":
        after = replace(turn, risk=card)
    else:
        after = replace(turn, consequence=card)
    if after.faces and not after.go and len(after.faces) >= standing.dice_count(after):
        raise Refusal("That card asks for fewer dice than are banked. Go back to before the throw.")
    edit = events.EDITED(what=f"the {role} card", why=f"the {CARDS[card].name}")
    saga = replace(saga, turn=after, shown=card if saga.shown == old else saga.shown)
    saga = saga.with_events(edit)
    if role == "risk" and after.go and CARDS[card].strength != CARDS[old].strength:
        saga = saga.with_events(events.DICE_STAND())
    if role == "consequence":
        return _judged_again(saga, turn, after)
    return saga.with_events(*turn_story.retold(saga, turn, after))


def _judged_again(saga: Saga, before: Turn, after: Turn) -> Saga:
    """Work out afresh whatever has followed from the dice."""
    saga = saga.with_events(*turn_story.retold(saga, before, after))
    if after.go is None:
        return replace(saga, turn=after)
    if after.consequence is None:
        untouched = not (after.pips or after.go.over) and after.go.faces == after.faces
        if untouched:
            return turns.pipping_opened(saga, after)
        return replace(saga, turn=after).with_events(turns.standing_told(saga, after))
    old = standing.sort(saga, before)
    new = standing.sort(saga, after)
    is_solved = before.tackling not in (None, VILLAGE, *SPIRITS, *(t.id for t in saga.tabled))
    if is_solved and (new.narrator != old.narrator or after.who != before.who):
        raise Refusal("That win has solved a situation. Undo that, and then correct it.")
    saga = _medicine_corrected(saga, before.who, after.who, old, new)
    same_stakes = (before.who, before.tackling) == (after.who, after.tackling)
    if same_stakes and before.consequence == after.consequence and old.narrator == new.narrator:
        return replace(saga, turn=after)
    return consequence.awarded(saga, after, after.consequence)


def _medicine_corrected(
    saga: Saga, old_roller: str, roller: str, old: dice.Sort, new: dice.Sort
) -> Saga:
    """Medicine that is spent cannot be taken back, so the table is told if there was too much."""
    good_left = min(saga[old_roller].unspent_good.points, old.good)
    bad_left = min(saga[old_roller].unspent_bad.points, old.bad)
    good_spent = old.good - good_left
    bad_spent = old.bad - bad_left
    good_due = max(new.good - good_spent, 0)
    bad_due = max(new.bad - bad_spent, 0)
    if old_roller == roller:
        saga = medicine.gained(saga, roller, good_due - good_left, bad_due - bad_left)
        overspent = good_spent > new.good or bad_spent > new.bad
    else:
        saga = medicine.gained(saga, old_roller, -good_left, -bad_left)
        saga = medicine.gained(saga, roller, good_due, bad_due)
        overspent = good_spent > 0 or bad_spent > 0
    if overspent:
        return saga.with_events(events.SPENT_ALREADY(who=old_roller))
    return saga
