"""The Sea Worshippers: the tribe on the shore, and a tide that rises towards the countdown."""

import math

from device.screen import land, lettering
from device.screen.land import GROUND
from device.screen.lettering import Colour
from device.screen.painter import FAINT, GOLD, INK, RED, Box, Painter, Point, mix
from device.table.picture import Showing
from engine.core.lists import listed
from engine.core.pieces import Person
from engine.sea_worshippers.views import Figure, Shore

LOW_TIDE, HIGH_TIDE, TIDE_STEPS = 660, 350, 50
SAND, EMBER, ASH = (240, 216, 172), (255, 138, 60), (92, 84, 92)
DEEP = (7, 22, 38)
MOST_NAMED = 6  # of those who are away
# From the shoulder or the hip to the hand or the foot, in heights of the figure.
LIMBS: tuple[tuple[Point, Point], ...] = (
    ((-0.1, 0.33), (-0.3, 0.55)),
    ((0.1, 0.33), (0.3, 0.55)),
    ((-0.05, 0.62), (-0.14, 0.95)),
    ((0.05, 0.62), (0.14, 0.95)),
)


def mood(game: Showing) -> tuple[int, bool]:
    share = (
        game.time.share_gone
        if game.time
        else float(_shore(game).phase not in ("gathering", "evening"))
    )
    return round(share * TIDE_STEPS), _last_minute(game) or game.outlook.over


def backdrop(paint: Painter, mood: tuple[int, bool]) -> None:
    (steps, dire), width = mood, paint.whole.w
    sky = (
        [(14, 5, 14), (48, 10, 24), (96, 24, 32)]
        if dire
        else [(4, 8, 22), (10, 26, 50), (22, 56, 78)]
    )
    paint.gradient(Box(0, 0, width, GROUND), sky)
    land.stars(paint, 150, clear=Box(width * 0.17, 0, width, 330))
    moon = width * 0.1, 220 - 30 * steps / TIDE_STEPS
    paint.glow(moon, 210, (110, 44, 34) if dire else (60, 76, 90))
    paint.disc(moon, 62, (250, 150, 120) if dire else (238, 238, 220))
    land.ridge(paint, 4, 560, 46, mix(sky[2], DEEP, 0.65), step=90)
    surface = LOW_TIDE + (HIGH_TIDE - LOW_TIDE) * steps / TIDE_STEPS
    for layer in range(5):
        top = surface + (GROUND - surface) * layer / 6
        xs = range(0, int(width) + 24, 12)
        crest = [(x, top + 15 * abs(math.sin(x / (64 + layer * 13) + layer * 2))) for x in xs]
        colour = mix((20, 84, 106), DEEP, layer / 4.5)
        for lift, tone in ((4, mix(colour, (190, 230, 235), 0.45 - layer * 0.09)), (0, colour)):
            paint.polygon([*((x, y - lift) for x, y in crest), (xs[-1], GROUND), (0, GROUND)], tone)


def draw(paint: Painter, stage: Box, game: Showing) -> None:
    shore = _shore(game)
    away = [
        one.title for one in game.view.pieces if isinstance(one, Person) and one.status == "away"
    ]
    if away:
        stage, note = stage.cut_bottom(40, 6)
        paint.plate(note, DEEP, radius=12)
        paint.text(f"Away tonight: {listed(away, MOST_NAMED)}", note, 28, FAINT, "serif")
    top, beach = stage.cut_top(226 if len(shore.figures) <= 20 else 190, 10)
    if game.time:
        _, rest = top.cut_left(top.w * 0.25)
        clock, recent = rest.cut_left(top.w * 0.5, 10)
        _countdown(paint, clock, game)
    else:
        _, rest = top.cut_left(300 if shore.phase != "over" else top.w * 0.18)
        banner, recent = rest.cut_left(
            rest.w - (top.w * 0.25 if shore.recent else top.w * 0.14), 10
        )
        over = shore.phase == "over"
        paint.text(shore.banner, banner, 170 if over else 68, GOLD if over else INK, "title")
    for words, row in zip(shore.recent[-3:], recent.rows(3), strict=False):
        paint.text(words, row, 29, FAINT, "serif", "right")

    rows = _rows_for(len(shore.figures), beach.w)
    across = math.ceil(len(shore.figures) / rows)
    for number, row in enumerate(beach.rows(rows, 6)):
        figures = shore.figures[number * across : (number + 1) * across]
        for figure, box in zip(
            figures, row.columns(len(figures), 6, min(row.w / across - 6, 260)), strict=True
        ):
            _tribesperson(paint, box, figure)


def summary(paint: Painter, box: Box, game: Showing) -> None:
    clock, words = box.cut_top(box.h * 0.68, 4)
    if game.time:
        _countdown(paint, clock, game)
    else:
        paint.text(_shore(game).banner, clock, 60, INK, "title")
    paint.text(game.outlook.headline, words, 40, FAINT, "serif", top=True)


def _rows_for(people: int, width: float) -> int:
    """They stand in one row or two while their names can be read, and otherwise in a crowd."""
    if people * 125 <= width and people <= 10:
        return 1
    if math.ceil(people / 2) * 125 <= width:
        return 2
    return max(math.ceil(people / (width // 175)), 3)


def _shore(game: Showing) -> Shore:
    assert isinstance(game.outlook.scene, Shore)
    return game.outlook.scene


def _last_minute(game: Showing) -> bool:
    return game.time is not None and game.time.running and game.time.seconds <= 60


def _countdown(paint: Painter, box: Box, game: Showing) -> None:
    assert game.time
    words = str(game.time.seconds) if _last_minute(game) else str(game.time)
    if not game.time.running:
        paint.text(f"Paused at {words}", box, 110, FAINT, "title")
    else:
        paint.text(words, box, 190, GOLD if _last_minute(game) else INK, "title")


def _tribesperson(paint: Painter, box: Box, figure: Figure) -> None:
    accent = RED if figure.sacrificed else GOLD if figure.exempt or figure.marked else None
    if box.h < 150:  # a crowd: the figure stands beside its name
        paint.plate(box, DEEP, accent, radius=12)
        body, label = box.inset(4).cut_left(min(box.h * 0.6, box.w * 0.3))
    else:
        body, label = box.cut_top(box.h - (104 if box.h > 300 else 76), 4)
        paint.plate(label, DEEP, accent, radius=12)
        label = label.inset(6, 3)
    name, caption = label.cut_top(label.h * (0.6 if figure.caption else 1))
    paint.text(lettering.shortened(figure.name), name, 38, accent or INK, "title")
    paint.text(figure.caption, caption, 30, GOLD, "bold")

    height = min(body.h * 0.92, body.w / 0.72)
    sunk = paint.glide(("sinking", figure.name), figure.sacrificed, seconds=2.5)
    _body(paint, (body.centre[0], body.y + body.h - height), height, figure, sunk)


def _body(paint: Painter, top: Point, height: float, figure: Figure, sunk: float) -> None:
    def at(point: Point) -> Point:
        return top[0] + point[0] * height, top[1] + point[1] * height

    def tone(condition: str) -> Colour:
        return mix(
            {"whole": SAND, "burned": EMBER, "illegible": ASH}[condition],
            (40, 110, 130),
            sunk * 0.75,
        )

    head, *limbs = figure.conditions
    marks = [(head, (0.0, 0.13))]
    for condition, (joint, end) in zip(limbs, LIMBS, strict=True):
        paint.stroke(at(joint), at(end), height * 0.085, tone(condition))
        paint.disc(at(end), height * 0.042, tone(condition))
        marks.append((condition, ((joint[0] + 2 * end[0]) / 3, (joint[1] + 2 * end[1]) / 3)))
    paint.polygon(
        map(
            at,
            [(-0.14, 0.28), (0.14, 0.28), (0.08, 0.5), (0.12, 0.68), (-0.12, 0.68), (-0.08, 0.5)],
        ),
        tone("whole"),
    )
    paint.disc(at((0, 0.13)), height * 0.115, tone(head))
    for condition, (x, y) in marks:  # one stroke for a Burn, and a cross when it is illegible
        for sign in {"whole": (), "burned": (1,), "illegible": (1, -1)}[condition]:
            ends = at((x - 0.07, y - 0.07 * sign)), at((x + 0.07, y + 0.07 * sign))
            paint.stroke(*ends, height * 0.028, EMBER if condition == "illegible" else DEEP)
    if figure.exempt:
        crown = [
            (-0.12, 0.06),
            (-0.15, -0.07),
            (-0.06, 0),
            (0, -0.09),
            (0.06, 0),
            (0.15, -0.07),
            (0.12, 0.06),
        ]
        paint.polygon(map(at, crown), GOLD)
