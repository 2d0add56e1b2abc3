"""Carries out changes of seat, once they are allowed. Secrets are sealed, and never erased."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from device.table.messages import TABLE, Phone
from device.table.play.games import Games
from device.table.play.open_game import OpenGame
from device.table.play.seats import in_the_game
from device.table.play.seats.seating import Handover, Holder, Seating, check_pin
from device.table.play.seats.sitting import Sitting, Unlocked
from engine.core.errors import Refusal
from engine.core.prompts import GM

NEEDS_PINS = "Everyone who shares a phone needs a PIN."


class Register:
    """Keeps the seating saved, and the games' seals in step with it."""

    def __init__(self, games: Games, announce: Callable[[str], None]) -> None:
        self._games = games
        self._announce = announce
        self.seating = games.store.note("seating", Seating, Seating()).with_sharing_marked()
        self.unlocked: dict[str, Unlocked] = {}  # by the phone's id

    @property
    def sealed_seats(self) -> frozenset[tuple[int, str]]:
        """The game and the seat of each that is sealed."""
        sealed = {
            (TABLE if seat == GM else game.id, seat)
            for game in self._games.open
            for seat in game.match.seals
        }
        if self.seating.keepers_of(TABLE, GM):  # its secrets may all be in games that are put away
            sealed.add((TABLE, GM))
        return frozenset(sealed)

    def seat_of(self, phone: Phone, game: int) -> str | None:
        """Return the seat that a phone has open in a game, if any."""
        return Sitting(self.seating, self.unlocked).seat_of(phone, game)

    def owners(self, game: int, seat: str) -> tuple[Holder, ...]:
        """Return all who have left secrets in a seat, any of whom may not want them shown."""
        keepers = self.seating.keepers_of(game, seat)
        holder = self.seating.holder(game, seat)
        if game == TABLE:
            return (*keepers, holder) if holder else keepers
        open_game = self._games[game]
        if holder and _shows_secrets(open_game, seat):
            return (*keepers, holder)
        if not keepers and open_game.has_secrets(seat):
            return (Holder(""),)  # as after a restore. Only the table can speak for them
        return keepers

    def seal(self, game: int, seat: str) -> None:
        """Hide all that the seat has known. The GM's is a seat in every game, even if put away."""
        if owners := self.owners(game, seat):
            self._games.seal(seat, None if game == TABLE else game)
            self.save(self.seating.with_keepers(game, seat, owners))

    def unseal(self, game: int, seat: str) -> None:
        """Show the seat all that it has known."""
        self._games.unseal(seat, None if game == TABLE else game)
        self.save(self.seating.with_keepers(game, seat, ()))

    def give(self, phone: Phone, game: int, seat: str, pin: str) -> None:
        """Seat the phone, which gives up any character of its own that has left the game."""
        seating = self.seating.disowning(phone.id, game)
        for old_seat in self._finished_seats(phone, game):
            seating = seating.vacating(game, old_seat)
        is_second_guest = bool(set(seating.held_by(phone.id, game)) - {seat})
        guest = secrets.token_hex(4) if is_second_guest else self._guest_at(phone, pin)
        if is_second_guest:
            seating = seating.sharing(phone.id)
        holder = Holder(phone.id, guest=guest, origin=phone.origin).with_pin(pin)
        with self.together():
            in_the_game.sit_down(self._games, game, seat)
            self.save(seating.with_holder(game, seat, holder))
        self.unlock(phone, game, seat, pin)

    def _guest_at(self, phone: Phone, pin: str) -> str:
        """Return who has the phone: the one whose seat is open, if this is their PIN."""
        for game, seat, holder in self.seating.holdings(phone.id):
            if self.seat_of(phone, game) == seat and self.is_proven(holder, phone, pin):
                return holder.guest
        return secrets.token_hex(4)

    def unlock(self, phone: Phone, game: int, seat: str, pin: str) -> None:
        """Open this seat, and the same guest's seats in other games. Close the rest."""
        guest = self.seating.holders[game][seat].guest
        theirs = {
            number: other
            for number, other, holder in self.seating.holdings(phone.id)
            if holder.guest == guest and holder.opens_with(pin)
        }
        self.unlocked[phone.id] = Unlocked(phone, theirs | {game: seat})

    def lock(self, phone: Phone) -> None:
        """From now on, each of the phone's seats waits for its PIN."""
        self._check_a_pin_is_set(phone)
        self.save(self.seating.sharing(phone.id))
        self.unlocked.pop(phone.id, None)

    def check_sharing(self, phone: Phone, game: int, pin: str) -> None:
        """A second seat in one game means a second guest, so every seat then needs its PIN."""
        check_pin(pin)
        held = set(self.seating.held_by(phone.id, game))
        second_guest = bool(held - self._finished_seats(phone, game))
        if second_guest:
            self._check_a_pin_is_set(phone)
        if not pin and (second_guest or phone.id in self.seating.shared):
            raise Refusal(NEEDS_PINS)

    def _check_a_pin_is_set(self, phone: Phone) -> None:
        holdings = list(self.seating.holdings(phone.id))
        if phone.id in self.seating.shared or any(holder.pin for _, _, holder in holdings):
            return
        for game, seat, _ in holdings:
            if name := in_the_game.names(self._games, game).get(seat):
                raise Refusal(f"{NEEDS_PINS} Set a PIN for {name} first, or leave that seat.")

    def is_proven(self, holder: Holder, phone: Phone, pin: str) -> bool:
        """Return whether this phone, with this PIN, must be in that holder's hands."""
        is_their_own_phone = holder.phone == phone.id and phone.id not in self.seating.shared
        return is_their_own_phone or holder.opens_with(pin)

    def _finished_seats(self, phone: Phone, game: int) -> set[str]:
        """Return the phone's seats whose characters have fallen, or are gone from the game."""
        return set(self.seating.held_by(phone.id, game)) - in_the_game.playing(self._games, game)

    def tell(self, game: int, words: str, old_phone: str = "") -> None:
        """Tell the room, the history and the old phone."""
        steps = {one.id: one.head for one in self._games.open if game in (TABLE, one.id)}
        self.save(self.seating.noting(Handover(game, words, old_phone, steps)))
        self._announce(f"{words}.")

    @contextmanager
    def together(self) -> Iterator[None]:
        """Change the games and the seating in one write, or else neither."""
        before = self.seating
        try:
            with self._games.together():
                yield
        except BaseException:
            self.seating = before
            raise

    def save(self, seating: Seating) -> None:
        self._games.store.set_note("seating", seating)
        self.seating = seating


def _shows_secrets(game: OpenGame, seat: str) -> bool:
    """A sealed seat shows only what it has gained since."""
    return bool(game.match.seals[seat]) if game.is_sealed(seat) else game.has_secrets(seat)
