// The colour of things: floors, the plastics that dice are made of, and the ink in their marks.
#pragma once
#include "shapes.h"

inline int mirrored_index(int index) {
    int folded = abs(index) % (2 * FLOOR_SIDE - 2);
    return folded < FLOOR_SIDE ? folded : 2 * FLOOR_SIDE - 2 - folded;
}

inline Vec floor_pixel(const Scene &scene, int floor, float x, float y) {
    int left = floorf(x), top = floorf(y);
    Vec colour = grey(0);
    for (int corner = 0; corner < 4; corner++) {
        int column = left + corner % 2, row = top + corner / 2;
        int place =
            (floor * FLOOR_SIDE + mirrored_index(row)) * FLOOR_SIDE + mirrored_index(column);
        const uint8_t *pixel = scene.floors + place * 3;
        float weight = (1 - fabsf(x - column)) * (1 - fabsf(y - row)) / 255;
        colour = colour + Vec{float(pixel[0]), float(pixel[1]), float(pixel[2])} * weight;
    }
    return power(colour, 2.2f) * 0.9f + grey(0.004f);
}

inline Vec floor_colour(const Scene &scene, Vec place) {
    const Setting &setting = scene.setting;
    Vec offset = place - setting.tray_centre;
    float floor = setting.inner_floor;
    for (int side = 0; side < setting.tray_sides; side++) {
        float angle = setting.tray_angle + side * 6.2832f / setting.tray_sides;
        if (offset.x * cosf(angle) + offset.y * sinf(angle) > setting.tray_radius)
            floor = setting.outer_floor;
    }
    Vec pixel = times(setting.to_floor, {place.x, place.y, 1});
    return floor_pixel(scene, floor, pixel.x, pixel.y);
}

// `p`, stretched and stirred as molten plastic is.
inline Vec stirred(Random &random, Vec p, float least_scale, float most_scale) {
    Matrix stretch = {{random.vector(1.2f), random.vector(1.2f), random.vector(0.6f)}};
    Vec q = times(stretch, p) * random.between(least_scale, most_scale) + random.vector(50);
    Vec slow = p * random.between(1.5f, 4) + random.vector(50);
    Vec swirl = {noise(slow), noise(slow + grey(17.3f)), noise(slow - grey(31.7f))};
    return q + swirl * random.between(0.2f, 2.2f);
}

inline Vec pearly(const Body &body, Vec colour, Vec p, float strength) {
    Random random(body.seed, 1);
    Vec q = stirred(random, p, 2, 9);
    float sheen = rough_noise(q, random.between(0.2f, 0.8f)) * strength;
    return colour * expf(sheen * 1.1f) + grey(square(fmaxf(sheen, 0)) * random.between(0, 0.3f));
}

inline Vec plastic(const Scene &scene, const Body &body, Vec p) {
    Random random(body.seed, 2);
    float share = 0, sheen = random.chance(0.55f) ? random.between(0.2f, 1) : 0;
    if (body.pattern == PLAIN) {
        sheen = 0;
    } else if (body.pattern == PRINTED) {
        Vec pixel = p * random.between(25, 90) + random.vector(300);
        return floor_pixel(scene, scene.setting.outer_floor, pixel.x + pixel.z, pixel.y);
    } else if (body.pattern == MARBLED) {
        Vec q = stirred(random, p, 1.5f, 6);
        float swirl = rough_noise(q, random.between(0.1f, 0.7f));
        if (random.chance(0.3f))
            swirl = 0.2f - fabsf(swirl) * 1.5f;  // thin veins
        else if (random.chance(0.3f))
            swirl = sinf(swirl * random.between(3, 9)) * 0.6f;
        share = 0.4f + swirl * random.between(0.6f, 3.5f);
    } else if (body.pattern == SPECKLED) {
        Vec q = p * random.between(8, 30) + random.vector(50);
        share = (rough_noise(q, 0.5f) - random.between(-0.1f, 0.5f)) * 6;
        if (random.chance(0.5f) && noise(q * 1.3f + grey(9)) > 0.5f) return body.colour * 0.15f;
        sheen = 0;
    } else if (body.pattern == GRAINED) {
        Vec across = unit(random.vector(1)) * random.between(15, 60);
        share = 0.5f + 0.5f * sinf(dot(across, p) + 3 * noise(p * 3));
    } else if (body.pattern == TWO_TONE) {
        Vec q = stirred(random, p, 1, 4);
        float side =
            dot(unit(random.vector(1)), p) + rough_noise(q, 0.4f) * random.between(0.05f, 0.7f);
        share = 0.5f + side * expf(random.between(0.7f, 3.2f));
    } else if (body.pattern == PEARL) {
        Vec q = stirred(random, p, 1.5f, 5);
        share = 0.2f + noise(q) * 0.6f;
        sheen = random.between(0.5f, 1.4f);
    } else if (body.pattern == GLITTER) {
        Vec q = p * random.between(9, 45) + random.vector(50);
        float flake = ramp(0, 0.12f, noise(q) - random.between(0.35f, 0.75f));
        Vec sparkle = body.vein + grey(random.between(0, 0.8f));
        return mix(body.colour, sparkle * (0.9f + 0.8f * noise(q * 0.7f)), flake);
    }
    Vec colour = mix(power(body.colour, 0.5f), power(body.vein, 0.5f), clamp01(share));
    colour = colour * colour;
    return sheen > 0 ? pearly(body, colour, p, sheen) : colour;
}

inline Texel texel(const Scene &scene, int tile, float x, float y) {
    Texel sum = {0, 0, 0, 0};
    if (fminf(x, y) < 0 || fmaxf(x, y) >= TILE - 1) return sum;
    for (int corner = 0; corner < 4; corner++) {
        int column = int(x) + corner % 2, row = int(y) + corner / 2;
        Texel one = scene.tiles[(tile * TILE + row) * TILE + column];
        float weight = (1 - fabsf(x - column)) * (1 - fabsf(y - row));
        sum = {sum.ink + one.ink * weight, sum.cut + one.cut * weight, sum.bowl + one.bowl * weight,
               sum.halo + one.halo * weight};
    }
    return sum;
}

struct Marking {
    float ink;  // how much of the place it covers
    Vec colour;
    Vec slope;  // what its engraving adds to the normal
};

// The scrollwork that fills an ornate die's face, between its frame and its numeral.
inline float scrollwork(const Body &body, float x, float y, float from_edge, float halo) {
    Random random(body.seed, 3);
    Vec q = Vec{fabsf(x), y, 0} * random.between(5, 15) + random.vector(50);
    float scrolls =
        ramp(-0.2f, 0.2f, sinf(noise(q) * random.between(3, 7)) - random.between(-0.3f, 0.5f));
    float frame = random.between(0.02f, 0.09f), room = random.between(0.04f, 0.25f);
    if (from_edge < frame) return 0;
    if (from_edge < frame + 0.025f) return 1;
    return scrolls * (1 - ramp(room, room * 1.3f, halo));
}

inline Marking marking(const Scene &scene, const Body &body, Vec p) {
    Marking mark = {0, body.ink, grey(0)};
    if (body.first_tile < 0) return mark;
    Face face = {{0, 0, 1}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}};  // other things are marked on top
    int number = 0;
    float from_edge = 1;
    if (body.shape == POLYHEDRON) {
        number = face_at(scene.solids[int(body.solid)], p, from_edge);
        face = scene.solids[int(body.solid)].faces[number];
    }
    float across = dot(p - face.centre, face.right), up = dot(p - face.centre, face.up);
    float x = (TILE - 1) / 2.f + across * TILE_PX_PER_UNIT,
          y = (TILE - 1) / 2.f - up * TILE_PX_PER_UNIT;
    int tile = int(body.first_tile) + number;
    Texel here = texel(scene, tile, x, y);
    Texel east = texel(scene, tile, x + 0.5f, y), north = texel(scene, tile, x, y - 0.5f);
    mark.ink = ramp(0.15f, 0.85f, here.ink);
    if (body.has_pips)
        mark.slope = (face.right * (east.bowl - here.bowl) + face.up * (north.bowl - here.bowl)) *
                     (9 * ramp(0.1f, 0.45f, here.cut));
    else
        mark.slope = (face.right * (east.cut - here.cut) + face.up * (north.cut - here.cut)) * 3;
    mark.slope = mark.slope * body.engraving;

    Random random(body.seed, 4);
    if (random.chance(0.12f))  // worn paint
        mark.ink *=
            1 - random.between(0.2f, 0.8f) * ramp(0, 0.6f, noise(p * random.between(4, 20)));
    if (body.ornate) {
        mark.ink = fmaxf(mark.ink, scrollwork(body, across, up, from_edge, here.halo));
        if (Random(body.seed, 5).chance(0.35f) && from_edge > 0.06f) mark.ink = 1 - mark.ink;
    }
    if (from_edge < body.rim) mark.ink = 1;
    if (int(body.red_faces) >> number & 1) mark.colour = {0.012f, 0.01f, 0.55f};
    return mark;
}
