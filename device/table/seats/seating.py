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
GUESSES, GUESS_SECONDS = 5, 60


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(5))


@dataclass(frozen=True)
class Holder:
    phone: str
    pin: str = ""  # salt and hash

    def with_pin(self, pin: str) -> "Holder":
        if pin and not (pin.isascii() and pin.isdigit() and 4 <= len(pin) <= 8):
            raise Refusal("A PIN is 4 to 8 digits.")
        salt = secrets.token_hex(8)
        return replace(self, pin=f"{salt}:{digest(salt + pin)}" if pin else "")

    def opens_with(self, pin: str) -> bool:
        salt, _, hashed = self.pin.partition(":")
        return hmac.compare_digest(hashed, digest(salt + pin))


@dataclass(frozen=True)
class Seating:
    code: str = field(default_factory=new_code)
    phones: tuple[str, ...] = ()  # those that have given the code, the latest last
    holders: dict[int, dict[str, Holder]] = field(default_factory=dict)  # by game and seat
    shared: frozenset[str] = frozenset()  # phones that have been locked

    def admitting(self, phone: str) -> "Seating":
        seated = {holder.phone for seats in self.holders.values() for holder in seats.values()}
        kept = (
            p
            for n, p in enumerate(self.phones)
            if p in seated or len(self.phones) - n < MOST_PHONES
        )
        return replace(self, phones=(*kept, phone))

    def seating(self, game: int, seat: str, holder: Holder) -> "Seating":
        return replace(
            self, holders=self.holders | {game: self.holders.get(game, {}) | {seat: holder}}
        )

    def vacating(self, game: int, seat: str) -> "Seating":
        rest = {other: holder for other, holder in self.holders[game].items() if other != seat}
        return replace(self, holders=self.holders | {game: rest})

    def holder(self, game: int, seat: str) -> Holder | None:
        return self.holders.get(game, {}).get(seat)

    def held_by(self, phone: Phone, game: int, seats: list[str]) -> list[str]:
        holders = self.holders.get(game, {})
        return [seat for seat in seats if seat in holders and holders[seat].phone == phone.id]

    def seat_of(self, phone: Phone, game: int, seats: list[str]) -> str | None:
        """A phone with one seat sits in it. A shared one waits for a PIN."""
        held = self.held_by(phone, game, seats)
        alone = len(held) == 1 and phone.id not in self.shared
        seat = held[0] if alone else phone.sitting.get(game)
        return seat if seat in held else None

    def is_gm(self, phone: Phone) -> bool:
        return bool(self.seat_of(phone, TABLE, [GM]))


class Guesses:
    """Slows down the guessing of codes and PINs."""

    def __init__(self) -> None:
        self._wrong: list[tuple[str, float]] = []

    def check(self, what: str, now: float, right: bool, refusal: str) -> None:
        self._wrong = [(key, time) for key, time in self._wrong if now - time < GUESS_SECONDS]
        if sum(key == what for key, _ in self._wrong) >= GUESSES:
            raise Refusal("Too many wrong tries. Wait a minute.")
        if not right:
            self._wrong.append((what, now))
            raise Refusal(refusal)
