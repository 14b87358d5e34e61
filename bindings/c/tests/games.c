// Events, the hook, tile maps, the character, queries and the screen.
#include <string.h>

#include "check.h"

static void count_event(const tbEvent *event, void *counts) {
    CHECK(event->pair.shapeTags[0] + event->pair.shapeTags[1] == 7);
    ((int *)counts)[event->kind]++;
}

static bool let_pass(tbApproach *approach, void *context) {
    (void)context;
    CHECK(approach->pair.speed > 0);
    return false;
}

static bool make_bouncy(tbApproach *approach, void *context) {
    (void)context;
    approach->restitution = 1;
    return true;
}

// Returns how fast a ball that is dropped from 1.5 m rises after 0.6 s.
static float drop_ball(tbHookFcn hook, int counts[3]) {
    tbBodyId floor;
    tbWorld *world = world_with_floor(&floor);
    tbBodyId ball = add_body(world, TB_BODY_DYNAMIC, V(0, 1.5f));
    tbShapeDef def = tbDefaultShapeDef();
    def.enableEvents = def.enableHook = true;
    def.tag = 7;
    tbGeometry circle = tbMakeCircle(0.5f);
    OK(tbCreateShape(world, ball, &def, &circle, NULL));
    tbListener listener = tbDefaultListener();
    listener.onEvent = count_event;
    listener.hook = hook;
    listener.context = memset(counts, 0, 3 * sizeof *counts);
    for (int tick = 0; tick < 36; tick++) {
        tbStepReport report;
        OK(tbWorld_StepWithListener(world, TICK, &listener, &report));
        CHECK(report.substeps == 4 && report.awake == 1);
    }
    return info_of(world, ball).velocity.y;
}

static void events_tell_what_the_hook_decided(void) {
    int counts[3];
    float rise = drop_ball(NULL, counts);
    NEAR(rise, 0);
    CHECK(counts[TB_EVENT_BEGIN] == 1 && counts[TB_EVENT_HIT] == 1 && counts[TB_EVENT_END] == 0);
    CHECK(drop_ball(make_bouncy, counts) > 2);
    CHECK(counts[TB_EVENT_END] == 1);
    CHECK(drop_ball(let_pass, counts) < -5);
    CHECK(counts[TB_EVENT_BEGIN] == 0);
}

static void a_character_walks_on_ice_up_to_a_wall(void) {
    tbWorld *world = empty_world();
    tbMaterial ice = tbDefaultMaterial();
    ice.friction = 0.125f;
    tbTile tiles[8] = {0};
    memset(tiles, TB_TILE_SOLID + TB_TILE_MATERIAL, 4);
    tbTileMapDef def = tbDefaultTileMapDef();
    def.columns = 4;
    def.rows = 2;
    def.offset = V(0, -1);
    def.tiles = tiles;
    def.materials = &ice;
    def.materialCount = 1;
    tbShapeDef shape = tbDefaultShapeDef();
    tbShapeId map;
    OK(tbCreateTileMap(world, add_body(world, TB_BODY_FIXED, V(0, 0)), &shape, &def, &map));
    tbCell cell;
    tbTile tile;
    OK(tbTileMap_GetCellAt(world, map, V(3.5f, 0.5f), &cell));
    OK(tbTileMap_SetTile(world, map, cell, TB_TILE_SOLID));
    OK(tbTileMap_GetTile(world, map, (tbCell){3, 1}, &tile));
    CHECK(tile == TB_TILE_SOLID);
    CHECK(tbTileMap_GetTile(world, map, (tbCell){-1, 0}, &tile) == TB_ERROR_OUT_OF_RANGE);
    CHECK(tbTileMap_SetTile(world, map, cell, 255) != TB_OK);

    tbCharacter hero = tbDefaultCharacter(add_body(world, TB_BODY_KINEMATIC, V(1, 0.6f)));
    add_shape(world, hero.body, tbMakeBox(0.5f, 1));
    tbMovement movement;
    for (int tick = 0; tick < 60; tick++) {
        OK(tbWorld_MoveCharacter(world, &hero, V(3, -1), TICK, &movement));
        run(world, 1);
    }
    NEAR(info_of(world, hero.body).position.x, 2.75f);
    CHECK(movement.floor.isMet && movement.floor.material.friction == 0.125f);
    CHECK(movement.wall.isMet && movement.wall.cell.column == 3 && !movement.ceiling.isMet);
}

static void add_row_of_tiles(tbWorld *world, const tbTile *tiles, uint16_t columns) {
    tbTileMapDef map = tbDefaultTileMapDef();
    map.columns = columns;
    map.rows = 1;
    map.tiles = tiles;
    tbShapeDef def = tbDefaultShapeDef();
    OK(tbCreateTileMap(world, add_body(world, TB_BODY_FIXED, V(0, 0)), &def, &map, NULL));
}

static void ceilings_hang_from_the_top_of_their_cells(void) {
    const tbTile tiles[] = {TB_TILE_RISING_UPSIDE_DOWN,       TB_TILE_FALLING_UPSIDE_DOWN,
                            TB_TILE_RISING_LOW_UPSIDE_DOWN,   TB_TILE_RISING_HIGH_UPSIDE_DOWN,
                            TB_TILE_FALLING_HIGH_UPSIDE_DOWN, TB_TILE_FALLING_LOW_UPSIDE_DOWN};
    // A quarter of the way across each.
    const float heights[] = {0.75f, 0.25f, 0.875f, 0.375f, 0.125f, 0.625f};
    tbWorld *world = empty_world();
    add_row_of_tiles(world, tiles, 6);
    for (int column = 0; column < 6; column++) {
        tbCastHit hit;
        OK(tbWorld_CastRay(world, V(column + 0.25f, -1), V(0, 3), NULL, &hit));
        NEAR(hit.point.y, heights[column]);
    }
}

static void queries_find_what_is_there(void) {
    tbBodyId floor;
    tbWorld *world = world_with_floor(&floor);
    tbBodyId crate = add_crate(world, V(0, 2));
    tbCastHit hits[2];
    OK(tbWorld_CastRay(world, V(0, 5), V(0, -10), NULL, hits));
    CHECK(hits[0].isHit && hits[0].body.bits == crate.bits);
    NEAR(hits[0].point.y, 2.5f);
    OK(tbWorld_CastRay(world, V(0, 5), V(0, 10), NULL, hits));
    CHECK(!hits[0].isHit && hits[0].fraction == 1);
    size_t count;
    OK(tbWorld_CastRayAll(world, V(0, 5), V(0, -10), NULL, hits, 2, &count));
    CHECK(count == 2 && hits[1].body.bits == floor.bits);
    tbQueryFilter filter = tbDefaultQueryFilter();
    filter.ignore = crate;
    tbGeometry ball = tbMakeCircle(1);
    OK(tbWorld_CastShape(world, &ball, V(0, 5), V(0, -10), &filter, hits));
    NEAR(hits[0].fraction, 0.4f);

    tbOverlap found;
    OK(tbWorld_OverlapPoint(world, V(0, 2), NULL, &found, 1, &count));
    CHECK(count == 1 && found.body.bits == crate.bits);
    OK(tbWorld_OverlapAABB(world, (tbAABB){{-1, -1}, {1, 3}}, NULL, &found, 1, &count));
    CHECK(count == 2);
    OK(tbWorld_OverlapShape(world, &ball, V(0, 0.75f), &filter, &found, 1, &count));
    CHECK(count == 1 && found.body.bits == floor.bits);
}

static void the_screen_gets_pixels(void) {
    tbWorld *world = empty_world();
    OK(tbBody_SetTag(world, add_crate(world, V(1, 2)), 7));
    add_shape(world, add_body(world, TB_BODY_FIXED, V(0, 0)), tbMakeCircle(0.5f));
    tbCamera camera = tbMakeCamera(200, 100, 10);
    const int16_t corners[] = {4, 0, 7, 105, 35, 115, 35, 115, 25, 105, 25, 1, 5, 0, 100, 50};
    const int16_t poses[] = {110, 30, 0, 7, 100, 50, 0, 0};
    int16_t values[16];
    size_t count;
    OK(tbWorld_GetCorners(world, &camera, values, 16, &count));
    CHECK(count == 16 && memcmp(values, corners, sizeof corners) == 0);
    OK(tbWorld_GetPoses(world, &camera, values, 16, &count));
    CHECK(count == 8 && memcmp(values, poses, sizeof poses) == 0);
    camera.scale = 0;
    CHECK(tbWorld_GetPoses(world, &camera, values, 16, &count) == TB_ERROR_OUT_OF_RANGE);
}

static void the_screen_gets_the_tiles_in_view(void) {
    tbWorld *world = empty_world();
    const tbTile tiles[40] = {[0] = TB_TILE_RISING, [39] = TB_TILE_SOLID};
    add_row_of_tiles(world, tiles, 40);
    tbCamera camera = tbMakeCamera(200, 100, 10);
    const int16_t slope[] = {3, 0, 0, 100, 50, 110, 50, 110, 40};
    int16_t values[9];
    size_t count;
    OK(tbWorld_GetCorners(world, &camera, values, 9, &count));
    CHECK(count == 9 && memcmp(values, slope, sizeof slope) == 0);
}

void test_games(void) {
    events_tell_what_the_hook_decided();
    a_character_walks_on_ice_up_to_a_wall();
    ceilings_hang_from_the_top_of_their_cells();
    queries_find_what_is_there();
    the_screen_gets_pixels();
    the_screen_gets_the_tiles_in_view();
}
