"""The open table: the latest throw, with the turns, the odds, the cards and trackers about it."""

import math
from functools import partial

from msgspec import structs

from device.games.open_table import backdrops, throw
from device.games.public import (
    BLACK,
    FAINT,
    GOLD,
    INK,
    NIGHT,
    Box,
    Scene,
    Showing,
    Stage,
    draw_die,
    draw_pieces,
)
from device.screen import lettering, props
from engine.core.pieces import Clock, Ladder, Person, Piece, PlayingCard, Pool, Timer
from engine.open_table.state import Result
from engine.open_table.views import Tabletop

NARROWEST_SEAT = 170
NARROWEST_THROW = 230
SET_OF_DICE = (("d4", 4), ("d6", 6), ("d8", 8), ("d20", 20), ("d12", 12), ("d10", 7))


class OpenTableScene(Scene):
    """Whatever the game does not use takes no room, so plain dice have the whole screen."""

    def backdrop(self, stage: Stage, game: Showing) -> None:
        """Draw the place that the game file names."""
        backdrops.draw(stage, _tabletop(game).backdrop)

    def draw(self, stage: Stage, game: Showing) -> None:
        """Give each part that is in use its strip, and the throw all that is left."""
        table = _tabletop(game)
        room = stage.room
        names = {seat.id: seat.name for seat in game.outlook.seats}
        people = [piece for piece in game.view.pieces if isinstance(piece, Person)]
        cards = [piece.card for piece in game.view.pieces if isinstance(piece, PlayingCard)]
        trackers = _trackers(game)
        thrown = bool(table.results or table.unfinished)
        strip = min(room.h * 0.125, 100)
        if trackers or (cards and thrown):
            room, side = room.cut_right(min(max(room.w * 0.27, 300), 480), 16)
            with stage.gliding("side", side):
                draw = partial(_draw_side, stage, side, game, cards if thrown else [], trackers)
                stage.keep("side", (game, side), draw)
        if people:
            seats, room = room.cut_top(strip, strip * 0.2)
            with stage.gliding("seats", seats):
                stage.keep("seats", (people, seats), partial(_draw_turns, stage, seats, people))
        earlier = table.results if table.unfinished else table.results[:-1]
        if earlier:
            room, past = room.cut_bottom(strip, 8)
            with stage.gliding("earlier", past):
                draw = partial(_draw_earlier, stage, past, earlier, names)
                stage.keep("earlier", (earlier, names, past), draw)
        if table.odds and not (table.unfinished or game.outlook.over):
            room, odds = room.cut_bottom(strip * 0.7, 6)
            with stage.gliding("odds", odds):
                stage.keep("odds", (table.odds, odds), partial(_draw_odds, stage, odds, table.odds))
        if thrown:
            throw.draw(stage, room, table, names)
        elif cards:
            _draw_cards(stage, room.centred(room.w, min(room.h * 0.9, 460)), cards)
        else:
            with stage.gliding("welcome", room):
                _draw_welcome(stage, room)

    def summary(self, stage: Stage, box: Box, game: Showing) -> None:
        """Draw the headline, and the pieces as any game's."""
        headline, rest = box.cut_top(54, 10)
        stage.text(game.outlook.headline, headline, 38, INK, "serif")
        draw_pieces(stage, rest, game.view.pieces, game.timers, largest_zoom=1.0)


def _tabletop(game: Showing) -> Tabletop:
    assert isinstance(game.outlook.scene, Tabletop)
    return game.outlook.scene


def _trackers(game: Showing) -> list[Piece]:
    """Return the table's trackers and then the players', with the one in turn first of those."""
    pieces = game.view.pieces
    shared = [piece for piece in pieces if isinstance(piece, Pool | Ladder | Clock | Timer)]
    sheets = [piece for piece in pieces if isinstance(piece, Person) and piece.parts]
    sheets = [structs.replace(person, detail="") for person in sheets]  # the seats show initiative
    return [*shared, *sorted(sheets, key=lambda person: not person.focus)]


def _draw_welcome(stage: Stage, room: Box) -> None:
    height = min(room.h, 440)
    welcome = Box(room.x, room.y + (room.h - height) * 0.2, room.w, height)
    dice, words = welcome.cut_top(height * 0.62)
    places = dice.columns(len(SET_OF_DICE), 0, 200)
    for number, ((kind, face), place) in enumerate(zip(SET_OF_DICE, places, strict=True)):
        x, y = place.centre
        size = min(place.w, place.h) * 0.76
        drift = math.sin(stage.seconds * 0.7 + number * 1.9)
        draw_die(stage, (x, y + drift * size * 0.1), size, kind, face, angle=drift * 7)
    stage.text("Throw when you are ready", words, 84, INK, "title", halo=1)


def _draw_odds(stage: Stage, box: Box, odds: str) -> None:
    words = f"Next throw · {odds}"
    size = round(box.h * 0.62)
    pill = box.centred(min(lettering.width_of(words, "serif", size) + 80, box.w), box.h)
    stage.plate(pill, NIGHT, radius=box.h / 2, alpha=0.8)
    stage.text(words, pill.inset(20, 2), size, GOLD, "serif")


def _draw_turns(stage: Stage, box: Box, people: list[Person]) -> None:
    """The seats stand in their order. If all will not fit, they start from the one in turn."""
    fitting = max(int(box.w // NARROWEST_SEAT), 1)
    if len(people) > fitting:
        turn = next((n for n, person in enumerate(people) if person.focus), 0)
        people = (people[turn:] + people[:turn])[:fitting]
    for person, place in zip(people, box.columns(len(people), 10, 300), strict=True):
        name, detail = place.cut_top(place.h * (0.62 if person.detail else 0.9))
        if person.focus:
            lamp = Box.around((stage.ease("turn", place.centre[0]), place.y + place.h), place.w, 8)
            stage.place(stage.spark, lamp.inset(-70, -60), 0.5, GOLD, add=True)
            stage.place(stage.spark, lamp.inset(-40, -2), 1, GOLD, add=True)
        colour = GOLD if person.focus else FAINT
        size = 58 if person.focus else 44
        stage.text(lettering.shortened(person.title), name, size, colour, "title", halo=1)
        stage.text(person.detail, detail, 26, INK, halo=1)


def _draw_earlier(
    stage: Stage, box: Box, earlier: tuple[Result, ...], names: dict[str, str]
) -> None:
    shown = earlier[::-1][: max(int(box.w // NARROWEST_THROW), 1)]
    for result, place in zip(shown, box.columns(len(shown), 12, 300), strict=True):
        stage.plate(place, NIGHT, radius=14, alpha=0.8)
        total, words = place.inset(10, 5).cut_left(place.w * 0.3, 8)
        tone = throw.TONES[result.success]
        stage.text(str(result.total).replace("-", "−"), total, 60, tone, "title")
        lines = [names.get(result.who, result.roll), *filter(None, [result.words])]
        for line, row in zip(lines, words.rows(len(lines)), strict=True):
            stage.text(lettering.shortened(line), row, 30, FAINT, align="left")


def _draw_side(
    stage: Stage, box: Box, game: Showing, cards: list[str | None], trackers: list[Piece]
) -> None:
    if cards:
        hand = box
        if trackers:
            hand, box = box.cut_top(min(box.h * 0.28, 190), 12)
        _draw_cards(stage, hand.centred(hand.w, min(hand.h, 300)), cards)
    draw_pieces(stage, box, trackers, game.timers, game.pointed_at, largest_zoom=1.3)


def _draw_cards(stage: Stage, box: Box, cards: list[str | None]) -> None:
    places = box.columns(len(cards), 10, box.h * props.CARD_SHAPE)
    for place in places:
        stage.place(stage.spark, Box.around(place.centre, place.w * 2.6), 0.9, BLACK)
    for card, place in zip(cards, places, strict=True):
        laid = stage.ease(("card", card), 1, start=0)
        with stage.moved(down=-40 * (1 - laid), alpha=laid):
            props.playing_card(stage, place, card)
