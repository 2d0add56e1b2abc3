"""Seeded random play of every game, with illegal answers mixed in."""

import copy
import random
from dataclasses import replace

import msgspec
import pytest

from engine.core.errors import Refusal
from engine.core.match import Answer, Match
from engine.core.moment import Moment
from engine.core.prompts import GM, ROOM
from engine.games import GAMES
from tests.support.play import any_value

NONSENSE = [None, -(10**9), 10**9, "nonsense\0", 1.5, (), (0,), {"a": 1}, "x" * 999]
ENDINGS = ("Retire", "Call midnight now")


def choose(rng, match, hurried):
    prompts = list(match.prompts.values())
    public = [p for p in prompts if p.role == "step" and not p.private]
    assert public or match.outlook.over, "a dead end"
    if hurried:
        return rng.choice([p for p in prompts if p.title in ENDINGS] or public)
    role = rng.choices(["step", "dial", "action", "field", "join"], [12, 1, 6, 1.5, 0.2])[0]
    return rng.choice([p for p in prompts if p.role == role] or prompts)


def check_views(match):
    for viewer in (ROOM, GM, match.outlook.seats[0].id):
        view = match.view(viewer)
        assert msgspec.json.encode(view)
        for prompt in view.prompts:
            for ask in prompt.asks:
                if ask.value not in (None, ""):
                    ask.check(ask.value)


def play_to_the_end(name, seed, leisure):
    rng, game = random.Random(seed), GAMES[name]
    match = Match(game, game.start(Moment(seed=seed)), "test")
    for number in range(leisure + 3000):
        if match.outlook.over:
            return
        now = Moment(number, number, seed=rng.getrandbits(32))
        prompt = choose(rng, match, hurried=number > leisure)
        values = [any_value(rng, ask) for ask in prompt.asks]
        illegal = bool(values) and rng.random() < 0.1
        if illegal:
            values[rng.randrange(len(values))] = rng.choice(NONSENSE)
        before = copy.deepcopy(match.state) if number % 10 == 0 else match.state
        try:
            after, reason = match.answer(Answer(prompt.id, values, prompt.to), now).match, None
        except Refusal as refusal:
            after, reason = match, str(refusal)
        assert match.state == before
        assert reason.endswith(".") if illegal else reason != ""
        if number % 10 == 0:
            saved = msgspec.json.encode(after.state)
            assert msgspec.json.decode(saved, type=game.state_type) == after.state
            undone = after.returned_to(before, Moment(number, number)).state
            assert undone == game.revived(replace(before, secrets=after.state.secrets), now)
            check_views(after)
        match = after
    pytest.fail("it never ended")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_random_play_reaches_the_end(name, seed):
    play_to_the_end(name, seed, leisure=150)


@pytest.mark.soak
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(100, 140))
def test_long_random_play_reaches_the_end(name, seed):
    play_to_the_end(name, seed, leisure=500)
