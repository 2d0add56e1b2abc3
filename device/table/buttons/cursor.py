"""All that the buttons remember. A press returns the next cursor, and perhaps an answer."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from device.table.buttons.face import Face
from device.table.buttons.form import Form
from device.table.buttons.keys import Become, Close, Effect, Key, Keys, Open, Page, Refuse, Send
from device.table.buttons.pages import ConfirmPage, DisplayPage, FormPage, ListPage, QuestionPage
from device.table.buttons.scene import Scene
from device.table.buttons.self_test import SelfTestPage
from device.table.buttons.situation import Situation
from device.table.buttons.teaching import Taught
from device.table.names import Button
from engine.core.errors import Refusal
from engine.core.match import Answer
from engine.core.prompts import Prompt

PLAY_ON: tuple[Button, ...] = ("back", "select", "next")
HURRY_AFTER = 10  # repeats of a held button


@dataclass(frozen=True)
class Cursor:
    """The scene, any question that the table has put, and the pages that people have opened."""

    situation: Situation = field(default_factory=Situation)
    scene: Scene = field(default_factory=Scene)
    asked: QuestionPage | None = None
    pages: tuple[Page, ...] = ()
    taught: Taught = field(default_factory=Taught)

    @property
    def top(self) -> Page:
        """The page that takes the presses. A question waits for other pages, unless it is grave."""
        if self.asked and (self.is_grave or not self.pages):
            return self.asked
        return self.pages[-1] if self.pages else self.scene

    @property
    def is_grave(self) -> bool:
        """Whether a question is up that must be answered before anything else."""
        return self.asked is not None and self.asked.question.grave

    @property
    def at_rest(self) -> bool:
        """Whether nothing lies over the scene."""
        return self.top is self.scene

    def settled(self, situation: Situation) -> "Cursor":
        """Take up the table as it now is, and close the pages that have lost their purpose."""
        pages = []
        for old in self.pages:
            page = old.settled(situation)
            if page is None:
                break
            pages.append(page)
        asked = self.asked.settled(situation) if self.asked else None
        if situation.question and not asked:
            asked = QuestionPage.of(situation.question)
        cursor = Cursor(situation, self.scene.settled(situation), asked, tuple(pages), self.taught)
        return replace(cursor, taught=self.taught.meeting(situation, cursor._explained))

    def keys(self) -> Keys:
        """Return what each button would do."""
        keys = self.top.keys(self.situation)
        if not self.pages and not self.is_grave:
            menu = ListPage((self.situation.menu,), habits=self.scene.habits)
            keys["menu"] = Key("Menu", Open(menu))
        return keys

    def pressed(self, button: Button, held: int = 0) -> tuple["Cursor", Answer | None]:
        """Return the cursor to keep once the answer, if there is one, has been taken.

        A press that ends the premise also does what its caption says. One that ends a recap does
        nothing more, since the table has yet to see how things stand.
        """
        cursor = self
        at_recap = self.at_rest and self.taught.recap(self.situation)
        at_premise = self.at_rest and self.taught.premise(self.situation)
        if at_recap or at_premise:
            cursor = self.moved_on()
        if (at_recap and button != "menu") or (at_premise and button == "back"):
            return cursor, None
        key = cursor.keys().get(button)
        if key is None:
            return (replace(cursor, pages=()) if button == "menu" else cursor), None
        if held and isinstance(key.effect, Send) and key.effect.prompt.role != "dial":
            return cursor, None
        return cursor._after(key.hurried if key.hurried and held >= HURRY_AFTER else key.effect)

    def with_top(self, page: Page) -> "Cursor":
        """Return it with another page in place of the one on top."""
        if isinstance(page, Scene):
            return replace(self, scene=page)
        if isinstance(page, QuestionPage):
            return replace(self, asked=page)
        return replace(self, pages=(*self.pages[:-1], page))

    def moved_on(self) -> "Cursor":
        """Go on from the premise or the recap."""
        return replace(self, taught=self.taught.moved_on(self.situation))

    def opened(self, name: str) -> "Cursor":
        """Open the help, the self-test, or something to look at."""
        page = SelfTestPage(self.situation.last_throw) if name == "self-test" else DisplayPage(name)
        return replace(self, pages=(*self.pages, page))

    def filled(self, asking: str, text: str) -> "Cursor":
        """Take text from a keyboard or a phone. `asking` is the id of the `typing` that it saw."""
        top = self.top
        typing = self.face.typing
        if typing is None or typing.id != asking:
            raise Refusal("The screen is no longer asking for that.")
        assert isinstance(top, Scene | FormPage | QuestionPage)
        assert isinstance(top.form, Form)
        return self.with_top(replace(top, form=top.form.written(text)))

    @cached_property
    def face(self) -> Face:
        """What the screen should show of the buttons."""
        now = self.situation
        face = self.taught.explaining(now, self.top.face(now), self._explained)
        captions: dict[Button, str] = {"menu": "Close"} if self.pages else {}
        captions |= {button: key.caption for button, key in self.keys().items()}
        if self.at_rest and (recap := self.taught.recap(now)):
            face = Face("Where we left off", f"Next up: {face.title}", paragraphs=(recap,))
            captions = dict.fromkeys(PLAY_ON, "Play on") | {"menu": "Menu"}
        elif self.at_rest and (premise := self.taught.premise(now)):
            face = replace(face, paragraphs=(premise,))
            captions["back"] = "Close this page"
        elif face.wants_a_key:
            captions = {}
        captions = {button: words for button, words in captions.items() if words}
        return replace(face, captions=captions, is_page=face.is_page or bool(face.paragraphs))

    @property
    def _explained(self) -> list[Prompt]:
        """The prompts whose story and terms show: what is asked, and what is lit."""
        top = self.top
        if isinstance(top, FormPage):
            return [top.form.prompt]
        if top is not self.scene or self.situation.step is None:
            return []
        step = self.situation.step
        lit = self.scene.row.prompt if self.scene.row else None
        return [step, lit] if lit and lit.key != step.key else [step]

    def _after(self, effect: Effect) -> tuple["Cursor", Answer | None]:
        match effect:
            case Become(page):
                return self.with_top(page), None
            case Open(page):
                return replace(self, pages=(*self.pages, page)), None
            case Close():
                return replace(self, pages=self.pages[:-1]), None
            case Refuse(reason):
                raise Refusal(reason)
            case Send(prompt, _, confirmed) if prompt.confirm and not confirmed:
                return replace(self, pages=(*self.pages, ConfirmPage(effect))), None
            case Send(prompt, values, _):
                answer = Answer(prompt.id, values)
                if self.top is self.asked:
                    return replace(self, asked=None), answer
                scene = self.scene.after_sending(prompt, self.situation)
                return replace(self, scene=scene, pages=()), answer
