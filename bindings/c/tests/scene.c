// The scene of tools/src/bin/scene.rs, whose hash must be the same.
#include <stdio.h>
#include <string.h>

#include "check.h"

static tbBodyId add_ground(tbWorld *world) {
    tbTile tiles[32];
    memset(tiles, TB_TILE_SOLID, sizeof tiles);
    memset(tiles + 16, TB_TILE_EMPTY, 14);
    tiles[30] = TB_TILE_RISING;
    tbTileMapDef map = tbDefaultTileMapDef();
    map.columns = 16;
    map.rows = 2;
    map.tiles = tiles;
    tbShapeDef def = tbDefaultShapeDef();
    tbBodyId ground = add_body(world, TB_BODY_FIXED, V(-8, -1));
    OK(tbCreateTileMap(world, ground, &def, &map, NULL));
    return ground;
}

static void add_box(tbWorld *world, float level) {
    tbBodyDef def = tbDefaultBodyDef();
    def.kind = TB_BODY_DYNAMIC;
    def.position = V(0.125f * level, 1 + level);
    def.angle = 0.25f;
    tbShapeDef bouncy = tbDefaultShapeDef();
    bouncy.material.restitution = 0.25f;
    tbGeometry square = tbMakeBox(0.5f, 0.5f);
    tbBodyId box;
    OK(tbCreateBody(world, &def, &box));
    OK(tbCreateShape(world, box, &bouncy, &square, NULL));
}

static void add_hammer(tbWorld *world) {
    tbBodyId hammer = add_body(world, TB_BODY_DYNAMIC, V(5, 4));
    OK(tbBody_SetSpin(world, hammer, 3));
    tbGeometry handle = tbMakeBox(0.1f, 1), head = tbMakeBox(0.4f, 0.2f);
    handle.offset = V(0.1f, 0.3f);
    head.offset = V(0.1f, 0.9f);
    add_shape(world, hammer, handle);
    add_shape(world, hammer, head);
    OK(tbBody_SetVelocity(world, hammer, V(-1, 0)));
}

void print_scene(void) {
    tbWorld *world = empty_world();
    tbJointDef hinge = tbDefaultJointDef(TB_JOINT_HINGE);
    hinge.bodyA = add_ground(world);
    for (int level = 0; level < 4; level++) {
        add_box(world, (float)level);
    }
    tbBodyId ball = add_body(world, TB_BODY_DYNAMIC, V(3, 1));
    OK(tbBody_SetVelocity(world, ball, V(3, 0)));
    add_shape(world, ball, tbMakeCircle(0.25f));
    const tbVec2 corners[] = {{-0.5f, 0}, {0.5f, 0}, {0, 0.75f}};
    add_shape(world, add_body(world, TB_BODY_DYNAMIC, V(0, 6)), tbMakePolygon(corners, 3, 0));
    hinge.bodyB = add_body(world, TB_BODY_DYNAMIC, V(-3, 3));
    add_shape(world, hinge.bodyB, tbMakeCapsule(V(-0.5f, 0), V(0.5f, 0), 0.125f));
    tbCharacter hero = tbDefaultCharacter(add_body(world, TB_BODY_KINEMATIC, V(-4, 0.5f)));
    add_shape(world, hero.body, tbMakeBox(0.75f, 0.75f));
    hinge.anchor = V(-3.5f, 3);
    hinge.motorSpeed = 2;
    hinge.motorStrength = 50;
    OK(tbCreateJoint(world, &hinge, NULL));
    add_hammer(world);

    for (int tick = 0; tick < 180; tick++) {
        tbMovement movement;
        OK(tbWorld_MoveCharacter(world, &hero, V(2, -1), TICK, &movement));
        run(world, 1);
    }
    uint64_t hash = hash_of(world);
    printf("scene %08lx%08lx\n", (unsigned long)(hash >> 32), (unsigned long)(hash & 0xFFFFFFFF));
}
