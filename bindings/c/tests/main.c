#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static int failures;

void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        printf("%s:%d: failed: %s\n", file, line, what);
        failures++;
    }
}

tbWorld *empty_world(void) {
    static uint8_t buffer[16384];
    tbWorld *world;
    OK(tbCreateWorld(buffer, sizeof buffer, &world));
    return world;
}

tbWorld *world_with_floor(tbBodyId *floor) {
    tbWorld *world = empty_world();
    *floor = add_body(world, TB_BODY_FIXED, V(0, -0.5f));
    add_shape(world, *floor, tbMakeBox(20, 1));
    return world;
}

tbBodyId add_body(tbWorld *world, tbBodyKind kind, tbVec2 position) {
    tbBodyDef def = tbDefaultBodyDef();
    def.kind = kind;
    def.position = position;
    tbBodyId body = {0};
    OK(tbCreateBody(world, &def, &body));
    return body;
}

tbShapeId add_shape(tbWorld *world, tbBodyId body, tbGeometry geometry) {
    tbShapeDef def = tbDefaultShapeDef();
    tbShapeId shape = {0};
    OK(tbCreateShape(world, body, &def, &geometry, &shape));
    return shape;
}

tbBodyId add_crate(tbWorld *world, tbVec2 position) {
    tbBodyId crate = add_body(world, TB_BODY_DYNAMIC, position);
    add_shape(world, crate, tbMakeBox(1, 1));
    return crate;
}

tbBodyInfo info_of(tbWorld *world, tbBodyId body) {
    tbBodyInfo info = {0};
    OK(tbBody_GetInfo(world, body, &info));
    return info;
}

uint64_t hash_of(tbWorld *world) {
    uint64_t hash = 0;
    OK(tbWorld_GetStateHash(world, &hash));
    return hash;
}

void run(tbWorld *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        OK(tbWorld_Step(world, TICK));
    }
}

int main(void) {
    test_bodies();
    test_games();
    test_mistakes();
    print_scene();
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
