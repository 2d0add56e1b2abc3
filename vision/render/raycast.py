"""Casts rays at a rounded die and shades what they hit. Vectors are columns."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Canvas, Floats
from vision.render.die import Die, Light, Material
from vision.render.markings import PX_PER_UNIT, TILE, Pips, relief
from vision.render.solids import unit
from vision.render.viewpoint import Viewpoint

RED_INK = np.array([[0.1], [0.08], [0.75]], np.float32)
GRAIN = np.random.default_rng(0).random((64, 64), np.float32)


@dataclass(frozen=True)
class Painted:
    """The pixels that a die covers, as row and column indices."""

    rows: Floats
    columns: Floats


def paint_die(canvas: Canvas, die: Die, view: Viewpoint, light: Light) -> Painted | None:
    """Paint `die` over `canvas`, unless it lies outside."""
    outline = view.project(die.on_table(die.solid.corners))
    left, top = np.maximum(outline.min(axis=0).astype(int) - 1, 0)
    right, bottom = np.minimum(outline.max(axis=0).astype(int) + 2, canvas.shape[1::-1])
    if right <= left or bottom <= top:
        return None
    rows, columns = np.mgrid[top:bottom, left:right].reshape(2, -1)
    rays = (die.rotation.T @ view.rays(columns, rows)).astype(np.float32)
    eye = (die.rotation.T @ (view.position - die.centre) / die.size).astype(np.float32)[:, None]
    pixel = 1 / (view.px_per_mm(die.centre) * float(die.size))

    hit, points, normals, cover = _trace(die, eye, rays, pixel)
    if not hit.size:
        return None
    rows, columns, rays = rows[hit], columns[hit], rays.take(hit, axis=1)
    behind = canvas[rows, columns].T
    faces = (die.solid.normals @ points).argmax(axis=0)
    colour = _shade(die, light, points, normals, faces, rays, behind)
    canvas[rows, columns] = (behind + (colour - behind) * cover).T
    return Painted(rows, columns)


def _trace(
    die: Die, eye: Floats, rays: Floats, pixel: float
) -> tuple[Floats, Floats, Floats, Floats]:
    """Which rays hit, and for those the point, the normal and how much of the pixel is covered."""
    planes, edge = die.solid.normals, die.edge_radius
    closing = planes @ rays
    gaps = die.solid.inradius - planes @ eye
    entry = np.where(closing < -1e-6, gaps / np.minimum(closing, -1e-6), 0).max(axis=0)
    points = eye + rays * entry
    hit = np.flatnonzero((planes @ points).max(axis=0) < die.solid.inradius + pixel)
    points, rays = points.take(hit, axis=1), rays.take(hit, axis=1)

    # Newton's method, from the sharp solid in to the rounded one.
    trim = die.radius - edge
    nearest = np.ones(len(hit), np.float32)
    for _ in range(3):
        reach = _length(points)
        past_planes = np.maximum(planes @ points - (die.solid.inradius - edge), 0)
        past_sphere = np.maximum(reach - trim, 0)
        distance = np.sqrt((past_planes**2).sum(axis=0) + past_sphere**2) - edge
        normals = planes.T @ past_planes + points * (past_sphere / reach)
        normals /= _length(normals)
        nearest = np.minimum(nearest, distance)
        approach = -(normals * rays).sum(axis=0)
        points = points + rays * np.where(approach > 0.02, distance / np.maximum(approach, 0.2), 0)
    cover = np.clip(1 - nearest / pixel, 0, 1)
    seen = np.flatnonzero(cover)
    return hit[seen], points.take(seen, axis=1), normals.take(seen, axis=1), cover[seen]


def _shade(
    die: Die,
    light: Light,
    points: Floats,
    normals: Floats,
    faces: Floats,
    rays: Floats,
    behind: Floats,
) -> Floats:
    material, shape = die.material, die.solid
    atlas = relief(die.marking.tiles(), 2.2 if isinstance(die.marking, Pips) else 1.0)
    ink, slope_x, slope_y = _sample(atlas, die, points, faces)
    albedo = _pattern(material, points)
    if material.clarity:
        inside = _interior(die, atlas, points, normals, rays, albedo, behind)
        albedo = albedo + (inside - albedo) * material.clarity

    paint = ink
    if material.rim:
        second_nearest = np.sort(shape.normals @ points, axis=0)[-2]
        paint = np.maximum(ink, second_nearest > shape.inradius - material.rim)
    ink_colour = material.ink[:, None]
    for face in material.red_faces:
        ink_colour = np.where(faces == face, RED_INK, ink_colour)
    albedo = albedo + (ink_colour - albedo) * paint

    slope = shape.rights.T.take(faces, axis=1) * slope_x - shape.ups.T.take(faces, axis=1) * slope_y
    normals = normals + slope * material.engraving + points * material.bulge
    normals /= _length(normals)
    lamp, sky = (np.stack([light.direction, (0, 0, 1)]) @ die.rotation).astype(np.float32)
    lit = light.ambient * (0.7 + 0.3 * (sky @ normals))
    lit += (1 - light.ambient) * np.maximum(lamp @ normals, 0) / max(float(light.direction[2]), 0.6)

    facing = -(normals * rays).sum(axis=0)
    mirrored = rays + 2 * facing * normals
    highlight = np.exp(material.polish * (lamp @ mirrored - 1))
    # A few waves over the reflected direction stand in for the room's windows and walls.
    waves = np.random.default_rng(material.pattern_seed).normal(0, 2.5, (2, 3)).astype(np.float32)
    room = np.maximum(np.sin(waves @ mirrored + waves[:, :1]).mean(axis=0), 0) ** 2
    if material.strip_lights:
        room = room + np.exp(-(((waves[0] @ mirrored) * 3 - waves[1, 0]) ** 2) * 2) * 2.5
    if material.metallic_ink:
        lit = lit * (1 + ink * (np.minimum(room, 1) * 0.5 - 0.15))
    if material.metal:
        lit = lit * 0.55 + room * (1 - ink) * 0.9
    shine = material.gloss * (highlight * 1.6 + room * (0.2 + (1 - facing) ** 2 * 0.6))
    return np.asarray(albedo * lit + shine)


def _sample(atlas: Floats, die: Die, points: Floats, faces: Floats) -> Floats:
    shape = die.solid
    offsets = (points - shape.centres.T.take(faces, axis=1)) * PX_PER_UNIT
    x = (offsets * shape.rights.T.take(faces, axis=1)).sum(axis=0) + (TILE - 1) / 2
    y = np.clip(
        (TILE - 1) / 2 - (offsets * shape.ups.T.take(faces, axis=1)).sum(axis=0), 0, TILE - 1
    )
    return np.asarray(_look_up(atlas, x, y + faces * TILE, cv2.BORDER_CONSTANT).T)


def _look_up(texture: Floats, x: Floats, y: Floats, border: int) -> Floats:
    # remap takes no more than 32,767 points in a row, so fold them into rows of 256.
    folded = [np.resize(axis.astype(np.float32), (len(x) // 256 + 1, 256)) for axis in (x, y)]
    found = cv2.remap(texture, folded[0], folded[1], cv2.INTER_LINEAR, borderMode=border)
    return found.reshape(-1, *texture.shape[2:])[: len(x)]


def _pattern(material: Material, points: Floats) -> Floats:
    rng = np.random.default_rng(material.pattern_seed)
    axes = rng.normal(0, 1, (5, 3)).astype(np.float32) @ points
    match material.pattern:
        case "plain":
            mix = np.zeros_like(axes[0])
        case "grained":
            mix = 0.5 + 0.5 * np.sin(axes[0] * 25 + 2 * np.sin(axes[1] * 3))
        case "marbled":
            swirl = axes[0] * 3 + 1.5 * np.sin(axes[1] * 4) + np.sin(axes[2] * 7 + axes[3] * 3)
            streaks = _look_up(GRAIN, swirl * rng.uniform(1, 5), axes[4] * 2, cv2.BORDER_WRAP)
            mix = (
                0.5 + np.sin(swirl) * rng.uniform(0.1, 0.7) + (streaks - 0.5) * rng.uniform(0, 1.3)
            )
        case "two-tone":
            mix = 0.5 + (axes[0] + 0.3 * np.sin(axes[1] * 4 + axes[2] * 2)) * rng.uniform(1.5, 8)
        case "pearl":
            mix = 0.5 + np.sin(axes[0] * 4 + 2 * np.sin(axes[1] * 3)) * np.sin(axes[2] * 3) * 0.7
        case "glitter":
            mix = (_look_up(GRAIN, axes[0] * 25, axes[1] * 25, cv2.BORDER_WRAP) - 0.72) * 12
        case "speckled":
            x, y = (axes[:2] + 0.4 * np.sin(axes[2:4] * 3)) * rng.uniform(8, 22)
            mix = (_look_up(GRAIN, x, y, cv2.BORDER_WRAP) - rng.uniform(0.45, 0.7)) * 4
    body, vein = material.body[:, None], material.vein[:, None]
    return np.asarray(body + (vein - body) * np.clip(mix, 0, 1))


def _interior(
    die: Die,
    atlas: Floats,
    points: Floats,
    normals: Floats,
    rays: Floats,
    tint: Floats,
    behind: Floats,
) -> Floats:
    """What shows through a translucent die: its far faces, their markings and the table."""
    bent = unit((rays - 0.55 * normals).T).T
    planes = die.solid.normals
    leaving = planes @ bent
    depths = np.where(leaving > 1e-3, (die.solid.inradius - planes @ points), 9)
    depths = depths / np.maximum(leaving, 1e-3)
    far_faces = depths.argmin(axis=0)
    far_ink = _sample(atlas, die, points + bent * depths.min(axis=0), far_faces)[0]
    rng = np.random.default_rng(die.material.pattern_seed)
    facets = rng.uniform(0.35, 1.3, len(planes))[far_faces]
    seen = tint * facets * (0.45 + 0.8 * behind)
    ghost = (0.25 + 0.75 * tint) * die.material.ink[:, None]
    clear = seen + (ghost - seen) * far_ink * rng.uniform(0.1, 0.8)
    return np.asarray(clear + (0.15 + 0.8 * tint - clear) * die.material.frost)


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)) + 1e-9)
