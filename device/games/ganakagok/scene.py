"""Ganakagok: the mana pools, the card that was laid, and the dice in their groups."""

import math

from device.games.ganakagok import emblems, village
from device.games.ganakagok.ice import paint_ice
from device.screen import props
from device.screen.painter import FAINT, GOLD, GREEN, INK, PLATE, RED, Box, Painter, mix
from device.table.picture import Showing
from engine.ganakagok.deck import Motif
from engine.ganakagok.dice import GROUPS
from engine.ganakagok.views import Ice, Mana, Spread

SUITS = {"Stars": "Stars", "Sun": "Flames", "Ancestors": "Tears", "Ancient Ones": "Storms"}
GLOWS = {
    "Stars": (206, 220, 255),
    "Flames": (255, 184, 100),
    "Tears": (128, 204, 232),
    "Storms": (196, 170, 246),
}
GROUP_COLOURS = (GREEN, INK, (176, 186, 214), RED)
BONE, SEPIA = (236, 228, 208), (44, 34, 30)
USUAL_STARS = 9  # shown while their card lies face down


def mood(game: Showing) -> tuple[float, int]:
    ice = _ice(game)
    stars = ice.pools[0].amount + USUAL_STARS * ice.pools[0].hidden
    return ice.daylight, min(max(stars, 0), 20)


def backdrop(paint: Painter, mood: tuple[float, int]) -> None:
    paint_ice(paint, *mood)


def draw(paint: Painter, stage: Box, game: Showing) -> None:
    ice = _ice(game)
    top, rest = stage.cut_top(112, 16)
    *pools, good, bad = top.columns(6, 12)
    for mana, box in zip(ice.pools, pools, strict=True):
        _pool(paint, box, mana)
    _medicine(paint, good, bad, ice)
    if ice.card:
        card, rest = rest.cut_left(356, 24)
        _card(paint, card, ice.card)
    if ice.fates:
        _fates(paint, rest, ice.fates)
    elif ice.spread:
        _spread(paint, rest, ice.spread)
    else:
        if (ice.places or ice.situations) and rest.w > 1100:
            rest, side = rest.cut_left(rest.w - 384, 24)
            village.chart(paint, side, ice)
        village.web(paint, rest, ice)


def summary(paint: Painter, box: Box, game: Showing) -> None:
    ice = _ice(game)
    slots = [slot for row in box.rows(3, 12, 130) for slot in row.columns(2, 12)]
    for mana, slot in zip(ice.pools, slots, strict=False):
        _pool(paint, slot, mana)
    _medicine(paint, slots[4], slots[5], ice)


def _ice(game: Showing) -> Ice:
    assert isinstance(game.outlook.scene, Ice)
    return game.outlook.scene


def _pool(paint: Painter, box: Box, mana: Mana) -> None:
    suit = SUITS[mana.spirit]
    paint.plate(box)
    mark, words = box.inset(12, 6).cut_left(58, 4)
    _emblem(paint, suit, mark, mix(GLOWS[suit], PLATE, 0.6) if mana.hidden else GLOWS[suit])
    amount = round(paint.glide(("mana", mana.spirit, mana.hidden), mana.amount, seconds=1.2))
    _figure(
        paint,
        words,
        mana.spirit,
        str(Mana(mana.spirit, amount, mana.hidden)),
        FAINT if mana.hidden else GLOWS[suit],
    )


def _medicine(paint: Painter, good: Box, bad: Box, ice: Ice) -> None:
    for box, name, amount, colour in ((good, "Good", ice.good, GREEN), (bad, "Bad", ice.bad, RED)):
        paint.plate(box)
        _figure(paint, box.inset(12, 6), f"Village {name}", str(amount), colour)


def _figure(paint: Painter, box: Box, name: str, figure: str, colour: tuple[int, int, int]) -> None:
    label, number = box.cut_top(34)
    paint.text(name, label, 28, FAINT)
    paint.text(figure, number, 56, colour, "title")


def _emblem(paint: Painter, suit: str, box: Box, colour: tuple[int, int, int]) -> None:
    (x, y), size = box.centre, min(box.w, box.h)
    paint.polygon([(x + dx * size, y + dy * size) for dx, dy in emblems.OUTLINES[suit]], colour)


def _card(paint: Painter, box: Box, card: Motif) -> None:
    paint.plate(box, BONE, radius=22)
    paint.plate(box.inset(10), BONE, mix(BONE, SEPIA, 0.35), radius=14)
    name, rest = box.inset(26, 22).cut_top(50)
    paint.text(card.name, name, 34, SEPIA, "bold")
    middle, rest = rest.cut_top(140, 4)
    emblem, strength = middle.columns(2, 0, 130)
    _emblem(paint, card.suit, emblem.inset(4), emblems.INKS[card.suit])
    paint.text(str(card.strength), strength, 104, emblems.INKS[card.suit], "title")
    image, rest = rest.cut_top(104)
    paint.text(card.image, image, 50, SEPIA, "title")
    meaning, nitu = rest.cut_top(rest.h - 36)
    paint.text(card.meaning, meaning, 34, SEPIA, "serif", top=True)
    paint.text(card.nitu_image, nitu, 26, (104, 84, 70))


def _spread(paint: Painter, box: Box, spread: Spread) -> None:
    groups, verdict = box.cut_top(box.h - 124, 14)
    trays = groups.columns(len(GROUPS), 14)
    across = max(math.ceil(math.sqrt(max(map(len, spread.groups)))), 3)
    for name, faces, tray, colour in zip(GROUPS, spread.groups, trays, GROUP_COLOURS, strict=True):
        paint.plate(tray.cut_top(64)[0])
        paint.text(f"{name} {len(faces)}", tray.cut_top(64)[0].inset(10, 4), 42, colour, "title")
    number = 0
    for faces, tray, colour in zip(spread.groups, trays, GROUP_COLOURS, strict=True):
        floor = tray.cut_top(64, 10)[1]
        pitch = min(floor.w, floor.h) / across
        for nth, face in enumerate(faces):
            row, column = divmod(nth, across)
            in_row = min(len(faces) - row * across, across)
            x = floor.centre[0] + (column - (in_row - 1) / 2) * pitch
            at = (
                paint.glide(("x", number), x),
                paint.glide(("y", number), floor.y + (row + 0.5) * pitch),
            )
            paint.plate(
                Box(at[0] - pitch * 0.47, at[1] - pitch * 0.47, pitch * 0.94, pitch * 0.94),
                radius=pitch / 6,
            )
            props.d6(paint, at, pitch * 0.86, face, colour)
            number += 1
    paint.plate(verdict)
    who, detail = verdict.inset(16, 4).cut_top(62)
    paint.text(spread.verdict, who, 52, GOLD, "title")
    paint.text(spread.detail, detail, 31, FAINT)


def _fates(paint: Painter, box: Box, fates: tuple[str, ...]) -> None:
    for n, (fate, row) in enumerate(zip(fates, box.rows(len(fates), 6, 84), strict=True)):
        paint.plate(row)
        paint.text(
            fate, row.inset(24, 2), 42, GOLD if n == len(fates) - 1 else INK, "serif", "left"
        )
