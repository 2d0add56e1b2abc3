"""Lets phones in and shows them to their seats. It runs on the table's thread."""

import hmac
import secrets
from dataclasses import dataclass, replace

from device.table.clock import Clock
from device.table.games import Games
from device.table.open_game import OpenGame
from device.table.seats.requests import TABLE, Hello, Join, Leave, Lock, Phone, SetPin, Take
from device.table.seats.seating import Guesses, Holder, Seating, digest, new_code
from engine.core.errors import Refusal, Stale
from engine.core.match import Answer
from engine.core.prompts import GM

MOST_CLAIMS = 8
CLAIM_SECONDS = 90


@dataclass(frozen=True)
class Claim:
    """A seat that a phone may have only once someone has pressed Select on the device."""

    phone: Phone
    game: int
    seat: str
    name: str
    holder: Holder
    afresh: bool  # it lacks the PIN, so the seat's secrets are dropped
    made: float


class Seats:
    """Keeps the `seating` saved, and holds the claims that wait for a press on the device."""

    def __init__(self, games: Games, clock: Clock) -> None:
        self._games = games
        self._clock = clock
        self._guesses = Guesses()
        self.seating = games.store.note("seating", Seating, Seating())
        self._claims: list[Claim] = []
        self.online: frozenset[str] = frozenset()

    @property
    def claims(self) -> list[Claim]:
        """The claims that have not yet run out, the oldest first."""
        return [c for c in self._claims if self._clock.uptime() - c.made < CLAIM_SECONDS]

    def greet(self, phone: Phone, hello: Hello) -> str:
        """Let a phone in by its token or the join code. Return a token if it is new, or ""."""
        if digest(hello.token) in self.seating.phones:
            phone.id = digest(hello.token)
            return ""
        if not hello.code:
            raise Refusal("Enter the code that the screen shows.")
        self._check_code(phone.address, hello.code)
        token = secrets.token_urlsafe(24)
        self._save(self.seating.admitting(digest(token)))
        phone.id = digest(token)
        return token

    def _check_code(self, address: str, code: str) -> None:
        right = hmac.compare_digest(digest(code.strip().upper()), digest(self.seating.code))
        self._guesses.check(
            address, self._clock.uptime(), right, "That is not the code on the screen."
        )

    def change_code(self) -> None:
        """Make a new join code. The phones that are in stay in."""
        self._save(replace(self.seating, code=new_code()))

    def serve(self, phone: Phone, message: Take | Join | SetPin | Lock | Leave) -> None:
        """Carry out a message about seats, or refuse it."""
        if isinstance(message, Take):
            self._take(phone, message)
        elif isinstance(message, Join):
            self._join(phone, message)
        elif isinstance(message, SetPin):
            seat = self.seat(phone, message.game)
            self._require_pins(phone, message.game, message.pin, but=seat)
            self._save(
                self.seating.with_holder(message.game, seat, Holder(phone.id).with_pin(message.pin))
            )
        elif isinstance(message, Leave):
            seat = self.seat(phone, message.game)
            self._reseat(self.seating.vacating(message.game, seat), message.game, forgetting=seat)
        else:
            self._lock(phone)

    def seat(self, phone: Phone, game: int) -> str:
        """Return the seat that a phone sits in, or refuse if it has none in that game."""
        if seat := self.seating.seat_of(phone, game, list(self._seats(game))):
            return seat
        raise Refusal("Take a seat first.")

    def decide(self, claim: Claim, granted: bool) -> None:
        """Give or deny the seat that a phone has claimed."""
        self._claims = [other for other in self.claims if other is not claim]
        if granted and claim.seat in self._seats(claim.game):
            self._seat(claim.phone, claim.game, claim.seat, claim.holder, claim.afresh)

    def absent(self, game: OpenGame) -> list[str]:
        """Return the names of the players whose phones have gone offline."""
        holders = (
            (seat, self.seating.holder(game.id, seat.id)) for seat in game.match.outlook.seats
        )
        return [seat.name for seat, holder in holders if holder and holder.phone not in self.online]

    def _take(self, phone: Phone, take: Take) -> None:
        seats = self._seats(take.game)
        holder = self.seating.holder(take.game, take.seat)
        if take.seat not in seats:
            raise Refusal("That seat is gone.")
        ours = holder is not None and holder.phone == phone.id
        proven = bool(holder and holder.pin and (take.pin or ours))
        if holder and proven:
            what = f"{take.game}/{take.seat}"
            right = holder.opens_with(take.pin)
            self._guesses.check(what, self._clock.uptime(), right, "That is not this seat’s PIN.")
        if ours:
            phone.sitting[take.game] = take.seat
            return
        self._require_pins(phone, take.game, take.pin)
        new = Holder(phone.id).with_pin(take.pin)
        if holder is None and take.seat != GM:
            self._seat(phone, take.game, take.seat, new, afresh=False)
            return
        others = [claim for claim in self.claims if claim.phone.id != phone.id]
        if len(others) >= MOST_CLAIMS:
            raise Refusal("Too many phones are waiting at the device. Try again shortly.")
        afresh = holder is not None and not proven
        now = self._clock.uptime()
        self._claims = [
            *others,
            Claim(phone, take.game, take.seat, seats[take.seat], new, afresh, now),
        ]

    def _join(self, phone: Phone, join: Join) -> None:
        game = self._games[join.game]
        before = self._seats(join.game)
        prompt = next((p for p in game.match.prompts.values() if p.role == "join"), None)
        if prompt is None:
            raise Stale
        self._require_pins(phone, join.game, join.pin)
        holder = Holder(phone.id).with_pin(join.pin)
        with self._games.together():
            self._games.answer(game, Answer(prompt.id, [join.name]))
            (seat,) = self._seats(join.game).keys() - before
            self._seat(phone, join.game, seat, holder, afresh=False)

    def _seat(self, phone: Phone, game: int, seat: str, holder: Holder, afresh: bool) -> None:
        self._reseat(self.seating.with_holder(game, seat, holder), game, seat if afresh else None)
        phone.sitting[game] = seat

    def _reseat(self, seating: Seating, game: int, forgetting: str | None) -> None:
        with self._games.together():
            for open_game in self._games.open:
                if forgetting and game in (TABLE, open_game.id):
                    self._games.update(open_game.forgetting(forgetting))
            self._games.store.set_note("seating", seating)
        self.seating = seating

    def _lock(self, phone: Phone) -> None:
        for game in (TABLE, *(game.id for game in self._games.open)):
            seats = self._seats(game)
            for seat in self.seating.held_by(phone, game, list(seats)):
                if not self.seating.holders[game][seat].pin:
                    raise Refusal(f"Set a PIN for {seats[seat]} before you hand this phone on.")
        self._save(replace(self.seating, shared=self.seating.shared | {phone.id}))
        phone.sitting.clear()

    def _require_pins(self, phone: Phone, game: int, pin: str, but: str = "") -> None:
        held = [s for s in self.seating.held_by(phone, game, list(self._seats(game))) if s != but]
        if held and not (pin and all(self.seating.holders[game][seat].pin for seat in held)):
            raise Refusal("Everyone who shares a phone needs a PIN.")

    def _seats(self, number: int) -> dict[str, str]:
        if number == TABLE:
            return {GM: "the GM"}
        game = self._games.by_id(number)
        return {seat.id: seat.name for seat in game.match.outlook.seats} if game else {}

    def _save(self, seating: Seating) -> None:
        self._games.store.set_note("seating", seating)
        self.seating = seating
