"""Godeater: the party's ladders and pools, under the ribs of a dead God."""

import math

from device.screen import land, props
from device.screen.land import GROUND
from device.screen.painter import FAINT, GOLD, GREEN, INK, NIGHT, RED, Box, Painter, mix
from device.table.picture import Showing
from engine.godeater.ladder import RUNGS, Harm
from engine.godeater.state import ABILITIES, Character, Threat
from engine.godeater.views import Throw, Wasteland

SLAB, EMPTY, BLOOD = (22, 13, 26), (44, 31, 50), (158, 26, 40)
POOLS = ((240, 150, 110), (140, 214, 170), (186, 160, 250))
FATES = {"dead": "Dead", "retired": "Retired", "emitter": "In the emitter"}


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
    top, party = stage.cut_top(196, 16)
    if waste.threats:
        threat, top = top.cut_left(470, 16)
        _threat(paint, threat, waste.threats[-1], waste)
    if waste.throw:
        _throw(paint, top.columns(1, widest=1240)[0], waste.throw, waste.effects)
    for character, box in zip(waste.party, party.columns(len(waste.party), 12, 400), strict=True):
        _character(paint, box, character, waste)


def summary(paint: Painter, box: Box, game: Showing) -> None:
    party = _wasteland(game).party
    for character, row in zip(party, box.rows(len(party), 12, 76), strict=True):
        name, ladder = row.cut_left(row.w * 0.5, 8)
        paint.text(character.name, name, 38, INK, "title", "left")
        _boxes(paint, ladder.inset(0, 6), character.harm)


def _wasteland(game: Showing) -> Wasteland:
    assert isinstance(game.outlook.scene, Wasteland)
    return game.outlook.scene


def _throw(paint: Painter, box: Box, throw: Throw, effects: tuple[str, ...]) -> None:
    colour = {True: GREEN, False: RED, None: INK}[throw.success]
    paint.plate(box, SLAB, None if throw.success is None else colour)
    words, faces = (
        box.inset(24, 8),
        [face for pair in throw.faces if len(pair) > 1 for face in pair],
    )
    if faces:
        size = min(140, 520 / len(faces))
        words, tray = words.cut_left(words.w - size * 1.08 * len(faces) - 16, 16)
        for face, slot in zip(faces, tray.columns(len(faces)), strict=True):
            props.die(paint, slot.centre, size, "d10", face)
    call, caption = words.cut_top(118)
    paint.text(throw.call, call, 98, colour, "title")
    paint.text(" · ".join((throw.caption, *effects)), caption, 34, FAINT)


def _threat(paint: Painter, box: Box, threat: Threat, waste: Wasteland) -> None:
    paint.plate(box, SLAB, BLOOD)
    head, rest = box.inset(20, 10).cut_top(66)
    name, dr = head.cut_left(head.w - 130, 6)
    paint.text(threat.name, name, 46, INK, "title", "left")
    paint.text(f"DR {threat.dr}", dr, 44, RED, "bold", "right")
    if threat.harm or threat.id in waste.climbs:
        rest, ladder = rest.cut_top(rest.h - 46, 4)
        _boxes(paint, ladder, threat.harm or (), waste.climbs.get(threat.id, (0, 0))[1])
    notes = ", ".join(filter(None, (threat.tags, *(effect.name for effect in threat.effects))))
    paint.text(notes, rest, 30, FAINT, "serif", "left", top=True)


def _boxes(paint: Painter, box: Box, harm: Harm, coming: int = 0) -> None:
    for level, slot in enumerate(box.columns(len(RUNGS), 6), 1):
        paint.plate(
            slot, BLOOD if level in harm else EMPTY, GOLD if level == coming else None, radius=8
        )
        paint.text(
            "×" if level in harm else str(level), slot, 34, INK if level in harm else FAINT, "bold"
        )


def _character(paint: Painter, box: Box, character: Character, waste: Wasteland) -> None:
    rolling = character.id in waste.rolling
    paint.plate(box, SLAB, GOLD if rolling else None)
    name, rest = box.inset(14, 8).cut_top(58, 2)
    paint.text(
        character.name,
        name,
        44,
        GOLD if rolling else INK if character.status == "active" else FAINT,
        "title",
    )
    ladder, rest = rest.cut_top(188, 6)
    _ladder(paint, ladder, character, waste.climbs.get(character.id))
    pools, notes = rest.cut_top(82, 2)
    for title, ability, slot, colour in zip(
        ABILITIES, character.abilities, pools.columns(3, 8), POOLS, strict=True
    ):
        label, slot = slot.cut_top(27)
        figure, bar = slot.cut_top(46)
        paint.text(
            title[:3] + " +" * bool(ability.expertise) + str(ability.expertise or ""),
            label,
            23,
            FAINT,
        )
        paint.text(f"{ability.pool}/{ability.score}", figure, 38, colour, "bold")
        paint.plate(bar, EMPTY, radius=4)
        paint.plate(bar._replace(w=bar.w * ability.pool / max(ability.score, 1)), colour, radius=4)
    troubles = [name for name, _ in character.afflictions] + [
        effect.name for effect in character.effects
    ]
    paint.text(FATES.get(character.status) or ", ".join(troubles), notes, 27, GOLD, "serif")


def _ladder(paint: Painter, box: Box, character: Character, climb: tuple[int, int] | None) -> None:
    rungs = box.inset(10, 0).rows(len(RUNGS), 6)[::-1]
    for x in (box.x + 4, box.x + box.w - 4):
        paint.stroke((x, box.y), (x, box.y + box.h), 5, mix(EMPTY, FAINT, 0.3))
    for level, (words, rung) in enumerate(zip(RUNGS, rungs, strict=True), 1):
        marked = level in character.harm
        fill = mix(EMPTY, BLOOD, paint.glide((character.id, level), marked))
        paint.plate(rung, fill, radius=6)
        number, label = rung.inset(6, 0).cut_left(32, 4)
        paint.text("×" if marked else str(level), number, 32, INK if marked else FAINT, "bold")
        paint.text(
            words,
            label._replace(w=label.w - 26),
            28,
            INK if marked else FAINT,
            "bold" if marked else "sans",
            "left",
        )
    if climb:
        start, end = (rungs[level - 1] for level in climb)
        y = paint.glide(
            ("hit", character.id, climb),
            end.y,
            start=start.y + start.h,
            seconds=0.8,
        )
        x = end.x + end.w
        paint.stroke((x - 4, start.centre[1]), (x - 4, y + end.h / 2), 6, GOLD)
        paint.polygon([(x + 10, y), (x - 28, y + end.h / 2), (x + 10, y + end.h)], GOLD)
        paint.disc((x - 2, y + end.h / 2), 4, NIGHT)
