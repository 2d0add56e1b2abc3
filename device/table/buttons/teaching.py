"""What the table is told: the premise or a recap, each step's story, new terms, and help."""

from dataclasses import replace
from typing import TYPE_CHECKING

from device.table.buttons.face import Face, Term
from device.table.buttons.names import Button
from device.table.buttons.situation import Situation
from engine.core.prompts import Prompt

if TYPE_CHECKING:
    from device.table.buttons.console import Console

MOST_TERMS_BESIDE_A_STEP = 3
TERMS_ON_A_PAGE = 5
THE_BUTTONS = (
    "Minus and Plus change what is lit, and Select goes on to the next thing or chooses it."
    " Next moves play on, and Back undoes. Everything else is in the Menu."
)


class Teacher:
    """Remembers what each game has explained since Vigil started."""

    def __init__(self) -> None:
        self._situation = Situation()
        self._past_premise: set[int] = set()  # games
        self._past_recap: set[int] = set()  # games
        self._first_met: dict[tuple[int, str], str] = {}  # a game and a term: its prompt's id

    def show(self, situation: Situation) -> None:
        """Take up the table as it now is."""
        self._situation = situation
        if situation.step:
            self._past_premise.add(situation.game)

    @property
    def recap(self) -> str:
        """What happened on an earlier day, until somebody does something."""
        now = self._situation
        return "" if now.game in self._past_recap else "\n".join(now.recap)

    @property
    def premise(self) -> str:
        """What a new game is about, until somebody does something."""
        now = self._situation
        if now.rules and now.teaching and now.game not in self._past_premise:
            return now.rules.premise
        return ""

    def move_on(self) -> None:
        """Go on from the premise or the recap of the game in front."""
        if self._situation.recap:
            self._past_recap.add(self._situation.game)
        self._past_premise.add(self._situation.game)

    def explaining(self, face: Face, asked: Prompt, focused: Prompt | None = None) -> Face:
        """Return the face with its story, and with the terms that these prompts are first to use.

        A term stays with that prompt until it is answered, and is not explained again.
        """
        now = self._situation
        if not now.teaching or now.rules is None or self.premise or self.recap:
            return face
        terms: dict[str, Term] = {}
        for prompt in filter(None, (asked, focused)):
            for word in prompt.terms:
                fits = len(terms) < MOST_TERMS_BESIDE_A_STEP and word in now.rules.glossary
                if fits and self._first_met.setdefault((now.game, word), prompt.id) == prompt.id:
                    terms[word] = Term(word, now.rules.glossary[word])
        story = focused.story if focused and focused.story else asked.story
        return replace(face, story=story, terms=tuple(terms.values()))

    def help_with(self, step: Prompt | None) -> "HelpPage":
        """Return the pages about this step, then the game's premise, and then its glossary."""
        rules = self._situation.rules
        glossary = rules.glossary if rules else {}
        terms = [Term(word, glossary[word]) for word in sorted(glossary, key=str.casefold)]
        pages = []
        if step:
            about = filter(None, (step.story, step.help or step.hint, step.why))
            used = [term for term in terms if term.word in step.terms][:TERMS_ON_A_PAGE]
            paragraphs = tuple(about) or (THE_BUTTONS,)
            pages.append(Face(f"Help: {step.title}", paragraphs=paragraphs, terms=tuple(used)))
        about_the_game = (rules.premise or rules.blurb,) if rules else ()
        pages.append(Face("Help: the game", paragraphs=(*about_the_game, THE_BUTTONS)))
        for first in range(0, len(terms), TERMS_ON_A_PAGE):
            some = tuple(terms[first : first + TERMS_ON_A_PAGE])
            pages.append(Face("Help: glossary", terms=some))
        return HelpPage(pages)


class HelpPage:
    """Pages to read. Minus and Plus turn them, and any other button closes them."""

    def __init__(self, pages: list[Face]) -> None:
        self._pages = pages
        self._at = 0

    def alive(self, console: "Console") -> bool:
        return True

    def press(self, console: "Console", button: Button) -> None:
        if button == "plus":
            self._at = (self._at + 1) % len(self._pages)
        elif button == "minus":
            self._at = (self._at - 1) % len(self._pages)
        else:
            console.close()

    def face(self, console: "Console") -> Face:
        return replace(
            self._pages[self._at],
            hint=f"Page {self._at + 1} of {len(self._pages)}",
            is_page=True,
            captions={"back": "Close", "minus": "Page", "plus": "Page", "next": "Close"},
        )
