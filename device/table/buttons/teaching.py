"""What the table is told: the premise or a recap, each step's story, new terms, and help."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from device.table.buttons.face import Face, Term
from device.table.buttons.situation import Situation
from engine.core.prompts import Prompt

MOST_TERMS_BESIDE_A_STEP = 3
TERMS_ON_A_PAGE = 5
THE_BUTTONS = (
    "Minus and Plus move the light over the people and things on the screen, and Select opens what"
    " is lit. Next moves play on. Back steps out, or undoes. Menu opens the table’s menu, and then"
    " each person’s in turn."
)


@dataclass(frozen=True)
class Taught:
    """What each game has explained since Vigil started."""

    past_premise: frozenset[int] = frozenset()  # games
    past_recap: frozenset[int] = frozenset()  # games
    # For a game and a term, the id of the prompt that first used it.
    first_met: Mapping[tuple[int, str], str] = field(default_factory=dict)

    def recap(self, now: Situation) -> str:
        """Return what happened on an earlier day, until somebody does something."""
        return "" if now.game in self.past_recap else "\n".join(now.recap)

    def premise(self, now: Situation) -> str:
        """Return what a new game is about, until somebody does something."""
        if now.rules and now.teaching and not now.begun and now.game not in self.past_premise:
            return now.rules.premise
        return ""

    def moved_on(self, now: Situation) -> "Taught":
        """Go on from the premise or the recap of the game in front."""
        past_recap = self.past_recap | {now.game} if now.recap else self.past_recap
        return replace(self, past_premise=self.past_premise | {now.game}, past_recap=past_recap)

    def meeting(self, now: Situation, prompts: Sequence[Prompt]) -> "Taught":
        """Give each new term to the prompt that uses it. It stays there until that is answered."""
        past_premise = self.past_premise | {now.game} if now.begun else self.past_premise
        met = dict(self.first_met)
        room = MOST_TERMS_BESIDE_A_STEP if self._explains(now) else 0
        for prompt in prompts:
            for word in prompt.terms:
                if room and met.setdefault((now.game, word), prompt.id) == prompt.id:
                    room -= 1
        return replace(self, past_premise=past_premise, first_met=met)

    def explaining(self, now: Situation, face: Face, prompts: Sequence[Prompt]) -> Face:
        """Return the face with the last story among these prompts, and with their new terms."""
        if now.rules is None or not self._explains(now):
            return face
        terms = [
            Term(word, now.rules.glossary[word])
            for prompt in prompts
            for word in prompt.terms
            if word in now.rules.glossary and self.first_met.get((now.game, word)) == prompt.id
        ]
        story = next((prompt.story for prompt in reversed(prompts) if prompt.story), "")
        return replace(face, story=story, terms=tuple(terms[:MOST_TERMS_BESIDE_A_STEP]))

    def _explains(self, now: Situation) -> bool:
        return now.teaching and not self.premise(now) and not self.recap(now)


def help_pages(now: Situation) -> tuple[Face, ...]:
    """Return the pages about the step in hand, then the game's premise, and then its glossary."""
    rules = now.rules
    glossary = rules.glossary if rules else {}
    terms = [Term(word, glossary[word]) for word in sorted(glossary, key=str.casefold)]
    pages = []
    if step := now.step:
        about = filter(None, (step.story, step.help or step.hint, step.why))
        used = [term for term in terms if term.word in step.terms][:TERMS_ON_A_PAGE]
        paragraphs = tuple(about) or (THE_BUTTONS,)
        pages.append(Face(f"Help: {step.title}", paragraphs=paragraphs, terms=tuple(used)))
    about_the_game = (rules.premise or rules.blurb,) if rules else ()
    pages.append(Face("Help: the game", paragraphs=(*about_the_game, THE_BUTTONS)))
    for first in range(0, len(terms), TERMS_ON_A_PAGE):
        pages.append(Face("Help: glossary", terms=tuple(terms[first : first + TERMS_ON_A_PAGE])))
    return tuple(pages)
