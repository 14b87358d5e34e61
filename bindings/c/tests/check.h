// What the tests share. The same suite runs on the host and on each emulated core.
#ifndef CHECK_H
#define CHECK_H

#include "tumblebox.h"

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == TB_OK)
#define NEAR(value, wanted) CHECK((value) - (wanted) < 0.02f && (wanted) - (value) < 0.02f)
#define V(x, y) ((tbVec2){x, y})
#define TICK (1.0f / 60.0f)

void check(bool holds, const char *what, const char *file, int line);

// An empty world, which replaces the last.
tbWorld *empty_world(void);
// The same with a floor whose top is at y = 0.
tbWorld *world_with_floor(tbBodyId *floor);
tbBodyId add_body(tbWorld *world, tbBodyKind kind, tbVec2 position);
tbShapeId add_shape(tbWorld *world, tbBodyId body, tbGeometry geometry);
// A dynamic square of 1 m and 1 kg.
tbBodyId add_crate(tbWorld *world, tbVec2 position);
tbBodyInfo info_of(tbWorld *world, tbBodyId body);
uint64_t hash_of(tbWorld *world);
void run(tbWorld *world, int ticks);

void test_bodies(void);
void test_games(void);
void test_mistakes(void);
void print_scene(void);

#endif
