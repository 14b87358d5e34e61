// Drops a box again and again, and prints its height on the serial port.
#include <stdio.h>

#include "pico/stdlib.h"
#include "tumblebox.h"

#define TICKS_PER_SECOND 60

static const tbVec2 START = {0.0f, 2.0f};

static tbBodyId add_box(tbWorld *world, tbBodyKind kind, tbVec2 position, tbGeometry geometry) {
    tbBodyDef def = tbDefaultBodyDef();
    def.kind = kind;
    def.position = position;
    tbShapeDef shape = tbDefaultShapeDef();
    shape.material.restitution = 0.5f;
    tbBodyId body = {0};
    tbCreateBody(world, &def, &body);
    tbCreateShape(world, body, &shape, &geometry, NULL);
    return body;
}

int main(void) {
    static uint8_t buffer[4096];
    stdio_init_all();
    tbWorld *world;
    tbCreateWorld(buffer, sizeof buffer, &world);
    add_box(world, TB_BODY_FIXED, (tbVec2){0.0f, -0.5f}, tbMakeBox(10.0f, 1.0f));
    tbBodyId box = add_box(world, TB_BODY_DYNAMIC, START, tbMakeBox(0.5f, 0.5f));

    absolute_time_t next_tick = get_absolute_time();
    tbBodyInfo info;
    while (tbBody_GetInfo(world, box, &info) == TB_OK) {
        printf("%.3f m\n", (double)info.position.y);
        if (info.isAsleep) {
            tbBody_Teleport(world, box, START, 0.3f);
        }
        tbWorld_Step(world, 1.0f / TICKS_PER_SECOND);
        next_tick = delayed_by_us(next_tick, 1000000 / TICKS_PER_SECOND);
        sleep_until(next_tick);
    }
    puts(tbResult_GetMessage(tbWorld_GetError(world)));
    return 1;
}
