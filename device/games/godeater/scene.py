"""Godeater: scavengers and their ladders, beneath the body of a dead God."""

import math

from device.games.godeater import figures, god, moments, party, roll
from device.games.godeater.ladders import draw_marks
from device.games.godeater.party import Someone
from device.games.public import INK, BigMoment, Box, Scene, Showing, Stage
from engine.core.pieces import Item, walk
from engine.godeater import events
from engine.godeater.state import Character
from engine.godeater.views import Wasteland

GAP = 12
# A room that is this tall is at rest. In a lower one, the controls give the roll's reason.
ROOMY = 760
SKY = 210
LOW_SKY = 136
FOES_DEPTH = 290
LOW_FOES_DEPTH = 176
NARROWEST_PLACE = 225  # in which someone can stand beside a ladder
WIDEST_PLACE = 560
PACK_WIDTH = 290
NARROWEST_THROW = 480
FOE_ROW_WIDTH = 480
MOST_FOE_ROWS = 3


class GodeaterScene(Scene):
    """The roll is in the sky, and everyone who fits stands on the ground below it."""

    def backdrop(self, stage: Stage, game: Showing) -> None:
        """Draw the dead God."""
        god.backdrop(stage)

    def draw(self, stage: Stage, game: Showing) -> None:
        """Draw the party, the foes and the roll. Foes give up their ground first."""
        wasteland = _wasteland(game)
        room = stage.room
        roomy = room.h > ROOMY
        sky, ground = room.cut_top(SKY if roomy else LOW_SKY, GAP)
        featured = _featured(wasteland, game)
        items = [
            part for part in walk(party.sheet_of(featured, game).parts) if isinstance(part, Item)
        ]
        pack, ground = ground.cut_left(PACK_WIDTH, GAP) if items else ground.cut_left(0)
        figures.draw_ground(stage, stage.ease("ground", party.ground_level(ground, wasteland)))
        standing: list[Someone] = [*wasteland.party, *wasteland.threats]
        if wasteland.threats and len(standing) > ground.w // NARROWEST_PLACE:
            standing = [*wasteland.party]
            depth = FOES_DEPTH if roomy else LOW_FOES_DEPTH
            sky = _foes_in_rows(stage, sky._replace(h=depth), wasteland, game)._replace(h=sky.h)
            _, ground = ground.cut_top(depth - sky.h)
        _line_up(stage, ground, standing, featured, game)
        if items:
            with stage.gliding("pack", pack):
                _, pack = pack.cut_top(ground.y - pack.y)
                shown = pack, featured.name, items, game.pointed_at
                stage.keep("pack", shown, lambda: party.draw_pack(stage, *shown))
        sky = sky.centred(min(sky.w, 1300), sky.h)
        with stage.gliding("sky", sky):
            if wasteland.throw:
                roll.draw_throw(stage, sky, wasteland.throw, wasteland.effects, with_reason=roomy)
            elif sky.w >= NARROWEST_THROW - 2 * GAP:
                roll.draw_surroundings(stage, sky, wasteland)

    def summary(self, stage: Stage, box: Box, game: Showing) -> None:
        """List the heroes and their Harm."""
        heroes = _wasteland(game).party
        for hero, row in zip(heroes, box.rows(len(heroes), 12, 76), strict=True):
            name, marks = row.cut_left(row.w * 0.5, 8)
            stage.text(hero.name, name, 38, INK, "title", "left")
            draw_marks(stage, marks.inset(0, 6), hero.harm)

    def moment(self, stage: Stage, game: Showing, moment: BigMoment) -> None:
        """Draw an adventure's start, or someone's fate."""
        wasteland = _wasteland(game)
        if moment.event.kind == events.ADVENTURE_BEGAN.key:
            moments.draw_adventure(stage, moment, wasteland, game)
        elif who := moments.subject(moment, wasteland):
            moments.draw_fate(stage, moment, who, wasteland, game)
        else:
            super().moment(stage, game, moment)


def _wasteland(game: Showing) -> Wasteland:
    assert isinstance(game.outlook.scene, Wasteland)
    return game.outlook.scene


def _featured(wasteland: Wasteland, game: Showing) -> Character:
    """Return whose sheet the buttons are on, or else the spotlight."""
    for hero in wasteland.party if game.pointed_at else ():
        if any(part.id == game.pointed_at for part in walk([party.sheet_of(hero, game)])):
            return hero
    return next(
        (hero for hero in wasteland.party if hero.id == wasteland.spotlight), wasteland.party[0]
    )


def _line_up(
    stage: Stage, box: Box, standing: list[Someone], featured: Character, game: Showing
) -> None:
    """Stand them in a line. If they do not fit, all but the featured hero become rows."""
    wasteland = _wasteland(game)
    if len(standing) > box.w // NARROWEST_PLACE:
        others = [who for who in standing if who is not featured]
        standing = [featured]
        box, beside = box.cut_left(max(box.w * 0.4, NARROWEST_PLACE), GAP)
        rows = beside._replace(w=min(beside.w, 620)).rows(len(others), 4, 100)
        for who, row in zip(others, rows, strict=True):
            with stage.gliding(who.id, row):
                party.draw_row(stage, row, who, wasteland, game)
    spare = box.w - len(standing) * NARROWEST_PLACE
    names = party.RUNG_NAMES_WIDTH if spare >= party.RUNG_NAMES_WIDTH else 0
    width = min((box.w - names) / len(standing), WIDEST_PLACE)
    box = box.centred(width * len(standing) + names, box.h)
    for who in standing:
        named = who is featured and names > 0
        place, box = box.cut_left(width + names if named else width)
        with stage.gliding(who.id, place._replace(w=width)):
            party.draw_standing(stage, place, who, named, wasteland, game)


def _foes_in_rows(stage: Stage, sky: Box, wasteland: Wasteland, game: Showing) -> Box:
    """Draw the foes at the right of the sky, and return what is left of it."""
    across = math.ceil(len(wasteland.threats) / MOST_FOE_ROWS)
    down = math.ceil(len(wasteland.threats) / across)
    spare = sky.w - NARROWEST_THROW if wasteland.throw or wasteland.effects else sky.w
    sky, box = sky.cut_right(min(across * FOE_ROW_WIDTH, spare), GAP)
    rows = [row for column in box.columns(across, 6) for row in column.rows(down, 4, 110)]
    for foe, row in zip(wasteland.threats, rows, strict=False):
        with stage.gliding(foe.id, row):
            party.draw_row(stage, row, foe, wasteland, game)
    return sky
