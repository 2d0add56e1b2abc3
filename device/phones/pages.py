"""Each phone's share of the table's view, from which its page is drawn."""

from collections.abc import Container, Mapping
from typing import Literal
from urllib.parse import quote

import msgspec
from msgspec import structs

from device.phones import wire
from device.phones.downloads import withheld
from device.phones.guards import LARGEST_BACKUP, LARGEST_PHOTO
from device.table.messages import TABLE, Phone
from device.table.play.names import suggesting
from device.table.play.seats.claims import Claim
from device.table.view.table_view import PhoneGame, PhonesView
from engine.core.asks import AnyDice
from engine.core.dice import DIE_KINDS
from engine.core.prompts import GM, Prompt, Viewer


class Pages:
    """The pages for one view. Each is put together once, and so is what they all share.

    `with_emblems` names the games whose cards have them, and `documents` titles each printable.
    """

    def __init__(
        self,
        view: PhonesView,
        with_emblems: Container[str] = (),
        documents: Mapping[str, str] | None = None,
    ) -> None:
        self.view = view
        self._with_emblems = with_emblems
        self._documents = documents or {}
        self._public: dict[int, wire.Game] = {}  # by the game's id
        self._built: dict[tuple[Phone, str], str] = {}  # by the tab, and the id that it then had

    def json_for(self, phone: Phone) -> str:
        """Return a phone's page, built only from what that phone may see."""
        key = phone, phone.id
        if key not in self._built:
            self._built[key] = msgspec.json.encode(self._page(phone)).decode()
        return self._built[key]

    def _page(self, phone: Phone) -> wire.Page:
        view = self.view
        sitting = view.sitting
        is_gm = sitting.is_gm(phone)
        own_claim = sitting.claim_by(phone)
        return wire.Page(
            mark=phone.mark,
            typing=view.face.typing,
            waiting=own_claim is not None,
            queued=own_claim in sitting.for_the_table[1:],
            asking_old_phone=own_claim is not None and own_claim not in sitting.for_the_table,
            refusal=sitting.refusals.get(phone.id, ""),
            claim=_claim(sitting.claim_put_to(phone)),
            gm_standing=sitting.standing(phone, TABLE),
            shared=phone.id in view.sitting.seating.shared,
            gm_seat=self._marking_own(phone, TABLE, [self._seat(TABLE, GM, "GM")])[0],
            largest_photo=LARGEST_PHOTO,
            camera_works=view.camera_works,
            teaching=view.teaching,
            games=[self._game(phone, game, is_gm) for game in view.games],
            table=self._table() if is_gm else None,
        )

    def _game(self, phone: Phone, game: PhoneGame, is_gm: bool) -> wire.Game:
        if game.id not in self._public:
            self._public[game.id] = self._public_part(game)
        public = self._public[game.id]
        seat = self.view.sitting.seat_of(phone, game.id, [seat.id for seat in public.seats])
        return structs.replace(
            public,
            seats=self._marking_own(phone, game.id, list(public.seats)),
            standing=self.view.sitting.standing(phone, game.id),
            seat=seat,
            player=_share(game, seat) if seat else None,
            gm=_gm_share(game) if is_gm else None,
            timers={**game.timers, **game.gm_timers} if is_gm else game.timers,
        )

    def _public_part(self, game: PhoneGame) -> wire.Game:
        match = game.match
        kind = match.game.name
        return wire.Game(
            id=game.id,
            run=match.run,
            head=game.head,
            title=match.game.title,
            colour=game.colour,
            emblems=f"/emblems/{quote(kind)}" if kind in self._with_emblems else None,
            headline=match.outlook.headline,
            news=game.news,
            album=game.album.name,
            people=game.people,
            places=game.places,
            turn=game.awaited,
            countdown=game.countdown,
            timers=game.timers,
            die_kinds=DIE_KINDS,
            premise=match.game.premise,
            glossary=match.game.glossary,
            gathering=match.outlook.gathering,
            over=match.outlook.over,
            offers_chronicle=match.outlook.offers_chronicle,
            joinable=any(prompt.role == "join" for prompt in match.prompts.values()),
            seats=[self._seat(game.id, seat.id, seat.name) for seat in match.outlook.seats],
        )

    def _seat(self, game: int, seat: str, name: str) -> wire.Seat:
        holder = self.view.sitting.seating.holder(game, seat)
        state: Literal["free", "taken", "offline"] = "free"
        if holder:
            state = "taken" if holder.phone in self.view.online else "offline"
        return wire.Seat(id=seat, name=name, state=state, pin=bool(holder and holder.pin))

    def _marking_own(self, phone: Phone, game: int, seats: list[wire.Seat]) -> list[wire.Seat]:
        own = self.view.sitting.seating.held_by(phone.id, game)
        return [structs.replace(seat, state="mine") if seat.id in own else seat for seat in seats]

    def _table(self) -> wire.Table:
        face = self.view.face
        lit = face.focused
        lines = [item.label for item in face.items]
        if "plus" in face.captions:  # one to a line, they would look like things to tap
            lines = [" · ".join(lines)]
        return wire.Table(
            prompts=self.view.commands,
            title=face.title,
            focused=[lit.label, lit.text] if lit else [],
            paragraphs=[face.hint, *face.paragraphs, *lines],
            captions={str(button): caption for button, caption in face.captions.items()},
            documents=self._documents,
            largest_backup=LARGEST_BACKUP,
            allows_upkeep=self.view.allows_upkeep,
        )


def _claim(claim: Claim | None) -> wire.Claim | None:
    if claim is None:
        return None
    return wire.Claim(
        id=claim.id,
        name=claim.name,
        mark=claim.phone.mark,
        at_stake=claim.at_stake,
        for_secrets=claim.is_for_secrets,
    )


def _share(game: PhoneGame, viewer: Viewer) -> wire.Share:
    view = game.match.view(viewer)
    return wire.Share(
        prompts=suggesting(game.names, filter(_is_for_people, view.prompts)),
        ahead=view.ahead,
        pieces=view.pieces,
        take_back=game.journal.takes_back(viewer, game.undoes),
        put_back=game.journal.puts_back(viewer, game.redoes),
    )


def _gm_share(game: PhoneGame) -> wire.GmShare:
    return wire.GmShare(
        **structs.asdict(_share(game, GM)),
        name=game.name,
        history=game.history,
        undoes=game.undoes,
        redoes=game.redoes,
        backup_lacks=withheld(game.match.game, is_sealed=GM in game.match.seals),
    )


def _is_for_people(prompt: Prompt) -> bool:
    """Only the clock answers an alarm, and only the camera a throw of any dice."""
    return prompt.role != "alarm" and not any(isinstance(ask, AnyDice) for ask in prompt.asks)
