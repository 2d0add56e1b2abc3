"""Plays a game by the keys of its prompts, with no device."""

from engine.core.prompts import ROOM
from tests.support.play import Play


class KeyedPlay(Play):
    def prompts(self, words, by=ROOM):
        """Those whose key holds these words, such as "spend" or "a/use/Bomb"."""
        return [prompt for prompt in self.match.view(by).prompts if words in prompt.key]
