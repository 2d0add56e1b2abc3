"""The open table: the latest throw, over everyone's cards, with the table's trackers beside it."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from device.games.open_table import backdrops, roster, throw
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
from device.screen import default_scene, lettering, paging, props
from device.screen.paging import Paragraph
from device.screen.scene import without_latest
from device.screen.stage import SMALLEST
from engine.core.game import names_in
from engine.core.pieces import Clock, Ladder, Person, PlayingCard, Pool, Timer, walk
from engine.open_table import events
from engine.open_table.state import THROW, Result
from engine.open_table.views import Tabletop

GAP = 14
SIDE_WIDTH = 400
EARLIER_WIDTH = 360
EARLIER_HEIGHT = 84
HAND_HEIGHT = 110
ROLLS = (
    events.THROWN,
    events.THROWN_IN_PASSING,
    events.ROLLED,
    events.ROLLED_IN_PASSING,
    events.CRITICAL,
    events.UNFINISHED,
)
SET_OF_DICE = (("d4", 4), ("d6", 6), ("d8", 8), ("d20", 20), ("d12", 12), ("d10", 7))


class OpenTableScene(Scene):
    """Whatever the game does not use takes no room, so plain dice have the whole screen."""

    def backdrop(self, stage: Stage, game: Showing) -> None:
        """Draw the place that the game file names."""
        backdrops.draw(stage, _tabletop(game).backdrop)

    def draw(self, stage: Stage, game: Showing) -> None:
        """Give each part that is in use its strip, and the throw all that is left."""
        table = _tabletop(game)
        pieces = game.view.pieces
        room, _ = stage.room.cut_bottom(6)
        names = names_in(game.outlook)
        if people := tuple(piece for piece in pieces if isinstance(piece, Person)):
            order = roster.Order(people, table.initiative, table.target, table.thrower, game.timers)
            _, most = room.cut_top(_height_above_the_roster(game), GAP)
            with stage.gliding("roster", most.cut_bottom(10)[1]):
                stage.keep("roster", (order, most), partial(roster.draw, stage, most, order))
            room, _ = room.cut_bottom(roster.height_for(order, most), GAP)
        between = _draw_sides(stage, room, game, names)
        margin = max(between.x - room.x, room.x + room.w - between.x - between.w)
        room = room.inset(margin, 0) if room.w - 2 * margin >= throw.LEAST_WIDTH else between
        if table.odds and stage.at_rest and not (table.pending or game.outlook.over):
            room, odds = room.cut_bottom(54, 6)
            stage.keep("odds", (table.odds, odds), partial(_draw_odds, stage, odds, table.odds))
        cards = [piece for piece in pieces if isinstance(piece, PlayingCard)]
        if table.results or table.pending:
            throw.draw(stage, room, table, names)
        elif cards:
            _draw_cards(stage, room.centred(room.w, min(room.h * 0.9, 460)), cards)
        else:
            with stage.gliding("welcome", room):
                _draw_welcome(stage, room)
            stage.mark(THROW, room.inset(10))

    def untold(self, game: Showing, news: str) -> str:
        """Leave out the roll, which is shown large."""
        return without_latest(game, news, *ROLLS)


def _tabletop(game: Showing) -> Tabletop:
    assert isinstance(game.outlook.scene, Tabletop)
    return game.outlook.scene


def _height_above_the_roster(game: Showing) -> float:
    """A countdown with cards under it needs more than the throw does."""
    has_cards = any(isinstance(piece, PlayingCard) for piece in game.view.pieces)
    if has_cards and game.outlook.countdown:
        return default_scene.CLOCK_HEIGHT + 6 + HAND_HEIGHT
    return throw.LEAST_HEIGHT


def _draw_sides(stage: Stage, room: Box, game: Showing, names: Mapping[str, str]) -> Box:
    """Draw the trackers on the right, and the countdown, cards and earlier throws on the left.

    Return what is left between them.
    """
    table = _tabletop(game)
    pieces = game.view.pieces
    timers = [piece for piece in walk(pieces) if isinstance(piece, Timer)]
    soonest = [timer for timer in timers if timer.countdown == game.outlook.countdown][:1]
    shown_once = (piece for piece in pieces if piece not in soonest)
    trackers = [piece for piece in shown_once if isinstance(piece, Pool | Ladder | Clock | Timer)]
    thrown = table.results or table.pending
    cards = [piece for piece in pieces if isinstance(piece, PlayingCard) and thrown]
    earlier = table.results if table.pending else table.results[:-1]
    if trackers:
        room, right = room.cut_right(SIDE_WIDTH, GAP)
        draw = partial(draw_pieces, stage, right, trackers, game.timers, largest_zoom=1, top=True)
        stage.keep("trackers", (trackers, game.timers, right), draw)
    has_room = room.w - EARLIER_WIDTH >= throw.LEAST_WIDTH
    if not (soonest or cards or (earlier and has_room)):
        return room
    left, room = room.cut_left(SIDE_WIDTH if soonest or cards else EARLIER_WIDTH, GAP)
    if soonest:
        clock, left = left.cut_top(default_scene.CLOCK_HEIGHT, 6)
        draw = partial(draw_pieces, stage, clock, soonest, game.timers, largest_zoom=1, top=True)
        stage.keep("countdown", (soonest, game.timers, clock), draw)
    if cards:
        hand, left = left.cut_top(HAND_HEIGHT, 10)
        _draw_cards(stage, hand, cards)
    stage.keep(
        "earlier", (earlier, names, left), partial(_draw_earlier, stage, left, earlier, names)
    )
    return room


def _draw_welcome(stage: Stage, room: Box) -> None:
    dice, words = room.centred(room.w, min(room.h, 360)).cut_bottom(90)
    places = dice.columns(len(SET_OF_DICE), 0, 190)
    for number, ((kind, face), place) in enumerate(zip(SET_OF_DICE, places, strict=True)):
        x, y = place.centre
        size = min(place.w, place.h) * 0.76
        drift = math.sin(stage.seconds * 0.7 + number * 1.9)
        draw_die(stage, (x, y + drift * size * 0.1), size, kind, face, angle=drift * 7)
    stage.text("Throw when you are ready", words, 72, INK, "title", halo=1)


def _draw_odds(stage: Stage, box: Box, odds: str) -> None:
    words = f"Next throw · {odds}"
    pill = box.centred(min(lettering.width_of(words, "serif", 36) + 60, box.w), box.h)
    stage.plate(pill, NIGHT, radius=box.h / 2, alpha=0.8)
    paging.write(
        stage, [Paragraph(words, GOLD, "serif")], pill.inset(20, 5), size=36, align="centre"
    )


def _draw_earlier(
    stage: Stage, box: Box, earlier: Sequence[Result], names: Mapping[str, str]
) -> None:
    """The latest is at the top, and the older ones fade."""
    shown = earlier[::-1][: max(int((box.h + 6) // (EARLIER_HEIGHT + 6)), 0)]
    for age, (result, row) in enumerate(
        zip(shown, box.rows(len(shown), 6, EARLIER_HEIGHT), strict=True)
    ):
        stage.plate(row, NIGHT, radius=14, alpha=0.84 - 0.03 * age)
        total, words = row.inset(8, 3).cut_left(76, 10)
        stage.text(throw.figure(result.total), total, 54, throw.TONES[result.success], "title")
        who, what = names.get(result.who, ""), result.words or result.roll
        lines = [line for line in (Paragraph(who), Paragraph(what, FAINT)) if line.text]
        for line, place in zip(lines, words.rows(len(lines)), strict=True):
            stage.text(line.text, place, SMALLEST, line.colour, align="left")


def _draw_cards(stage: Stage, box: Box, cards: Sequence[PlayingCard]) -> None:
    places = box.columns(len(cards), 6, box.h * props.CARD_SHAPE)
    for place in places:
        stage.place(stage.spark, Box.around(place.centre, place.w * 2.6), 0.9, BLACK)
    for piece, place in zip(cards, places, strict=True):
        laid = stage.ease(("card", piece.card), 1, start=0)
        with stage.moved(down=-40 * (1 - laid), alpha=laid):
            props.playing_card(stage, place, piece.card)
        stage.mark(piece.id, place)
