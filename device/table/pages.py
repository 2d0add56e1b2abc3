"""The table's own pages for the console."""

from collections.abc import Callable
from dataclasses import replace

from device.table.buttons.face import Face
from device.table.buttons.names import BUTTONS, LEDS, Button
from device.table.buttons.pages import Desk
from device.table.seats.seats import Claim, Seats
from vision.tracking.events import Throw

SURPRISE_SECONDS = 0.8  # a press this soon was meant for whatever showed before


class Showing:
    """Something to look at, until any button is pressed."""

    def __init__(self, face: Face) -> None:
        self._face = replace(face, captions={"back": "Close", "next": "Close"})

    def alive(self, desk: Desk) -> bool:
        return True

    def press(self, desk: Desk, button: Button) -> None:
        desk.close()

    def face(self, desk: Desk) -> Face:
        return self._face


class Admitting:
    def __init__(self, seats: Seats, claim: Claim, uptime: Callable[[], float]) -> None:
        self._seats, self.claim, self._uptime, self._opened = seats, claim, uptime, uptime()

    def alive(self, desk: Desk) -> bool:
        return self.claim in self._seats.claims

    def press(self, desk: Desk, button: Button) -> None:
        if button in ("select", "back") and self._uptime() - self._opened > SURPRISE_SECONDS:
            self._seats.decide(self.claim, granted=button == "select")

    def face(self, desk: Desk) -> Face:
        claim = self.claim
        hint = f"That phone shows {claim.phone.id[:4].upper()}."
        hint += " It lacks the PIN, so the seat’s secrets must be entered again." * claim.afresh
        title = f"Give a phone the seat of {claim.name}?"
        return Face(title, hint, captions={"back": "No", "select": "Yes"})


class SelfTest:
    """Every button, then every LED, then a throw."""

    def __init__(self, last_throw: Callable[[], Throw | None]) -> None:
        self._last_throw = last_throw
        self._before = last_throw()
        self._done, self._wrong, self._faults = 0, "", list[str]()

    def alive(self, desk: Desk) -> bool:
        return True

    def press(self, desk: Desk, button: Button) -> None:
        if self._done < len(BUTTONS):
            wanted = BUTTONS[self._done]
            if button != wanted and self._wrong != button:
                self._wrong = button
                return
            self._faults += [f"the {wanted.title()} button"] * (button != wanted)
        elif self._done == len(BUTTONS) + len(LEDS) or button == "menu":
            desk.close()
        elif button == "back":
            self._faults.append(f"the {LEDS[self._done - len(BUTTONS)].title()} LED")
        self._done, self._wrong = self._done + 1, ""

    def face(self, desk: Desk) -> Face:
        dark: frozenset[str] = frozenset()
        if self._done < len(BUTTONS):
            wanted = BUTTONS[self._done]
            hint = f"That was {self._wrong.title()}. Press it again to skip." if self._wrong else ""
            return Face(
                f"Self-test: press {wanted.title()}",
                hint,
                lights=dark,
                captions={wanted: "This one"},
            )
        if (index := self._done - len(BUTTONS)) < len(LEDS):
            title = f"Self-test: is {LEDS[index].title()} lit, and no other?"
            return Face(
                title, lights=frozenset([LEDS[index]]), captions={"select": "Yes", "back": "No"}
            )
        throw = self._last_throw()
        read = " ".join(f"{d.value}{'?' * (not d.sure)}" for d in throw.dice) if throw else ""
        title = (
            "Self-test: throw a few dice"
            if throw is self._before
            else f"Self-test: read {read or 'no dice'}"
        )
        hint = (
            f"Check the wiring of {', '.join(self._faults)}."
            if self._faults
            else "The buttons and LEDs work."
        )
        return Face(title, hint, lights=dark, captions={"next": "Done"})
