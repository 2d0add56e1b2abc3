"""A game as a file: a chronicle to read, or a backup to restore."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from device.errors import DeviceError
from device.saves.store import SavedGame, Step, Store
from engine.core.asks import Text
from engine.core.errors import Refusal
from engine.core.match import Match
from engine.core.prompts import GM
from engine.games import GAMES

FORMAT: Literal["vigil-backup"] = "vigil-backup"
VERSION = 1
LARGEST_BYTES = 200_000_000


class _Header(Struct):
    format: Literal["vigil-backup"]
    version: Annotated[int, Meta(ge=1)]


class _Step(Struct, forbid_unknown_fields=True):
    label: str
    final: bool
    at: Annotated[float, Meta(ge=0, lt=1e11)]
    state: msgspec.Raw


class Backup(_Header, forbid_unknown_fields=True):
    kind: str
    name: str
    head: Annotated[int, Meta(ge=0)]
    steps: list[_Step]


class _News(Struct):
    news: list[str]


def backup(store: Store, game: SavedGame, secrets: bool = True) -> bytes:
    def state(step: Step) -> bytes:
        if secrets:
            return step.state
        whole = msgspec.json.decode(step.state, type=GAMES[game.kind].state_type)
        return msgspec.json.encode(replace(whole, secrets=type(whole.secrets)()))

    steps = [_Step(s.label, s.final, s.at, msgspec.Raw(state(s))) for s in store.steps(game.id)]
    return msgspec.json.encode(Backup(FORMAT, VERSION, game.kind, game.name, game.head, steps))


def restore(store: Store, saved: Backup) -> SavedGame:
    """Adds it as a new game."""
    steps = [
        Step(n, s.label, s.final or not n, s.at, bytes(s.state)) for n, s in enumerate(saved.steps)
    ]
    with store.writing():
        game = store.create(saved.kind, saved.name, steps[0])
        for step in steps[1:]:
            store.append(game, step)
        store.rest_at(game, saved.head, steps[saved.head].state)
    return next(listed for listed in store.games() if listed.id == game)


def chronicle(store: Store, game: SavedGame) -> str:
    """In Markdown. It is made of the news that the whole room saw, so it holds no secret."""
    return "\n".join(_chronicle_lines(store, game)) + "\n"


def _chronicle_lines(store: Store, game: SavedGame) -> Iterator[str]:
    yield f"# {_plain(game.name)}\n\nA game of {GAMES[game.kind].title}."
    day = None
    for step in store.steps(game.id, 1, game.head):
        if news := msgspec.json.decode(step.state, type=_News).news:
            time = datetime.fromtimestamp(step.at)
            if time.date() != day:
                day = time.date()
                yield f"\n## {time:%A} {time.day} {time:%B %Y}\n"
            yield f"- {time:%H:%M} {_plain(' '.join(news))}"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&~|#])", r"\\\1", " ".join(text.split()))


def checked(path: Path) -> Backup:
    text = _text_of(path)
    try:
        version = msgspec.json.decode(text, type=_Header).version
    except msgspec.ValidationError as error:
        raise DeviceError(
            f"{path} is not a Vigil backup; make one with `vigil export --backup`."
        ) from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise DeviceError(
            f"{path} is cut short, or is not a Vigil backup; export it again."
        ) from error
    if version > VERSION:
        raise DeviceError(f"{path} comes from a newer Vigil; upgrade this one first.")
    try:
        saved = msgspec.json.decode(text, type=Backup)
        if saved.kind not in GAMES:
            raise DeviceError(
                f"{path} holds a game that this Vigil does not know; upgrade it first."
            )
        game = GAMES[saved.kind]
        Text("Its name").check(saved.name)
        for number, step in enumerate(saved.steps):
            state = msgspec.json.decode(step.state, type=game.state_type)
            if number == saved.head:
                Match(game, state, "trial").view(GM)
            step.state = msgspec.Raw(msgspec.json.encode(state))
        if saved.head >= len(saved.steps):
            raise ValueError("its last steps are missing")
    # Well-typed states can still contradict themselves, and the rules may trip on that anywhere.
    except (
        ValueError,
        LookupError,
        ArithmeticError,
        RuntimeError,
        StopIteration,
        Refusal,
    ) as error:
        raise DeviceError(
            f"{path} is damaged ({str(error).rstrip('.')}); export it again."
        ) from error
    return saved


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_BYTES + 1)
        if len(raw) > LARGEST_BYTES:
            raise DeviceError(
                f"{path} is over {LARGEST_BYTES // 10**6} MB, too large for a backup."
            )
        wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell saves
        return raw.decode("utf-16" if wide else "utf-8-sig")
    except OSError as error:
        raise DeviceError(f"{path} cannot be read ({error.strerror}); check the name.") from error
    except UnicodeDecodeError as error:
        raise DeviceError(
            f"{path} is not text, so it is not a Vigil backup; check the name."
        ) from error
