"""A game's map and the drawings of whatever is in hand, beside any scene and in its colours."""

import PIL.Image
import PIL.ImageColor
import PIL.ImageOps

from device.saves.keepsakes import Keepsake
from device.screen.box import Box
from device.screen.colours import GOLD, INK, NIGHT, PLATE, WHITE, Colour, mix
from device.screen.stage import Stage
from device.table.keeping import pngs
from device.table.picture import Showing
from engine.core.pieces import walk

SCENE_WIDTH = 870  # the least that a scene is made for
NARROWEST, PORTRAIT_WIDTH, MAP_WIDTH = 200, 320, 860
GAP = 16
MOST_PORTRAITS = 2


def draw_beside(stage: Stage, game: Showing) -> Box:
    """Draw the ink that matters now at the side of `stage.room`, and return the rest of it."""
    room = stage.room
    if not game.album.pictures:
        return room
    titles = {piece.id: piece.title for piece in walk(game.view.pieces)}
    portraits = _in_hand(game)
    chart = next(reversed(game.album.maps.values()), None)
    width = min(room.w - SCENE_WIDTH - GAP, MAP_WIDTH if chart else PORTRAIT_WIDTH)
    if width < NARROWEST or not (chart or portraits):
        return room
    rest, side = room.cut_right(width, GAP)
    if chart:
        map_box, side = side.cut_top(side.h * 0.68 if portraits else side.h, GAP)
        _map(stage, game, chart, map_box, titles)
        boxes = side.columns(max(len(portraits), 1), GAP, PORTRAIT_WIDTH)
    else:
        boxes = side.rows(len(portraits), GAP, PORTRAIT_WIDTH * 1.3)
    for keepsake, box in zip(portraits, boxes, strict=False):
        _framed(stage, game, keepsake, box, titles.get(keepsake.on, keepsake.about))
    return rest


def _in_hand(game: Showing) -> list[Keepsake]:
    """Return the pictures just kept, and those of what is pointed at or in focus."""
    attached = game.album.attached
    latest = game.album.kept[-1]
    fresh = [latest.on] if latest.step == game.step and latest.kind == "picture" else []
    in_focus = [piece.id for piece in walk(game.view.pieces) if piece.focus]
    pointed_at = [game.pointed_at] if game.pointed_at else []
    wanted = dict.fromkeys([*fresh, *in_focus, *pointed_at])
    return [attached[on] for on in wanted if on in attached][:MOST_PORTRAITS]


def _map(stage: Stage, game: Showing, chart: Keepsake, box: Box, titles: dict[str, str]) -> None:
    drawn = _framed(stage, game, chart, box, chart.words)
    size = 30 if drawn.w > 600 else 22
    for pin in chart.pins:
        x = drawn.x + pin.across * drawn.w
        y = drawn.y + pin.down * drawn.h
        colour = GOLD if pin.on else INK
        stage.disc((x, y), 11, NIGHT)
        stage.disc((x, y), 8, colour)
        width = min(260, drawn.w)
        middle = min(max(x, drawn.x + width / 4), drawn.x + drawn.w - width / 4)
        label = Box.around((middle, y + size), width, size * 1.4)
        stage.text(titles.get(pin.on, pin.name), label, size, colour, "bold", halo=1)


def _framed(stage: Stage, game: Showing, keepsake: Keepsake, box: Box, caption: str) -> Box:
    """Draw ink on a plate that fits it, and return where the ink went."""
    png = game.album.pictures[keepsake.picture]
    width, height = pngs.size_of(png)
    caption_height = 48 if caption else 0
    zoom = min((box.w - 24) / width, (box.h - 24 - caption_height) / height)
    plate = box.centred(box.w, height * zoom + 24 + caption_height)
    tint = _tint(game)
    stage.plate(plate, mix(NIGHT, tint, 0.35), mix(tint, WHITE, 0.2), alpha=0.9)
    words, below = plate.inset(12).cut_top(caption_height)
    stage.text(caption, words, 34, GOLD, "title")
    drawn = below.centred(width * zoom, height * zoom)
    layer = stage.layer(_ink, (drawn.w, drawn.h), png, slow=True)
    stage.place(layer, drawn, tint=mix(tint, WHITE, 0.82))
    return drawn


def _tint(game: Showing) -> Colour:
    if not game.colour:
        return PLATE
    red, green, blue, *_ = PIL.ImageColor.getrgb(game.colour)
    return red, green, blue


def _ink(width: int, height: int, png: bytes) -> PIL.Image.Image:
    """Thin strokes fade as they shrink, so they are brought back up."""
    mask = pngs.mask_of(png).resize((width, height), PIL.Image.Resampling.BOX)
    return PIL.ImageOps.autocontrast(mask).point([min(2 * level, 255) for level in range(256)])
