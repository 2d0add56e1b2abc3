"""The scene of any game that brings none: its pieces, under a night sky in a colour of its own."""

import colorsys
import zlib

from device.screen import land
from device.screen.painter import INK, NIGHT, Box, Colour, Painter, mix
from device.screen.pieces.layout import draw_pieces
from device.table.picture import Showing, Time
from engine.core.pieces import Piece, Timer, walk

FOCUS_SHARE = 0.38  # of the stage's width, for the pieces that matter now
COUNTDOWN = "vigil/countdown"  # the id of the Timer that stands in for a game's own


def mood(game: Showing) -> int:
    """Return a number that the game's name decides. It picks the sky's colour and the hills."""
    return zlib.crc32(game.kind.encode())


def backdrop(paint: Painter, mood: int) -> None:
    """Paint hills, with the moon about to rise behind them."""
    hue = 0.45 + (mood % 100) / 100 * 0.5  # from sea green through blue to wine
    width = paint.whole.w
    horizon = _shade(hue, 0.3)
    paint.gradient(Box(0, 0, width, land.GROUND), [NIGHT, _shade(hue, 0.13), horizon])
    land.stars(paint, 140)
    paint.glow((width * 0.72, 600), 620, _shade(hue + 0.08, 0.34))
    for layer, top in enumerate((560, 650, 740)):
        colour = mix(horizon, NIGHT, 0.35 + 0.25 * layer)
        land.ridge(paint, mood + layer, top, 44 - 12 * layer, colour, step=90 - 20 * layer)


def draw(paint: Painter, stage: Box, game: Showing) -> None:
    """Draw the pieces in focus on the left, and the rest beside them."""
    pieces = _pieces(game)
    times = _times(game)
    focus = [piece for piece in pieces if piece.focus]
    rest = [piece for piece in pieces if not piece.focus]
    if focus and rest and stage.w > 1000:
        share = FOCUS_SHARE if len(focus) == 1 else 0.5
        left, right = stage.cut_left(stage.w * share, 20)
        draw_pieces(paint, left, focus, times, game.pointed_at)
        draw_pieces(paint, right, rest, times, game.pointed_at, largest_zoom=1.3)
    else:
        draw_pieces(paint, stage, focus + rest, times, game.pointed_at)


def summary(paint: Painter, box: Box, game: Showing) -> None:
    """Draw the headline, and as many of the pieces as fit."""
    headline, rest = box.cut_top(54, 10)
    paint.text(game.outlook.headline, headline, 38, INK, "serif")
    draw_pieces(paint, rest, _pieces(game), _times(game), largest_zoom=1.0)


def _pieces(game: Showing) -> tuple[Piece, ...]:
    """Return the room's pieces, with a Timer for the game's countdown if they lack one."""
    pieces = game.view.pieces
    countdown = game.outlook.countdown
    shown = (piece.countdown for piece in walk(pieces) if isinstance(piece, Timer))
    if countdown is None or countdown in shown:
        return pieces
    return Timer(id=COUNTDOWN, countdown=countdown, focus=True), *pieces


def _times(game: Showing) -> dict[str, Time]:
    return game.timers | {COUNTDOWN: game.time} if game.time else game.timers


def _shade(hue: float, lightness: float) -> Colour:
    red, green, blue = (round(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, 0.42))
    return red, green, blue
