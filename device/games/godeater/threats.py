"""The threats that the party faces."""

import math

from device.games.godeater.colours import BLOOD, SLAB
from device.games.godeater.ladders import draw_boxes
from device.screen.painter import FAINT, GOLD, INK, RED, Box, Painter
from engine.godeater.state import Threat
from engine.godeater.views import Wasteland

GAP = 8
NARROWEST_CARD = 300
WIDEST = 520
MOST_ROWS = 3


def draw_threats(paint: Painter, box: Box, waste: Wasteland) -> None:
    """Draw a card for each threat or, if they would not fit, a row."""
    threats = waste.threats
    if box.w / len(threats) >= NARROWEST_CARD:
        for threat, place in zip(threats, box.columns(len(threats), GAP, WIDEST), strict=True):
            _card(paint, place, threat, waste)
        return
    count = math.ceil(len(threats) / MOST_ROWS)
    down = math.ceil(len(threats) / count)
    places = [row for column in box.columns(count, GAP) for row in column.rows(down, 6)]
    for threat, place in zip(threats, places, strict=False):
        _row(paint, place, threat, waste)


def _card(paint: Painter, box: Box, threat: Threat, waste: Wasteland) -> None:
    head, rest = _plate(paint, box, threat, waste).inset(18, 10).cut_top(64)
    _name_and_dr(paint, head, threat, 44)
    rest, boxes = rest.cut_bottom(44, 4)
    draw_boxes(paint, boxes, threat.harm, waste.climbs.get(threat.id))
    notes = ", ".join(filter(None, (threat.tags, *(effect.name for effect in threat.effects))))
    paint.text(notes, rest, 29, FAINT, "serif", "left", top=True)


def _row(paint: Painter, box: Box, threat: Threat, waste: Wasteland) -> None:
    inside = _plate(paint, box, threat, waste).inset(12, 4)
    if box.w >= 400:
        head, boxes = inside.cut_right(150, 10)
        boxes = boxes.centred(boxes.w, 40)
    else:
        head, boxes = inside.cut_bottom(inside.h * 0.42)
    _name_and_dr(paint, head, threat, 32)
    draw_boxes(paint, boxes, threat.harm, waste.climbs.get(threat.id))


def _plate(paint: Painter, box: Box, threat: Threat, waste: Wasteland) -> Box:
    singled_out = waste.throw and threat.id == waste.against and len(waste.threats) > 1
    edge = GOLD if singled_out else BLOOD
    paint.plate(box, SLAB, None if threat.fallen else edge, radius=12)
    return box


def _name_and_dr(paint: Painter, box: Box, threat: Threat, size: int) -> None:
    name, dr = box.cut_right(size * 2.7, 6)
    paint.text(threat.name, name, size, FAINT if threat.fallen else INK, "title", "left")
    if threat.fallen:
        paint.text("Fallen", dr, size * 0.8, FAINT, "bold", "right")
    else:
        paint.text(f"DR {threat.dr}", dr, size * 0.9, RED, "bold", "right")
