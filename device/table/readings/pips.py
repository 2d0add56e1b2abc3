"""Follows the dice of a roll while hands turn them.

The game's faces may differ from those on the table, since a die can also be pipped on the screen.
So each turn by hand is applied to the game's faces, and the rest of them are left alone.
"""

from collections import Counter
from collections.abc import Mapping

from device.table.readings import rolls
from device.table.readings.dice import DiceOnTable, in_pool
from device.table.readings.verdicts import CHECK, Doubt, Query, Reading, Remark, Verdict
from engine.core.asks import Dice
from engine.core.prompts import Prompt
from vision.tracking.events import Die


def judge(table: DiceOnTable, prompt: Prompt, ask: Dice) -> Verdict | None:
    """Return the faces that the game should now have, or None if it has them already."""
    in_game = sorted(ask.value or ())
    if table.handful.shown:
        verdict = rolls.judge(table, prompt, ask)
        unchanged = isinstance(verdict, Reading) and verdict.value == tuple(in_game)
        return None if unchanged else verdict
    dice = in_pool(table, ask)
    if not (table.handled and dice):
        return None
    if len(dice) != ask.count:
        return Remark(f"{len(dice)} of {ask.count} seen")
    if len(table.pool) != ask.count:
        return None

    faces, turned = _after_turns(in_game, table.pool, dice)
    entries: list[tuple[int, Die | None]] = [(face, None) for face in faces]
    entries += [(die.value, die) for die in turned]
    entries.sort(key=lambda entry: entry[0])
    reading = Reading(
        prompt,
        tuple(face for face, _ in entries),
        tuple(die.id if die else None for _, die in entries),
    )
    doubts = tuple(
        Doubt(position, die.picture)
        for position, (_, die) in enumerate(entries)
        if die and not die.sure
    )
    if reading.value == tuple(in_game) and not doubts:
        return None
    rolled = {die.id for die in table.unclaimed.dice} if table.unclaimed else set()
    if any(die.id in rolled and die.id not in table.pool for die in turned):
        hint = "Dice were thrown, not turned. Select if so, or Back."
        return Query(reading, "Do these count as pips?", hint, doubts)
    return Query(reading, "Is this die right?", CHECK, doubts) if doubts else reading


def _after_turns(
    in_game: list[int], pool: Mapping[int, int], dice: list[Die]
) -> tuple[list[int], list[Die]]:
    """Return the game's faces that stay, and the turned dice whose faces replace the others."""
    on_table = Counter(pool.values())
    only_on_table = sorted((on_table - Counter(in_game)).elements())
    only_in_game = sorted((Counter(in_game) - on_table).elements())
    staying = list(in_game)
    turned = []
    for was, die in _turns(pool, dice):
        if was in only_on_table and die.value in only_in_game:
            # The hand has caught up with a pip made on the screen.
            only_on_table.remove(was)
            only_in_game.remove(die.value)
            continue
        unmatched = Counter(staying) - Counter(only_in_game)
        if not unmatched[was] and was in only_on_table:  # so the screen had pipped this very die
            position = only_on_table.index(was)
            del only_on_table[position]
            was = only_in_game.pop(position)
        staying.remove(was)
        turned.append(die)
    return staying, turned


def _turns(pool: Mapping[int, int], dice: list[Die]) -> list[tuple[int, Die]]:
    """Return each die that shows a new face, after the face that it showed."""
    turns = [(pool[die.id], die) for die in dice if die.id in pool and pool[die.id] != die.value]
    still_there = {die.id for die in dice}
    lifted = sorted(face for id_, face in pool.items() if id_ not in still_there)
    put_back = []
    for die in sorted(dice, key=lambda die: die.value):
        if die.id in pool:
            continue
        if die.sure and die.value in lifted:
            lifted.remove(die.value)
        else:
            put_back.append(die)
    return turns + list(zip(lifted, put_back, strict=True))
