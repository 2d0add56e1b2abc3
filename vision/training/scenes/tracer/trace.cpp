// The tracer's one entry point, which tracing.py calls.
#include "light.h"

const int RAYS = 2;  // to a pixel

// Fills `light` for each pixel of each scene, and `owners` with the body that shows there, or -1.
extern "C" void trace(int count, int side, const Setting *settings, const Body *bodies,
                      const Solid *solids, const Texel *tiles, const uint8_t *floors, Vec *light,
                      int8_t *owners) {
    for (int number = 0; number < count; number++) {
        Scene scene = {settings[number], bodies + number * MOST_BODIES, solids, tiles, floors};
        for (int pixel = 0; pixel < side * side; pixel++) {
            Vec sum = grey(0);
            int body = -1;
            for (int ray = 0; ray < RAYS; ray++) {
                float along_diagonal = (ray + 0.5f) / RAYS - 0.5f;
                float x = pixel % side + along_diagonal, y = pixel / side + along_diagonal;
                sum = sum + light_at(scene, x, y, body);
            }
            *light++ = sum * (1.f / RAYS);
            *owners++ = body;
        }
    }
}
