"""The fewest presses that lead somewhere, found by trying them on the cursor, which is a value."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from device.table.buttons.cursor import Cursor
from device.table.buttons.keys import Become, Open
from device.table.buttons.pages import ListPage
from device.table.buttons.rows import Row
from device.table.buttons.scene import Scene
from device.table.names import Button

Presses: TypeAlias = tuple[Button, ...]


class Way(NamedTuple):
    """The presses that light a row. Select then takes it."""

    presses: Presses
    row: Row


def explored(
    cursor: Cursor, buttons: Callable[[Cursor], Iterable[Button]]
) -> Iterator[tuple[Presses, Cursor]]:
    """Yield all that these buttons can make of the page on top, the nearest first."""
    queue: deque[tuple[Presses, Cursor]] = deque([((), cursor)])
    seen = {_place(cursor)}
    while queue:
        presses, cursor = queue.popleft()
        yield presses, cursor
        keys = cursor.keys()
        for button in buttons(cursor):
            if button in keys and isinstance(effect := keys[button].effect, Become):
                following = cursor.with_top(effect.page)
                if (place := _place(following)) not in seen:
                    seen.add(place)
                    queue.append(((*presses, button), following))


def moving(cursor: Cursor) -> Iterable[Button]:
    """Return the buttons that move the cursor, and turn no wheel."""
    top = cursor.top
    walks = isinstance(top, ListPage) or (isinstance(top, Scene) and not top.holds)
    return ("plus", "minus", "select") if walks else ("select", "back")


def ways(cursor: Cursor) -> Iterator[Way]:
    """Yield ways to each row beneath the list that is open, or on the scene and in each menu."""
    top = cursor.top
    if isinstance(top, ListPage):
        yield from _down(top, ())
        return
    opened: dict[str, Presses] = {}  # the fewest presses that open each piece from the scene
    for presses, there in explored(cursor, moving) if isinstance(top, Scene) else ():
        if (row := there.scene.row) and not there.scene.holds:
            yield Way(presses, row)
            if row.prompt is None:
                opened.setdefault(row.key, (*presses, "select"))
    menu = cursor.keys().get("menu")
    page = menu.effect.page if menu and isinstance(menu.effect, Open) else None
    presses = ("menu",)
    while isinstance(page, ListPage):
        presses = min(opened.get(page.path[0].key, presses), presses, key=len)
        yield from _down(page, presses)
        page, presses = page.following(cursor.situation), (*presses, "menu")


def _down(page: ListPage, before: Presses) -> Iterator[Way]:
    """Yield the ways to the rows of a list, and of the pages that Next turns to."""
    first = page.path
    while True:
        count = len(page.rows)
        for index, row in enumerate(page.rows):
            ahead = (index - page.lit) % count
            button: Button = "plus" if ahead <= count / 2 else "minus"
            walk = (button,) * min(ahead, count - ahead)
            yield Way(before + walk, row)
            if row.prompt is None:
                folder = ListPage.opening((*page.path, row), page.habits)
                yield from _down(folder, (*before, *walk, "select"))
        page, before = page.turned, (*before, "next")
        if page.path == first:
            return


def _place(cursor: Cursor) -> object:
    top = cursor.top
    form = getattr(top, "form", None)
    wheels = form and (form.at, form.spelling, *((one.value, one.ticked) for one in form.wheels))
    return getattr(top, "lit", 0), getattr(top, "holds", False), wheels
