// Vectors, random numbers and noise.
#pragma once
#include <math.h>
#include <stdint.h>

// A place, a direction, or a colour of linear light with blue first.
struct Vec {
    float x, y, z;
};

inline Vec grey(float level) { return {level, level, level}; }
inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(Vec a, float b) { return {a.x * b, a.y * b, a.z * b}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec a) { return sqrtf(dot(a, a) + 1e-12f); }
inline Vec unit(Vec a) { return a * (1 / length(a)); }
inline Vec reflect(Vec ray, Vec normal) { return ray - normal * (2 * dot(ray, normal)); }
inline Vec power(Vec a, float b) { return {powf(a.x, b), powf(a.y, b), powf(a.z, b)}; }
inline float square(float a) { return a * a; }
inline float clamp01(float a) { return fminf(fmaxf(a, 0), 1); }
inline float mix(float a, float b, float share) { return a + (b - a) * share; }
inline Vec mix(Vec a, Vec b, float share) { return a + (b - a) * share; }

// Rises smoothly from 0 at `low` to 1 at `high`.
inline float ramp(float low, float high, float at) {
    float share = clamp01((at - low) / (high - low));
    return share * share * (3 - 2 * share);
}

struct Matrix {
    Vec rows[3];
};

inline Vec times(const Matrix &m, Vec v) {
    return {dot(m.rows[0], v), dot(m.rows[1], v), dot(m.rows[2], v)};
}

inline Vec transposed_times(const Matrix &m, Vec v) {
    return m.rows[0] * v.x + m.rows[1] * v.y + m.rows[2] * v.z;
}

// From 0 to 1, and always the same for the same key.
inline float hashed(uint32_t key) {
    key = (key ^ (key >> 16)) * 0x7feb352du;
    key = (key ^ (key >> 15)) * 0x846ca68bu;
    return (key >> 8) * (1.0f / (1 << 24));
}

// A repeatable stream of random numbers, so that one seed settles all of a pattern's details.
struct Random {
    uint32_t state;
    Random(float seed, uint32_t stream) : state(uint32_t(seed) * 977u + stream * 131u) {}
    float between(float low, float high) { return mix(low, high, hashed(++state)); }
    bool chance(float share) { return between(0, 1) < share; }
    Vec vector(float reach) { return Vec{between(-1, 1), between(-1, 1), between(-1, 1)} * reach; }
};

inline float lattice(int x, int y, int z) {
    return hashed(uint32_t(x) * 73856093u ^ uint32_t(y) * 19349663u ^ uint32_t(z) * 83492791u);
}

// Smooth, from -1 to 1, with features about one unit across.
inline float noise(Vec p) {
    int x = floorf(p.x), y = floorf(p.y), z = floorf(p.z);
    float u = ramp(0, 1, p.x - x), v = ramp(0, 1, p.y - y), w = ramp(0, 1, p.z - z);
    float layers[2];
    for (int up = 0; up < 2; up++)
        layers[up] = mix(mix(lattice(x, y, z + up), lattice(x + 1, y, z + up), u),
                         mix(lattice(x, y + 1, z + up), lattice(x + 1, y + 1, z + up), u), v);
    return 2 * mix(layers[0], layers[1], w) - 1;
}

// Noise with finer detail. It turns between octaves, which hides the lattice.
inline float rough_noise(Vec p, float roughness) {
    Vec turned = {p.y * 1.7f + p.z * 1.3f, p.z * 1.7f - p.x * 1.3f, p.x * 1.7f - p.y * 1.3f};
    return noise(p) + roughness * (noise(turned) + roughness * noise(p * 4.7f));
}
