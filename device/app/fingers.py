"""Works the buttons as someone who knows the game would: always by the shortest way."""

from collections.abc import Callable, Iterable, Sequence

from device.app.ways import Presses, Way, explored, moving, ways
from device.errors import DeviceError
from device.table.buttons.cursor import Cursor
from device.table.buttons.face import Cell
from device.table.buttons.form import Form
from device.table.buttons.pages import FormPage, ListPage, QuestionPage
from device.table.buttons.scene import Scene
from device.table.buttons.wheels import Wheel
from device.table.names import Button


class Fingers:
    """Things are named by how their words start. One that is named in full comes first."""

    def __init__(self, cursor: Callable[[], Cursor], press: Callable[..., None]) -> None:
        self._cursor = cursor
        self._press = press

    def choose(self, name: str) -> None:
        """Take the option, prompt, piece or folder of this name, wherever it lies."""
        cursor = self._cursor()
        if _has_options(cursor):
            self._light(name)
            self._press("select")
            return
        found = list(ways(cursor))
        exact = [way for way in found if name in _names(way)]
        begun = [way for way in found if any(one.startswith(name) for one in _names(way))]
        self._take(exact or begun, name)

    def menu(self, *path: str) -> None:
        """Take the prompt at this path among its game's folders, and then any options named."""
        while self._cursor().pages:
            self._press("back" if isinstance(self._cursor().top, ListPage) else "menu")
        found = list(ways(self._cursor()))
        for length in range(len(path), 0, -1):
            if fitting := [way for way in found if _lies_at(way, path[:length])]:
                exact = [way for way in fitting if path[length - 1] in _names(way)]
                self._take(exact or fitting, path[0])
                break
        else:
            self._press("menu")
            length = 0
        for name in path[length:]:
            self.choose(name)

    def set(self, label: str, text: str) -> None:
        """Reach a dial or a wheel, and turn it until its text starts like this.

        Where a choice shows as a list, light the option that starts like this.
        """
        cursor = self._cursor()
        rows = cursor.scene.ring
        if any(row.option for row in rows) if cursor.at_rest else cursor.face.items:
            self._light(text)
            return
        self._reach(label)
        cursor = self._cursor()
        dial = cursor.scene.row.prompt if cursor.at_rest and cursor.scene.row else None
        if dial and dial.role == "dial":  # each turn is sent, so they are tried on a plain form
            cursor = Cursor(cursor.situation, pages=(FormPage(Form.of(dial)),))

        def turning(there: Cursor) -> Iterable[Button]:
            return ("plus", "minus", "select") if _wheel(there).label == label else ()

        def shows_it(there: Cursor) -> bool:
            lit = _wheel(there)
            return lit.label == label and lit.text.split()[: len(text.split())] == text.split()

        self._press(*self._search(cursor, turning, shows_it, f"set {label} to {text}"))

    def tick(self, *names: str) -> None:
        """Reach the list of several, and tick these."""
        self._go(lambda there: _lit(there.face.items).ticked is not None, "find a list to tick")
        for name in names:
            self._light(name)
            self._press("select")

    def spell(self, text: str) -> None:
        """Spell this on the text that is lit. Next then enters it."""
        self.set(_lit(self._cursor().face.cells).label, "Spell")
        self._press("select")
        for length in range(1, len(text) + 1):
            self._spell_up_to(text[:length].casefold())

    def _spell_up_to(self, begun: str) -> None:
        def spelt(there: Cursor) -> str:
            return there.face.cells[0].text.removesuffix("_").casefold()

        def buttons(there: Cursor) -> Iterable[Button]:
            return ("plus", "minus", "select") if spelt(there) == begun[:-1] else ()

        aim = f"spell {begun}"
        self._press(*self._search(self._cursor(), buttons, lambda one: spelt(one) == begun, aim))

    def _reach(self, label: str) -> None:
        self._go(lambda there: _lit(there.face.cells).label == label, f"reach {label}")

    def _light(self, name: str) -> None:
        cursor = self._cursor()
        labels = [item.label for item in cursor.face.items]
        wanted = name if name in labels else next((x for x in labels if x.startswith(name)), None)
        if wanted is None:
            raise DeviceError(f"“{cursor.face.title}” lists {', '.join(labels)}, and no {name}.")
        self._press(
            *self._search(
                cursor,
                lambda there: ("plus", "minus"),
                lambda there: _lit(there.face.items).label == wanted,
                f"find {name}",
            )
        )

    def _go(self, reached: Callable[[Cursor], bool], aim: str) -> None:
        self._press(*self._search(self._cursor(), moving, reached, aim))

    def _take(self, found: Sequence[Way], name: str) -> None:
        if not found:
            raise DeviceError(f"The buttons found no “{name}” at “{self._cursor().face.title}”.")
        self._press(*min((way.presses for way in found), key=len), "select")

    def _search(
        self,
        cursor: Cursor,
        buttons: Callable[[Cursor], Iterable[Button]],
        reached: Callable[[Cursor], bool],
        aim: str,
    ) -> Presses:
        for presses, there in explored(cursor, buttons):
            if reached(there):
                return presses
        raise DeviceError(f"The buttons could not {aim} at “{cursor.face.title}”.")


def _has_options(cursor: Cursor) -> bool:
    return not cursor.at_rest and not isinstance(cursor.top, ListPage) and bool(cursor.face.items)


def _wheel(cursor: Cursor) -> Wheel:
    top = cursor.top
    assert isinstance(top, Scene | FormPage | QuestionPage)
    assert top.form
    return top.form.wheel


def _lit(cells: Sequence[Cell]) -> Cell:
    return next((cell for cell in cells if cell.focused), Cell("", ""))


def _names(way: Way) -> list[str]:
    row = way.row
    return [row.label, row.prompt.title] if row.prompt and row.option is None else [row.label]


def _lies_at(way: Way, path: Sequence[str]) -> bool:
    """Return whether a row is the last of this path, in folders that include the others."""
    prompt = way.row.prompt
    if prompt is None or not any(name.startswith(path[-1]) for name in _names(way)):
        return False
    folders = iter(("Edit", *prompt.group) if prompt.role == "field" else prompt.group)
    return all(any(folder.startswith(name) for folder in folders) for name in path[:-1])
