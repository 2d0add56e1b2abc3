"""A form that the camera has put up, unasked."""

from dataclasses import replace
from typing import TYPE_CHECKING

from device.table.buttons.face import Face
from device.table.buttons.filling import Filling
from device.table.buttons.names import Button

if TYPE_CHECKING:
    from device.table.buttons.console import Console


class Unasked:
    """Marks a page that nobody opened, so that the Menu opens in its place."""


class Question(Filling, Unasked):
    """Only Back turns it down. It returns once the Menu has closed."""

    declined = False

    def press(self, console: "Console", button: Button) -> None:
        self.declined = button == "back" and self._at == 0
        super().press(console, button)

    def face(self, console: "Console") -> Face:
        face = super().face(console)
        return replace(face, captions=face.captions | {"menu": "Menu"})
