// A caller's mistakes give errors, and leave the world as it was.
#include <math.h>
#include <string.h>

#include "check.h"

static bool says(tbWorld *world, const char *wanted) {
    char text[100];
    size_t length = tbWorld_GetErrorMessage(world, text, sizeof text);
    return length == strlen(wanted) && strcmp(text, wanted) == 0;
}

static void null_pointers(void) {
    tbWorld *world = empty_world(), *none = world;
    tbBodyId crate = add_crate(world, V(0, 0));
    tbShapeDef def = tbDefaultShapeDef();
    tbGeometry no_points = tbMakePolygon(NULL, 3, 0);
    size_t count;
    const tbResult results[] = {
        tbCreateWorld(NULL, 4096, &none),
        tbCreateWorld(&count, sizeof count, NULL),
        tbWorld_Step(NULL, TICK),
        tbWorld_ClearError(NULL),
        tbWorld_StepWithListener(world, TICK, NULL, NULL),
        tbWorld_CopyFrom(world, NULL),
        tbWorld_GetBodies(world, NULL, 1, &count),
        tbWorld_GetBodies(world, &crate, 1, NULL),
        tbWorld_Load(world, NULL, 8),
        tbWorld_SavePages(world, &count, sizeof count, NULL, NULL),
        tbCreateBody(world, NULL, NULL),
        tbCreateJoint(world, NULL, NULL),
        tbCreateShape(world, crate, &def, NULL, NULL),
        tbCreateShape(world, crate, &def, &no_points, NULL),
        tbBody_GetInfo(world, crate, NULL),
    };
    for (size_t index = 0; index < sizeof results / sizeof *results; index++) {
        CHECK(results[index] == TB_ERROR_NULL_POINTER);
    }
    CHECK(none == NULL);
    OK(tbWorld_ClearError(world));
    CHECK(tbBody_GetPosition(world, crate, NULL) == TB_ERROR_NULL_POINTER);
    CHECK(says(world, "position is NULL"));
}

static void bad_ids(void) {
    tbWorld *world = empty_world();
    tbBodyId crate = add_crate(world, V(0, 0));
    CHECK(tbBody_Wake(world, (tbBodyId){0}) == TB_ERROR_UNKNOWN_ID);
    CHECK(tbDestroyShape(world, (tbShapeId){crate.bits}) == TB_ERROR_UNKNOWN_ID);
    OK(tbDestroyBody(world, crate));
    add_crate(world, V(0, 0));
    OK(tbWorld_ClearError(world));
    CHECK(tbDestroyBody(world, crate) == TB_ERROR_STALE_ID);
    CHECK(tbWorld_GetError(world) == TB_ERROR_STALE_ID);
}

static void bad_values(void) {
    tbWorld *world = empty_world();
    tbBodyId crate = add_crate(world, V(0, 0));
    OK(tbWorld_GetError(world));
    uint64_t hash = hash_of(world);
    tbBodyDef body = {0};
    CHECK(tbCreateBody(world, &body, NULL) == TB_ERROR_BAD_DEFINITION);
    body = tbDefaultBodyDef();
    body.kind = 3;
    OK(tbWorld_ClearError(world));
    CHECK(tbCreateBody(world, &body, NULL) == TB_ERROR_BAD_ENUM);
    CHECK(says(world, "3 is no tbBodyKind"));
    tbJointDef joint = tbDefaultJointDef(99);
    CHECK(tbCreateJoint(world, &joint, NULL) == TB_ERROR_BAD_ENUM);
    tbShapeDef shape = tbDefaultShapeDef();
    const tbVec2 line[] = {{0, 0}, {1, 1}, {2, 2}};
    tbGeometry geometry = tbMakePolygon(line, 3, 0);
    CHECK(tbCreateShape(world, crate, &shape, &geometry, NULL) == TB_ERROR_BAD_GEOMETRY);
    shape.frictionMix = 6;
    CHECK(tbCreateShape(world, crate, &shape, &geometry, NULL) == TB_ERROR_BAD_ENUM);
    geometry.kind = 8;
    OK(tbWorld_ClearError(world));
    CHECK(tbCreateShape(world, crate, &shape, &geometry, NULL) == TB_ERROR_BAD_ENUM);
    CHECK(says(world, "8 is no tbGeometryKind"));
    CHECK(tbWorld_Step(world, NAN) == TB_ERROR_OUT_OF_RANGE);
    OK(tbWorld_ClearError(world));
    CHECK(tbBody_SetMass(world, crate, -1) == TB_ERROR_OUT_OF_RANGE);
    CHECK(says(world, "mass is -1, but must be from 0.000001 to 1000000000"));
    char cut[5];
    CHECK(tbWorld_GetErrorMessage(world, cut, sizeof cut) == 51 && strcmp(cut, "mass") == 0);
    CHECK(hash_of(world) == hash);
    for (tbResult result = TB_OK; result <= TB_ERROR_STORAGE; result++) {
        CHECK(strcmp(tbResult_GetMessage(result), tbResult_GetMessage(999)) != 0);
    }
}

static void one_check_finds_the_first_failure(void) {
    tbWorld *world = empty_world();
    tbBodyId crate = add_crate(world, V(0, 0)), body = crate;
    tbBodyDef def = tbDefaultBodyDef();
    def.kind = 3;
    tbShapeDef solid = tbDefaultShapeDef();
    tbGeometry circle = tbMakeCircle(1);
    tbTileMapDef map = tbDefaultTileMapDef();
    map.columns = map.rows = 1;
    tbJointDef hinge = tbDefaultJointDef(TB_JOINT_HINGE);
    tbShapeId shape = {1}, tiles = {1};
    tbJointId joint = {1};
    CHECK(tbCreateBody(world, &def, &body) == TB_ERROR_BAD_ENUM);
    CHECK(tbCreateShape(world, body, &solid, &circle, &shape) == TB_ERROR_UNKNOWN_ID);
    CHECK(tbCreateTileMap(world, body, &solid, &map, &tiles) == TB_ERROR_UNKNOWN_ID);
    hinge.bodyA = crate;
    hinge.bodyB = body;
    CHECK(tbCreateJoint(world, &hinge, &joint) == TB_ERROR_UNKNOWN_ID);
    CHECK(body.bits == 0 && shape.bits == 0 && tiles.bits == 0 && joint.bits == 0);
    size_t count;
    OK(tbBody_GetShapes(world, crate, NULL, 0, &count));
    CHECK(count == 1);
    CHECK(tbWorld_GetError(world) == TB_ERROR_BAD_ENUM && says(world, "3 is no tbBodyKind"));
    OK(tbWorld_ClearError(world));
    CHECK(tbWorld_GetError(world) == TB_OK && says(world, "no error"));
    CHECK(tbCreateBody(NULL, &def, &crate) == TB_ERROR_NULL_POINTER && crate.bits == 0);
}

static void call_back(const tbEvent *event, void *world) {
    CHECK(tbDestroyBody(world, event->pair.bodies[0]) == TB_ERROR_LOCKED);
    OK(tbWorld_ClearError(world));
    OK(tbWorld_GetError(world));
    CHECK(tbWorld_Step(world, TICK) == TB_ERROR_LOCKED);
}

static void calls_from_inside_a_step(void) {
    tbWorld *world = empty_world();
    tbBodyId crate = add_crate(world, V(0, 0));
    tbShapeDef sensor = tbDefaultShapeDef();
    sensor.isSensor = true;
    tbGeometry circle = tbMakeCircle(1);
    OK(tbCreateShape(world, add_body(world, TB_BODY_FIXED, V(0, 0)), &sensor, &circle, NULL));
    tbListener listener = tbDefaultListener();
    listener.onEvent = call_back;
    listener.context = world;
    OK(tbWorld_StepWithListener(world, TICK, &listener, NULL));
    CHECK(tbWorld_GetError(world) == TB_ERROR_LOCKED);
    OK(tbDestroyBody(world, crate));
}

static void small_odd_and_moved_buffers(void) {
    static uint64_t buffer[256], moved[256];
    tbWorld *world;
    CHECK(tbCreateWorld(buffer, 16, &world) == TB_ERROR_OUT_OF_MEMORY);
    for (size_t skip = 0; skip < 8; skip++) {
        OK(tbCreateWorld((char *)buffer + skip, sizeof buffer - skip, &world));
        tbBodyDef def = tbDefaultBodyDef();
        while (tbCreateBody(world, &def, NULL) == TB_OK) {
        }
        CHECK(tbWorld_GetError(world) == TB_ERROR_OUT_OF_MEMORY);
        tbWorldInfo info;
        OK(tbWorld_GetInfo(world, &info));
        CHECK(info.bodyCount > 0 && info.capacity >= sizeof buffer - TB_WORLD_OVERHEAD);
        run(world, 1);
    }
    OK(tbCreateWorld(buffer, sizeof buffer, &world));
    CHECK(tbWorld_Step(memcpy(moved, buffer, sizeof moved), TICK) == TB_ERROR_NOT_A_WORLD);
}

void test_mistakes(void) {
    null_pointers();
    bad_ids();
    bad_values();
    one_check_finds_the_first_failure();
    calls_from_inside_a_step();
    small_odd_and_moved_buffers();
}
