"""The pages that lie over the scene: a list, a form, a question, and something to look at."""

from dataclasses import dataclass, replace

from device.table.buttons.face import Cell, Face
from device.table.buttons.form import Form
from device.table.buttons.keys import (
    Become,
    Close,
    Key,
    Keys,
    Open,
    Page,
    Send,
    form_keys,
    sending,
    walking,
)
from device.table.buttons.rows import Row, kind_of
from device.table.buttons.situation import Situation
from device.table.buttons.teaching import help_pages
from device.table.intents import OWN
from device.table.names import Button
from device.table.questions import Question
from engine.core.asks import Toggle
from engine.core.prompts import Prompt

MOODS: dict[str, Button] = {f"{OWN}dim": "minus", f"{OWN}silence": "plus", f"{OWN}break": "select"}


@dataclass(frozen=True)
class ListPage(Page):
    """The table's menu, a folder in it, or a page of a piece's menu.

    Next turns to the next page, and Menu goes on to the next menu.
    """

    path: tuple[Row, ...]  # from the Menu or the piece down to this list
    lit: int = 0
    habits: tuple[str, ...] = ()  # the kinds of thing that this table has done, the latest last

    @classmethod
    def opening(cls, path: tuple[Row, ...], habits: tuple[str, ...]) -> "ListPage":
        """Return a list with its likeliest row lit, by the game's hint and the table's habits."""
        if path[-1].piece:
            path += path[-1].rows[:1]

        def odds(row: Row) -> tuple[int, int]:
            prompts = [row.prompt] if row.prompt else [entry.prompt for entry in row.entries]
            kinds = (kind_of(prompt, path[0].label) for prompt in prompts)
            done = [habits.index(kind) + 1 for kind in kinds if kind in habits]
            return row.likely + bool(done), max(done, default=0)

        by_row = [odds(row) for row in path[-1].rows] if habits else [(0, 0)]
        return cls(path, by_row.index(max(by_row)), habits)

    @property
    def rows(self) -> tuple[Row, ...]:
        """What it lists."""
        return self.path[-1].rows

    @property
    def turned(self) -> "ListPage":
        """The piece's next page, or after its last the first. Any other list has only itself."""
        if not (pages := self._pages):
            return self
        following = pages[(pages.index(self.path[1]) + 1) % len(pages)]
        return self.opening((self.path[0], following), self.habits)

    def following(self, situation: Situation) -> "ListPage | None":
        """Return the next piece's menu, unless this is the last."""
        place = [row.key for row in situation.menus].index(self.path[0].key)
        following = situation.menus[place + 1 : place + 2]
        return self.opening(following, self.habits) if following else None

    def settled(self, situation: Situation) -> "ListPage | None":
        path: list[Row] = []
        rows = situation.menus
        for old in self.path:
            row = next((row for row in rows if row.key == old.key), None)
            if row is None:
                return None
            path.append(row)
            rows = row.rows
        keys = [row.key for row in rows]
        wanted = self.rows[self.lit].key
        return replace(self, path=tuple(path), lit=keys.index(wanted) if wanted in keys else 0)

    def keys(self, situation: Situation) -> Keys:
        in_a_folder = len(self.path) > 1 and not self._pages
        keys = walking(lambda by: replace(self, lit=(self.lit + by) % len(self.rows)))
        keys["back"] = Key("Previous" if in_a_folder else "Close", Close())
        if not in_a_folder and (following := self.following(situation)):
            keys["menu"] = Key(following.path[0].label, Become(following))
        keys["select"] = choosing(self.rows[self.lit], self.path, self.habits)
        if len(self._pages) > 1:
            keys["next"] = Key(self.turned.path[1].label, Become(self.turned))
        elif len(self.path) == 1:
            keys["next"] = Key("Mood", Open(MoodPage()))
        return keys

    def face(self, situation: Situation) -> Face:
        prompt = self.rows[self.lit].prompt
        pages = self._pages
        return Face(
            " › ".join(row.label for row in (self.path[:1] if pages else self.path)),
            items=tuple(row.cell(index == self.lit) for index, row in enumerate(self.rows)),
            tabs=tuple(Cell(page.label, "", page is self.path[1]) for page in pages if pages[1:]),
            lit=prompt.on if prompt and prompt.on else self.path[0].piece,
        )

    @property
    def _pages(self) -> tuple[Row, ...]:
        return self.path[0].rows if self.path[0].piece else ()


class MoodPage(Page):
    """The Menu's other page, on which any switch is three presses from the scene."""

    def keys(self, situation: Situation) -> Keys:
        switches = (prompt for prompt in situation.prompts if prompt.key in MOODS)
        keys = {MOODS[prompt.key]: Key(prompt.title, Send(prompt)) for prompt in switches}
        return keys | {"back": Key("Previous", Close())}

    def face(self, situation: Situation) -> Face:
        return Face("Mood", "Dim the screen, silence Vigil, or stop every timer for a break.")


def choosing(row: Row, path: tuple[Row, ...], habits: tuple[str, ...]) -> Key:
    """Return what Select does on a row, at the end of this path. It never repeats the label."""
    prompt = row.prompt
    if prompt is None:
        return Key("Open", Open(ListPage.opening((*path, row), habits)))
    verb = "" if prompt.caption in row.label else prompt.caption
    match prompt.asks:
        case ():
            return Key(verb or "Do it", Send(prompt))
        case (Toggle(value=on),) if prompt.role == "field":
            return Key("Turn off" if on else "Turn on", Send(prompt, [not on]))
    caption = "Change" if prompt.role == "field" else f"{verb or 'Choose'}…"
    return Key(caption, Open(FormPage(Form.of(prompt))))


@dataclass(frozen=True)
class FormPage(Page):
    """Select walks the wheels and sends the form after the last. Next sends it at once."""

    form: Form

    def settled(self, situation: Situation) -> "FormPage | None":
        prompt = situation.prompt_with(self.form.prompt.id)
        return FormPage(self.form.refreshed(prompt)) if prompt else None

    def keys(self, situation: Situation) -> Keys:
        done = sending(self.form, "Done")
        ends: Keys = {"back": Key("Cancel", Close()), "select": done, "next": done}
        return form_keys(self.form, FormPage, ends)

    def face(self, situation: Situation) -> Face:
        prompt = self.form.prompt
        title = _trail(prompt)
        if self.form.is_list and self.form.wheel.label.casefold() not in title.casefold():
            title = f"{title} › {self.form.wheel.label}"  # a list has no label of its own
        return self.form.shown(Face(title, prompt.hint, why=prompt.why), situation.places)


@dataclass(frozen=True)
class QuestionPage(Page):
    """What the table has asked by itself, and what has been entered so far."""

    question: Question[object]
    form: Form

    @classmethod
    def of(cls, question: Question[object]) -> "QuestionPage":
        """Return the page for a new question."""
        return cls(question, Form.of(question.accept.prompt, question.doubted))

    def settled(self, situation: Situation) -> "QuestionPage | None":
        question = situation.question
        if question is None:
            return None
        if (question.accept.prompt, question.doubted) != (self.form.prompt, self.form.doubted):
            return QuestionPage.of(question)
        return QuestionPage(question, self.form)

    def keys(self, situation: Situation) -> Keys:
        decline = self.question.decline.prompt
        accept = sending(self.form, "Accept")
        ends: Keys = {"back": Key(decline.title, Send(decline)), "select": accept}
        if not self.question.grave:
            ends["next"] = accept
        return form_keys(self.form, lambda form: replace(self, form=form), ends)

    def face(self, situation: Situation) -> Face:
        form = self.form
        picture = self.question.picture(form.stop.wheel, form.values) if form.stops else None
        face = Face(
            form.prompt.title,
            form.prompt.hint,
            picture=picture,
            paragraphs=self.question.paragraphs,
            wants_a_key=self.question.wants_a_key,
        )
        return form.shown(face, {})


@dataclass(frozen=True)
class ConfirmPage(Page):
    """Puts a prompt's `confirm` question before its answer is sent."""

    send: Send

    def settled(self, situation: Situation) -> "ConfirmPage | None":
        return self if situation.prompt_with(self.send.prompt.id) else None

    def keys(self, situation: Situation) -> Keys:
        # Not Next: one press too many must not run through a question like this.
        yes = self.send._replace(confirmed=True)
        return {"back": Key("No", Close()), "select": Key("Yes", yes)}

    def face(self, situation: Situation) -> Face:
        prompt = self.send.prompt
        is_said = prompt.title.casefold() in prompt.confirm.casefold()
        return Face(prompt.confirm, "" if is_said else _trail(prompt), lit=prompt.on)


@dataclass(frozen=True)
class DisplayPage(Page):
    """The help, or one of the situation's `displays`. Minus and Plus turn its pages, if any."""

    name: str
    at: int = 0

    def keys(self, situation: Situation) -> Keys:
        keys: Keys = dict.fromkeys(("back", "select", "next"), Key("Close", Close()))
        if self.name == "help":
            keys["minus"] = Key("Page", Become(replace(self, at=self.at - 1)))
            keys["plus"] = Key("Page", Become(replace(self, at=self.at + 1)))
        return keys

    def face(self, situation: Situation) -> Face:
        if self.name != "help":
            return situation.displays.get(self.name, Face("There is nothing to show now"))
        pages = help_pages(situation)
        at = self.at % len(pages)
        return replace(pages[at], hint=f"Page {at + 1} of {len(pages)}", is_page=True)


def _trail(prompt: Prompt) -> str:
    """Return a prompt's title after its folders, such as "Games › New › Godeater"."""
    return " › ".join((*prompt.group, prompt.title))
