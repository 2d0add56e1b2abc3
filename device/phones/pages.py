"""Each phone's share of the table's view, as the data from which its page is drawn."""

from typing import Any, Literal

from device.phones.guards import LARGEST_BACKUP
from device.table.names import suggesting
from device.table.seats.requests import TABLE, Phone
from device.table.seats.seating import Holder
from device.table.view import PhoneGame, PhonesView
from engine.core.prompts import GM


def page_for(view: PhonesView, phone: Phone) -> dict[str, Any]:
    """Return a phone's page, built only from what that phone may see."""
    is_gm = view.seating.is_gm(phone)
    page = {
        "type": "page",
        "mark": phone.mark,
        "waiting": phone.id in view.claimants,
        "gmSeat": _seat(view, phone, TABLE, GM, "GM"),
        "games": [_game(view, phone, game, is_gm) for game in view.games],
    }
    if is_gm:
        page["table"] = _table(view)
    return page


def _table(view: PhonesView) -> dict[str, Any]:
    face = view.face
    cells = [(cell.label, cell.text, cell.focused) for cell in (*face.cells, *face.items)]
    return {
        "prompts": view.commands,
        "buttons": {"title": face.title, "cells": cells, "captions": face.captions},
        "largestBackup": LARGEST_BACKUP,
    }


def _game(view: PhonesView, phone: Phone, game: PhoneGame, is_gm: bool) -> dict[str, Any]:
    match = game.match
    seats = match.outlook.seats
    own_seat = view.seating.seat_of(phone, game.id, [seat.id for seat in seats])
    page = {
        "id": game.id,
        "kind": match.game.name,
        "title": match.game.title,
        "headline": match.outlook.headline,
        "news": game.news,
        "ends": game.ends,
        "seats": [_seat(view, phone, game.id, seat.id, seat.name) for seat in seats],
        "joinable": any(prompt.role == "join" for prompt in match.prompts.values()),
        "seat": own_seat,
    }
    if own_seat:
        own_view = match.view(own_seat)
        page["player"] = {
            "prompts": suggesting(game.names, own_view.prompts),
            "panels": own_view.panels,
        }
    if is_gm:
        page["gm"] = _gm_part(game)
    return page


def _gm_part(game: PhoneGame) -> dict[str, Any]:
    rules = game.match.game
    gm_view = game.match.view(GM)
    return {
        "head": game.head,
        "history": game.history,
        "undoes": game.undoes,
        "redoes": game.redoes,
        "prompts": suggesting(game.names, (p for p in gm_view.prompts if p.role != "alarm")),
        "panels": gm_view.panels,
        "name": game.name,
        "backupLacks": "" if rules.has_gm else rules.secrets_in_words,
    }


def _seat(view: PhonesView, phone: Phone, game: int, seat: str, name: str) -> dict[str, Any]:
    holder = view.seating.holder(game, seat)
    return {
        "id": seat,
        "name": name,
        "state": _seat_state(view, phone, holder),
        "pin": bool(holder and holder.pin),
    }


def _seat_state(
    view: PhonesView, phone: Phone, holder: Holder | None
) -> Literal["free", "mine", "taken", "offline"]:
    if holder is None:
        return "free"
    if holder.phone == phone.id:
        return "mine"
    return "taken" if holder.phone in view.online else "offline"
