"""Random labelled scenes of cards. A scene's number is its seed."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.cards.inputs import BACK_SHARE, RANKS, SUITS
from vision.nets.crops import turning
from vision.render import cards
from vision.render.assortment import any_colour, pick
from vision.render.cards import HEIGHT, Design
from vision.render.exposure import photograph
from vision.render.markings import lettering
from vision.render.surfaces import any_surface
from vision.training import clutter
from vision.training.typefaces import card_typefaces, suit_typefaces

SIDE = 400
BACK, STRANGER = "back", "stranger"


@dataclass(frozen=True)
class Index:
    card: str  # or STRANGER, on a joker or another game's card
    centre: Floats
    size: float
    angle: float
    middle: Floats  # of its card
    visible: float


@dataclass(frozen=True)
class Whole:
    """A card seen as a whole, or a fan of `backs` face-down ones."""

    middle: Floats
    size: float  # a back's size, or the distance between a face's opposite indices
    angle: float
    visible: float
    backs: int = 0


@dataclass(frozen=True)
class Scene:
    jpeg: Floats
    indices: list[Index]
    wholes: list[Whole]
    decoys: list[Floats]
    index_px: float
    width_px: float

    def image(self) -> Image:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def render_scene(seed: int, number: int, engraved: bool = False) -> Scene:
    rng = np.random.default_rng([seed, number, 3 if engraved else 1])
    design = replace(any_design(rng), engraved=engraved)
    scale = float(np.clip(rng.uniform(22, 38) / design.index_size, 0.26, 0.75))
    canvas = any_surface(rng, SIDE)
    for at in rng.uniform(0, SIDE, (pick(rng, [0, 0, 1, 2, 4]), 2)):
        clutter.scatter(rng, canvas, at, design.index_size * scale * rng.uniform(0.8, 2))

    slant = np.eye(3)
    slant[2, :2] = rng.normal(0, 0.00025, 2)
    slant[:2, :2] += rng.normal(0, 0.04, (2, 2))
    owner, laid = np.full((SIDE, SIDE), -1, np.int8), list[tuple[int, str, Floats]]()
    reverse, shadow = cards.back(rng, design), rng.uniform(0.08, 0.55)
    for group, (card, at, angle) in _deal(rng, design.width * scale):
        place = np.eye(3)
        place[:2, :2] = turning(angle) * scale
        place[:2, 2] = at - place[:2, :2] @ (design.width / 2, HEIGHT / 2)
        picture = reverse if card == BACK else _picture(rng, design, card)
        owner[cards.lay(canvas, picture, design.corner, slant @ place, shadow)] = len(laid)
        laid.append((group, card, slant @ place))
    if rng.random() < 0.25:
        painter = pick(rng, [clutter.finger, clutter.coin, clutter.pencil])
        span = design.width * scale * (0.6 if painter is clutter.coin else 2.5)
        owner[clutter.lay(rng, canvas, painter, rng.uniform(0, SIDE, 2), span) > 0.7] = -1

    indices, wholes, decoys = _labels(rng, design, laid, owner)
    if rng.random() < 0.3:  # the cast of a lamp, or of a camera that misjudged it
        canvas *= np.exp(rng.normal(-0.15, 0.14, 3) + rng.uniform(-0.7, 0.25)).astype(np.float32)
    jpeg = cv2.imencode(
        ".jpg", photograph(rng, canvas), [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 95))]
    )
    return Scene(jpeg[1], indices, wholes, decoys, design.index_size * scale, design.width * scale)


def any_design(rng: Generator) -> Design:
    rank = pick(
        rng, [rng.uniform(18, 32), rng.uniform(30, 50), rng.uniform(30, 50), rng.uniform(48, 78)]
    )
    red = np.array([rng.uniform(10, 80), rng.uniform(5, 70), rng.uniform(130, 255)])
    return Design(
        typeface=pick(rng, card_typefaces()),
        suit_typeface=pick(rng, suit_typefaces()) if rng.random() < 0.35 else None,
        language=pick(rng, ["english"] * 3 + ["german", "french"]),
        width=int(rng.integers(220, 258)),
        paper=tuple(rng.uniform(215, 255) - rng.random() ** 2 * np.array([45, 15, 0])),
        red=tuple(red),
        black=tuple(rng.uniform(5, 55) + rng.uniform(0, 15, 3)),
        rank_height=rank,
        rank_stretch=rng.uniform(0.55, 1.15),
        weight=pick(rng, [0, 0, 1, 1, 2, 3]),
        bar_for_one=rng.random() < 0.4,
        sign_height=rank * rng.uniform(0.55, 1.0),
        sign_stretch=rng.uniform(0.7, 1.1),
        curve=rng.random(),
        gap=rank * rng.uniform(0.05, 0.3),
        margin=(rng.uniform(4, 16), rng.uniform(8, 24)),
        four_indices=rng.random() < 0.35,
        pip_height=rng.uniform(48, 72) * min(48 / rank, 1),
        corner=pick(rng, [8, 12, 14, 16, 20, 30]),
    )


def _deal(rng: Generator, width: float) -> list[tuple[int, tuple[str, Floats, float]]]:
    """Cards in groups: alone, side by side, fanned or heaped."""
    dealt, centres = [], list[Floats]()
    for group in range(pick(rng, [0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6])):
        at, angle = rng.uniform(0.15, 0.85, 2) * SIDE, rng.uniform(0, 2 * math.pi)
        if any(math.dist(at, other) < width * 1.25 for other in centres):
            continue
        centres.append(at)
        face_down, manner = rng.random() < 0.22, pick(rng, ["alone", "row", "fan", "fan", "heap"])
        for nth in range(1 if manner == "alone" else 2 if face_down else int(rng.integers(2, 5))):
            stranger = rng.random() < 0.07
            card = (
                BACK
                if face_down
                else STRANGER
                if stranger
                else pick(rng, RANKS) + pick(rng, list(SUITS))
            )
            dealt.append((group * 9 + nth * (manner == "row"), (card, at, angle)))
            if manner == "row":
                at = at + turning(angle) @ (width * rng.uniform(1, 1.2), rng.normal(0, 3))
            elif manner == "fan":
                at = at + turning(angle) @ (width * rng.uniform(0.15, 0.45), rng.normal(4, 5))
                angle += rng.uniform(0.1, 0.5) if face_down else rng.uniform(-0.05, 0.45)
            else:
                at, angle = at + rng.normal(0, 0.2, 2) * width, angle + rng.uniform(0.25, 2.9)
    return dealt


def _picture(rng: Generator, design: Design, card: str) -> Image:
    if card != STRANGER:
        picture = cards.face(rng, design, card)
    else:
        picture, ink = (
            cards.blank(design),
            pick(rng, [design.red, design.black, tuple(any_colour(rng) * 200)]),
        )
        cards.portrait(rng, picture, design, int(rng.integers(10, 70)))
        texts = (pick(rng, [*"JJJ$*?+0123456789AK", "+2"]), pick(rng, [*"OOO*+=#o0", ""]))
        glyph, sign = (lettering(design.typeface, text, 2)[0] if text else None for text in texts)
        assert glyph is not None
        cards.with_indices(picture, design, glyph, sign, ink)
    for row in range(pick(rng, [0, 0, 0, 1, 3]) if card[0] == "A" or rng.random() < 0.15 else 0):
        words = "".join(pick(rng, list("ABCDEKLQRVY0123789 aeo")) for _ in range(8))
        glyph = lettering(pick(rng, card_typefaces()), f"{words}.")[0]
        at = design.width / 2, HEIGHT * pick(rng, [0.3, 0.68]) + row * 18
        cards.stamp(picture, glyph, at, rng.uniform(10, 20), design.black)
    return picture


def _labels(
    rng: Generator, design: Design, laid: list[tuple[int, str, Floats]], owner: Floats
) -> tuple[list[Index], list[Whole], list[Floats]]:
    indices, wholes, decoys = [], [], [rng.uniform(0, SIDE, 2)]
    fans: dict[int, list[Whole]] = {}
    extent = np.array([design.width, HEIGHT])
    grid = np.mgrid[-1:1:5j, -1:1:7j].reshape(2, -1).T
    for number, (group, card, place) in enumerate(laid):

        def seen(points: Floats, place: Floats = place) -> Floats:
            return np.asarray(
                cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), place)[0]
            )

        def share(points: Floats, owners: list[int]) -> float:
            x, y = seen(points).round().astype(int).T
            inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SIDE)
            return float(np.isin(owner[y[inside], x[inside]], owners).sum() / len(points))

        middle, top, side = seen(extent * np.array([(0.5, 0.5), (0.5, 0), (1, 0.5)]))
        angle = math.atan2(*(top - middle)[::-1]) + math.pi / 2
        all_over = extent / 2 + grid * extent * 0.45
        if card == BACK:
            fellows = [n for n, other in enumerate(laid) if other[0] == group]
            size = 2 * math.dist(middle, side) * BACK_SHARE
            fans.setdefault(group, []).append(Whole(middle, size, angle, share(all_over, fellows)))
            continue
        corners = design.indices()
        for at, turned in corners:
            centre, above = seen(np.array([at, at - (0, design.index_size / 2)]))
            heading = math.atan2(*(above - centre)[::-1]) + math.pi / 2 + turned
            box = at + grid * (design.index_width * 0.4, design.index_size * 0.45)
            size = 2 * math.dist(centre, above)
            indices.append(Index(card, centre, size, heading, middle, share(box, [number])))
        if share(all_over, list(range(number, len(laid)))) > 0.9:  # it lies within the picture
            diagonal = math.dist(*seen(np.array([corners[0][0], extent - corners[0][0]])))
            wholes.append(Whole(middle, diagonal, angle, share(all_over, [number])))
        decoys += list(seen(extent * rng.uniform(0.05, 0.95, (2, 2))))
    for fan in fans.values():
        middle, visible = np.mean([b.middle for b in fan], axis=0), min(b.visible for b in fan)
        wholes.append(Whole(middle, fan[0].size, math.nan, visible, backs=len(fan)))
    return indices, wholes, decoys
