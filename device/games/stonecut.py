"""Drawings in the manner of a stone-cut print: shapes of one ink, with lines cut out of them.

A drawing is text, with one mark to a line, in a square from 0,0 at the top left to 100,100.
Later marks lie over earlier ones:

    ink|cut [both | roundN] FORM [NUMBERS] POINTS

`both` adds the mark's mirror image, and `round8` sets it eight times about the centre.
Curves pass smoothly through their points, except at a corner, which is written `10,20!`.

    shape POINTS               a closed curve
    polygon POINTS             a closed figure with straight sides
    disc RADIUS [TALL] POINTS  a circle or an ellipse at each point
    line WIDTH POINTS          an even stroke with round ends
    gouge WIDTH POINTS         a stroke that comes to a point at both ends
    taper WIDTH POINTS         a stroke that comes to a point at its end
    PART SCALE [TURN] POINTS   another drawing, centred on each point. A negative scale mirrors it,
                               it is turned clockwise by degrees, and `cut` gives its negative
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.complex128]  # x + yj, so that one product scales and turns them

SIDE = 100
CENTRE = complex(SIDE / 2, SIDE / 2)
STEPS = 10  # straight pieces between two points of a curve
TRACED_PIXELS = 1500
FRACTION_BITS = 4  # OpenCV takes corners as whole numbers, shifted by this many bits


@dataclass(frozen=True)
class Mark:
    """One outline, which is either inked or cut away."""

    outline: Points
    inked: bool


def parse(drawing: str, parts: Mapping[str, str]) -> list[Mark]:
    """Return a drawing's marks, the lowest first."""
    return [mark for line in drawing.strip().splitlines() for mark in _line(line, parts)]


def coverage(marks: list[Mark], pixels: int) -> NDArray[np.uint8]:
    """Return a square image that is 255 where there is ink, and has smooth edges."""
    finer = 4 if pixels <= 400 else 2
    image = cv2.resize(
        _printed(marks, pixels * finer), (pixels, pixels), interpolation=cv2.INTER_AREA
    )
    return np.asarray(image, np.uint8)


def outlines(marks: list[Mark]) -> list[NDArray[np.float64]]:
    """Return the edges of the ink, in a square one unit wide. Holes wind the other way."""
    edges, _ = cv2.findContours(
        _printed(marks, TRACED_PIXELS), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    simple = (cv2.approxPolyDP(edge, 1.1, closed=True)[:, 0] for edge in edges)
    return [edge.astype(np.float64) / TRACED_PIXELS for edge in simple if len(edge) > 2]


def svg(marks: list[Mark]) -> str:
    """Return an `<svg>` element of one path, which takes the colour of the text around it."""
    path = ""
    for edge in outlines(marks):
        corners = np.rint(edge * TRACED_PIXELS).astype(int)
        steps = " ".join(str(number) for number in np.diff(corners, axis=0).flat)
        path += f"M{corners[0, 0]} {corners[0, 1]}l{steps}z"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {TRACED_PIXELS} {TRACED_PIXELS}">'
        f'<path fill="currentColor" d="{path}"/></svg>'
    )


def _printed(marks: list[Mark], pixels: int) -> NDArray[np.uint8]:
    image = np.zeros((pixels, pixels), np.uint8)
    for mark in marks:
        scaled = mark.outline * (pixels / SIDE * 2**FRACTION_BITS)
        corners = np.column_stack([scaled.real, scaled.imag]).round().astype(np.int32)
        cv2.fillPoly(image, [corners], (255 if mark.inked else 0,), shift=FRACTION_BITS)
    return image


def _line(line: str, parts: Mapping[str, str]) -> list[Mark]:
    action, *words = line.split()
    repeat = words.pop(0) if words[0].startswith(("both", "round")) else ""
    form, *words = words
    numbers = [float(word) for word in words if "," not in word]
    places = [word for word in words if "," in word]
    if form in parts:
        marks = list(_placed(parse(parts[form], parts), _points(places), *numbers))
    else:
        marks = [Mark(outline, True) for outline in _form(form, numbers, places)]
    if action == "cut":
        marks = [Mark(mark.outline, not mark.inked) for mark in marks]
    if repeat == "both":
        return marks + list(_placed(marks, np.array([CENTRE]), -1))
    if repeat:
        turns = np.linspace(0, 360, int(repeat.removeprefix("round")), endpoint=False)
        return [mark for turn in turns for mark in _placed(marks, np.array([CENTRE]), 1, turn)]
    return marks


def _placed(marks: list[Mark], centres: Points, scale: float, turn: float = 0) -> Iterator[Mark]:
    for centre in centres:
        for mark in marks:
            outline = mark.outline - CENTRE
            if scale < 0:
                outline = -outline.conj()
            yield Mark(outline * abs(scale) * np.exp(1j * np.radians(turn)) + centre, mark.inked)


def _form(form: str, numbers: list[float], places: list[str]) -> list[Points]:
    if form == "polygon":
        return [_points(places)]
    if form == "shape":
        return [_curve(places, closed=True)]
    if form == "disc":
        return [centre + _ellipse(numbers[0], numbers[-1]) for centre in _points(places)]
    spine = _curve(places, closed=False)
    travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(spine)))])
    along = travelled / travelled[-1]
    fullness = {
        "line": np.ones_like(along),
        "gouge": (4 * along * (1 - along)) ** 0.75,
        "taper": (1 - along) ** 0.65,
    }[form]
    radii = fullness * numbers[0] / 2
    sideways = np.exp(1j * np.angle(np.gradient(spine))) * 1j * radii
    # Discs round the ends, and fill the gap where a stroke folds over itself at a corner.
    joints = zip(spine[::STEPS], radii[::STEPS], strict=True)
    discs = [centre + _ellipse(radius, radius) for centre, radius in joints if radius > 0]
    return [np.concatenate([spine + sideways, (spine - sideways)[::-1]]), *discs]


def _points(places: list[str]) -> Points:
    pairs = (place.rstrip("!").split(",") for place in places)
    return np.array([complex(float(x), float(y)) for x, y in pairs])


def _ellipse(wide: float, tall: float) -> Points:
    angles = np.linspace(0, 2 * np.pi, 96, endpoint=False)
    return np.asarray(wide * np.cos(angles) + 1j * tall * np.sin(angles), np.complex128)


def _curve(places: list[str], closed: bool) -> Points:
    """Join the points with Bézier curves, each about as round as an arc of a circle."""
    starts = _points(places)
    ends = np.roll(starts, -1)
    chords = ends - starts
    headings = np.exp(1j * np.angle(chords))
    tangents = np.exp(1j * np.angle(headings + np.roll(headings, 1)))
    is_corner = np.array([place.endswith("!") for place in places])
    if not closed:
        is_corner[[0, -1]] = True
    arriving = np.roll(tangents, -1)
    ends_at_corner = np.roll(is_corner, -1)
    # At a corner the curve mirrors its other end, as an arc of a circle does.
    leave = np.where(
        is_corner, np.where(ends_at_corner, headings, headings**2 / arriving), tangents
    )
    arrive = np.where(ends_at_corner, headings**2 / leave, arriving)
    first = starts + leave * np.abs(chords) * 0.36
    second = ends - arrive * np.abs(chords) * 0.36
    t = np.linspace(0, 1, STEPS, endpoint=False)[:, np.newaxis]
    s = 1 - t
    spans = (s**3 * starts + 3 * s**2 * t * first + 3 * s * t**2 * second + t**3 * ends).T
    if closed:
        return np.asarray(spans.ravel(), np.complex128)
    return np.append(spans[:-1].ravel(), starts[-1])
