"""Playing cards: a deck's design, the picture of one card, and laying it on a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Canvas, Floats, Image
from vision.render import suits
from vision.render.assortment import any_colour, pick
from vision.render.engraving import engraved
from vision.render.markings import lettering

HEIGHT = 352  # pixels, for 88 mm
SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
LETTERS = {"english": "AJQK", "german": "ABDK", "french": "1VDR"}

# Where the pips go, in columns and rows from -1 to 1.
_FOUR = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX, _EIGHT = [*_FOUR, (-1, 0), (1, 0)], [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
PIPS: dict[str, Sequence[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)], "3": [(0, -1), (0, 0), (0, 1)], "4": _FOUR, "5": [*_FOUR, (0, 0)],
    "6": _SIX, "7": [*_SIX, (0, -0.5)], "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)], "10": [*_EIGHT, (0, -0.67), (0, 0.67)],
}  # fmt: skip


@dataclass(frozen=True)
class Design:
    """Lengths are in pixels of the card's picture. Colours are blue, green and red bytes."""

    typeface: Path
    suit_typeface: Path | None = None  # None for our own outlines
    language: str = "english"
    width: int = 252
    paper: tuple[float, ...] = (245, 248, 250)
    red: tuple[float, ...] = (40, 30, 200)
    black: tuple[float, ...] = (25, 22, 22)
    rank_height: float = 40
    rank_stretch: float = 0.85
    weight: int = 1
    bar_for_one: bool = False
    engraved: bool = False
    sign_height: float = 28
    sign_stretch: float = 0.9
    curve: float = 0.5
    gap: float = 6
    margin: tuple[float, float] = (8, 14)
    four_indices: bool = False
    pip_height: float = 58
    corner: int = 14

    @property
    def index_size(self) -> float:
        return self.rank_height + self.gap + self.sign_height

    @property
    def index_width(self) -> float:
        return max(self.rank_height * self.rank_stretch * 0.85, self.sign_height)

    def indices(self) -> list[tuple[Floats, float]]:
        """The middle of each index, and how far it is turned."""
        x, y = self.margin[0] + self.index_width / 2, self.margin[1] + self.index_size / 2
        tops = [np.array([x, y]), np.array([self.width - x, y])][: 1 + self.four_indices]
        far = np.array([self.width, HEIGHT])
        return [(top, 0.0) for top in tops] + [(far - top, np.pi) for top in tops]


def face(rng: Generator, design: Design, card: str) -> Image:
    rank, suit = card[:-1], card[-1]
    picture = blank(design)
    ink, sign = design.red if suit in "HD" else design.black, sign_of(design, suit)
    inset = design.margin[0] + design.index_width
    middle = np.array([design.width, HEIGHT]) / 2
    if rank in "JQK":
        portrait(rng, picture, design, int(inset * rng.uniform(0.5, 1.15)))
        at = (inset + design.pip_height * 0.55, design.margin[1] + design.pip_height * 0.85)
        stamp(picture, sign, at, design.pip_height * 0.85, ink)
    for column, row in PIPS.get(rank, []):
        across = max(middle[0] - inset - design.pip_height * 0.42, design.pip_height * 0.45)
        at = middle + np.array([column * across, row * (middle[1] - design.pip_height * 1.15)])
        stamp(picture, sign[::-1] if row > 0 else sign, at, design.pip_height, ink)
    if rank == "A":
        stamp(picture, sign, middle, design.pip_height * pick(rng, [1, 1, 1.6, 2.4]), ink)

    text = dict(zip("AJQK", LETTERS[design.language], strict=True)).get(rank, rank)
    glyph, _ = lettering(
        design.typeface, "I0" if design.bar_for_one and text == "10" else text, design.weight
    )
    if design.engraved and (stroked := engraved(rng, text)) is not None:
        glyph = stroked
    with_indices(picture, design, glyph, sign, ink)
    if rank in "JQK":
        picture[HEIGHT // 2 :] = picture[: HEIGHT // 2][::-1, ::-1]
    return picture


def blank(design: Design) -> Image:
    return np.full((HEIGHT, design.width, 3), design.paper, np.uint8)


def with_indices(
    picture: Image, design: Design, glyph: Floats, sign: Floats | None, ink: tuple[float, ...]
) -> None:
    stretch = min(
        design.rank_stretch,
        design.index_width * 1.2 / design.rank_height * len(glyph) / glyph.shape[1],
    )
    for (x, y), turned in design.indices():
        way = -1 if turned else 1
        reach = np.array([design.index_width / 2 + 2, design.index_size / 2 + 3])
        low, high = (np.array([x, y]) + np.outer([-1, 1], reach)).astype(int).tolist()
        cv2.rectangle(picture, low, high, design.paper, -1)
        rank_y = y - way * (design.index_size - design.rank_height) / 2
        stamp(picture, glyph[::way, ::way], (x, rank_y), design.rank_height, ink, stretch)
        if sign is not None:
            sign_y = y + way * (design.index_size - design.sign_height) / 2
            stamp(
                picture,
                sign[::way, ::way],
                (x, sign_y),
                design.sign_height,
                ink,
                design.sign_stretch,
            )


def sign_of(design: Design, suit: str) -> Floats:
    if design.suit_typeface:
        return lettering(design.suit_typeface, SIGNS[suit])[0]
    tile = np.zeros((100, 100), np.uint8)
    for outline in suits.outlines(suit, design.curve):
        cv2.fillPoly(tile, [(outline * 94 + 50).astype(np.int32)], [255], cv2.LINE_AA)
    return tile


def stamp(
    picture: Image,
    glyph: Floats,
    at: Floats | tuple[float, float],
    height: float,
    ink: tuple[float, ...],
    stretch: float = 1.0,
) -> None:
    size = max(round(height * glyph.shape[1] / len(glyph) * stretch), 1), max(round(height), 1)
    left, top = (max(round(middle - side / 2), 0) for middle, side in zip(at, size, strict=True))
    window = picture[top : top + size[1], left : left + size[0]]
    cover = cv2.resize(np.ascontiguousarray(glyph), size, interpolation=cv2.INTER_AREA)
    cover = cover[: window.shape[0], : window.shape[1], None] / np.float32(255)
    window[:] = window + (np.array(ink, np.float32) - window) * cover


def portrait(rng: Generator, picture: Image, design: Design, inset: int) -> None:
    """Not a king, but as busy as one, and in his colours."""
    inset = min(inset, design.width // 3)
    panel = picture[inset * 2 // 3 + 8 : HEIGHT - inset * 2 // 3 - 8, inset : design.width - inset]
    height, width = panel.shape[:2]
    blue, gold = (rng.uniform(90, 200), rng.uniform(30, 130), 30), (40, rng.uniform(150, 220), 235)
    palette = [design.red, design.black, design.paper, blue, gold]
    for number in range(rng.integers(40, 130)):
        centre = (
            rng.normal((width / 2, height / 2), (width / 3.5, height / 3.5)).astype(int).tolist()
        )
        axes = (2 + rng.random(2) * 50 * 0.97**number).astype(int).tolist()
        angle, sweep = rng.uniform(0, 360, 2)
        cv2.ellipse(panel, centre, axes, angle, 0, 90 + sweep, pick(rng, palette), -1)
        cv2.ellipse(panel, centre, axes, angle, 0, 90 + sweep, pick(rng, palette), 1 + number % 2)
    if rng.random() < 0.7:
        cv2.rectangle(panel, (0, 0), (width - 1, height - 1), pick(rng, [blue, design.black]), 2)


def back(rng: Generator, design: Design) -> Image:
    picture, border = blank(design), pick(rng, [0, 6, 12, 16])
    panel = picture[border : HEIGHT - border, border : design.width - border]
    usual = [
        (rng.uniform(0.4, 0.9), rng.uniform(0.1, 0.5), 0.15),
        (rng.uniform(0.1, 0.4), 0.12, 0.85),
    ]
    colour = np.array(pick(rng, [*usual, *usual, any_colour(rng)])) * 255
    y, x = np.abs(np.indices(panel.shape[:2]) - np.array(panel.shape[:2])[:, None, None] / 2)
    pitch = rng.uniform(0.8, 5)
    lattice = np.sin((x + y) / pitch) * np.sin((x - y) / pitch)
    if rng.random() < 0.5:
        rosettes = np.hypot(x, y - rng.uniform(0, 80))
        lattice += np.sin(rosettes / rng.uniform(1.5, 9)) * rng.uniform(0.3, 1.5)
    panel[lattice < rng.uniform(0, 0.7)] = colour
    return cv2.blur(picture, (3, 3))


def lay(canvas: Canvas, picture: Image, corner: int, place: Floats, shadow: float = 0.3) -> Floats:
    """`place` takes the card's pixels to the canvas's. Returns which pixels it covers."""
    height, width = picture.shape[:2]
    shape = np.zeros((height, width), np.uint8)
    for x0, y0, x1, y1 in (
        (corner, 0, width - corner, height),
        (0, corner, width, height - corner),
    ):
        shape[y0:y1, x0:x1] = 255
    for centre in (
        (x, y) for x in (corner, width - corner - 1) for y in (corner, height - corner - 1)
    ):
        cv2.circle(shape, centre, corner, [255], -1, cv2.LINE_AA)
    scale = float(np.sqrt(abs(np.linalg.det(place[:2, :2])))) / place[2, 2]
    # A clear margin, so that the edge is smoothed like everything else.
    layer = np.dstack(
        [cv2.copyMakeBorder(picture, 4, 4, 4, 4, cv2.BORDER_REPLICATE), np.pad(shape, 4)]
    )
    place = place @ np.array([[1, 0, -4], [0, 1, -4], [0, 0, 1]])
    if scale < 0.8:
        layer = cv2.GaussianBlur(layer, (0, 0), 0.35 / scale)
    placed = cv2.warpPerspective(layer, place, canvas.shape[1::-1])
    left, top, across, down = cv2.boundingRect(np.ascontiguousarray(placed[..., 3]))
    if across:
        window = np.s_[max(top - 4, 0) : top + down + 4, max(left - 4, 0) : left + across + 4]
        thing = placed[window].astype(np.float32) / 255
        cover = thing[..., 3]
        shade = cv2.blur(np.roll(cover, (1, 1), (0, 1)), (4, 4)) * shadow
        canvas[window] *= ((1 - cover) * (1 - shade))[..., None]
        canvas[window] += thing[..., :3] * cover[..., None]
    return placed[..., 3] > 127
