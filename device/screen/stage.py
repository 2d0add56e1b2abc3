"""What a scene draws on. See `Placer` for layers, easing and groups; this adds the rest."""

import io
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from string import ascii_letters

import PIL.Image

from device.fonts import FONTS
from device.screen import lettering, shapes
from device.screen.box import Box, Point
from device.screen.colours import BLACK, INK, PLATE, WHITE, Colour, mix
from device.screen.layers import Layer, background
from device.screen.lettering import Align
from device.screen.placing import Placer
from device.table.view.picture import LandedDie
from engine.core.events import Event

SMALLEST = 32  # 14 pixels at 800 × 480. Text that does not fit at this size is cut short
ALIGNMENTS = {"left": 0.0, "centre": 0.5, "right": 1.0}
LARGE_TEXT = 60_000  # pixels
LEFT_HALF = Box(0, 0, 0.5, 1)
RIGHT_HALF = Box(0.5, 0, 0.5, 1)


class Stage(Placer):
    """One frame in the making. Besides what a `Placer` knows, a scene may read:

    room:       what the controls leave free. It changes at once, so draw `gliding` in it
    controls:   how far the controls are up, from 0 at rest to 1
    at_rest:    the controls are going or gone, and with them the headline and the step's hint
    trail:      the ids of the pieces that hold the lit one, and last its own
    listed:     the ids of the pieces that the cursor can now move between
    events:     those of the step just taken. Undo, Redo and a restart have none
    since_step: the seconds since that step showed, after any big moment. Else it is infinite
    landed:     the dice that the camera read for that step, and where each lay
    """

    def __init__(self, size: tuple[int, int], live: bool = False) -> None:
        super().__init__(size, live)
        if live:
            background.submit(PIL.Image.preinit)  # else the first photo waits for its decoder
            for style in FONTS:  # and the first frame for its typefaces
                lettering.width_of(ascii_letters, style, SMALLEST)
        self.least_px = max(round(SMALLEST * self.scale), 1)
        self.room = self.whole
        self.controls = 0.0
        self.at_rest = False
        self.trail: tuple[str, ...] = ()
        self.listed: frozenset[str] = frozenset()
        self.events: tuple[Event, ...] = ()
        self.since_step = math.inf
        self.landed: list[LandedDie] = []

    @contextmanager
    def enlarged(self, zoom: float) -> Iterator[None]:
        """Draw everything larger, the smallest type too, on a `whole` that then measures less."""
        before = self.whole, self.least_px
        with self.magnified(self.whole, zoom) as self.whole:
            self.least_px = max(round(SMALLEST * self.scale), 1)
            try:
                yield
            finally:
                self.whole, self.least_px = before

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = INK,
        style: str = "sans",
        align: Align = "centre",
        top: bool = False,
        alpha: float = 1,
        halo: float = 0,
    ) -> None:
        """Write in a box, wrapped and shrunk to fit. The styles: sans, bold, serif and title.

        `halo`, up to 1, darkens the scenery about the letters so that they can be read.
        """
        if text.strip():
            arguments = text, box, size, colour, style, align, top, alpha, halo
            self.keep(arguments, self.least_px, partial(self._text, *arguments))

    def _text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour,
        style: str,
        align: Align,
        top: bool,
        alpha: float,
        halo: float,
    ) -> None:
        scale = self.scale
        room = round(box.w * scale), round(box.h * scale)
        setting = lettering.fitted(text, style, round(size * scale), self.least_px, *room)
        width, height = setting.width / scale, setting.height / scale
        x = box.x + (box.w - width) * ALIGNMENTS[align]
        y = box.y if top else box.y + (box.h - height) / 2
        place = Box(x, y, width, height).inset(-lettering.margin(setting.px) / scale)
        if self.high_contrast:
            colour = mix(colour, WHITE if sum(colour) > 330 else BLACK, 0.55)
        painted_in, tint = (colour, WHITE) if lettering.has_pictures(text) else (WHITE, colour)
        large = setting.width * setting.height > LARGE_TEXT
        letters = self.layers.get(lettering.paint, (setting, align, painted_in), large=large)
        if halo:
            shadow = self.layers.get(lettering.halo, (setting, align), large=not letters.ready)
            reach = round(setting.px * lettering.HALO) / scale
            self.place(shadow, place.inset(-reach), alpha * halo, BLACK)
        self.place(letters, place, alpha, tint, words=setting.text, type_size=setting.px / scale)

    def plate(
        self,
        box: Box,
        colour: Colour = PLATE,
        edge: Colour | None = None,
        radius: float = 16,
        alpha: float = 1,
        edge_width: float = 2,
    ) -> None:
        """Fill a rounded rectangle."""
        arguments = box, colour, edge, radius, alpha, edge_width
        self.keep(arguments, None, partial(self._plate, *arguments))

    def _plate(
        self,
        box: Box,
        colour: Colour,
        edge: Colour | None,
        radius: float,
        alpha: float,
        edge_width: float,
    ) -> None:
        if self.high_contrast and alpha:
            alpha = 1
        corner = int(min(radius, box.w / 2, box.h / 2) * self.scale)
        x, y, width, height = middle = box.inset(corner / self.scale, 0)
        if alpha:
            self.place(None, middle, alpha, colour)
            self._ends(box, corner, 0, colour, alpha)
        if edge:
            pixels = max(round(edge_width * self.scale), 1)
            thickness = pixels / self.scale
            self.place(None, Box(x, y, width, thickness), 1, edge)
            self.place(None, Box(x, y + height - thickness, width, thickness), 1, edge)
            self._ends(box, max(corner, pixels), pixels, edge, 1)

    def _ends(self, box: Box, corner: int, outline: int, colour: Colour, alpha: float) -> None:
        """Place a plate's two rounded ends. Tall ones that are nearly alike share a layer."""
        if corner:
            tall = max(round(box.h * self.scale), 2 * corner)
            layer = self.layers.get(
                shapes.capsule, (2 * corner, tall - tall % (tall // 64 + 1), outline)
            )
            x, y, width, height = box
            end = corner / self.scale
            self.place(layer, Box(x, y, end, height), alpha, colour, part=LEFT_HALF)
            self.place(layer, Box(x + width - end, y, end, height), alpha, colour, part=RIGHT_HALF)

    def disc(self, centre: Point, radius: float, colour: Colour, alpha: float = 1) -> None:
        """Fill a circle."""
        side = 2 ** math.ceil(math.log2(max(2 * radius * self.scale, 4)))
        layer = self.layers.get(shapes.disc, (side, side))
        self.place(layer, Box.around(centre, 2 * radius), alpha, colour)

    def stroke(
        self, a: Point, b: Point, width: float, colour: Colour, alpha: float = 1, add: bool = False
    ) -> None:
        """Draw a straight line."""
        pixels = max(round(width * self.scale), 1) + 2
        middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        box = Box.around(middle, math.dist(a, b), pixels / self.scale)
        angle = math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
        self.place(self.layers.get(shapes.bar, (2, pixels)), box, alpha, colour, add, angle)

    def polygon(self, points: Iterable[Point], colour: Colour, alpha: float = 1) -> None:
        """Fill a shape. It is a layer, so it may move but should not keep changing."""
        scale = self.scale
        across, down = zip(*points, strict=True)
        left = min(across) - 1 / scale
        top = min(down) - 1 / scale
        corners = tuple(
            (round((x - left) * scale, 1), round((y - top) * scale, 1))
            for x, y in zip(across, down, strict=True)
        )
        width, height = (math.ceil(max(values)) + 1 for values in zip(*corners, strict=True))
        layer = self.layers.get(shapes.polygon, (width, height, corners))
        self.place(layer, Box(left, top, width / scale, height / scale), alpha, colour)

    def gradient(self, box: Box, colours: Sequence[Colour], alpha: float = 1) -> None:
        """Fill a box with colours that blend from the top down."""
        self.place(self.layers.get(shapes.gradient, (2, 256, tuple(colours))), box, alpha)

    def shade(self, box: Box, colour: Colour, alpha: float = 1, from_top: bool = False) -> None:
        """Lay a colour that is solid at the box's bottom, or its top, and clear at the other."""
        self.place(self.layers.get(_shade, (from_top,)), box, alpha, colour)

    @property
    def spark(self) -> Layer:
        """A soft round light, to tint and stretch: for a glow, a shadow, an ember or a flake."""
        return self.layers.get(shapes.glow, (128, 128))

    def glow(self, centre: Point, radius: float, colour: Colour, alpha: float = 1) -> None:
        """Add a soft light to what is already drawn."""
        self.place(self.spark, Box.around(centre, 2 * radius), alpha, colour, add=True)

    def image_box(self, encoded: bytes, box: Box) -> Box:
        """Return where `image` would put a JPEG or a PNG."""
        width, height = PIL.Image.open(io.BytesIO(encoded)).size
        zoom = min(box.w / width, box.h / height)
        return box.centred(width * zoom, height * zoom)

    def image(self, encoded: bytes, box: Box, moving: bool = False) -> Box:
        """Draw a JPEG or a PNG as large as fits, and return where it went.

        It may show a frame late, unless it is one of a `moving` picture's, which would then blink.
        """
        width, height = PIL.Image.open(io.BytesIO(encoded)).size
        fitted = self.image_box(encoded, box)
        shrink = min(fitted.w / width * self.scale, 1)  # enlarging is left to the GPU
        size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        self.place(self.layers.get(shapes.photo, (*size, encoded), large=not moving), fitted)
        return fitted

    def scroll(
        self,
        layer: Layer,
        box: Box,
        by: float,
        alpha: float = 1,
        tint: Colour = WHITE,
        add: bool = False,
    ) -> None:
        """Place a layer whose sides join, shifted right `by` so many units and wrapped around.

        The box should span the screen, since the two copies overhang it.
        """
        x = box.x + by % box.w
        self.place(layer, box._replace(x=x - box.w), alpha, tint, add)
        self.place(layer, box._replace(x=x), alpha, tint, add)

    def particles(
        self,
        layer: Layer,
        source: Box,
        count: int,
        size: float,
        travel: Point,
        life: float,
        sway: float = 0,
        alpha: float = 1,
        tint: Colour = WHITE,
        add: bool = False,
        seed: int = 0,
    ) -> None:
        """Place snow, embers or motes. Each is born in `source`, and fades in and out.

        The nearest are `size` across, and go as far as `travel` in about `life` seconds.
        """
        for across, down, depth, phase in _scattered(seed, count):
            turn, age = divmod(self.seconds / (life * (0.8 + 0.4 * across)) + phase, 1)
            x = source.x + (across + turn * 0.618) % 1 * source.w + travel[0] * age * depth
            y = source.y + (down + turn * 0.382) % 1 * source.h + travel[1] * age * depth
            x += sway * math.sin(age * 7 + phase * 40)
            side = size * depth
            strength = alpha * depth * min(age * 6, (1 - age) * 3, 1)
            self.place(layer, Box(x - side / 2, y - side / 2, side, side), strength, tint, add)


def _shade(from_top: bool) -> shapes.Floats:
    mask = shapes.fade(2, 256)
    return mask[::-1] if from_top else mask


@lru_cache(maxsize=64)
def _scattered(seed: int, count: int) -> list[tuple[float, float, float, float]]:
    rng = random.Random(seed)
    return [(rng.random(), rng.random(), rng.uniform(0.4, 1), rng.random()) for _ in range(count)]
