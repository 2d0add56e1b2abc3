"""Which phone holds which seat. Tokens and PINs are kept only as hashes."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field, replace

from device.table.seats.requests import TABLE, Phone
from engine.core.errors import Refusal
from engine.core.prompts import GM

CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"  # none that look like another
MOST_PHONES = 500
CODE_LENGTH = 5
GUESSES = 5
GUESS_SECONDS = 60


def digest(secret: str) -> str:
    """Return the hash under which a token, code or PIN is kept and compared."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_code() -> str:
    """Return a random join code."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(frozen=True)
class Holder:
    """The phone that holds a seat, and the seat's PIN if it has one."""

    phone: str
    pin: str = ""  # salt and hash

    def with_pin(self, pin: str) -> "Holder":
        """Return the holder with this PIN, or with none if it is empty."""
        if pin and not (pin.isascii() and pin.isdigit() and 4 <= len(pin) <= 8):
            raise Refusal("A PIN is 4 to 8 digits.")
        salt = secrets.token_hex(8)
        return replace(self, pin=f"{salt}:{digest(salt + pin)}" if pin else "")

    def opens_with(self, pin: str) -> bool:
        """Return whether this is the PIN."""
        salt, _, hashed = self.pin.partition(":")
        return hmac.compare_digest(hashed, digest(salt + pin))


@dataclass(frozen=True)
class Seating:
    """The join code, the phones that have been let in, and their seats. It is saved whole."""

    code: str = field(default_factory=new_code)
    phones: tuple[str, ...] = ()  # those that have given the code, the latest last
    holders: dict[int, dict[str, Holder]] = field(default_factory=dict)  # by game and seat
    shared: frozenset[str] = frozenset()  # phones that have been locked

    def admitting(self, phone: str) -> "Seating":
        """Return the seating with one more phone. The oldest that hold no seat make room."""
        seated = {holder.phone for seats in self.holders.values() for holder in seats.values()}
        wanted = seated.union(self.phones[1 - MOST_PHONES :])
        kept = (other for other in self.phones if other in wanted)
        return replace(self, phones=(*kept, phone))

    def with_holder(self, game: int, seat: str, holder: Holder) -> "Seating":
        """Return the seating with this seat given to a holder."""
        return replace(
            self, holders=self.holders | {game: self.holders.get(game, {}) | {seat: holder}}
        )

    def vacating(self, game: int, seat: str) -> "Seating":
        """Return the seating with this seat free."""
        rest = {other: holder for other, holder in self.holders[game].items() if other != seat}
        return replace(self, holders=self.holders | {game: rest})

    def holder(self, game: int, seat: str) -> Holder | None:
        """Return who holds a seat, if anyone does."""
        return self.holders.get(game, {}).get(seat)

    def held_by(self, phone: Phone, game: int, seats: list[str]) -> list[str]:
        """Return those of the seats that a phone holds."""
        holders = self.holders.get(game, {})
        return [seat for seat in seats if seat in holders and holders[seat].phone == phone.id]

    def seat_of(self, phone: Phone, game: int, seats: list[str]) -> str | None:
        """Return the seat that a phone sits in. A shared phone sits in none until given a PIN."""
        held = self.held_by(phone, game, seats)
        alone = len(held) == 1 and phone.id not in self.shared
        seat = held[0] if alone else phone.sitting.get(game)
        return seat if seat in held else None

    def is_gm(self, phone: Phone) -> bool:
        """Return whether a phone sits in the GM's seat."""
        return bool(self.seat_of(phone, TABLE, [GM]))


class Guesses:
    """Slows down the guessing of codes and PINs."""

    def __init__(self) -> None:
        self._wrong: list[tuple[str, float]] = []

    def check(self, what: str, now: float, right: bool, refusal: str) -> None:
        """Refuse a wrong guess at `what`, and any guess after too many wrong ones."""
        self._wrong = [(key, time) for key, time in self._wrong if now - time < GUESS_SECONDS]
        if [key for key, _ in self._wrong].count(what) >= GUESSES:
            raise Refusal("Too many wrong tries. Wait a minute.")
        if not right:
            self._wrong.append((what, now))
            raise Refusal(refusal)
