"""A form that the camera has put up, unasked."""

from dataclasses import replace

from device.table.buttons.face import Face
from device.table.buttons.names import Button
from device.table.buttons.pages import Desk, Filling


class Question(Filling):
    """Only Back turns it down. The Menu opens in its place, and it returns afterwards."""

    declined = False

    def press(self, desk: Desk, button: Button) -> None:
        self.declined = button == "back" and self._at == 0
        super().press(desk, button)

    def face(self, desk: Desk) -> Face:
        face = super().face(desk)
        return replace(face, captions=face.captions | {"menu": "Menu"})
