"""Ganakagok: the mana pools, the card that was laid, and the dice in their groups."""

from msgspec import structs

from device.games.ganakagok import emblems, village
from device.games.ganakagok.ice import paint_ice
from device.games.ganakagok.sheet import draw_sheet
from device.games.ganakagok.spread import draw_spread
from device.screen.painter import FAINT, GOLD, GREEN, INK, PLATE, RED, Box, Painter, mix
from device.screen.pieces.layout import draw_pieces
from device.table.picture import Showing
from engine.core.pieces import Person, Piece, PlayingCard, walk
from engine.ganakagok import events, ids
from engine.ganakagok.deck import Motif
from engine.ganakagok.views import Ice, Mana

SUITS = {"Stars": "Stars", "Sun": "Flames", "Ancestors": "Tears", "Ancient Ones": "Storms"}
GLOWS = {
    "Stars": (206, 220, 255),
    "Flames": (255, 184, 100),
    "Tears": (128, 204, 232),
    "Storms": (196, 170, 246),
}
BONE, SEPIA = (236, 228, 208), (44, 34, 30)
GAP = 14
ROOMY = 1500  # a stage this wide has no list beside it
NARROWEST_WEB = 660
# After these a card is read aloud, so it is shown even where the pipping leaves little room.
CARD_READINGS = {events.ROLLED.key, events.CARD_TURNED.key}
USUAL_STARS = 9  # shown while their card lies face down


def mood(game: Showing) -> tuple[float, int]:
    ice = _ice(game)
    stars = ice.pools[0].amount + USUAL_STARS * ice.pools[0].hidden
    return ice.daylight, min(max(stars, 0), 20)


def backdrop(paint: Painter, mood: tuple[float, int]) -> None:
    paint_ice(paint, *mood)


def draw(paint: Painter, stage: Box, game: Showing) -> None:
    ice = _ice(game)
    top, rest = stage.cut_top(98, 12)
    *pools, good, bad = top.columns(6, 12)
    for mana, box in zip(ice.pools, pools, strict=True):
        _pool(paint, box, mana)
    _medicine(paint, good, bad, ice)
    roomy = stage.w >= ROOMY
    sheet = _sheet_in_hand(game, roomy)
    pipping = any(piece.id == ids.DICE and piece.focus for piece in game.view.pieces)
    to_be_read = any(event.kind in CARD_READINGS for event in game.view.events)
    if ice.card and (roomy or to_be_read or not pipping):
        card, rest = rest.cut_left(340, GAP)
        _card(paint, card, ice.card)
        if pipping and not roomy:
            sheet = None
    # Beside a list there is room for two of the three, and Medicine is spent on the sheet.
    spread = None if sheet and not (pipping or roomy) else ice.spread
    if ice.fates:
        _fates(paint, rest, ice.fates)
        return
    if sheet:
        width = 440.0 if roomy else 390.0
        if not spread and rest.w - width < NARROWEST_WEB:
            beside = rest._replace(w=min(rest.w, 700))
            rest = rest._replace(w=0)
        else:
            rest, beside = rest.cut_right(width, GAP)
        if isinstance(sheet, Person):
            draw_sheet(paint, beside, sheet, game.pointed_at)
        else:
            draw_pieces(paint, beside, [sheet], lit=game.pointed_at, largest_zoom=1.3)
    if spread:
        draw_spread(paint, rest, spread)
    elif rest.w > 0:
        if (ice.places or ice.situations) and rest.w > 1100:
            rest, side = rest.cut_right(360, GAP)
            village.chart(paint, side, ice)
        village.web(paint, rest, ice)


def _sheet_in_hand(game: Showing, roomy: bool) -> Piece | None:
    """Return a character in the making, or the sheet that the buttons or the spotlight are on."""
    pieces = {piece.id: piece for piece in game.view.pieces}
    seats = [seat.id for seat in game.outlook.seats]
    for who in seats:
        making = pieces.get(ids.part(who, "making"))
        if making and making.focus:  # its card is already on show
            parts = tuple(part for part in making.parts if not isinstance(part, PlayingCard))
            return structs.replace(making, parts=parts)
    budget = pieces.get(ids.BUDGET)
    if budget and budget.focus and not roomy:  # the Village Record is what is being changed
        return None
    sheets = [pieces[who] for who in seats]
    pointed = (s for s in sheets if any(part.id == game.pointed_at for part in walk([s])))
    return next(pointed, None) or next((sheet for sheet in sheets if sheet.focus), None)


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
    mark, words = box.inset(10, 4).cut_left(min(box.w * 0.2, 58), 2)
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
        _figure(paint, box.inset(8, 4), f"Village {name}", str(amount), colour)


def _figure(paint: Painter, box: Box, name: str, figure: str, colour: tuple[int, int, int]) -> None:
    label, number = box.cut_top(32)
    paint.text(name, label, 28, FAINT)
    paint.text(figure, number, 52, colour, "title")


def _emblem(paint: Painter, suit: str, box: Box, colour: tuple[int, int, int]) -> None:
    (x, y), size = box.centre, min(box.w, box.h)
    paint.polygon([(x + dx * size, y + dy * size) for dx, dy in emblems.OUTLINES[suit]], colour)


def _card(paint: Painter, box: Box, card: Motif) -> None:
    paint.plate(box, BONE, radius=22)
    paint.plate(box.inset(10), BONE, mix(BONE, SEPIA, 0.35), radius=14)
    name, rest = box.inset(22).cut_top(50)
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


def _fates(paint: Painter, box: Box, fates: tuple[str, ...]) -> None:
    for n, (fate, row) in enumerate(zip(fates, box.rows(len(fates), 6, 84), strict=True)):
        paint.plate(row)
        paint.text(
            fate, row.inset(24, 2), 42, GOLD if n == len(fates) - 1 else INK, "serif", "left"
        )
