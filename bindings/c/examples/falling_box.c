#include <stdio.h>

#include "tumblebox.h"

int main(void) {
    static uint8_t buffer[4096];
    tbWorld *world;
    tbCreateWorld(buffer, sizeof buffer, &world);

    tbBodyId floor, box;
    tbBodyDef body = tbDefaultBodyDef();
    tbShapeDef shape = tbDefaultShapeDef();
    tbGeometry slab = tbMakeBox(10.0f, 1.0f), square = tbMakeBox(0.5f, 0.5f);

    body.position.y = -0.5f;
    tbCreateBody(world, &body, &floor);
    tbCreateShape(world, floor, &shape, &slab, NULL);

    body.kind = TB_BODY_DYNAMIC;
    body.position.y = 2.0f;
    tbCreateBody(world, &body, &box);
    tbCreateShape(world, box, &shape, &square, NULL);

    for (int tick = 0; tick < 60; tick++) {
        tbVec2 position;
        tbWorld_Step(world, 1.0f / 60.0f);
        if (tbBody_GetPosition(world, box, &position) == TB_OK) {
            printf("%d cm\n", (int)(100.0f * position.y + 0.5f));
        }
    }
    puts(tbResult_GetMessage(tbWorld_GetError(world)));
    return 0;
}
