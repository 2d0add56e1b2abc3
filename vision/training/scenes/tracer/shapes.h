// Where rays meet bodies. Places and directions are in a body's own frame, unless named otherwise.
#pragma once
#include "layout.h"

struct Ray {
    Vec from, way;
    Vec at(float distance) const { return from + way * distance; }
};

inline Ray into_frame(const Body &body, Ray on_table) {
    return {transposed_times(body.rotation, on_table.from - body.centre) * (1 / body.size),
            transposed_times(body.rotation, on_table.way)};
}

// How far `p` is outside the rounded body, and which way is out. It is convex in `p`.
inline float outside(const Scene &scene, const Body &body, Vec p, Vec &normal) {
    Vec core = body.extent - grey(body.edge);
    float squares = 0;
    if (body.shape == POLYHEDRON) {  // a sphere trims its corners
        const Solid &solid = scene.solids[int(body.solid)];
        float past_sphere = fmaxf(length(p) - core.x, 0);
        normal = unit(p) * past_sphere;
        squares = square(past_sphere);
        for (int face = 0; face < solid.count; face++) {
            float past = fmaxf(dot(solid.faces[face].normal, p) - solid.inradius + body.edge, 0);
            normal = normal + solid.faces[face].normal * past;
            squares += square(past);
        }
    } else {
        normal = {copysignf(fmaxf(fabsf(p.x) - core.x, 0), p.x),
                  copysignf(fmaxf(fabsf(p.y) - core.y, 0), p.y), 0};
        if (body.shape == DISC) {
            Vec radial = {p.x, p.y, 0};
            normal = unit(radial) * fmaxf(length(radial) - core.x, 0);
        }
        normal.z = copysignf(fmaxf(fabsf(p.z) - core.z, 0), p.z);
        squares = dot(normal, normal);
    }
    float distance = sqrtf(squares + 1e-12f);
    normal = normal * (1 / distance);
    return distance - body.edge;
}

inline float outside(const Scene &scene, const Body &body, Vec p) {
    Vec normal;
    return outside(scene, body, p, normal);
}

// The stretch of the ray that lies within `margin` of the body's box, if any does.
inline bool passes_near(const Body &body, Ray ray, float margin, float &enters, float &leaves) {
    Vec reach = body.extent + grey(margin);
    Vec slowness = {1 / (ray.way.x + 1e-9f), 1 / (ray.way.y + 1e-9f), 1 / (ray.way.z + 1e-9f)};
    Vec low = (reach * -1 - ray.from) * slowness, high = (reach - ray.from) * slowness;
    enters = fmaxf(fmaxf(fminf(low.x, high.x), fminf(low.y, high.y)), fminf(low.z, high.z));
    leaves = fminf(fminf(fmaxf(low.x, high.x), fmaxf(low.y, high.y)), fmaxf(low.z, high.z));
    enters = fmaxf(enters, 0);
    return enters < leaves;
}

struct Hit {
    int body;        // negative for none
    float distance;  // in millimetres
    Vec place, normal, way;
};

// Newton's method never steps into a convex body, and a ray that turns away has missed it.
inline Hit first_hit(const Scene &scene, Ray on_table, float farthest) {
    Hit hit = {-1, farthest};
    for (int index = 0; index < scene.setting.bodies; index++) {
        const Body &body = scene.bodies[index];
        Ray ray = into_frame(body, on_table);
        float along, leaves;
        if (!passes_near(body, ray, 0.01f, along, leaves)) continue;
        for (int step = 0; step < 12 && along < leaves && along * body.size < hit.distance;
             step++) {
            Vec normal;
            float gap = outside(scene, body, ray.at(along), normal);
            if (gap < 0.001f) {
                hit = {index, along * body.size, ray.at(along), unit(normal), ray.way};
                break;
            }
            float closing = -dot(normal, ray.way);
            if (closing < 1e-4f) break;
            along += gap / closing;
        }
    }
    return hit;
}

// The least angle by which the ray clears the body; negative if it is blocked.
inline float clearance(const Scene &scene, const Body &body, Ray ray, float near, float far) {
    float least = 1;
    for (int step = 0; step < 6; step++) {
        float early = mix(near, far, 0.42f), late = mix(near, far, 0.58f);
        float at_early = outside(scene, body, ray.at(early)) / (early + 0.02f);
        float at_late = outside(scene, body, ray.at(late)) / (late + 0.02f);
        least = fminf(least, fminf(at_early, at_late));
        if (at_early < at_late)
            far = late;
        else
            near = early;
    }
    return least;
}

// The face that `p` lies on, and how far within the next face's plane it is.
inline int face_at(const Solid &solid, Vec p, float &from_edge) {
    int nearest = 0;
    float highest = -9, next = -9;
    for (int face = 0; face < solid.count; face++) {
        float height = dot(solid.faces[face].normal, p);
        next = fmaxf(next, fminf(height, highest));
        if (height > highest) {
            highest = height;
            nearest = face;
        }
    }
    from_edge = highest - next;
    return nearest;
}

// How far a ray that is inside a solid goes before it leaves.
inline float way_out(const Solid &solid, Ray ray) {
    float least = 9;
    for (int face = 0; face < solid.count; face++) {
        Vec normal = solid.faces[face].normal;
        float leaving = dot(normal, ray.way);
        if (leaving > 1e-3f)
            least = fminf(least, (solid.inradius - dot(normal, ray.from)) / leaving);
    }
    return fmaxf(least, 0);
}
