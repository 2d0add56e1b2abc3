"""The table as it stands, handed to the server's thread, and each phone's share of it."""

from dataclasses import dataclass
from typing import Any

from device.phones.guards import LARGEST_BACKUP
from device.table.buttons.face import Face
from device.table.seats.requests import TABLE, Phone
from device.table.seats.seating import Seating
from device.table.table import Table
from engine.core.match import Match
from engine.core.prompts import GM, Prompt


@dataclass(frozen=True)
class Listed:
    id: int
    name: str
    match: Match
    head: int
    history: list[str]
    undoes: str | None
    redoes: str | None
    ends: int | None  # the countdown, by the machine's uptime, which setting the time leaves alone


@dataclass(frozen=True)
class Snapshot:
    """Nothing in it changes, so any thread may read it."""

    games: tuple[Listed, ...]
    seating: Seating
    online: frozenset[str]
    claimants: frozenset[str]
    commands: tuple[Prompt, ...]
    face: Face

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        now, seats, games = table.clock.now(), table.seats, []
        for game in table.games.open:
            clock = game.match.outlook.countdown
            ends = None
            if clock and clock.running and table.clock.known:
                ends = round(table.clock.uptime() + clock.left(now))
            games.append(
                Listed(
                    game.id,
                    game.name,
                    game.match,
                    game.head,
                    game.history,
                    game.undoes,
                    game.redoes,
                    ends,
                )
            )
        claimants = frozenset(claim.phone.id for claim in seats.claims)
        commands = tuple(offer.prompt for offer in table.commands.values())
        return cls(
            tuple(games), seats.seating, seats.online, claimants, commands, table.console.face()
        )

    def page(self, phone: Phone) -> dict[str, Any]:
        """Built only from what this phone may see."""
        gm = self.seating.is_gm(phone)
        page = {
            "type": "page",
            "mark": phone.id[:4].upper(),
            "waiting": phone.id in self.claimants,
            "gmSeat": self._seat(phone, TABLE, GM, "GM"),
            "games": [self._game(phone, game, gm) for game in self.games],
        }
        if gm:
            face = self.face
            cells = [(cell.label, cell.text, cell.focused) for cell in (*face.cells, *face.items)]
            buttons = {"title": face.title, "cells": cells, "captions": face.captions}
            page["table"] = {
                "prompts": self.commands,
                "buttons": buttons,
                "largestBackup": LARGEST_BACKUP,
            }
        return page

    def _game(self, phone: Phone, game: Listed, gm: bool) -> dict[str, Any]:
        match, outlook = game.match, game.match.outlook
        seat = self.seating.seat_of(phone, game.id, [seat.id for seat in outlook.seats])
        page = {
            "id": game.id,
            "kind": match.game.name,
            "title": match.game.title,
            "headline": outlook.headline,
            "news": match.state.news,
            "ends": game.ends,
            "seats": [self._seat(phone, game.id, s.id, s.name) for s in outlook.seats],
            "joinable": any(prompt.role == "join" for prompt in match.prompts.values()),
            "seat": seat,
        }
        if seat:
            view = match.view(seat)
            page["player"] = {"prompts": view.prompts, "panels": view.panels}
        if gm:
            view = match.view(GM)
            past = {
                "head": game.head,
                "history": game.history,
                "undoes": game.undoes,
                "redoes": game.redoes,
            }
            prompts = [prompt for prompt in view.prompts if prompt.role != "alarm"]
            page["gm"] = past | {
                "prompts": prompts,
                "panels": view.panels,
                "name": game.name,
                "backupLacks": "" if match.game.has_gm else match.game.secrets_in_words,
            }
        return page

    def _seat(self, phone: Phone, game: int, seat: str, name: str) -> dict[str, Any]:
        holder = self.seating.holder(game, seat)
        if holder is None:
            return {"id": seat, "name": name, "state": "free", "pin": False}
        state = (
            "mine"
            if holder.phone == phone.id
            else "taken"
            if holder.phone in self.online
            else "offline"
        )
        return {"id": seat, "name": name, "state": state, "pin": bool(holder.pin)}
