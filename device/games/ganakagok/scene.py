"""Ganakagok's scene: mana in the sky, and on the ice the card, the dice or the village."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from device.games.ganakagok import landmarks, sheet, travels, vessels, village
from device.games.ganakagok.card import TALLEST, draw_card
from device.games.ganakagok.moments import draw_moment
from device.games.ganakagok.spread import draw_spread
from device.games.ganakagok.world import draw_world, starlight
from device.games.public import GOLD, INK, NIGHT, BigMoment, Box, Scene, Showing, Stage
from device.screen import inks, lettering, paging
from device.screen.paging import Paragraph
from device.screen.scene import without_latest
from engine.core.pieces import Piece, walk
from engine.ganakagok import events, ids
from engine.ganakagok.views import Ice

GAP = 14
CARD_WIDTH = 300
SHEET_WIDTH = 480
PLAYERS_HEIGHT = 92
LATEST_FATE_HEIGHT = 150
NARROWEST_SKY = 1020
NARROWEST_GROUND = 660  # in less, the card or the sheet gives way
NARROWEST_VILLAGE = 530
VILLAGE_BESIDE_MAP = 800
HORIZON_AT_REST = 400
HORIZON_UNDER_CONTROLS = 290
SETTLED_SECONDS = 2  # after a step, by when its dice and lights have arrived
SKY_SECONDS = 4
# After these a card is read aloud, so it is shown even while the dice are being pipped.
CARD_READINGS = {events.ROLLED.key, events.CARD_TURNED.key}


class _Layout(NamedTuple):
    """Where each part of the picture goes. One that has no room is None."""

    sky: Box
    ground: Box
    card: Box | None
    sheet: Box | None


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
        in_hand = None if ice.fates else sheet.in_hand(game, stage.trail)
        building = _in_focus(game, ids.BUDGET) and not ice.spread
        if in_hand and building and not _opened(in_hand, stage):
            in_hand = None  # the village that is being changed needs its room
        layout = _layout(stage.room, game, has_sheet=in_hand is not None)
        # The day is too bright to read against, so it is dimmed behind the instruments.
        dimming = stage.ease("dimming", 0.6 * ice.daylight, seconds=SKY_SECONDS)
        stage.shade(stage.whole, NIGHT, dimming, from_top=True)
        with stage.gliding("sky", layout.sky):
            places = vessels.draw_sky(stage, layout.sky, ice)
        stage.mark(ids.WORLD, layout.sky.inset(6, 2))
        ground = places[travels.GROUND] = layout.ground
        if ice.card and layout.card:
            places[travels.CARD] = layout.card
            arrived = stage.ease(("card", ice.card.code), 1, start=0)
            with stage.moved(down=40 * (1 - arrived), alpha=arrived):
                _still(stage, "card", layout.card, draw_card, ice.card)
            stage.mark(ids.CARD, layout.card)
            stage.mark(ids.TURN, layout.card)
        if in_hand and (side := layout.sheet):
            places[travels.SHEET] = side
            if ice.spread:
                row, side = side.cut_top(PLAYERS_HEIGHT, 6)
                players = [person for person in ice.villagers if person.played]
                _still(stage, "players", row, sheet.draw_players, players)
            _still(stage, "sheet", side, sheet.draw_sheet, in_hand)
        if not ice.fates and ice.landmarks:
            line, ground = ground.cut_top(landmarks.HEIGHT, 10)
            _still(stage, "landmarks", line, landmarks.draw, ice.landmarks)
        if ice.fates:
            _still(stage, "fates", ground, _fates, ice.fates)
        elif ice.spread and stage.since_step > SETTLED_SECONDS:
            _still(stage, "dice", ground, draw_spread, ice.spread)
        elif ice.spread:
            with stage.gliding("dice", ground):
                good, *_, bad = draw_spread(stage, ground, ice.spread)
            places[travels.GOOD_DICE] = good
            places[travels.BAD_DICE] = bad
        elif game.album.maps:
            _still(stage, "village", ground, _drawn_record, game, stage.lit)
        else:
            _still(stage, "village", ground, village.draw_village, ice)
        if not (ice.fates or ice.spread):
            stage.mark(ids.RECORD, ground.inset(4))
        travels.draw_travels(stage, places)

    def untold(self, game: Showing, news: str) -> str:
        """Leave out the dice, who narrates, the latest fate, and the card that is in view."""
        ice = _ice(game)
        news = without_latest(game, news, events.ROLLED) if ice.spread else news
        if ice.card and _shows_card(game):
            news = without_latest(game, news, events.SCENE, events.RISK)
            news = without_latest(game, news, events.CONSEQUENCE) if ice.spread else news
            news = news.replace(f" ({ice.card.image}: {ice.card.meaning})", "")
        return news.replace(ice.fates[-1], "").strip() if ice.fates else news

    def summary(self, stage: Stage, box: Box, game: Showing) -> None:
        """Draw the four vessels and the village's Medicine."""
        ice = _ice(game)
        *rows, last = box.rows(3, 6, vessels.HEIGHT)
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


def _opened(sheet: Piece, stage: Stage) -> bool:
    return any(part.id == stage.lit or part.id in stage.listed for part in walk(sheet.parts))


def _in_focus(game: Showing, piece_id: str) -> bool:
    return any(piece.id == piece_id and piece.focus for piece in game.view.pieces)


def _shows_card(game: Showing) -> bool:
    to_be_read = any(event.kind in CARD_READINGS for event in game.view.events)
    return bool(_ice(game).card) and (to_be_read or not _in_focus(game, ids.DICE))


def _layout(room: Box, game: Showing, has_sheet: bool) -> _Layout:
    sky, ground = room.cut_bottom(8)[0].cut_top(vessels.HEIGHT, 10)
    card = None
    side = None
    if _shows_card(game):
        card, ground = ground.cut_left(CARD_WIDTH, GAP)
        card = card.centred(card.w, min(card.h, TALLEST))
    least = NARROWEST_GROUND if _ice(game).spread else NARROWEST_VILLAGE
    if has_sheet and ground.w - SHEET_WIDTH - GAP >= least:
        ground, side = ground.cut_right(SHEET_WIDTH, GAP)
        if room.w - SHEET_WIDTH >= NARROWEST_SKY:  # it can have all the height
            sky, above = sky.cut_right(SHEET_WIDTH, GAP)
            side = above.joined(side)
    return _Layout(sky, ground, card, side)


def _drawn_record(stage: Stage, box: Box, game: Showing, lit: str) -> None:
    """Draw the table's own sheets, which take turns, beside Vigil's village if there is room."""
    charts = list(game.album.maps.values())
    ice = _ice(game)
    record = [person.id for person in ice.villagers] + [tie.id for tie in ice.ties]
    width = min(box.h * 1.42, box.w - VILLAGE_BESIDE_MAP - GAP)
    building = _in_focus(game, ids.BUDGET)
    if width >= box.h * 0.9 and not building:
        people, box = box.cut_right(width, GAP)
        village.draw_village(stage, people, ice)
    elif building or lit in record:
        village.draw_village(stage, box, ice)
        return
    else:
        for piece in record:
            stage.mark(piece, None)
    inks.draw_map(stage, box, game, charts[-1 - stage.page("maps", len(charts), seconds=20)])


def _fates(stage: Stage, box: Box, fates: tuple[str, ...]) -> None:
    """Tell the latest fate large, over those before it."""
    told = [Paragraph(fate, INK, "serif") for fate in reversed(fates[:-1])]
    lines = sum(lettering.height_of(fate.text, "serif", 36, box.w - 48) + 8 for fate in told)
    _, box = box.cut_bottom(min(LATEST_FATE_HEIGHT + lines + 44, box.h))  # to leave the sun in view
    stage.plate(box, NIGHT, radius=22, alpha=0.7)
    latest, earlier = box.inset(24, 16).cut_top(LATEST_FATE_HEIGHT, 10)
    stage.text(fates[-1], latest, 56, GOLD, "serif")
    dots = box.centre[0], box.y + box.h
    paging.write(stage, told, earlier, size=36, align="centre", dots=dots)
