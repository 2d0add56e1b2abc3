"""Keeping from the buttons: a bookmark, and the paper that lies under the camera."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from device.saves.keepsakes import Keepsake
from device.table.buttons.console import Console
from device.table.buttons.face import Cell, Face
from device.table.buttons.names import Button
from device.table.buttons.pages import TURNS
from device.table.games import Games
from device.table.keeping import pngs
from device.table.keeping.albums import Albums
from device.table.notices import Notices
from device.table.open_game import OpenGame
from device.table.readings.messages import FindDrawing, SeenDrawing
from device.table.sensing import Sensing
from engine.core.pieces import Item, Person, walk
from engine.core.prompts import Offer, action

NO_DRAWING = "No drawing was found. Lay the paper flat in the middle, with all four edges in view."
ONLY_BY_PHONE = "That paper may hold a secret, so it is not shown. Send a photo from a phone."
MOST_TO_DELETE = 12


@dataclass(frozen=True)
class Target:
    """What a picture may be kept as: a piece's, a map, or with neither the present moment's."""

    title: str
    on: str = ""
    map: str = ""


class Previewing:
    """Shows lifted ink for a yes. Nothing is stored until then."""

    def __init__(
        self,
        seen: SeenDrawing,
        targets: list[Target],
        keep: Callable[[Target, int], None],
        wanted: Callable[[], bool],
    ) -> None:
        self._seen = seen
        self._targets = targets
        self._keep = keep
        self._wanted = wanted
        self._chosen = 0
        self._turns = 0
        self._picture = pngs.on_paper(seen.png, 0)

    def alive(self, console: Console) -> bool:
        return self._wanted()

    def press(self, console: Console, button: Button) -> None:
        if button in TURNS:
            self._chosen = (self._chosen + TURNS[button]) % len(self._targets)
        elif button == "select":
            self._turns = (self._turns + 1) % 4
            self._picture = pngs.on_paper(self._seen.png, self._turns)
        else:
            if button == "next":
                self._keep(self._targets[self._chosen], self._turns)
            console.close()

    def face(self, console: Console) -> Face:
        return Face(
            "Keep this?",
            "The Torso is left out." if self._seen.blanked else "Everyone will see it.",
            cells=(Cell("Keep it for", self._targets[self._chosen].title, focused=True),),
            picture=self._picture,
            captions={
                "back": "No",
                "minus": "For",
                "plus": "For",
                "select": "Turn",
                "next": "Keep",
            },
        )


class KeepingByButtons:
    """The Menu's entries for keeping, and Back's undoing of what they have just kept."""

    def __init__(
        self, games: Games, albums: Albums, sensing: Sensing, console: Console, notices: Notices
    ) -> None:
        self._games = games
        self._albums = albums
        self._sensing = sensing
        self._console = console
        self._notices = notices
        self._latest: tuple[object, Keepsake] | None = None  # and the moment when it was kept

    def offers(self) -> Iterator[Offer[None]]:
        """Yield what can be kept or deleted in the game in front."""
        game = self._games.front
        if game is None:
            return
        for keepsake in reversed(self._albums.of(game.id).kept[-MOST_TO_DELETE:]):
            yield action(
                ("Delete something kept", _described(keepsake)),
                partial(self._albums.delete, game.id, keepsake.number),
                key=f"forget/{keepsake.number}",
                confirm="Delete it for good?",
            )
        hint = "Marks this moment in the chronicle."
        yield action(("Bookmark this moment",), self._bookmark, key="bookmark", hint=hint)
        if self._sensing.status.activity != "off":
            look = partial(self._sensing.order, FindDrawing(game.id))
            hint = "Lay a drawing in the middle of the mat first. You see it before it is kept."
            yield action(("Keep this paper",), look, key="keep", hint=hint)

    def show(self, seen: SeenDrawing) -> None:
        """Put what the camera has found up for a yes, unless it may be somebody's secret."""
        game = self._games.front
        if game is None or game.id != seen.game:
            return
        if not seen.png:
            self._notices.show(NO_DRAWING)
        elif not seen.blanked and any(map(_has_secrets_on_paper, self._games.open)):
            self._notices.show(ONLY_BY_PHONE)
        else:
            keep = partial(self._keep, game.id, seen.png)
            self._console.open(
                Previewing(seen, self._targets(game), keep, partial(self._is_in_front, game.id))
            )

    @property
    def undoes(self) -> str | None:
        """What Back would take back, if the buttons have kept something since the last step."""
        game = self._games.front
        if not (game and self._latest):
            return None
        moment, keepsake = self._latest
        if moment != _moment(game) or keepsake not in self._albums.of(game.id).kept:
            return None
        return f"the {keepsake.kind}"

    def undo(self) -> None:
        """Delete what the buttons have just kept."""
        if self._games.front and self._latest:
            keepsake = self._latest[1]
            self._albums.delete(self._games.front.id, keepsake.number)
            self._latest = None
            self._notices.show(f"Undone: the {keepsake.kind}.")

    def _is_in_front(self, game: int) -> bool:
        return self._games.front is not None and self._games.front.id == game

    def _bookmark(self) -> None:
        if game := self._games.front:
            self._latest = _moment(game), self._albums.note(game.id, "", "")
            self._notices.show("Bookmarked.")

    def _keep(self, game: int, png: bytes, target: Target, turns: int) -> None:
        if target.map:
            keepsake = self._albums.map(game, "", png, turns, target.map)
        else:
            keepsake = self._albums.picture(game, "", png, turns, target.on)
        self._latest = _moment(self._games[game]), keepsake
        self._notices.show(f"Kept: {_described(keepsake)}.")

    def _targets(self, game: OpenGame) -> list[Target]:
        """What is in hand comes first, and Minus finds the maps."""
        step = self._console.main_line.step
        pieces = [piece for piece in walk(game.room_view.pieces) if piece.title]
        things = [piece for piece in pieces if isinstance(piece, Person | Item)]
        in_hand = [piece for piece in things if step and piece.id == step.on]
        in_hand += [piece for piece in things if piece.focus and piece not in in_hand]
        people = [piece for piece in things if isinstance(piece, Person) and piece not in in_hand]
        maps = self._albums.of(game.id).maps
        new_map = next(f"Map {n}" for n in range(1, len(maps) + 2) if f"Map {n}" not in maps)
        return [
            *(Target(piece.title, on=piece.id) for piece in in_hand),
            Target("This moment"),
            *(Target(piece.title, on=piece.id) for piece in people),
            Target("A new map", map=new_map),
            *(Target(name, map=name) for name in maps),
        ]


def _has_secrets_on_paper(game: OpenGame) -> bool:
    """Where there is no GM to hold the secrets, each player's lie on their own sheet."""
    rules = game.match.game
    return not rules.has_gm and game.match.state.secrets is not None


def _moment(game: OpenGame) -> object:
    return game.id, game.head, game.advances


def _described(keepsake: Keepsake) -> str:
    if keepsake.kind == "picture" and keepsake.about:
        return f"Picture of {keepsake.about}"
    return keepsake.words[:40] or f"{keepsake.kind.title()} at step {keepsake.step}"
