"""Plays Ganakagok by the keys of its prompts, with no device."""

from dataclasses import replace

from engine.core.match import AHEAD, Answer, Match
from engine.core.moment import Moment
from engine.core.pieces import walk
from engine.core.prompts import ROOM
from engine.ganakagok import standing
from engine.ganakagok.game import GAME
from engine.ganakagok.state import SPIRITS, Character, ManaPool, Saga, Trait, Turn

GIFTS = (
    Trait("sled", "Goods", "Sled", 3),
    Trait("saga", "Lore", "Saga", 2),
    Trait("sun", "Sun", "Sun Mana", 3),
)
BURDENS = (Trait("rival", "Hate", "Rival"),)


class Evening:
    """A key is given without its role and addressee; `to` picks among several addressees."""

    def __init__(self, state=None):
        self.now = Moment()
        self.become(state or GAME.start(self.now))

    @property
    def state(self):
        return self.match.state

    @property
    def news(self):
        return " ".join(self.state.news)

    @property
    def events(self):
        return [event.kind for event in self.state.step_events]

    @property
    def sort(self):
        return tuple(standing.sort(self.state, self.state.turn))

    @property
    def mana(self):
        return tuple(self.state.mana(spirit) for spirit in SPIRITS)

    @property
    def lines(self):
        return [prompt.title for prompt in self.match.view(ROOM).prompts if prompt.at_hand]

    def become(self, state):
        self.match = Match(GAME, state, "test")

    def change(self, who, **changes):
        self.become(self.state.having(replace(self.state[who], **changes)))

    def pieces(self, viewer):
        return {piece.id: piece for piece in walk(self.match.view(viewer).pieces)}

    def prompts(self, key, to=None, by=ROOM):
        """Those that are open come before those that lie beyond an implied step."""
        view = self.match.view(by)
        return [
            prompt
            for prompt in (*view.prompts, *view.ahead)
            if prompt.key.removesuffix(AHEAD).split("/", 2)[2] == key and to in (None, prompt.to)
        ]

    def answer(self, key, *values, to=None, by=ROOM):
        """Asks that are given no value keep their default."""
        found = self.prompts(key, to, by)
        assert found, f"no {key} among {[prompt.key for prompt in self.match.view(by).prompts]}"
        values = [*values, *(ask.value for ask in found[0].asks[len(values) :])]
        self.now = replace(self.now, seed=self.now.seed + 1)
        self.match = self.match.answer(Answer(found[0].id, values, by), self.now).match
        return self

    def next(self, times=1):
        for _ in range(times):
            steps = [p for p in self.match.view(ROOM).prompts if p.role == "step" and not p.asks]
            self.match = self.match.answer(Answer(steps[0].id), self.now).match
        return self

    def staked(self, risk, attribute="Face"):
        return self.answer("description", "6S").answer("attribute", attribute).answer("risk", risk)

    def rolled(self, digits):
        """On Face 3."""
        return self.staked(f"{len(digits)}H").answer("throw", faces(digits))

    def end_round(self):
        *others, last = (character.id for character in self.state.present)
        self.become(replace(self.state, phase="medicine", turn=Turn(last), done=tuple(others)))
        return self.answer("pass")


def night(players=3, **changes):
    """Dave's turn is about to begin. Each character's id is their name."""
    words = ("", "", "", "wise", "chief")
    cast = tuple(
        Character(name, name, "Clan", words, (1, 3, 5, 1), GIFTS, BURDENS)
        for name in ("Dave", "Eve", "Fay", "Gus")[:players]
    )
    saga = Saga(characters=cast, phase="scene", turn=Turn("Dave"), good=5, bad=5)
    return Evening(replace(saga, **changes))


def faces(digits):
    return tuple(map(int, digits))


def pools(**amounts):
    """All four face up, by the first word of their names."""
    return {s: ManaPool(amounts.get(s.split()[0].lower(), 0), "2S") for s in SPIRITS}
