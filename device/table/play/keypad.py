"""Which keys of a keypad, presenter or game controller are the buttons, and learning them."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from device.saves.store import Store
from device.table.names import Button
from device.table.questions import Question
from engine.core.prompts import Offer, action, step

NOTE = "keys"
# The most needed come first, since a presenter may have only four keys.
JOBS: dict[Button, str] = {
    "next": "Next moves play on.",
    "select": "Select opens or takes what is lit.",
    "plus": "Plus moves the light to the right, or raises a number.",
    "back": "Back steps out, or undoes.",
    "menu": "Menu opens each menu in turn.",
    "minus": "Minus moves the light to the left, or lowers a number.",
}
PRESSES_TO_BEGIN = 3
IN_A_ROW_SECONDS = 4
PATIENCE_SECONDS = 20
UNKNOWN = "That key is no button yet. To choose your own keys, press it three times."
HOW = f"Out of keys? Press a used one to skip. To change nothing, wait {PATIENCE_SECONDS} seconds."


class Saved(Struct, frozen=True):
    """The note in the saves."""

    version: int = 1
    keys: dict[str, Button] = {}


class Keypad:
    """`keys` gives each learnt key's button. It changes only when all six have been asked for."""

    def __init__(
        self, store: Store, uptime: Callable[[], float], announce: Callable[[str], None]
    ) -> None:
        self._store = store
        self._uptime = uptime
        self._announce = announce
        self.keys = store.note(NOTE, Saved, Saved()).keys
        self._so_far: dict[str, Button] = {}
        self._wanted: list[Button] = []
        self._until = 0.0  # when the learning, or a row of presses, lapses
        self._row: list[str] = []

    @property
    def is_learning(self) -> bool:
        """Whether the next key will be a button."""
        return bool(self._wanted) and self._uptime() < self._until

    def begin(self) -> None:
        """Start asking for a key for each button."""
        self._so_far = {}
        self._wanted = list(JOBS)
        self._until = self._uptime() + PATIENCE_SECONDS

    def hear(self, key: str, expected: bool = False) -> None:
        """Take a key that worked no button. Three of it begin the learning, or one `expected`."""
        if self.is_learning:
            self._so_far.setdefault(key, self._wanted[0])
            self._go_on()
        elif key not in self.keys:
            goes_on = self._uptime() < self._until and key in self._row
            self._row = [*self._row, key] if goes_on else [key]
            self._wanted = []
            self._until = self._uptime() + IN_A_ROW_SECONDS
            if len(self._row) < PRESSES_TO_BEGIN and not expected:
                self._announce(UNKNOWN)
            else:
                self._row = []
                self._announce("")
                self.begin()

    def end_the_row(self) -> None:
        """Hear that a button was pressed, so that stray keys between presses never add up."""
        self._row = []

    def offers(self) -> Iterator[Offer[None]]:
        """Yield the ways to learn keys, and to forget them."""
        hint = "A USB keypad, presenter or game controller can be the six buttons."
        yield action(("Device", "Choose keys for the buttons"), self.begin, key="keys", hint=hint)
        if self.keys:
            yield action(
                ("Device", "Forget the chosen keys"),
                lambda: self._keep({}),
                key="forget-keys",
                confirm="Only wired buttons and a keyboard’s usual keys will work. Go on?",
            )

    def question(self) -> Question[None] | None:
        """Ask for the next key. Wired buttons can skip it, or cancel."""
        if not self.is_learning:
            return None
        button = self._wanted[0]
        title = f"Button {list(JOBS).index(button) + 1} of {len(JOBS)}: {button.title()}"
        return Question(
            step(title, self._go_on, key="next-key", hint=HOW),
            step("Cancel", self._wanted.clear, key="refuse"),
            paragraphs=(f"Press the key that is to be {button.title()}.", JOBS[button]),
            grave=True,
            wants_a_key=True,
        )

    def _go_on(self) -> None:
        self._wanted.pop(0)
        self._until = self._uptime() + PATIENCE_SECONDS
        if not self._wanted and self._so_far:
            self._keep(self._so_far)
            self._announce("Those keys are now the buttons, and the screen shows the lights.")

    def _keep(self, keys: dict[str, Button]) -> None:
        self._store.set_note(NOTE, Saved(keys=keys))
        self.keys = keys
