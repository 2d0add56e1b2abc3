"""Godeater: the party's ladders and pools, under the ribs of a dead God."""

import math

from device.games.godeater.colours import SLAB
from device.games.godeater.ladders import draw_boxes
from device.games.godeater.party import draw_party
from device.games.godeater.threats import draw_threats
from device.screen import land, props
from device.screen.land import GROUND
from device.screen.painter import FAINT, GOLD, GREEN, INK, RED, Box, Painter
from device.table.picture import Showing
from engine.godeater.gods import GODS
from engine.godeater.views import Throw, Wasteland

NARROWEST_THROW = 560
THREAT_WIDTH = 440


def mood(game: Showing) -> None:
    return None


def backdrop(paint: Painter, mood: None) -> None:
    width = paint.whole.w
    paint.gradient(
        Box(0, 0, width, GROUND), [(12, 6, 20), (34, 12, 40), (84, 24, 52), (170, 66, 54)]
    )
    land.stars(paint, 50, lowest=360)
    eclipse = width * 0.86, 330
    paint.glow(eclipse, 420, (170, 84, 40))
    paint.disc(eclipse, 128, (255, 206, 140))
    paint.disc((eclipse[0] - 5, eclipse[1] - 3), 125, (20, 8, 24))
    land.ridge(paint, 2, 690, 30, (74, 24, 46))
    for rib in range(9):
        foot, height = width * (0.02 + rib * 0.105), 560 - 11 * (rib - 2) ** 2 * 0.7
        along = [n / 24 for n in range(25)]
        spine = [
            (
                foot + height * 0.5 * (t**2.6 - 0.42 * math.sin(t * math.pi)),
                GROUND - height * math.sin(t * 1.5),
            )
            for t in along
        ]
        sides = [
            [(x + sign * 30 * (1 - t) ** 0.6, y) for (x, y), t in zip(spine, along, strict=True)]
            for sign in (1, -1)
        ]
        paint.polygon(sides[0] + sides[1][::-1], (40, 16, 38))
    land.ridge(paint, 9, 770, 20, (24, 10, 26), step=40)


def draw(paint: Painter, stage: Box, game: Showing) -> None:
    waste = _wasteland(game)
    top, party = stage.cut_top(196, 12)
    if waste.threats:
        wanted = len(waste.threats) * THREAT_WIDTH
        room = top.w - NARROWEST_THROW
        if wanted > room and not (waste.throw or waste.effects):
            room = top.w
        threats, top = top.cut_left(min(wanted, room), 12)
        draw_threats(paint, threats, waste)
    if waste.throw:
        _throw(paint, top.columns(1, widest=1240)[0], waste.throw, waste.effects)
    elif top.w >= NARROWEST_THROW - 20:
        _surroundings(paint, top.columns(1, widest=1240)[0], waste)
    draw_party(paint, party, waste, game)


def summary(paint: Painter, box: Box, game: Showing) -> None:
    party = _wasteland(game).party
    for character, row in zip(party, box.rows(len(party), 12, 76), strict=True):
        name, ladder = row.cut_left(row.w * 0.5, 8)
        paint.text(character.name, name, 38, INK, "title", "left")
        draw_boxes(paint, ladder.inset(0, 6), character.harm)


def _wasteland(game: Showing) -> Wasteland:
    assert isinstance(game.outlook.scene, Wasteland)
    return game.outlook.scene


def _throw(paint: Painter, box: Box, throw: Throw, effects: tuple[str, ...]) -> None:
    colour = {True: GREEN, False: RED, None: INK}[throw.success]
    paint.plate(box, SLAB, None if throw.success is None else colour)
    call, below = box.inset(22, 6).cut_top(116)
    # A total that was typed in has no faces to show.
    faces = [face for pair in throw.faces if len(pair) > 1 for face in pair]
    if faces:
        size = min(call.h, call.w * 0.45 / len(faces))
        call, tray = call.centred(min(call.w, 520 + size * len(faces)), call.h).cut_right(
            size * len(faces), 12
        )
        for face, slot in zip(faces, tray.columns(len(faces)), strict=True):
            props.die(paint, slot.centre, size * 0.9, "d10", face)
    paint.text(throw.call, call, 92, colour, "title")
    paint.text(" · ".join((throw.caption, *effects)), below, 34, FAINT)


def _surroundings(paint: Painter, box: Box, waste: Wasteland) -> None:
    """Between rolls: the God that the party is in, and whatever is in effect."""
    god = GODS.get(waste.god)
    if not (god or waste.effects):
        return
    paint.plate(box, SLAB)
    name, rest = box.inset(22, 8).cut_top(66)
    paint.text(f"Inside {waste.god}" if god else "In effect", name, 50, INK, "title")
    description, effects = rest.cut_bottom(38 if waste.effects else 0)
    paint.text(god.description if god else "", description, 32, FAINT, "serif")
    paint.text(" · ".join(waste.effects), effects, 30, GOLD)
