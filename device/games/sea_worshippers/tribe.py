"""The tribe in the shallows: where each one stands, their Burns, and the words beneath them."""

import math
from functools import lru_cache, partial

from device.games.public import (
    BLACK,
    GOLD,
    INK,
    NIGHT,
    RED,
    WHITE,
    Box,
    Colour,
    Point,
    Stage,
    mix,
    smooth,
)
from device.games.sea_worshippers import portrait, tide
from device.games.sea_worshippers.build import ASPECT, build_of
from device.screen import lettering, paging
from device.screen.stage import SMALLEST
from engine.sea_worshippers.state import HEAD
from engine.sea_worshippers.views import Figure

EMBER: Colour = (255, 122, 40)
SMOKE: Colour = (150, 150, 160)
DROWNED: Colour = (70, 190, 200)
MOST_SPARKS = 48  # shared between all the Burns
TALLEST = 620
WIDEST_PLACE = 340
LOWEST_ROW = 132
LONGEST_NAME = 200  # in units. A longer one is cut short
SHOULDER_ROOM = 0.36  # the least width that a person needs, over their portrait's height


def draw(stage: Stage, beach: Box, people: tuple[Figure, ...], risen: float) -> None:
    """Draw everyone, or a page of them, in rows from the back, each row with the sea about it."""
    if not people:
        return
    most_across = max(int(beach.w // (_least_width(people))), 1)
    count = math.ceil(len(people) / (most_across * max(int(beach.h // LOWEST_ROW), 1)))
    each = math.ceil(len(people) / count)
    pages = [people[first : first + each] for first in range(0, len(people), each)]
    ids = [[person.id for person in page] for page in pages]
    page = pages[paging.turn(stage, "tribe", ids, (beach.centre[0], beach.y + beach.h + 4))]
    rows = max(_rows_for(each, beach), math.ceil(each / most_across))
    across = math.ceil(each / rows)
    width = min(beach.w / across, WIDEST_PLACE)
    name_height = min(max(beach.h / rows * 0.16, paging.LINE + 1), 60)
    height = min((beach.h / rows - name_height) * 1.06, width / SHOULDER_ROOM, TALLEST)
    burns = sum(len(one.conditions) - one.conditions.count("whole") for one in people)
    sparks = min(MOST_SPARKS // max(burns, 1), 7)
    detail = _detail_for(len(people))
    labels = []
    for number, row in enumerate(beach.rows(rows)):
        standing = page[number * across : (number + 1) * across]
        feet = row.y + row.h - name_height
        stagger = min(width * 0.2, (beach.w - width * across) / 2) * (-1) ** number * (rows > 1)
        places = row._replace(x=row.x + stagger).columns(len(standing), 0, width)
        bodies = [body_box((place.centre[0], feet), height) for place in places]
        for who, body in zip(standing, bodies, strict=True):
            _draw_standing(stage, who, body, detail, risen)
        tide.draw_water(stage, feet, height, risen, number)
        _darken(stage, Box(0, feet, stage.whole.w, name_height))
        for who, body, place in zip(standing, bodies, places, strict=True):
            draw_burns(stage, who, body, detail, sparks)
            labels.append((who, place.cut_bottom(min(row.h, height + name_height))[1]))
    stage.keep("names", (labels, name_height), partial(_draw_names, stage, labels, name_height))


def body_box(feet: Point, height: float) -> Box:
    """Return the box of a portrait that stands here."""
    return Box(feet[0] - height * ASPECT / 2, feet[1] - height, height * ASPECT, height)


def where(figure: Figure, body: Box, trait: int) -> Point:
    """Return the point at which this Trait of theirs burns."""
    across, down = build_of(figure.name).middle_of(trait)
    return body.x + body.w * across, body.y + body.h * down


def draw_person(
    stage: Stage, figure: Figure, body: Box, detail: int, alpha: float = 1, tint: Colour = WHITE
) -> None:
    """Draw someone, from a portrait that is painted `detail` units high."""
    if figure.exempt:
        rays = stage.layer(portrait.crown, (detail * 0.36, detail * 0.36), slow=True)
        halo = Box.around(where(figure, body, HEAD), body.h * 0.36)
        stage.place(rays, halo, alpha, GOLD, add=True, angle=stage.seconds * 4 % 360)
    layer = stage.layer(portrait.portrait, (detail * ASPECT, detail), figure.name, slow=True)
    arrived = stage.ease(("arrived", figure.name, detail), layer.ready)
    stage.place(layer, body, alpha * arrived, tint)


def draw_burns(stage: Stage, figure: Figure, body: Box, detail: int, sparks: int) -> None:
    """Draw the limbs that smoulder. Those that are burned out are black, and smoke."""
    burns = [(n, state) for n, state in enumerate(figure.conditions) if state != "whole"]
    if not burns or figure.sacrificed:
        return
    size = detail * ASPECT, detail
    scars = stage.layer(portrait.scars, size, figure.name, figure.conditions, slow=True)
    stage.place(scars, body)
    for trait, condition in burns:
        at = where(figure, body, trait)
        breath = 0.8 + 0.2 * math.sin(stage.seconds * 2.3 + at[0])
        source = Box.around(at, body.h * 0.05, body.h * 0.14)
        rise = body.h * 0.06, -body.h * 0.36
        seed = len(figure.name) + trait
        drift = partial(stage.particles, stage.spark, source, sparks, travel=rise, seed=seed)
        if condition == "burned":
            stage.glow(at, body.h * 0.24, EMBER, breath * 0.75)
            drift(size=body.h * 0.04, life=2.4, sway=7, tint=(255, 196, 96), add=True)
        else:
            stage.glow(at, body.h * 0.2, (255, 60, 20), breath * 0.3)
            drift(size=body.h * 0.2, life=4.5, sway=9, alpha=0.7, tint=SMOKE)


@lru_cache(maxsize=4)
def _least_width(figures: tuple[Figure, ...]) -> float:
    """Return the width of a place that holds every caption, and every name of a usual length."""
    names = sorted(lettering.width_of(figure.name, "title", SMALLEST) for figure in figures)
    captions = (lettering.width_of(figure.caption, "bold", SMALLEST) for figure in figures)
    return max(min(names[-1], names[len(names) * 3 // 4] * 1.25, LONGEST_NAME), *captions, 90) + 4


def _rows_for(people: int, beach: Box) -> int:
    """Return the number of rows that leaves the best room for a body and a name together."""

    def comfort(rows: int) -> float:
        return min(beach.w / math.ceil(people / rows) * 2.2, beach.h / rows)

    return max(range(1, 5), key=comfort)


def _detail_for(people: int) -> int:
    """Portraits are painted for the most room that they could have, so they are painted once."""
    if people <= 12:
        return 560
    return 340 if people <= 26 else 220


def _draw_standing(stage: Stage, figure: Figure, body: Box, detail: int, risen: float) -> None:
    x = body.centre[0]
    feet = body.y + body.h
    lit = stage.ease(("lit", figure.name), figure.marked or figure.exempt)
    sunk = stage.ease(("sunk", figure.name), figure.sacrificed, seconds=2.5)
    if lit or sunk:
        light = mix(GOLD, DROWNED, sunk)
        column = Box.around((x, feet - body.h * 0.5), body.h * 0.85, body.h * 1.7)
        stage.place(stage.spark, column, max(lit, sunk) * 0.85, light, add=True)
    if risen < tide.SAND_COVERED:
        shadow = Box.around((x, feet - body.h * 0.015), body.h * 0.7, body.h * 0.09)
        stage.place(stage.spark, shadow, 1, BLACK)
    moonlit = mix((255, 226, 208), (206, 220, 250), smooth(risen, 0, 0.75))
    tint = mix(mix(moonlit, WHITE, lit), DROWNED, sunk)
    draw_person(stage, figure, body, detail, 1 - 0.55 * sunk, tint)


def _darken(stage: Stage, strip: Box) -> None:
    """Lay a soft shadow across the screen, so that names can be read over foam and bright sand."""
    soft = strip.h * 0.6
    stage.shade(Box(strip.x, strip.y - soft, strip.w, soft), BLACK, 0.55)
    stage.place(None, strip, 0.55, BLACK)
    stage.shade(Box(strip.x, strip.y + strip.h, strip.w, soft), BLACK, 0.55, from_top=True)


def _draw_names(stage: Stage, labels: list[tuple[Figure, Box]], name_height: float) -> None:
    size = max(round(name_height * 0.78), SMALLEST)
    small = max(round(size * 0.8), SMALLEST)
    for figure, place in labels:
        stage.mark(figure.id, place.inset(5, 3))
        colour = GOLD if figure.exempt or figure.marked else INK
        above, name = place.inset(3, 0).cut_bottom(name_height)
        stage.text(figure.name, name, size, RED if figure.sacrificed else colour, "title", halo=1)
        if figure.caption:
            width = min(lettering.width_of(figure.caption, "bold", small) + 28, above.w)
            caption = above.cut_bottom(name_height)[1].centred(width, name_height)
            stage.plate(caption, NIGHT, radius=name_height / 2, alpha=0.86)
            stage.text(figure.caption, caption, small, GOLD, "bold")
