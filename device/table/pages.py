"""The table's own pages for the console."""

from collections.abc import Callable
from dataclasses import replace

from device.table.buttons.console import Console
from device.table.buttons.face import Face
from device.table.buttons.names import BUTTONS, LEDS, Button
from device.table.seats.claims import Claim
from device.table.seats.seats import Seats
from vision.tracking.events import Throw

SURPRISE_SECONDS = 0.8  # a press this soon was meant for whatever showed before
DARK: frozenset[str] = frozenset()


class Looking:
    """Something to look at, until any button is pressed."""

    def __init__(self, face: Face) -> None:
        self._face = replace(face, captions={"back": "Close", "next": "Close"})

    def alive(self, console: Console) -> bool:
        return True

    def press(self, console: Console, button: Button) -> None:
        console.close()

    def face(self, console: Console) -> Face:
        return self._face


class Admitting:
    """Asks whether a phone may have the seat that it has claimed."""

    def __init__(self, seats: Seats, claim: Claim, uptime: Callable[[], float]) -> None:
        self._seats = seats
        self._claim = claim
        self._uptime = uptime
        self._opened_at = uptime()

    def alive(self, console: Console) -> bool:
        return self._claim in self._seats.claims.waiting

    def press(self, console: Console, button: Button) -> None:
        if button in ("select", "back") and self._uptime() - self._opened_at > SURPRISE_SECONDS:
            self._seats.decide(self._claim, granted=button == "select")

    def face(self, console: Console) -> Face:
        claim = self._claim
        hint = f"That phone shows {claim.phone.mark}."
        if claim.afresh:
            hint += " It lacks a PIN for the seat, so it will not see the seat’s secrets."
        title = f"Give a phone the seat of {claim.name}?"
        return Face(title, hint, captions={"back": "No", "select": "Yes"})


class SelfTest:
    """Tries every button, then every LED, then a throw."""

    def __init__(self, last_throw: Callable[[], Throw | None]) -> None:
        self._last_throw = last_throw
        self._throw_before = last_throw()
        self._buttons = list(BUTTONS)  # those still to try
        self._leds = list(LEDS)
        self._wrong_button: Button | None = None
        self._faults: list[str] = []

    def alive(self, console: Console) -> bool:
        return True

    def press(self, console: Console, button: Button) -> None:
        if self._buttons:
            self._try_button(button)
        elif self._leds and button != "menu":
            led = self._leds.pop(0)
            if button == "back":
                self._faults.append(f"the {led.title()} LED")
        else:
            console.close()

    def face(self, console: Console) -> Face:
        if self._buttons:
            wanted = self._buttons[0]
            hint = ""
            if self._wrong_button:
                hint = f"That was {self._wrong_button.title()}. Press it again to skip."
            title = f"Self-test: press {wanted.title()}"
            return Face(title, hint, lights=DARK, captions={wanted: "This one"})
        if self._leds:
            led = self._leds[0]
            title = f"Self-test: is {led.title()} lit, and no other?"
            return Face(title, lights=frozenset([led]), captions={"select": "Yes", "back": "No"})
        hint = "The buttons and LEDs work."
        if self._faults:
            hint = f"Check the wiring of {', '.join(self._faults)}."
        title = f"Self-test: {self._throw_words()}"
        return Face(title, hint, lights=DARK, captions={"next": "Done"})

    def _try_button(self, button: Button) -> None:
        wanted = self._buttons[0]
        if button not in (wanted, self._wrong_button):
            self._wrong_button = button
            return
        if button != wanted:
            self._faults.append(f"the {wanted.title()} button")
        del self._buttons[0]
        self._wrong_button = None

    def _throw_words(self) -> str:
        throw = self._last_throw()
        if throw is None or throw is self._throw_before:
            return "throw a few dice"
        faces = " ".join(str(die.value) if die.sure else f"{die.value}?" for die in throw.dice)
        return f"read {faces or 'no dice'}"
