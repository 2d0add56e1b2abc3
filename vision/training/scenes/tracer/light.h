// The light that comes back along one ray. Shadows and bounces are estimated in closed form, not
// sampled, so that a few rays a pixel give a picture with no grain for a network to lean on.
#pragma once
#include "finishes.h"

const float REFRACTION = 1.52f;

// How much of a lamp's light gets past the other bodies. Clear ones tint it.
inline Vec unshaded(const Scene &scene, const Lamp &lamp, Vec place, int own) {
    Ray on_table = {place, unit(lamp.place - place)};
    Vec passed = grey(1);
    for (int index = 0; index < scene.setting.bodies; index++) {
        const Body &body = scene.bodies[index];
        Ray ray = into_frame(body, on_table);
        float near, far, margin = 2 * lamp.radius * length(place - body.centre) / body.size;
        if (index == own || !passes_near(body, ray, fminf(margin, 1.5f), near, far)) continue;
        float clear = ramp(0, 2 * lamp.radius, clearance(scene, body, ray, near, far) + 0.02f);
        passed = passed * mix(power(body.colour, 0.6f) * (0.7f * body.clarity), grey(1), clear);
    }
    return passed;
}

// How much of the room a surface sees between its neighbours.
inline float openness(const Scene &scene, Vec place, Vec normal, int own) {
    float open = 1;
    for (int index = 0; index < scene.setting.bodies; index++) {
        const Body &body = scene.bodies[index];
        Vec p = into_frame(body, {place, normal}).from, away;
        if (index == own || length(p) > length(body.extent) + 1) continue;
        float gap = fmaxf(outside(scene, body, p, away), 0);
        float facing = clamp01(0.6f - dot(normal, times(body.rotation, unit(away))) * 0.6f);
        float reach = 0.5f * fminf(fminf(body.extent.y, body.extent.z), 0.6f);
        open *= 1 - facing * expf(-gap / reach) * (1 - 0.5f * body.clarity);
    }
    return open;
}

// What a mirror shows of the room, without the lamps: its walls, windows and the table.
inline Vec room(const Scene &scene, Vec place, Vec way, float roughness) {
    const Setting &setting = scene.setting;
    if (way.z < -0.02f) {
        Vec light = setting.ambient + setting.lamps[0].colour * 0.5f;
        return floor_colour(scene, place + way * (place.z / -way.z)) * light * 0.75f;
    }
    Random random(setting.seed, 6);
    float pattern = noise(way * random.between(1.5f, 6) + random.vector(50));
    float windows = ramp(0.45f - roughness, 0.5f + roughness, pattern) * random.between(0, 9);
    return setting.ambient * (0.7f + 0.5f * pattern + windows / (1 + 5 * roughness));
}

struct Lighting {
    Vec diffuse, mirrored;
};

inline Lighting lighting(const Scene &scene, Vec place, Vec normal, Vec way, float roughness,
                         int own) {
    const Setting &setting = scene.setting;
    Random random(setting.seed, 7);
    Vec mirrored = reflect(way, normal);
    float open = openness(scene, place, normal, own);
    Vec sky =
        setting.ambient * ((0.5f + 0.5f * normal.z) * (1 + dot(normal, random.vector(0.35f))));
    Lighting light = {sky * open, room(scene, place, mirrored, roughness) * open};
    if (own >= 0) {
        Vec below = room(scene, place, unit({normal.x, normal.y, -1}), 1);
        light.diffuse = light.diffuse + below * ((0.5f - 0.5f * normal.z) * open);
    }
    for (int index = 0; index < LAMPS; index++) {
        const Lamp &lamp = setting.lamps[index];
        Vec towards = unit(lamp.place - place);
        float slant = (dot(normal, towards) + lamp.radius / 2) / (1 + lamp.radius / 2);
        if (slant <= 0 || lamp.colour.y == 0) continue;
        float nearness = dot(lamp.place, lamp.place) / square(length(lamp.place - place));
        Vec arriving = lamp.colour * unshaded(scene, lamp, place, own) * nearness;
        if (index == 0 && setting.dappling > 0) {  // someone leans over the table
            Vec ground = (place - towards * (place.z / towards.z)) * 0.015f + random.vector(50);
            arriving = arriving * ramp(-setting.dappling, setting.dappling, noise(ground));
        }
        light.diffuse = light.diffuse + arriving * slant;
        float spread = square(lamp.radius) + square(roughness);
        float off = square(length(mirrored - towards)) / spread;
        float glint =
            mix(1 - ramp(0.7f, 1.3f, off), 1 / square(1 + off), square(roughness) / spread);
        light.mirrored = light.mirrored + arriving * fminf(glint / spread, 120);
    }
    return light;
}

inline float fresnel(float facing) { return 0.045f + 0.955f * powf(1 - clamp01(facing), 5); }

// What shows within and through a clear die: its far marks, its flecks, and the table.
inline Vec interior(const Scene &scene, const Body &body, const Hit &hit, Vec lit) {
    const Solid &solid = scene.solids[int(body.solid)];
    float facing = -dot(hit.way, hit.normal), ratio = 1 / REFRACTION;
    float bend = ratio * facing - sqrtf(1 - square(ratio) * (1 - square(facing)));
    Ray ray = {hit.place, unit(hit.way * ratio + hit.normal * bend)};
    Random random(body.seed, 8);
    float density = random.between(0.25f, 0.7f), ghost = random.between(0.3f, 1);
    float cloudiness = body.frost * 2.5f + random.between(0, 0.35f);
    Vec seen = grey(0), passed = grey(1);
    for (int bounce = 0; bounce < 3; bounce++) {
        float distance = way_out(solid, ray);
        Vec tint = plastic(scene, body, ray.at(distance * 0.3f));
        float scattered = 1 - expf(-distance * cloudiness);
        seen = seen + passed * tint * lit * scattered;
        passed = passed * power(tint * 0.97f + grey(0.003f), distance * density) * (1 - scattered);
        Vec place = ray.at(distance), normal;
        Marking mark = marking(scene, body, place);
        seen = seen + passed * mark.colour * power(tint, 0.3f) * lit * (mark.ink * ghost * 0.7f);
        passed = passed * (1 - mark.ink * ghost);
        outside(scene, body, place, normal);
        normal = unit(normal);
        float leaving = dot(ray.way, normal), left = 1 - square(REFRACTION) * (1 - square(leaving));
        if (left > 0) {
            Vec way = times(body.rotation,
                            ray.way * REFRACTION + normal * (sqrtf(left) - REFRACTION * leaving));
            Vec on_table = body.centre + times(body.rotation, place) * body.size;
            return seen + passed * room(scene, on_table, way, 0.2f) *
                              (way.z < 0 ? power(tint, 0.3f) : grey(0.6f));
        }
        ray = {place - normal * 0.01f, reflect(ray.way, normal)};
    }
    return seen + passed * body.colour * lit * 0.4f;
}

inline Vec shade_body(const Scene &scene, const Hit &hit) {
    const Body &body = scene.bodies[hit.body];
    Marking mark = marking(scene, body, hit.place);
    Vec ripple = {noise(hit.place * 5), noise(hit.place * 5 + grey(7)),
                  noise(hit.place * 5 - grey(7))};
    Vec own_normal = unit(hit.normal + mark.slope + hit.place * body.bulge + ripple * 0.012f);
    Vec normal = times(body.rotation, own_normal), way = times(body.rotation, hit.way);
    Vec place = body.centre + times(body.rotation, hit.place) * body.size;
    float roughness = 2.5f / body.polish + 0.25f * body.frost;
    if (body.metal) roughness += 0.1f;
    if (body.metallic_ink) roughness = mix(roughness, 0.35f, mark.ink);
    Lighting light = lighting(scene, place, normal, way, roughness, hit.body);

    Vec colour = plastic(scene, body, hit.place);
    Vec bare = colour * light.diffuse;
    if (body.metal) bare = colour * mix(light.diffuse, light.mirrored, 0.7f);
    if (body.clarity > 0 && body.shape == POLYHEDRON) {
        Vec glow = scene.setting.ambient + scene.setting.lamps[0].colour * 0.6f;
        bare = mix(bare, interior(scene, body, hit, mix(glow, light.diffuse, 0.4f)),
                   sqrtf(body.clarity));
    }
    Vec inked = mark.colour * mix(light.diffuse, light.mirrored, 0.45f * body.metallic_ink);
    float sunken = 1 - 0.35f * clamp01(length(mark.slope));
    Vec shine = light.mirrored * (fresnel(-dot(normal, way)) * fminf(body.gloss * 2, 1.2f));
    return mix(bare, inked, mark.ink) * sunken + shine;
}

inline Vec shade_floor(const Scene &scene, Vec place, Vec way) {
    const Setting &setting = scene.setting;
    Vec normal = {0, 0, 1};
    if (setting.wrinkles > 0) {
        Random random(setting.seed, 9);
        Vec folds = stirred(random, place * 0.01f, 3, 14);
        normal = unit(normal + Vec{rough_noise(folds, 0.3f), noise(folds + grey(0.4f)), 0} *
                                   setting.wrinkles);
    }
    Lighting light = lighting(scene, place, normal, way, 0.25f, -1);
    if (setting.floor_gloss > 0.7f) {
        Hit hit = first_hit(scene, {place, reflect(way, {0, 0, 1})}, 200);
        if (hit.body >= 0) {
            const Body &body = scene.bodies[hit.body];
            Marking mark = marking(scene, body, hit.place);
            light.mirrored = mix(body.colour, mark.colour, mark.ink) * light.diffuse * 2;
        }
    }
    return floor_colour(scene, place) * light.diffuse +
           light.mirrored * (0.05f * setting.floor_gloss);
}

// The light from pixel (x, y), and which body it came from.
inline Vec light_at(const Scene &scene, float x, float y, int &body) {
    Ray ray = {scene.setting.eye, unit(times(scene.setting.rays, {x, y, 1}))};
    float to_floor = ray.from.z / fmaxf(-ray.way.z, 0.05f);
    Hit hit = first_hit(scene, ray, to_floor);
    body = hit.body;
    return body < 0 ? shade_floor(scene, ray.at(to_floor), ray.way) : shade_body(scene, hit);
}
