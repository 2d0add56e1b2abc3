"""Ganakagok's scene: mana in the sky, and on the ice the card, the dice or the village."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import structs

from device.games.ganakagok import travels, vessels
from device.games.ganakagok.card import TALLEST, draw_card
from device.games.ganakagok.moments import draw_moment
from device.games.ganakagok.sheet import draw_sheet
from device.games.ganakagok.spread import draw_spread
from device.games.ganakagok.village import draw_map, draw_village
from device.games.ganakagok.world import draw_world, starlight
from device.games.public import GOLD, INK, NIGHT, BigMoment, Box, Scene, Showing, Stage, draw_pieces
from device.screen import inks
from engine.core.pieces import Person, Piece, PlayingCard, walk
from engine.ganakagok import events, ids
from engine.ganakagok.views import RECORD, Ice

GAP = 16
ROOMY = 1400  # a room this wide has no list beside it
TALL = 800  # and one this tall has no controls below it
NARROWEST_VILLAGE = 580
NARROWEST_SKY = 620
ROOM_FOR_TWO_MAPS = 1000
HORIZON_AT_REST = 440
HORIZON_UNDER_CONTROLS = 270
SETTLED_SECONDS = 2  # after a step, by when its dice and lights have arrived
SKY_SECONDS = 4
# After these a card is read aloud, so it is shown even where the pipping leaves little room.
CARD_READINGS = {events.ROLLED.key, events.CARD_TURNED.key}


class _Layout(NamedTuple):
    """Where each part of the picture goes. One that has no room is None."""

    sky: Box
    ground: Box
    card: Box | None
    sheet: Box | None
    shows_dice: bool


class IceScene(Scene):
    """A people on a great iceberg under the stars, on the way to their first dawn."""

    draws_maps = True

    def backdrop(self, stage: Stage, game: Showing) -> None:
        """Draw the world, which lifts to keep the ice in view above the controls."""
        ice = _ice(game)
        horizon = HORIZON_AT_REST + (HORIZON_UNDER_CONTROLS - HORIZON_AT_REST) * stage.controls
        daylight = stage.ease("daylight", ice.daylight, seconds=SKY_SECONDS)
        stars = stage.ease("starlight", starlight(ice), seconds=SKY_SECONDS)
        draw_world(stage, horizon, daylight, stars)

    def draw(self, stage: Stage, game: Showing) -> None:
        """Draw the vessels, the card and the sheet in hand, and whatever is on the ice."""
        ice = _ice(game)
        sheet = None if ice.fates else _sheet_in_hand(game, stage.room.w >= ROOMY)
        layout = _layout(stage.room, game, sheet is not None)
        # The day is too bright to read against, so it is dimmed behind the instruments.
        dimming = stage.ease("dimming", 0.6 * ice.daylight, seconds=SKY_SECONDS)
        stage.shade(stage.whole, NIGHT, dimming, from_top=True)
        with stage.gliding("sky", layout.sky):
            places = vessels.draw_sky(stage, layout.sky, ice)
        places[travels.GROUND] = layout.ground
        if ice.card and layout.card:
            places[travels.CARD] = layout.card
            arrived = stage.ease(("card", ice.card.code), 1, start=0)
            with stage.moved(down=40 * (1 - arrived), alpha=arrived):
                _still(stage, "card", layout.card, draw_card, ice.card)
        if sheet and layout.sheet:
            places[travels.SHEET] = layout.sheet
            _still(stage, "sheet", layout.sheet, _sheet, sheet, game.pointed_at)
        if ice.fates:
            _still(stage, "fates", layout.ground, _fates, ice.fates)
        elif ice.spread and layout.shows_dice and stage.since_step > SETTLED_SECONDS:
            _still(stage, "dice", layout.ground, draw_spread, ice.spread)
        elif ice.spread and layout.shows_dice:
            with stage.gliding("dice", layout.ground):
                good, *_, bad = draw_spread(stage, layout.ground, ice.spread)
            places[travels.GOOD_DICE] = good
            places[travels.BAD_DICE] = bad
        elif layout.ground.w > 0 and game.album.maps:
            _still(stage, "village", layout.ground, _drawn_record, game)
        elif layout.ground.w > 0:
            _still(stage, "village", layout.ground, _record, ice)
        travels.draw_travels(stage, places)

    def summary(self, stage: Stage, box: Box, game: Showing) -> None:
        """Draw the four vessels and the village's Medicine."""
        ice = _ice(game)
        *rows, last = box.rows(3, 12, 200)
        slots = [slot for row in rows for slot in row.columns(2, 12)]
        for mana, slot in zip(ice.pools, slots, strict=True):
            vessels.draw_pool(stage, slot, mana)
        vessels.draw_balance(stage, last, ice)

    def moment(self, stage: Stage, game: Showing, moment: BigMoment) -> None:
        """Give a stage, the sunrise, a death or a fate the whole sky."""
        draw_moment(stage, _ice(game), moment)


def _ice(game: Showing) -> Ice:
    assert isinstance(game.outlook.scene, Ice)
    return game.outlook.scene


def _still(stage: Stage, key: str, box: Box, draw: Callable[..., object], *values: object) -> None:
    """Draw a part that glides into its box, and is not laid out again until it changes."""
    with stage.gliding(key, box):
        stage.keep(key, (box, values), partial(draw, stage, box, *values))


def _layout(room: Box, game: Showing, has_sheet: bool) -> _Layout:
    ice = _ice(game)
    roomy = room.w >= ROOMY
    pipping = any(piece.id == ids.DICE and piece.focus for piece in game.view.pieces)
    to_be_read = any(event.kind in CARD_READINGS for event in game.view.events)
    has_card = bool(ice.card) and (roomy or to_be_read or not pipping)
    # Beside a list there is room for two of the three, and Medicine is spent on the sheet.
    if has_card and pipping and not roomy:
        has_sheet = False
    shows_dice = bool(ice.spread) and (pipping or roomy or not has_sheet)

    sky, ground = room.cut_top(370 if room.h >= TALL else room.h * 0.26, GAP)
    card = None
    sheet = None
    if has_card:
        card, ground = ground.cut_left(340 if roomy else 310, GAP)
        card = card.centred(card.w, min(card.h, TALLEST))
    if has_sheet:
        width = 420 if roomy else 390
        if not shows_dice and ground.w - width < NARROWEST_VILLAGE:
            sheet = ground.centred(min(ground.w, 700), ground.h)
            ground = ground.centred(0, ground.h)
        else:
            ground, sheet = ground.cut_right(width, GAP)
            if room.h < TALL and room.w - width >= NARROWEST_SKY:  # it needs all the height
                sky, _ = sky.cut_right(width, GAP)
                sheet = sheet._replace(y=room.y, h=room.h)
    return _Layout(sky, ground, card, sheet, shows_dice)


def _sheet_in_hand(game: Showing, roomy: bool) -> Piece | None:
    """Return a character in the making, or the sheet that the buttons or the spotlight are on."""
    pieces = {piece.id: piece for piece in game.view.pieces}
    seats = [seat.id for seat in game.outlook.seats]
    for who in seats:
        making = pieces.get(ids.part(who, "making"))
        if making and making.focus:  # its card is already on show
            parts = tuple(part for part in making.parts if not isinstance(part, PlayingCard))
            return structs.replace(making, parts=parts)
    if _changing_the_record(game) and not roomy:
        return None
    sheets = [pieces[who] for who in seats]
    if game.pointed_at:
        for sheet in sheets:
            if any(part.id == game.pointed_at for part in walk([sheet])):
                return sheet
    return next((sheet for sheet in sheets if sheet.focus), None)


def _changing_the_record(game: Showing) -> bool:
    """Return whether a consequence's points are being spent on people and ties."""
    return any(piece.id == ids.BUDGET and piece.focus for piece in game.view.pieces)


def _sheet(stage: Stage, box: Box, sheet: Piece, pointed_at: str) -> None:
    if isinstance(sheet, Person):
        draw_sheet(stage, box, sheet, pointed_at)
    else:
        draw_pieces(stage, box, [sheet], lit=pointed_at, largest_zoom=1.3)


def _record(stage: Stage, box: Box, ice: Ice) -> None:
    if (ice.places or ice.situations) and box.w > 900:
        box, side = box.cut_right(min(box.w * 0.28, 360), GAP)
        draw_map(stage, side, ice)
    draw_village(stage, box, ice)


def _drawn_record(stage: Stage, box: Box, game: Showing) -> None:
    """Draw the table's own sheets in place of Vigil's. With room for one, the newer is shown."""
    charts = list(game.album.maps.values())[-2:]
    if box.w < ROOM_FOR_TWO_MAPS and _changing_the_record(game):
        draw_village(stage, box, _ice(game))
    elif box.w < ROOM_FOR_TWO_MAPS:
        inks.draw_map(stage, box, game, charts[-1])
    elif len(charts) == 2:
        for chart, half in zip(charts, box.columns(2, GAP), strict=True):
            inks.draw_map(stage, half, game, chart)
    else:
        village, side = box.cut_right(min(box.h * 1.42, box.w * 0.55), GAP)
        inks.draw_map(stage, side, game, charts[0])
        if charts[0].words == RECORD:
            draw_map(stage, village, _ice(game))
        else:
            draw_village(stage, village, _ice(game))


def _fates(stage: Stage, box: Box, fates: tuple[str, ...]) -> None:
    """List the fates so far. The last is the one being told."""
    box = box.centred(box.w, min(box.h, 92 * len(fates)))
    stage.place(stage.spark, box.inset(-box.w * 0.25, -200), 0.9, NIGHT)
    for number, (fate, row) in enumerate(zip(fates, box.rows(len(fates), 4), strict=True), 1):
        colour = GOLD if number == len(fates) else INK
        stage.text(fate, row.inset(24, 0), 48, colour, "serif", halo=1)
