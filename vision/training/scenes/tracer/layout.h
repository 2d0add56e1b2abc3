// What there is to trace. layout.py fills these in, field for field, as floats.
// The table is z = 0, in millimetres, with z up.
#pragma once
#include "maths.h"

const int MOST_BODIES = 48, MOST_FACES = 20, LAMPS = 2;
const int TILE = 64, FLOOR_SIDE = 384;
const float TILE_PX_PER_UNIT = 58;

enum Shape { POLYHEDRON, BOX, DISC };
enum Pattern { PLAIN, MARBLED, SPECKLED, GRAINED, TWO_TONE, PEARL, GLITTER, PRINTED };

struct Face {
    Vec normal, centre, right, up;
};

struct Solid {
    float count, inradius;
    Face faces[MOST_FACES];
};

// A die, or any other convex thing. Its own lengths are in units of `size`.
struct Body {
    float shape;
    Vec centre;
    Matrix rotation;
    float size;
    Vec extent;  // half the sides of a box that holds it
    float edge;  // the radius of its edges
    float solid;
    float first_tile;  // negative if it has no marking
    float has_pips, ornate;
    Vec colour, vein, ink;
    float pattern, seed, gloss, polish, clarity, frost, metal, metallic_ink;
    float bulge, engraving, rim, red_faces;
};

struct Lamp {
    Vec place, colour;
    float radius;  // in radians, as seen from the table
};

struct Setting {
    Vec eye;
    Matrix rays;  // takes a pixel to the direction in which it looks
    Lamp lamps[LAMPS];
    Vec ambient;
    float seed, bodies;
    float inner_floor, outer_floor;
    Matrix to_floor;  // takes a place on the table to a pixel of a floor
    Vec tray_centre;
    float tray_sides, tray_radius, tray_angle;
    float floor_gloss, wrinkles, dappling;
};

// Ink, and three blurs of it: for the cut of a numeral, the bowl of a pip, and the room around.
struct Texel {
    float ink, cut, bowl, halo;
};

struct Scene {
    const Setting &setting;
    const Body *bodies;
    const Solid *solids;
    const Texel *tiles;
    const uint8_t *floors;
};
