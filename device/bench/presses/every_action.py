"""The fewest presses for every prompt that random play opens, and not only for the chosen rows.

Each starts at rest, with a camera, and with no habit to help. It is answered with its second
choice: the first thing that it asks is moved one on, whatever is blank is set, and text is left
alone. Cards, dice and sheets are left out, since the camera answers those with no press.
"""

import itertools
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from device.app.simulated_table import SimulatedTable
from device.app.ways import Presses, explored, moving, ways
from device.bench.figures import Figure
from device.games.registry import load_registry
from device.table.buttons.cursor import Cursor
from device.table.buttons.form import Form
from device.table.buttons.situation import Situation
from device.table.buttons.wheels import Wheel
from device.table.intents import OWN
from device.table.readings.messages import Status
from engine.conformance import random_value
from engine.conformance.play import ROLE_WEIGHTS
from engine.core.asks import AnyDice, Ask, Card, Dice, Several, Sheet, Text, Toggle
from engine.core.errors import Refusal
from engine.core.game import Game
from engine.core.match import Answer, Match
from engine.core.moment import Moment
from engine.core.prompts import ROOM, Prompt, Role

STATES = 5000
STATES_IN_A_GAME = 125
MEDIAN_TARGET = 5
PERCENTILE_95_TARGET = 9
DEAREST = 10
MINUS: Presses = ("minus",)
PLUS: Presses = ("plus",)
SELECT: Presses = ("select",)


def states(game: Game[Any], count: int) -> Iterator[Match]:
    """Yield the states of random games. `RandomPlay` would spend minutes on checking them."""
    chance = random.Random(game.name)
    match = None
    for number in range(count):
        now = Moment(number / 100, number / 100, seed=number)
        if match is None or match.outlook.over or number % STATES_IN_A_GAME == 0:
            # With the seed of its first answer, a newcomer would get an id that is in use.
            match = Match(game, game.start(replace(now, seed=count + number)), "bench")
        yield match
        match = _after_a_random_answer(match, chance, now)


def _after_a_random_answer(match: Match, chance: random.Random, now: Moment) -> Match:
    while True:
        (role,) = chance.choices(list(ROLE_WEIGHTS), list(ROLE_WEIGHTS.values()))
        if prompts := [prompt for prompt in match.prompts.values() if prompt.role == role]:
            prompt = chance.choice(prompts)
            with suppress(Refusal):
                values = [random_value(chance, ask) for ask in prompt.asks]
                return match.answer(Answer(prompt.id, values, prompt.to), now).match


def at_rest(match: Match) -> Cursor:
    """Return the cursor as it is just after the step that led to this state."""
    view = match.view(ROOM)
    prompts = (*view.prompts, *_the_tables_own())
    return Cursor().settled(Situation(prompts, view.pieces, camera_works=True))


def answers(cursor: Cursor) -> Iterator[tuple[Prompt, Presses]]:
    """Yield each open prompt with the fewest presses that give it its second choice."""
    found: dict[str, Presses] = {}
    for prompt, presses in _every_way(cursor):
        if prompt.key not in found or len(presses) < len(found[prompt.key]):
            found[prompt.key] = presses
    for prompt in cursor.situation.prompts:
        if not (prompt.role == "alarm" or prompt.key.startswith(OWN) or _is_the_cameras(prompt)):
            yield prompt, found[prompt.key] + (("select",) if prompt.confirm else ())


def figures(count: int = STATES) -> Iterator[Figure]:
    """Yield each game's median and 95th percentile, and its dearest prompts."""
    for bundle in load_registry().bundles.values():
        yield from game_figures(bundle.rules, count)


def game_figures(game: Game[Any], count: int) -> Iterator[Figure]:
    """Yield one game's figures."""
    by_kind: dict[str, list[int]] = defaultdict(list)
    for match in states(game, count):
        cursor = at_rest(match)
        for prompt, presses in answers(cursor):
            by_kind[_kind(prompt, cursor.situation)].append(len(presses))
    costs = sorted(itertools.chain(*by_kind.values()))
    name = f"{game.title}: every action"
    yield Figure(f"{name}, median", statistics.median_high(costs), "presses", MEDIAN_TARGET)
    dear = costs[len(costs) * 95 // 100]
    yield Figure(f"{name}, 95th percentile", dear, "presses", PERCENTILE_95_TARGET)
    for title in sorted(by_kind, key=lambda title: -max(by_kind[title]))[:DEAREST]:
        yield Figure(f"  at worst, {title}", max(by_kind[title]), "presses")


def _kind(prompt: Prompt, situation: Situation) -> str:
    """Name a prompt without its owner. The edits in a folder, such as Gifts, are all one kind."""
    owner = place[0].title if (place := situation.places.get(prompt.on)) else ""
    if prompt.role == "field" and prompt.group[1:] and prompt.group[-1] != owner:
        return f"Edit: {prompt.group[-1]}"
    return prompt.title.replace(owner, "someone") if owner else prompt.title


@cache
def _the_tables_own() -> tuple[Prompt, ...]:
    """Return the Menu's own entries. They are not counted, but they stand in the way."""
    with TemporaryDirectory() as folder, closing(SimulatedTable(Path(folder), None)) as table:
        table.start("Godeater")
        return table.handle(Status("still")).phones.commands


def _every_way(cursor: Cursor) -> Iterator[tuple[Prompt, Presses]]:
    situation = cursor.situation
    if situation.onward:
        yield situation.onward, ("next",)
    for presses, there in explored(cursor, moving):
        scene = there.scene
        if scene.holds and scene.row and (prompt := scene.row.prompt):
            if prompt.role == "dial":
                yield prompt, presses + _filling(prompt.role, prompt.asks)[:-1]
            elif scene.form and scene.form.at == 0:
                yield prompt, presses + _filling(prompt.role, prompt.asks)
    for presses, row in ways(cursor):
        prompt = row.prompt
        if (
            prompt is None
            or prompt.role == "dial"
            or prompt.key.startswith(OWN)
            or _is_the_cameras(prompt)
        ):
            continue
        if row.option is not None:
            if row.option == Form.of(prompt).turned(1).values[0]:
                yield prompt, (*presses, "select")
        elif not prompt.asks or (prompt.role == "field" and _kinds(prompt) == [Toggle]):
            yield prompt, (*presses, "select")
        else:
            yield prompt, (*presses, "select", *_filling(prompt.role, prompt.asks))


@lru_cache(maxsize=4096)
def _filling(role: Role, asks: tuple[Ask, ...]) -> Presses:
    """Return the presses that change the first wheel that has a choice, fill blanks and send."""
    form = Form.of(Prompt(role, "", asks))
    presses: Presses = ()
    onward: Presses = ()  # to reach this stop, which is needed only if it is turned
    for at in range(len(form.stops)):
        form = replace(form, at=at)
        wheel = form.wheel
        turn: Presses = ()
        leave = SELECT
        if isinstance(wheel.ask, Several):
            ticks = max(wheel.ask.least - len(wheel.ticked), 0 if presses else 1)
            skip = int(not presses and len(wheel.ask.options) > ticks)
            turn = PLUS * skip + SELECT * ticks
            ahead = (-1 - len(turn)) % len(wheel.values)  # its last row goes on
            leave = min(PLUS * ahead, MINUS * (len(wheel.values) - ahead), key=len) + SELECT
        elif wheel.value is None or (not presses and _has_choice(wheel)):
            turn = PLUS if wheel.turned(1) != wheel else MINUS
            form = form.turned(1 if turn is PLUS else -1)
        if turn:
            presses, onward = presses + onward + turn, ()
        onward += leave
    return (*presses, "next")


def _has_choice(wheel: Wheel) -> bool:
    return len(wheel.values) > 1 and not isinstance(wheel.ask, Text)


def _kinds(prompt: Prompt) -> list[type]:
    return [type(ask) for ask in prompt.asks]


def _is_the_cameras(prompt: Prompt) -> bool:
    sensed = any(isinstance(ask, AnyDice | Card | Dice | Sheet) for ask in prompt.asks)
    return prompt.role == "step" and (sensed or prompt.by_hand)
